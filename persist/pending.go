package persist

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/arcade/arcade/persist/date"
)

// A player may have more runs than one transaction should go through, since every other write waits for that transaction.
// So voiding a run, or banning, merging or deleting a player, stores the change itself at once. The part that grows with
// the player's history is "pending work". Update does all the work that its change causes; UpdateBriefly only begins that
// work.

const (
	// batchBudget is how many runs a brief transaction may go through.
	batchBudget = 2000
	// recordBytesPerRun is how many bytes of a record count as one run against the budget.
	recordBytesPerRun = 2048
)

// work is what is pending for one player id.
type work struct {
	// Gone is set if the player has been merged or deleted. Their runs go to Heir, or are deleted if Heir is 0.
	Gone bool     `json:"gone,omitzero"`
	Heir PlayerID `json:"heir,omitzero"`
	// StandIn is the id under which the player's daily runs from before Until are filed after a merge.
	StandIn PlayerID  `json:"stand_in,omitzero"`
	Until   date.Date `json:"until,omitzero"`
	// Next is used when Gone is not set. The player's rows are being rebuilt, and Next is the history key at which to continue.
	Next []byte `json:"next,omitzero"`
}

// UpdateBriefly runs do as Update does, but takes a bounded time however many runs a player has. It reports whether do's
// change has left work pending. Some players' rows and runs are incomplete until that work is done.
//
// With a nil do, UpdateBriefly does some of the pending work, whichever change left it, and reports whether any remains.
func (s *Store) UpdateBriefly(do func(*Tx) error) (more bool, err error) {
	err = s.Update(func(tx *Tx) (err error) {
		tx.budget = batchBudget
		if do == nil {
			tx.continueWork()
		} else {
			err = do(tx)
		}
		more = tx.deferred || do == nil && tx.Busy()
		return err
	})
	return more && err == nil, err
}

// Busy reports whether any work is pending. See Store.UpdateBriefly.
func (tx *Tx) Busy() bool {
	key, _ := tx.bucket(pendingBucket).Cursor().First()
	return key != nil
}

// Taken reports whether an id belongs to a player, or to a former player whose runs are still being transferred or deleted.
func (tx *Tx) Taken(id PlayerID) bool {
	return tx.get(playersBucket, number(id)) != nil || tx.get(pendingBucket, number(id)) != nil
}

// finishWork does all the pending work, in brief transactions.
func (s *Store) finishWork() (err error) {
	var more bool
	err = s.View(func(tx *Tx) error {
		more = tx.Busy()
		return nil
	})
	for more {
		more, err = s.UpdateBriefly(nil)
	}
	return err
}

// continueWork does pending work until none is left or the budget is spent.
func (tx *Tx) continueWork() {
	for tx.budget > 0 && tx.err == nil && tx.Busy() {
		key, _ := tx.bucket(pendingBucket).Cursor().First()
		w, sound := tx.workAt(key)
		if !sound {
			tx.damaged(describeEntry(pendingBucket, string(key)) + " is wrong")
			return
		}
		tx.doWork(PlayerID(toNumber(key)), w)
		tx.budget-- // even a player without runs takes time
	}
}

// workAt reads a pending entry, and reports whether it fits the players who are stored.
// Doing work that does not fit could delete the runs of a player who is still there.
func (tx *Tx) workAt(key []byte) (w work, sound bool) {
	isPlayer := func(id []byte) bool { return tx.get(playersBucket, id) != nil }
	if len(key) != numberSize || json.Unmarshal(tx.get(pendingBucket, key), &w) != nil {
		return w, false
	}
	if w.Gone {
		return w, !isPlayer(key) && (w.Heir == 0 || isPlayer(number(w.Heir)))
	}
	return w, isPlayer(key) && w.Heir == 0 && bytes.HasPrefix(w.Next, key)
}

// doWork does as much of w as the budget covers, and stores the rest as pending.
func (tx *Tx) doWork(id PlayerID, w work) {
	var done bool
	if w.Gone {
		done = tx.transferRuns(id, w)
	} else {
		w.Next, done = tx.rebuildRows(id, w.Next)
	}
	if !done {
		tx.deferWork(id, w)
		return
	}
	tx.remove(pendingBucket, number(id))
	if w.Heir != 0 {
		tx.rebuildPlayer(w.Heir)
	}
}

func (tx *Tx) deferWork(id PlayerID, w work) {
	PutJSON(tx, pendingBucket, number(id), w)
	tx.deferred = true
}

// removePlayer removes a player, and begins to transfer or delete their runs as w says.
func (tx *Tx) removePlayer(p Player, w work) {
	tx.removeAllRows(p.ID)
	standIns.Delete(tx, p.ID.text())
	for _, name := range []Bucket{attemptsBucket, untidyBucket, playersBucket} {
		tx.removeAll(name, number(p.ID))
	}
	tx.updateOwners(namesBucket, p.Claims, nil, p.ID)
	tx.updateOwners(keysBucket, p.Keys, nil, p.ID)
	tx.countPlayers(-1)
	for _, key := range keysOf(forwards(tx.bucket(pendingBucket), nil)) {
		if earlier, _ := GetJSON[work](tx, pendingBucket, key); earlier.Heir == p.ID {
			earlier.Heir = w.Heir
			PutJSON(tx, pendingBucket, key, earlier)
		}
	}
	tx.doWork(p.ID, w)
}

func (tx *Tx) transferRuns(from PlayerID, w work) (done bool) {
	keys := firstKeys(forwards(tx.bucket(historyBucket), number(from)), max(0, tx.budget))
	// If the budget may not cover every run, the unfinished runs go first, since they may still be in play.
	if len(keys) >= tx.budget {
		for _, run := range tx.OpenRuns() {
			if run.Player == from {
				tx.transferRun(run, w)
			}
		}
	}
	for _, key := range keys {
		if tx.budget <= 0 {
			break
		}
		if tx.get(historyBucket, key) != nil {
			tx.transferRun(tx.indexedRun(RunID(toNumber(key))), w)
		}
	}
	return firstKeys(forwards(tx.bucket(historyBucket), number(from)), 1) == nil
}

// transferRun gives a run to the heir, or deletes the run if there is no heir.
func (tx *Tx) transferRun(run Run, w work) {
	record := tx.Record(run)
	tx.budget -= 1 + len(record)/recordBytesPerRun
	tx.remove(historyBucket, run.historyKey())
	tx.remove(recordsBucket, run.recordKey())
	if w.Heir == 0 {
		tx.remove(runsBucket, number(run.ID))
		tx.remove(openBucket, number(run.ID))
		return
	}
	run.Player = w.Heir
	if run.Daily && !run.Aside && run.Date().Before(w.Until) {
		run.standIn = cmp.Or(run.standIn, w.StandIn)
	}
	tx.writeRun(run, record)
}
