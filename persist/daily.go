package persist

import (
	"bytes"
	"cmp"

	"github.com/arcade/arcade/persist/date"
)

func attemptKey(player PlayerID, day date.Date, mode string) []byte {
	return append(number(player), string(Day(day))+mode...)
}

// Attempt returns the player's first run of a daily mode on a day.
func (tx *Tx) Attempt(player PlayerID, mode string, day date.Date) (Run, bool) {
	return tx.Run(RunID(toNumber(tx.get(inAttempts, attemptKey(player, day, mode)))))
}

// claimAttempt notes a daily run as its day's first, or returns it as practice.
func (tx *Tx) claimAttempt(run Run) Run {
	if !run.Daily || run.Aside {
		return run
	}
	first, spent := tx.Attempt(run.Player, run.Mode, run.Date())
	if !spent {
		tx.put(inAttempts, attemptKey(run.Player, run.Date(), run.Mode), number(run.ID))
	} else if first.ID != run.ID && run.Status == Ranked && run.standIn == 0 {
		run.Status, run.Reason = Unranked, Practice
	}
	return run
}

// Streak counts the days in a row on which the player has attempted a daily.
// A day that is not over does not break it.
func (tx *Tx) Streak(player PlayerID, today date.Date) int {
	played := func(day date.Date) bool {
		for range forwards(tx.bucket(inAttempts), attemptKey(player, day, "")) {
			return true
		}
		return false
	}
	streak := 0
	if played(today) {
		streak++
	}
	for day := today.AddDays(-1); played(day); day = day.AddDays(-1) {
		streak++
	}
	return streak
}

// mergeAttempts keeps the earlier of two first tries, and makes the later practice.
// Before a day both stand, and it reports whether the other player had any then.
func (tx *Tx) mergeAttempts(into, other PlayerID, from date.Date) (earlier bool) {
	for _, theirs := range keysOf(forwards(tx.bucket(inAttempts), number(other))) {
		key := append(number(into), theirs[8:]...)
		first, second := RunID(toNumber(tx.get(inAttempts, theirs))), RunID(toNumber(tx.get(inAttempts, key)))
		if bytes.Compare(key, attemptKey(into, from, "")) < 0 {
			tx.put(inAttempts, key, number(cmp.Or(second, first)))
			earlier = true
			continue
		}
		if second != 0 && second < first {
			first, second = second, first
		}
		tx.put(inAttempts, key, number(first))
		if run, found := tx.Run(second); found && run.Status == Ranked {
			run.Status, run.Reason = Unranked, Practice
			tx.writeRun(run, nil)
		}
	}
	return earlier
}
