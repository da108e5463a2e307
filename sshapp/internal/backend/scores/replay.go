package scores

import (
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
)

// Replay is a finished run together with its record, which has been checked to replay without error.
type Replay struct {
	Name   string
	Mode   *games.Mode
	Run    persist.Run
	Record games.Record
	Result games.Result
	Day    date.Date // the day of the deal, or zero if the deal is not a daily's

	shared *checkedRecord // keeps the shared copy of the record from being garbage collected
}

// Replay loads a finished run with its record. It returns an error if the record is no longer kept, or the viewer may not see it.
func (r *Reader) Replay(id persist.RunID, viewer Viewer) (*Replay, error) {
	replay := &Replay{shared: r.records.find(id)}
	var data []byte
	var kept bool
	err := r.store.View(func(tx *persist.Tx) error {
		var err error
		replay.Run, replay.Name, err = finishedRun(tx, id, viewer)
		if kept = tx.HasRecord(replay.Run); replay.shared == nil {
			data = tx.Record(replay.Run)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	replay.Mode, err = r.catalogue.Mode(replay.Run.Mode)
	if err != nil {
		return nil, err
	}
	if !kept {
		return nil, errors.New("the moves of that run are no longer kept")
	}
	if replay.shared == nil {
		replay.shared, err = r.records.open(id, replay.Mode, data, viewer.Budget)
		if err != nil {
			return nil, err
		}
	}
	replay.Record, replay.Result = replay.shared.Record, replay.shared.result
	if r.seals.has(replay.Record.Seed) {
		return nil, errSealed
	}
	replay.Day = r.calendar.DayOfDeal(replay.Mode, replay.Run, replay.Record.Seed)
	if err := r.calendar.MaySee(viewer.Player, replay.Mode, replay.Day); err != nil {
		return nil, err
	}
	return replay, nil
}

func finishedRun(tx *persist.Tx, id persist.RunID, viewer Viewer) (run persist.Run, name string, err error) {
	run, _ = tx.Run(id)
	player, found := tx.Player(run.Player)
	if !found || tx.Banned(player) && !viewer.Admin {
		return run, "", fmt.Errorf("there is no run %s", id)
	}
	if !run.Status.Finished() {
		return run, "", fmt.Errorf("run %s is not finished", id)
	}
	return run, player.Name, nil
}

// Summary returns a finished run and its player's name, even if its moves cannot be shown.
func (r *Reader) Summary(id persist.RunID, viewer Viewer) (run persist.Run, name string, err error) {
	err = r.store.View(func(tx *persist.Tx) (err error) {
		run, name, err = finishedRun(tx, id, viewer)
		return err
	})
	return run, name, err
}

// Raceable returns an error if the run cannot be raced as a ghost, because it was abandoned or is void.
func (r *Replay) Raceable() error {
	if r.Run.Status == persist.Abandoned || r.Run.Status == persist.Void {
		return fmt.Errorf("that run is %s, so it makes no ghost", r.Run.Status)
	}
	return nil
}

// PastDaily is the deal of a day that has closed, to be played as practice.
type PastDaily struct {
	Mode  *games.Mode
	Day   date.Date
	Rival *Replay // the ghost to play against, or nil if no run of that deal has its moves
}

// PastDaily finds a ghost for the deal of a day that has closed: the best run by someone other than the viewer, or else the viewer's own.
// The members of the club come first, if it is not nil.
func (r *Reader) PastDaily(mode *games.Mode, day date.Date, club *clubs.Club, viewer Viewer) (PastDaily, error) {
	const rowsTried = 10
	past := PastDaily{Mode: mode, Day: day}
	if err := r.calendar.MayPractise(mode, day); err != nil {
		return past, err
	}
	var own []persist.Row
	for _, among := range slices.Compact([]*clubs.Club{club, nil}) {
		table, err := r.Excerpt(MainTable(mode, day).In(among), viewer.Player, 0, rowsTried)
		if err != nil {
			return past, err
		}
		for _, row := range table.Rows {
			if row.Run.Player == viewer.Player {
				own = append(own, row)
			} else if past.Rival, _ = r.Replay(row.Run.ID, viewer); past.Rival != nil {
				return past, nil
			}
		}
	}
	if own != nil {
		past.Rival, _ = r.Replay(own[0].Run.ID, viewer) // without its moves, there is no ghost
	}
	return past, nil
}
