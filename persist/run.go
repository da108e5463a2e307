package persist

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"
)

// RunID numbers runs in the order in which they began.
type RunID uint64

// String returns the id as people type it.
func (id RunID) String() string { return strconv.FormatUint(uint64(id), 36) }

// ParseRunID reads what String wrote, in any letter case.
func ParseRunID(text string) (id RunID, ok bool) {
	n, err := strconv.ParseUint(text, 36, 63)
	return RunID(n), err == nil
}

// Status says what became of a run.
type Status uint8

// The statuses. Their numbers are stored.
const (
	Unfinished Status = iota + 1 // its record may lag behind the game
	Suspended                    // unfinished, and its record is complete
	Ranked
	Unranked
	Abandoned
	Void
)

// Finished reports whether the run can no longer be played.
func (s Status) Finished() bool { return s > Suspended }

// String names the status for people and for JSON.
func (s Status) String() string {
	return [...]string{"unknown", "unfinished", "unfinished", "ranked", "unranked", "abandoned", "void"}[s%(Void+1)]
}

// Run sums up a run. Its moves lie apart, in its record.
type Run struct {
	ID     RunID
	Player PlayerID
	Mode   string
	Tables Metric // the set of tables that its mode has
	Daily  bool   // only the first of a day can rank, and on that day's tables alone
	Aside  bool   // a race or the like, which averages skip
	Status Status
	Reason string // why it is unranked
	Began  time.Time
	Left   time.Time // when an unfinished run was put down

	Time                time.Duration
	Moves, Steps, Score int

	Counts [2]int // numbers of the game's own

	// Against is the run whose ghost it races, if any.
	Against RunID
	// Uptime is what the store's Uptime was when the run was suspended.
	Uptime time.Duration

	result     uint64 // its place in the order of finishing
	beforeVoid Status
	// series is who played it. Merged histories keep their averages apart.
	series  PlayerID
	standIn PlayerID // see standin.go
}

// These values of Run.Reason are part of the file's format, since the store has no other record of what they say.
// They never change, whatever words people are shown.
const (
	// Practice is the Reason of a daily run that was not the day's first.
	Practice = "practice: not the day's first attempt"
	// Lost is the Reason of a run that ranks only if it is won, and was lost.
	Lost = "lost"

	moveLimitPrefix = "it reached the limit of "
)

// MoveLimit returns the Reason of a run that was ended when it reached a number of moves.
func MoveLimit(moves int) string { return fmt.Sprintf("%s%d moves", moveLimitPrefix, moves) }

// WasLost reports whether the run was stored with the Reason Lost.
func (r Run) WasLost() bool { return r.Reason == Lost }

// ReachedMoveLimit reports whether the run was stored with a Reason from MoveLimit.
func (r Run) ReachedMoveLimit() bool { return strings.HasPrefix(r.Reason, moveLimitPrefix) }

// Run finds a run by id.
func (tx *Tx) Run(id RunID) (Run, bool) {
	data := tx.get(runsBucket, number(id))
	if data == nil {
		return Run{}, false
	}
	run, ok := decodeRun(id, data)
	if !ok {
		tx.damaged(fmt.Sprintf("run %s cannot be read", id))
	}
	return run, true
}

// indexedRun returns a run that an index points to.
func (tx *Tx) indexedRun(id RunID) Run {
	run, found := tx.Run(id)
	if !found {
		tx.damaged(fmt.Sprintf("run %s is missing", id))
	}
	return run
}

// beforeFirstRun gives every id at least four characters.
const beforeFirstRun RunID = 36*36*36 - 1

// LastRunID returns the highest id ever stored.
func (tx *Tx) LastRunID() RunID { return max(RunID(tx.bucket(runsBucket).Sequence()), beforeFirstRun) }

// PutRun stores a run of a stored player, with its record, and enters it on its
// tables. It returns the run as stored: a finished run is never replaced, so
// saving twice is harmless, and a second attempt at a daily is never ranked.
func (tx *Tx) PutRun(run Run, record []byte) (Run, error) {
	run.series = run.Player
	if old, found := tx.Run(run.ID); found && old.Status.Finished() {
		return old, nil
	} else if found {
		run.Player, run.series, run.standIn = old.Player, old.series, old.standIn
	}
	if tx.get(playersBucket, number(run.Player)) == nil {
		return Run{}, fmt.Errorf("run %s has no player", run.ID)
	}
	run = tx.claimAttempt(run)
	if run.Status.Finished() {
		run.result = max(tx.LastResult(), uint64(run.ID)) + 1
		tx.setErr(tx.bucket(openBucket).SetSequence(run.result))
		if run.Daily {
			tx.latest.at(run.result).Store(uint64(run.ID))
		}
	}
	tx.writeRun(run, record)
	if run.Status.Finished() && !tx.bannedID(run.Player) {
		tx.addToTables(run)
	}
	return run, nil
}

func (tx *Tx) writeRun(run Run, record []byte) {
	runs := tx.bucket(runsBucket)
	runs.FillPercent = 0.9 // ids only grow
	tx.setErr(runs.Put(number(run.ID), run.encode()))
	tx.setErr(runs.SetSequence(uint64(max(run.ID, tx.LastRunID()))))
	tx.putIfChanged(historyBucket, run.historyKey(), run.historyHint())
	if record != nil {
		tx.put(recordsBucket, run.recordKey(), record)
		tx.mark(untidyBucket, number(run.Player))
	}
	if run.Status.Finished() {
		tx.remove(openBucket, number(run.ID))
	} else {
		tx.mark(openBucket, number(run.ID))
	}
}

func historyPrefix(player PlayerID, mode string) []byte {
	return append(number(player), mode+"\x00"...)
}

func (r Run) historyKey() []byte { return append(historyPrefix(r.Player, r.Mode), number(r.ID)...) }

// historyHint lets an average skip a run without reading it.
func (r Run) historyHint() []byte {
	if r.averaged() {
		return number(r.series)
	}
	return number(0)
}

func (r Run) recordKey() []byte { return append(number(r.Player), number(r.ID)...) }

// Record returns a run's moves, or nil if they have been pruned.
func (tx *Tx) Record(run Run) []byte { return bytes.Clone(tx.get(recordsBucket, run.recordKey())) }

// HasRecord reports whether a run's moves are still there.
func (tx *Tx) HasRecord(run Run) bool { return tx.get(recordsBucket, run.recordKey()) != nil }

// Void strikes a finished run. The player's next best takes its place.
func (tx *Tx) Void(id RunID) error {
	run, found := tx.Run(id)
	if !found {
		return fmt.Errorf("there is no run %s", id)
	}
	if !run.Status.Finished() {
		return fmt.Errorf("run %s is still being played", id)
	}
	if run.Status != Void {
		run.Status, run.beforeVoid = Void, run.Status
	}
	tx.writeRun(run, nil)
	tx.rebuildPlayer(run.Player)
	return nil
}

// Unvoid gives a void run back the status that it had. Schema 1 did not keep
// that, so for a run voided then it asks former.
func (tx *Tx) Unvoid(id RunID, former func(Run) (Status, error)) (err error) {
	run, found := tx.Run(id)
	switch {
	case !found:
		return fmt.Errorf("there is no run %s", id)
	case run.Status != Void:
		return fmt.Errorf("run %s is not void", id)
	}
	if run.Status, err = run.statusBeforeVoid(former); err != nil {
		return err
	}
	run.beforeVoid = 0
	tx.writeRun(tx.claimAttempt(run), nil)
	tx.rebuildPlayer(run.Player)
	return nil
}

// runsAt yields the runs whose ids the keys end in.
func (tx *Tx) runsAt(keys entries) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for key := range keys {
			if !yield(tx.indexedRun(RunID(toNumber(key)))) {
				return
			}
		}
	}
}

// History yields a player's runs of one mode, newest first.
func (tx *Tx) History(player PlayerID, mode string) iter.Seq[Run] {
	return tx.runsAt(backwards(tx.bucket(historyBucket), historyPrefix(player, mode)))
}

// Recent yields those of a player's runs that still have their moves, newest
// first. The latest 50 always do.
func (tx *Tx) Recent(player PlayerID) iter.Seq[Run] {
	return tx.runsAt(backwards(tx.bucket(recordsBucket), number(player)))
}

// OpenRuns returns everyone's unfinished runs, oldest first.
func (tx *Tx) OpenRuns() []Run {
	return slices.Collect(tx.runsAt(forwards(tx.bucket(openBucket), nil)))
}

// RunCount returns how many runs a player has.
func (tx *Tx) RunCount(player PlayerID) int { return count(tx.bucket(historyBucket), number(player)) }

// HistoryLength returns how many runs History yields.
func (tx *Tx) HistoryLength(player PlayerID, mode string) int {
	return count(tx.bucket(historyBucket), historyPrefix(player, mode))
}

// RunsAfter returns up to limit of a player's runs with higher ids, oldest first.
func (tx *Tx) RunsAfter(player PlayerID, after RunID, limit int) (runs []Run) {
	history := tx.bucket(historyBucket)
	var ids []RunID
	for next := firstKeys(forwards(history, number(player)), 1); next != nil; {
		mode := slices.Clip(next[0][:len(next[0])-8])
		for _, key := range firstKeys(from(history, mode, append(mode, number(after+1)...)), limit) {
			ids = append(ids, RunID(toNumber(key)))
		}
		next = firstKeys(from(history, number(player), append(mode, 0xff)), 1)
	}
	slices.Sort(ids)
	for _, id := range ids[:min(len(ids), limit)] {
		runs = append(runs, tx.indexedRun(id))
	}
	return runs
}
