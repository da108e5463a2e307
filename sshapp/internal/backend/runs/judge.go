package runs

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/timing"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Unranked says why the run will not be ranked however it goes on, or "".
func (a *Attempt) Unranked(s live.Snapshot) string {
	switch rules := a.manager.o.Rules; {
	case a.unsaved:
		return "it will not be saved"
	case a.kind == inRace:
		return "a race"
	case a.Repeats():
		return "practice: the same deal again"
	case a.kind == ghost:
		return "a race against a ghost"
	case a.Practice():
		return persist.Practice
	case s.Tips > 0:
		return "the coach helped"
	case s.PausesUsed > rules.MaxPauses:
		return fmt.Sprintf("more than %d pauses", rules.MaxPauses)
	default:
		return ""
	}
}

func (a *Attempt) judge(record games.Record, s live.Snapshot) (status persist.Status, reason string) {
	o := a.manager.o
	switch {
	case s.Ending == live.Broken:
		return persist.Abandoned, "the game failed"
	case s.Ending == live.TooLong:
		return persist.Unranked, fmt.Sprintf("it reached the limit of %d moves", o.Engine.MaxMoves)
	case !a.Mode.Scored() && s.Outcome == games.Lost:
		return persist.Unranked, persist.Lost
	case !a.Mode.Scored() && s.Outcome != games.Won,
		s.Outcome == games.Playing && s.Score == 0 && (a.crashed || s.Moves == 0):
		return persist.Abandoned, ""
	}
	reason = a.Unranked(s)
	if reason == "" && !a.Mode.Stepped() {
		reason = o.Rules.inhuman(timing.Strokes(a.Mode.Game, record), s.Time)
	}
	if reason != "" {
		return persist.Unranked, reason
	}
	return persist.Ranked, ""
}

// inhuman says why no person can have made the strokes, or "".
func (r Rules) inhuman(strokes []timing.Stroke, took time.Duration) string {
	switch {
	case time.Duration(len(strokes))*time.Second > took*time.Duration(r.MaxPace):
		return fmt.Sprintf("faster than %d strokes a second", r.MaxPace)
	case r.MaxTogether > 0 && 100*timing.Together(strokes) > r.MaxTogether*len(strokes):
		return "most moves arrived all at once"
	default:
		return ""
	}
}
