package scores

import (
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
)

// Stats is how a player has done in one mode. A figure that does not exist yet is 0.
type Stats struct {
	Runs      int
	Best      persist.Row
	MeanTime  time.Duration
	MeanScore int
	Ao5, Ao12 time.Duration
	Recent    []persist.Run // newest first
	Tally     Tally
}

const (
	// statsRuns is how many of a player's latest runs the means and tallies cover. Without a limit, the work would grow with the
	// player's history.
	statsRuns  = 1000
	recentRuns = 12
)

// Stats returns a player's statistics in a mode. The means cover the ranked runs among the player's latest thousand finished runs.
func (r *Reader) Stats(player persist.PlayerID, mode *games.Mode) (s Stats, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		s.Runs = tx.HistoryLength(player, mode.ID)
		var tries []persist.Run
		if mode.Daily {
			tries = rankedTries(tx, player)[mode.ID]
		}
		best, _ := bestOf(tx, player, mode, mode.Tables[0], tries)
		s.Best = best.Row
		window := averaged(tx, player, mode)
		s.Ao5, _ = persist.ByAverage.Average(window)
		s.Ao12, _ = persist.ByAverage12.Average(window)
		read, ranked := 0, 0
		for run := range tx.History(player, mode.ID) {
			if !run.Status.Finished() {
				s.Runs--
				continue
			}
			if run.Status == persist.Ranked {
				ranked, s.MeanTime, s.MeanScore = ranked+1, s.MeanTime+run.Time, s.MeanScore+run.Score
			}
			if read < recentRuns {
				s.Recent = append(s.Recent, run)
			}
			read++
			if read == statsRuns {
				break
			}
		}
		if ranked > 0 {
			s.MeanTime, s.MeanScore = (s.MeanTime / time.Duration(ranked)).Round(time.Millisecond), (s.MeanScore+ranked/2)/ranked
		}
		return nil
	})
	if err == nil {
		s.Tally, err = r.Tally(player, mode)
	}
	return s, err
}

// averaged returns the runs from which a player's current averages in a mode are computed, oldest first.
func averaged(tx *persist.Tx, player persist.PlayerID, mode *games.Mode) []persist.Run {
	for run := range tx.History(player, mode.ID) {
		if window := tx.AveragedUpTo(run); window != nil || run.Tables&persist.ByAverage == 0 {
			return window
		}
	}
	return nil
}

// LatestMode returns the mode of a player's latest run, or nil.
func (r *Reader) LatestMode(player persist.PlayerID) (mode *games.Mode, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		for run := range tx.Recent(player) {
			mode, _ = r.catalogue.Mode(run.Mode) // this build may lack it
			break
		}
		return nil
	})
	return mode, err
}

const (
	// UsualOf is how many runs a player's usual figures come from.
	UsualOf = 12
	// usualBudget limits how many moves and steps Usual replays.
	usualBudget = 50_000
)

// Usual returns a player's typical timings in a mode, for comparison with the run whose id is before. They come from up to UsualOf of
// the latest ranked runs before that run, among those whose records are still kept.
func (r *Reader) Usual(player persist.PlayerID, mode *games.Mode, before persist.RunID) (timing.Usual, error) {
	var runs []timing.Breakdown
	err := r.store.View(func(tx *persist.Tx) error {
		budget := usualBudget
		for run := range tx.Recent(player) {
			if run.ID >= before || run.Mode != mode.ID || run.Status != persist.Ranked {
				continue
			}
			budget -= run.Moves + run.Steps
			if budget < 0 || len(runs) == UsualOf {
				break
			}
			var record games.Record
			if err := record.UnmarshalBinary(tx.Record(run)); err != nil {
				return err
			}
			budget -= len(record.Events) - run.Moves // notes take time to replay too
			runs = append(runs, timing.BreakDown(mode, record))
		}
		return nil
	})
	return timing.UsualOf(runs), err
}
