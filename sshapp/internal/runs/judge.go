package runs

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Unranked says why the run will not be ranked however it goes on, or "".
func (a *Attempt) Unranked(s live.Snapshot) string {
	switch rules := a.manager.o.Rules; {
	case a.kind == race:
		return "a race"
	case a.kind == ghost:
		return "a race against a ghost"
	case a.Practice:
		return persist.Practice
	case s.Tips > 0:
		return "the coach helped"
	case s.Pauses > rules.MaxPauses:
		return fmt.Sprintf("more than %d pauses", rules.MaxPauses)
	default:
		return ""
	}
}

func (a *Attempt) judge(s live.Snapshot) (status persist.Status, reason string) {
	o := a.manager.o
	switch unranked := a.Unranked(s); {
	case s.Ending == live.Broken:
		return persist.Abandoned, "the game failed"
	case s.Ending == live.TooLong:
		return persist.Unranked, fmt.Sprintf("it reached the limit of %d moves", o.Engine.MaxMoves)
	case !a.Mode.Stepped() && s.Outcome != games.Won:
		return persist.Abandoned, ""
	case unranked != "":
		return persist.Unranked, unranked
	case !a.Mode.Stepped() && time.Duration(s.Moves)*time.Second > s.Time*time.Duration(o.Rules.MaxPace):
		return persist.Unranked, fmt.Sprintf("faster than %d moves a second", o.Rules.MaxPace)
	default:
		return persist.Ranked, ""
	}
}
