package lobby

import (
	"errors"
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/catalogue"
	"github.com/arcade/arcade/sshapp/internal/clock"
)

// Query names a table.
type Query struct {
	Mode   *games.Mode
	By     games.Metric
	Period persist.Period
}

func (q Query) table() persist.Table {
	return persist.Table{Mode: q.Mode.ID, By: catalogue.Metric(q.By), Period: q.Period}
}

// DefaultPeriod is all time, except for a daily.
func DefaultPeriod(mode *games.Mode, now time.Time) persist.Period {
	if mode.Daily {
		return persist.Day(now)
	}
	return persist.AllTime
}

// MainTable returns the table that stands for a mode that has any.
func (l *Lobby) MainTable(mode *games.Mode) Query {
	return Query{Mode: mode, By: mode.Tables[0], Period: DefaultPeriod(mode, l.Clock.Now())}
}

// Page is a part of a table.
type Page struct {
	Total int
	Rows  []persist.Row
	Mine  persist.Row            // has rank 0 if the visitor has no row
	Gone  map[persist.RunID]bool // the runs whose moves are no longer kept
}

// Page returns up to limit rows, after skipping some.
func (v *Visitor) Page(q Query, skip, limit int) (page Page, err error) {
	page.Gone = map[persist.RunID]bool{}
	err = v.Lobby.store.View(func(tx *persist.Tx) error {
		page.Total, page.Rows = tx.Total(q.table()), tx.Rows(q.table(), skip, limit)
		page.Mine, _ = tx.Standing(q.table(), v.account.id)
		for _, row := range page.Rows {
			if !tx.HasRecord(row.Run) {
				page.Gone[row.Run.ID] = true
			}
		}
		return nil
	})
	return page, err
}

// Standing is a row and the table that it is on.
type Standing struct {
	Query
	persist.Row
	Total int
}

// Bests returns the visitor's rows on all-time tables and on today's dailies.
func (v *Visitor) Bests() (bests []Standing, err error) {
	err = v.Lobby.store.View(func(tx *persist.Tx) error {
		for _, mode := range v.Lobby.Modes {
			for _, by := range mode.Tables {
				q := v.Lobby.MainTable(mode)
				q.By = by
				if row, found := tx.Standing(q.table(), v.account.id); found {
					bests = append(bests, Standing{Query: q, Row: row, Total: tx.Total(q.table())})
				}
			}
		}
		return nil
	})
	return bests, err
}

// Rivals returns, for each mode where there is one, a row that has passed the
// visitor's since they last left.
func (v *Visitor) Rivals() (rivals []Standing, err error) {
	err = v.Lobby.store.View(func(tx *persist.Tx) error {
		me, stored := tx.Player(v.account.id)
		for _, mode := range v.Lobby.Modes {
			if !stored || mode.Shared() {
				continue
			}
			q := v.Lobby.MainTable(mode)
			if row, found := tx.Passed(q.table(), me); found {
				rivals = append(rivals, Standing{Query: q, Row: row})
			}
		}
		return nil
	})
	return rivals, err
}

// History returns the visitor's latest finished runs of a mode, newest first.
func (v *Visitor) History(mode *games.Mode, limit int) (runs []persist.Run, err error) {
	err = v.Lobby.store.View(func(tx *persist.Tx) error {
		for run := range tx.History(v.account.id, mode.ID) {
			if len(runs) == limit {
				break
			}
			if run.Status.Finished() {
				runs = append(runs, run)
			}
		}
		return nil
	})
	return runs, err
}

// Replay is a finished run with its moves.
type Replay struct {
	Name   string
	Mode   *games.Mode
	Run    persist.Run
	Record games.Record
	Day    time.Time // of a daily's deal
}

// Replay fetches a run that the visitor may see.
func (v *Visitor) Replay(id persist.RunID) (*Replay, error) {
	r := new(Replay)
	err := v.Lobby.store.View(func(tx *persist.Tx) (err error) {
		r.Run, _ = tx.Run(id)
		player, found := tx.Player(r.Run.Player)
		if !found || tx.Banned(player) && !v.Admin {
			return fmt.Errorf("there is no run %s", id)
		}
		if !r.Run.Status.Finished() {
			return fmt.Errorf("run %s is not finished", id)
		}
		if r.Mode, err = v.Lobby.Mode(r.Run.Mode); err != nil {
			return err
		}
		r.Name, r.Day = player.Name, clock.Day(r.Run.Began)
		if err := v.maySee(tx, r.Mode, r.Day); err != nil {
			return err
		}
		data := tx.Record(r.Run)
		if data == nil {
			return errors.New("the moves of that run are no longer kept")
		}
		return r.Record.UnmarshalBinary(data)
	})
	if err == nil {
		_, err = r.Mode.Replay(r.Record)
	}
	return r, err
}

// Beats reports whether one run would stand above another on a table of single runs.
func Beats(run, other persist.Run, by games.Metric) bool {
	run.ID = other.ID + 1 // a tie goes to the other
	return run.Beats(other, catalogue.Metric(by))
}
