package catalogue

import (
	"errors"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
)

// Metric converts a game's metric to the store's, or returns 0 if the store has no such metric.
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

// Verify checks that an encoded record replays to the result that is stored in its run. It accepts a record that it cannot replay because
// this build lacks the mode or that version of the rules. It is a persist.Verifier.
func (c *Catalogue) Verify(run persist.Run, data []byte) error {
	var record games.Record
	if err := record.UnmarshalBinary(data); err != nil {
		return err
	}
	mode := c.byName[run.Mode]
	if mode == nil || mode.Game.Version != record.Version {
		return nil // This build lacks the mode, or that version of its rules.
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

// Summary converts a result to a stored run. The caller fills in the rest, such as the player and the status.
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

// Result returns a run's result as text, or "" if the run is unfinished or this build lacks its mode.
func (c *Catalogue) Result(run persist.Run) string {
	if mode := c.byName[run.Mode]; mode != nil && run.Status.Finished() {
		return results.Text(mode, run)
	}
	return ""
}
