package verdict

import (
	"testing"

	"github.com/arcade/arcade/persist"
)

func TestAStoredRunSaysHowItEnded(t *testing.T) {
	rules := Rules{MaxMoves: 500}
	for _, c := range []struct {
		given, end Verdict
		stored     string
	}{
		{Ranked, 0, ""}, {Abandoned | Helped, Abandoned, ""}, {Broken | Lost, Abandoned, "the game failed"}, {Lost | Race, Lost, "lost"},
		{TooLong | Lost, TooLong, "it reached the limit of 500 moves"}, {Practice | Helped, 0, "practice: not the day's first attempt"},
	} {
		run := persist.Run{Status: c.given.Status(), Reason: rules.Stored(c.given)}
		if run.Reason != c.stored || EndOf(run) != c.end {
			t.Errorf("%b is stored as %q, and read back as %b", c.given, run.Reason, EndOf(run))
		}
	}
}
