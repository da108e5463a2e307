package runs

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Verdict returns the reasons, so far, why the run cannot be ranked however it ends. It returns verdict.Ranked if there are none.
func (a *Attempt) Verdict(s live.Snapshot) (v verdict.Verdict) {
	add := func(part verdict.Verdict, applies bool) {
		if applies {
			v |= part
		}
	}
	add(verdict.Unsaved, a.unsaved)
	add(verdict.Race, a.kind == inRace)
	add(verdict.Repeat, a.Repeats())
	add(verdict.Ghost, a.kind == ghost && !a.Repeats())
	add(verdict.Practice, a.Practice())
	add(verdict.PastDay, a.kind == pastDay)
	add(verdict.Helped, s.Tips > 0)
	add(verdict.TooManyPauses, s.PausesUsed > a.manager.o.Rules.MaxPauses)
	return v
}

// judge gives the whole verdict on a run that is over.
func (a *Attempt) judge(record games.Record, s live.Snapshot) verdict.Verdict {
	v := a.Verdict(s)
	switch scored := a.Mode.Scored(); {
	case s.Ending == live.Broken:
		return v | verdict.Broken
	case s.Ending == live.TooLong:
		return v | verdict.TooLong
	case !scored && s.Outcome == games.Lost:
		return v | verdict.Lost
	case !scored && s.Outcome != games.Won,
		s.Outcome == games.Playing && s.Score == 0 && (a.lagging.Load() || s.OwnMoves == 0):
		return v | verdict.Abandoned
	case a.Mode.Stepped():
		return v
	default:
		return v | a.manager.o.Rules.Pace(timing.Strokes(a.Mode.Game, record), s.Time)
	}
}
