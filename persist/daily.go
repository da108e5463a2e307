package persist

import (
	"bytes"
	"cmp"
	"iter"
	"strings"

	"github.com/arcade/arcade/persist/date"
)

func attemptKey(player PlayerID, day date.Date, mode string) []byte {
	return append(number(player), string(Day(day))+mode...)
}

// splitAttemptKey returns the day and the mode that attemptKey joined.
func splitAttemptKey(key string) (date.Date, string) {
	day, mode, _ := strings.Cut(key[min(len(key), numberSize):], "d")
	return Period(day).First(), mode
}

// Attempt returns the player's first run of a daily mode on a day.
func (tx *Tx) Attempt(player PlayerID, mode string, day date.Date) (Run, bool) {
	return tx.Run(RunID(toNumber(tx.get(attemptsBucket, attemptKey(player, day, mode)))))
}

// FirstTries yields a player's first runs of every daily, from the latest day to the earliest.
func (tx *Tx) FirstTries(player PlayerID) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for _, id := range backwards(tx.bucket(attemptsBucket), number(player)) {
			if run, found := tx.Run(RunID(toNumber(id))); found && !yield(run) {
				return
			}
		}
	}
}

// DaysTried yields the days on which a player has tried any daily, from the latest to the earliest.
func (tx *Tx) DaysTried(player PlayerID) iter.Seq[date.Date] {
	return func(yield func(date.Date) bool) {
		var sameDay []byte
		for key := range backwards(tx.bucket(attemptsBucket), number(player)) {
			if sameDay != nil && bytes.HasPrefix(key, sameDay) {
				continue
			}
			day, mode := splitAttemptKey(string(key))
			if sameDay = key[:len(key)-len(mode)]; !yield(day) {
				return
			}
		}
	}
}

// claimAttempt records a daily run as the player's first try of the day, if there is no first try yet. Otherwise a later
// try that would rank is returned as unranked practice, unless a merge has filed it under a stand-in.
func (tx *Tx) claimAttempt(run Run) Run {
	if !run.Daily || run.Aside {
		return run
	}
	first, spent := tx.Attempt(run.Player, run.Mode, run.Date())
	if !spent {
		tx.put(attemptsBucket, attemptKey(run.Player, run.Date(), run.Mode), number(run.ID))
	} else if first.ID != run.ID && run.Status == Ranked && run.standIn == 0 {
		run.Status, run.Reason = Unranked, Practice
	}
	return run
}

// mergeAttempts gives the other player's first tries to the player into. Where both tried the same daily, the earlier run
// remains the first try and the later run becomes practice. On days before from, both runs keep their status.
// mergeAttempts reports whether the other player had any try on those days.
func (tx *Tx) mergeAttempts(into, other PlayerID, from date.Date) (earlier bool) {
	for _, theirs := range keysOf(forwards(tx.bucket(attemptsBucket), number(other))) {
		key := append(number(into), theirs[8:]...)
		first, second := RunID(toNumber(tx.get(attemptsBucket, theirs))), RunID(toNumber(tx.get(attemptsBucket, key)))
		if bytes.Compare(key, attemptKey(into, from, "")) < 0 {
			tx.put(attemptsBucket, key, number(cmp.Or(second, first)))
			earlier = true
			continue
		}
		if second != 0 && second < first {
			first, second = second, first
		}
		tx.put(attemptsBucket, key, number(first))
		if run, found := tx.Run(second); found && run.Status == Ranked {
			run.Status, run.Reason = Unranked, Practice
			tx.writeRun(run, nil)
		}
	}
	return earlier
}
