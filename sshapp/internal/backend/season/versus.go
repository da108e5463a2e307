package season

import (
	"errors"
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Record counts how often a player has won, lost and drawn against another.
type Record struct{ Won, Lost, Drawn int }

// add counts an outcome, which is positive for a win and negative for a loss.
func (r *Record) add(outcome int) {
	switch {
	case outcome > 0:
		r.Won++
	case outcome < 0:
		r.Lost++
	default:
		r.Drawn++
	}
}

// Versus compares two players over the days of a month on which both played, from the side of the first.
type Versus struct {
	Name    string // the other player's
	Month   Span
	Days    Record
	Dailies []DailyRecord
}

// DailyRecord is the record at one daily, over the days on which both players finished their tries at it.
type DailyRecord struct {
	Mode *games.Mode
	Record
}

// Verdict says in a sentence who is ahead.
func (v Versus) Verdict() string {
	text := fmt.Sprintf("You and %s have won %s each", v.Name, words.Count(v.Days.Won, "days"))
	switch d := v.Days; {
	case d == Record{}:
		return "You and " + v.Name + " have not played on the same day in " + v.Month.First.Format("January") + "."
	case d.Won > d.Lost:
		text = fmt.Sprintf("You lead %s by %s to %d", v.Name, words.Count(d.Won, "days"), d.Lost)
	case d.Won < d.Lost:
		text = fmt.Sprintf("%s leads you by %s to %d", v.Name, words.Count(d.Lost, "days"), d.Won)
	}
	if v.Days.Drawn > 0 {
		text += fmt.Sprintf(", with %d drawn", v.Days.Drawn)
	}
	return text + "."
}

// Versus compares a player with the player of the given name, in the present month. A day goes to whoever earned more points on it.
func (k *Keeper) Versus(player persist.PlayerID, name string) (Versus, error) {
	v := Versus{Month: Month(k.o.Calendar.Today())}
	for _, mode := range k.o.Catalogue.Dailies {
		v.Dailies = append(v.Dailies, DailyRecord{Mode: mode})
	}
	err := k.o.Store.View(func(tx *persist.Tx) error {
		other, err := names.Find(tx, name)
		switch {
		case err != nil || tx.Banned(other):
			return fmt.Errorf("there is no player named %s", words.Quote(name))
		case other.ID == player:
			return errors.New("that is you; name someone else")
		}
		v.Name = other.Name
		for day := range v.Month.Days() {
			k.compareDay(tx, &v, day, player, other.ID)
		}
		return nil
	})
	return v, err
}

func (k *Keeper) compareDay(tx *persist.Tx, v *Versus, day date.Date, player, other persist.PlayerID) {
	var iPlayed, theyPlayed bool
	for i, daily := range v.Dailies {
		c := k.counted(daily.Mode)
		mine, _ := tx.Attempt(player, c.Mode, day)
		theirs, _ := tx.Attempt(other, c.Mode, day)
		iPlayed, theyPlayed = iPlayed || mine.Status.Finished(), theyPlayed || theirs.Status.Finished()
		if mine.Status.Finished() && theirs.Status.Finished() {
			v.Dailies[i].add(compareTries(mine, theirs, c.By))
		}
	}
	if iPlayed && theyPlayed {
		v.Days.add(int(total(k.earnedBy(tx, player, day)).points - total(k.earnedBy(tx, other, day)).points))
	}
}

// compareTries returns a positive number if the first try is the better. Two equal results, or two tries that are not ranked, are a draw.
func compareTries(mine, theirs persist.Run, by persist.Metric) int {
	switch {
	case mine.Status == persist.Ranked && theirs.Status == persist.Ranked:
		mine.ID = theirs.ID // on a table, the earlier run wins a tie
		return theirs.Compare(mine, by)
	case mine.Status == persist.Ranked:
		return 1
	case theirs.Status == persist.Ranked:
		return -1
	default:
		return 0
	}
}
