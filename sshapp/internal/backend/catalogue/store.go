package catalogue

import (
	"errors"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
)

// Metric returns the store's name for a metric, or 0 if it has none.
func Metric(by games.Metric) persist.Metric {
	switch by {
	case games.ByTime:
		return persist.ByTime
	case games.ByMoves:
		return persist.ByMoves
	case games.ByAverage:
		return persist.ByAverage
	case games.ByAverage12:
		return persist.ByAverage12
	case games.ByScore:
		return persist.ByScore
	default:
		return 0
	}
}

// Verify is a persist.Verifier: a record must replay to its run's result.
func (c *Catalogue) Verify(run persist.Run, data []byte) error {
	var record games.Record
	if err := record.UnmarshalBinary(data); err != nil {
		return err
	}
	mode := c.byName[run.Mode]
	if mode == nil || mode.Game.Version != record.Version {
		return nil // a game, or rules, that this build lacks
	}
	play, err := mode.Replay(record)
	if err != nil {
		return err
	}
	got := play.Result()
	if got.Time != run.Time || got.Moves != run.Moves || got.Steps != run.Steps || got.Score != run.Score || got.Counts != run.Counts ||
		run.Status == persist.Ranked && !mode.Scored() && !mode.Stepped() && got.Outcome != games.Won {
		return errors.New("its moves do not give its result")
	}
	return nil
}

// Summary returns a result as the store keeps it.
func Summary(mode *games.Mode, result games.Result) persist.Run {
	run := persist.Run{
		Mode: mode.ID, Daily: mode.Daily, Time: result.Time, Moves: result.Moves,
		Steps: result.Steps, Score: result.Score, Counts: result.Counts,
	}
	for _, by := range mode.Tables {
		run.Tables |= Metric(by)
	}
	return run
}

// Replay plays a stored record to its end.
func (c *Catalogue) Replay(data []byte) (*games.Play, error) {
	var record games.Record
	if err := record.UnmarshalBinary(data); err != nil {
		return nil, err
	}
	mode, err := c.Mode(record.Mode)
	if err != nil {
		return nil, err
	}
	return mode.Replay(record)
}

// Result writes what a run came to, or "" if it is unfinished or this build lacks its game.
func (c *Catalogue) Result(run persist.Run) string {
	if mode := c.byName[run.Mode]; mode != nil && run.Status.Finished() {
		return results.Text(mode, run)
	}
	return ""
}
