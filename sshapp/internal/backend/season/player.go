package season

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Try is a player's first run of a daily on one day.
type Try struct {
	Mode                *games.Mode
	Run                 persist.Run // has ID 0 before it is dealt
	Points, Rank, Total int         // the rank is 0 unless the run is ranked
	Spare               bool        // the try is over, but the day does not count it, because the player has five better ones
	spent               bool        // Run is a placeholder for a try that one of the player's keys made for another player
}

// spentElsewhere is the Reason of a placeholder run, which stands for a try that a key made before the key came to its present player.
const spentElsewhere = "this key's try was spent before a deletion or an unlink"

// Done reports whether the try is over.
func (t Try) Done() bool { return t.Run.Status.Finished() }

// Text says what became of the try.
func (t Try) Text() string {
	switch {
	case t.Run.Status == persist.Ranked:
		return results.Figure(t.Mode.Tables[0], persist.Row{Run: t.Run})
	case t.Run.ID == 0:
		return "not played"
	case t.spent:
		return "spent"
	default:
		return results.Status(t.Run)
	}
}

// Counted is like Text, but also says if the try does not count.
func (t Try) Counted() string {
	if t.Spare {
		return t.Text() + ", not counted"
	}
	return t.Text()
}

// Bracket puts a text about the try in brackets, if the try has a result that does not count.
func (t Try) Bracket(text string) string {
	if t.Spare && t.Run.Status == persist.Ranked {
		return "(" + text + ")"
	}
	return text
}

// Brief is like Text, for a cell of a grid. It cuts a time to a tenth of a second, or to the second from a minute on.
func (t Try) Brief() string {
	switch {
	case t.Run.ID == 0:
		return "·"
	case !t.Done():
		return "begun"
	case t.Run.Status == persist.Abandoned:
		return "gave up"
	case t.Run.Status != persist.Ranked || t.Mode.Tables[0] != games.ByTime:
		return t.Text()
	case t.Run.Time < time.Minute:
		return fmt.Sprintf("%.1fs", t.Run.Time.Truncate(time.Second/10).Seconds())
	default:
		return words.Clock(t.Run.Time)
	}
}

// Place says where a ranked try stands on its table.
func (t Try) Place() string {
	if t.Rank == 0 {
		return ""
	}
	return words.Rank(t.Rank, t.Total)
}

// Card is a player's scorecard for one day: their try at each daily, their points and their streak.
type Card struct {
	Day    date.Date
	Tries  []Try // one for each daily
	Points int
	Streak Streak
}

// Done counts the tries that are over.
func (c Card) Done() (n int) {
	for _, try := range c.Tries {
		if try.Done() {
			n++
		}
	}
	return n
}

// SpareNote says which tries do not count, or returns "" if they all do.
func (c Card) SpareNote() string {
	var titles []string
	for _, try := range c.Tries {
		if try.Spare {
			titles = append(titles, try.Mode.Game.Title)
		}
	}
	if titles == nil {
		return ""
	}
	return "Your best five count, which leaves out " + strings.Join(titles, " and ") + "."
}

// ByText returns the card without the dailies that cannot be played by text, unless the player has tried them.
func (c Card) ByText() Card {
	c.Tries = slices.DeleteFunc(slices.Clone(c.Tries), func(try Try) bool { return try.Run.ID == 0 && !catalogue.PlaysByText(try.Mode) })
	return c
}

// Next returns the index of the next unfinished try after the given daily, wrapping round at the end. It never returns the given
// daily's own index, and returns len(c.Tries) if no other try is unfinished. If after is nil, the search starts at the first try.
func (c Card) Next(after *games.Mode) int {
	from := slices.IndexFunc(c.Tries, func(t Try) bool { return t.Mode == after })
	for step := range c.Tries {
		if i := (from + 1 + step) % len(c.Tries); !c.Tries[i].Done() && i != from {
			return i
		}
	}
	return len(c.Tries)
}

// Card returns a player's scorecard for a day. It is cheap unless the day's month is over, in which case it needs the day's whole
// standing.
func (k *Keeper) Card(player persist.PlayerID, day date.Date) (Card, error) {
	card, newcomer := Card{Day: day}, k.o.NewcomerKeys(player)
	fill := func(tx *persist.Tx, find func(countedDaily) Try) {
		card.Streak = streakOn(tx, player, day)
		stored, _ := tx.Player(player)
		keys := slices.Concat(stored.Keys, newcomer)
		earliest := k.o.Calendar.FirstTries(tx, persist.Player{ID: player, Keys: keys}, day, k.o.Catalogue.Dailies...)
		for _, mode := range k.o.Catalogue.Dailies {
			try := find(k.counted(mode))
			if first, _ := tx.Attempt(player, mode.ID, day); first.Status != persist.Ranked && try.Rank == 0 {
				try.Run = first
				if earliest[mode.ID] != first.ID {
					try.Run = persist.Run{ID: earliest[mode.ID], Mode: mode.ID, Status: persist.Unranked, Reason: spentElsewhere}
					try.spent = true
				}
			}
			try.Mode = mode
			card.Tries = append(card.Tries, try)
		}
		card.Points = k.markSpare(day, card.Tries)
	}
	if !Month(day).Last().After(k.o.Calendar.LatestClosed()) {
		err := k.withStanding(Day(day), func(tx *persist.Tx, s *standing) {
			fill(tx, func(c countedDaily) Try { return s.tryOf(tx, s.byPlayer[player], c) })
		})
		return card, err
	}
	err := k.o.Store.View(func(tx *persist.Tx) error {
		fill(tx, func(c countedDaily) Try {
			row, _ := tx.Standing(c.table(day), player)
			return Try{Run: row.Run, Rank: row.Rank, Total: tx.Total(c.table(day)), Points: c.pointsOf(row.Run)}
		})
		return nil
	})
	return card, err
}

// tryOf returns the try at a daily that belongs to a row of a day's standing. It looks at that row alone, so that linking two players
// does not combine their past results.
func (s *standing) tryOf(tx *persist.Tx, row score, c countedDaily) Try {
	all := s.earnings(tx, c, s.span.First)
	for i, e := range all {
		if e.Player == row.holder {
			run, _ := tx.Run(e.Run)
			return Try{Run: run, Rank: i + 1, Total: len(all), Points: e.points}
		}
	}
	return Try{}
}
