package persist

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/persist/date"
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
	Unfinished Status = iota + 1 // not finished, and the record may lack the latest moves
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

// Run is the summary of one game that a player played. The moves are stored separately; see Tx.Record.
type Run struct {
	ID     RunID
	Player PlayerID
	Mode   string
	Tables Metric // the set of tables that its mode has
	// Daily marks a run of a daily. Only the day's first try can rank, and only on that day's tables.
	Daily bool
	// Aside marks a run, such as a race, that counts towards no average and is never recorded as a daily's first try.
	Aside  bool
	Status Status
	Reason string // why it is unranked
	Began  time.Time
	// Day is the date on which the run began, in the arcade's time zone. Zero stands for the date in UTC, so read it through Date.
	Day  date.Date
	Left time.Time // when the player left an unfinished run

	Time                time.Duration
	Moves, Steps, Score int

	Counts [2]int // figures whose meaning the game defines

	// Against is the run whose replay this run races against, or 0.
	Against RunID
	// Uptime is what the store's Uptime was when the run was suspended.
	Uptime time.Duration

	result     uint64 // its place in the order of finishing
	beforeVoid Status
	// series is the player who first played the run. A merge does not change it, so no average mixes the runs of two merged players.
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

// WasRace reports whether the run was played in a race. No daily is raced, so a daily that is set aside is practice.
func (r Run) WasRace() bool { return r.Aside && r.Against == 0 && !r.Daily }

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

// indexedRun returns a run that an index points to. If the run is missing, the transaction fails with ErrDamaged.
func (tx *Tx) indexedRun(id RunID) Run {
	run, found := tx.Run(id)
	if !found {
		tx.damaged(fmt.Sprintf("run %s is missing", id))
	}
	return run
}

// beforeFirstRun is the number after which run ids start, so that every id has at least four characters.
const beforeFirstRun RunID = 36*36*36 - 1

// LastRunID returns the highest run id that was ever stored. In a new store it returns the number before the first id.
func (tx *Tx) LastRunID() RunID { return max(RunID(tx.bucket(runsBucket).Sequence()), beforeFirstRun) }

// HasHadRuns reports whether any run was ever stored, even if it has been deleted since.
func (tx *Tx) HasHadRuns() bool { return tx.LastRunID() != beforeFirstRun }

// PutRun stores a run and its record, and adds a finished run to its tables. The run's player must already be stored.
// PutRun returns the run as it was stored, which may differ: a finished run is never replaced, so saving twice is
// harmless, and a second try at a daily is never ranked.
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
		tx.latest.add(run)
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

// historyHint returns the value of the run's entry in the history: its series, or 0 if the run counts towards no average.
// With the hint, an average can skip a run without reading the run.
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

// Void marks a finished run as void, which takes it off every table. The player's next best run takes its place.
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
	tx.changeStatus(run)
	return nil
}

// Unvoid gives a void run back the status that it had. Schema 1 did not store that status, so for a run that was voided
// under schema 1, Unvoid calls former to work it out.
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
	tx.changeStatus(tx.claimAttempt(run))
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

// Recent yields those of a player's runs that still have their moves, newest first. Prune always spares the latest 50.
func (tx *Tx) Recent(player PlayerID) iter.Seq[Run] {
	return tx.runsAt(backwards(tx.bucket(recordsBucket), number(player)))
}

// OpenRuns returns everyone's unfinished runs, oldest first.
func (tx *Tx) OpenRuns() []Run {
	return slices.Collect(tx.runsAt(forwards(tx.bucket(openBucket), nil)))
}

// RunCount returns how many runs a player has.
func (tx *Tx) RunCount(player PlayerID) int { return count(tx.bucket(historyBucket), number(player)) }

// HistoryLength returns how many runs a player has of one mode. It is faster than counting with History, since it reads no run.
func (tx *Tx) HistoryLength(player PlayerID, mode string) int {
	return count(tx.bucket(historyBucket), historyPrefix(player, mode))
}

// RunsAfter returns up to limit of a player's runs whose ids are higher than after, oldest first.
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
