package scores

import (
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
)

// Query names a table.
type Query struct {
	Mode   *games.Mode
	By     games.Metric
	Period persist.Period
	Club   *clubs.Club // limits the table to the club's members; nil means everyone
}

// Table returns the store's name for the table.
func (q Query) Table() persist.Table {
	return persist.Table{Mode: q.Mode.ID, By: catalogue.Metric(q.By), Period: q.Period}
}

// MainTable returns a mode's principal table, which ranks by the mode's first metric. For a daily it is the table of the given day,
// and for any other mode it is the all-time table.
func MainTable(mode *games.Mode, day date.Date) Query {
	q := Query{Mode: mode, By: mode.Tables[0], Period: persist.AllTime}
	if mode.Daily {
		q.Period = persist.Day(day)
	}
	return q
}

// In returns the same query, limited to the members of a club.
func (q Query) In(club *clubs.Club) Query {
	q.Club = club
	return q
}

// TableDays is the number of days for which the table of a day or a week is kept. The tables of dailies are kept for ever.
const TableDays = 90

// Excerpt is a range of a table's rows, together with the reader's own row.
type Excerpt struct {
	Query
	Expired bool // the table is no longer kept
	// Past is set if the table's day or week is over. It is Closed an hour later, when the last tries at a daily have ended.
	Past, Closed bool
	sealed       bool // the reader may not see this daily's deal yet

	Total int
	Rows  []persist.Row
	Mine  persist.Row            // has rank 0 if the player has no row
	Gone  map[persist.RunID]bool // the runs whose moves are no longer kept
}

// Excerpt returns up to limit rows of a table, after the first skip rows, together with the player's own row.
func (r *Reader) Excerpt(q Query, player persist.PlayerID, skip, limit int) (excerpt Excerpt, err error) {
	excerpt = Excerpt{Query: q, Gone: map[persist.RunID]bool{}}
	excerpt.sealed = q.Mode.Daily && r.calendar.MaySee(player, q.Mode, q.Period.First()) != nil
	if q.Period != persist.AllTime {
		endedBefore := func(day date.Date) bool { return q.Period.First().Before(day) && !q.Period.Has(day) }
		excerpt.Past, excerpt.Closed = endedBefore(r.calendar.Today()), endedBefore(r.calendar.LatestClosed().AddDays(1))
	}
	table := q.Table()
	err = r.store.View(func(tx *persist.Tx) error {
		if q.Club == nil {
			excerpt.Total, excerpt.Rows = tx.Total(table), tx.Rows(table, skip, limit)
			excerpt.Mine, _ = tx.Standing(table, player)
		} else {
			excerpt.readClub(tx, player, skip, limit)
		}
		excerpt.Expired = !q.Mode.Daily && q.Period != persist.AllTime && excerpt.Total == 0 &&
			q.Period.First().Before(r.calendar.Today().AddDays(-TableDays))
		for i, row := range excerpt.Rows {
			if excerpt.sealed {
				excerpt.Rows[i].Run = Unspoilt(q.Mode, row.Run)
			}
			if !tx.HasRecord(row.Run) {
				excerpt.Gone[row.Run.ID] = true
			}
		}
		return nil
	})
	return excerpt, err
}

func (e *Excerpt) readClub(tx *persist.Tx, player persist.PlayerID, skip, limit int) {
	table := e.Table()
	ranked := tx.Ranking(table, e.Club.Players())
	e.Total = len(ranked)
	for i, member := range ranked {
		shown := i >= skip && i < skip+limit
		if !shown && member != player {
			continue
		}
		row, _ := tx.Standing(table, member)
		row.Rank = i + 1
		if shown {
			e.Rows = append(e.Rows, row)
		}
		if member == player {
			e.Mine = row
		}
	}
}

// Unspoilt returns a run with its game's own figures cleared, if any of them would reveal something about the deal.
func Unspoilt(mode *games.Mode, run persist.Run) persist.Run {
	if slices.ContainsFunc(mode.Game.Figures, func(f games.Figure) bool { return f.Spoils }) {
		run.Counts = [2]int{}
	}
	return run
}

// Columns returns the figures to show after a row's main figure. On a table of single runs, the last of them breaks ties. Figures that
// would reveal a deal which the reader may not see yet are left out.
func (e Excerpt) Columns(row persist.Row) []results.Column {
	return slices.DeleteFunc(results.Columns(e.Mode, e.By, row), func(c results.Column) bool {
		return e.sealed && slices.ContainsFunc(e.Mode.Game.Figures, func(f games.Figure) bool { return f.Spoils && f.Name == c.Heading })
	})
}

// Absence says why a table has no rows.
func (e Excerpt) Absence() string {
	if e.Expired {
		return fmt.Sprintf("This table is no longer kept: those of days and weeks go after %d days.", TableDays)
	}
	if e.Past {
		return "Nobody is on this table."
	}
	return "Nobody is on this table yet."
}

// Placing is a row and the table that it is on.
type Placing struct {
	Query
	persist.Row
	Total int
}

// Bests returns a player's best row in each mode, by each of its metrics.
func (r *Reader) Bests(player persist.PlayerID) (bests []Placing, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		tries := rankedTries(tx, player)
		for _, mode := range r.catalogue.Modes {
			for _, by := range mode.Tables {
				if best, found := bestOf(tx, player, mode, by, tries[mode.ID]); found {
					bests = append(bests, best)
				}
			}
		}
		return nil
	})
	return bests, err
}

// bestOf returns a player's row on the all-time table. A daily has no such table, so it is the row of the best of the ranked tries.
func bestOf(tx *persist.Tx, player persist.PlayerID, mode *games.Mode, by games.Metric, tries []persist.Run) (best Placing, found bool) {
	best.Query = Query{Mode: mode, By: by, Period: persist.AllTime}
	if tries != nil {
		best.Period = persist.Day(slices.MinFunc(tries, func(a, b persist.Run) int { return a.Compare(b, catalogue.Metric(by)) }).Date())
	}
	best.Row, found = tx.Standing(best.Table(), player)
	if found {
		best.Total = tx.Total(best.Table())
	}
	return best, found
}

// rankedTries returns a player's ranked first tries at each daily, by the daily's ID.
func rankedTries(tx *persist.Tx, player persist.PlayerID) map[string][]persist.Run {
	tries := map[string][]persist.Run{}
	for run := range tx.FirstTries(player) {
		if run.Status == persist.Ranked {
			tries[run.Mode] = append(tries[run.Mode], run)
		}
	}
	return tries
}

// FromFirstCurrent drops placings from the start of a list until it reaches one whose run is still on its table. It gives that
// one its current rank and name, and leaves the rest as they were read.
func (r *Reader) FromFirstCurrent(placings []Placing) ([]Placing, error) {
	err := r.store.View(func(tx *persist.Tx) error {
		for ; len(placings) > 0; placings = placings[1:] {
			first := &placings[0]
			run, _ := tx.Run(first.Run.ID)
			if row, _ := tx.Standing(first.Table(), run.Player); row.Run.ID == first.Run.ID {
				first.Row = row
				break
			}
		}
		return nil
	})
	return placings, err
}

// Beats reports whether one run would stand above another on a table of single runs.
func Beats(run, other persist.Run, by games.Metric) bool {
	run.ID = other.ID + 1 // a tie goes to the other
	return run.Beats(other, catalogue.Metric(by))
}
