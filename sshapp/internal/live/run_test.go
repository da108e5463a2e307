package live_test

import (
	"slices"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
)

func TestMovesFollowAPlanOnlyFromItsStart(t *testing.T) {
	const note games.Move = 9
	plan := []games.Move{1, 2}
	for _, c := range []struct {
		made live.Made
		rest []games.Move
		kept bool
	}{
		{nil, plan, true},
		{live.Made{{Move: 1}}, plan[1:], true},
		{live.Made{{Move: 1}, {Move: 2}}, nil, true},
		{live.Made{{Move: 2}}, nil, false},
		{live.Made{{Move: note}, {Move: 1}, {Move: note}}, plan[1:], true},
		{live.Made{{Move: 1}, {Move: 2}, {Move: 3}}, nil, false},
	} {
		if rest, kept := c.made.Follow(&games.Game{Notes: []games.Move{note}}, plan); !slices.Equal(rest, c.rest) || kept != c.kept {
			t.Errorf("after %v: %v, %v", c.made, rest, kept)
		}
	}
}
