package timing

import (
	"fmt"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/mines"
)

func TestNoSplitIsEmptyOrSkipped(t *testing.T) {
	mode := mines.Game().Modes[0]
	for seed := range uint64(200) {
		play, err := mode.Replay(mode.Game.Opened(mode.NewRecord(games.Seed{}.Derive(seed))))
		for err == nil && play.Result().Outcome == games.Playing {
			play.Advance(play.Record().End + 500)
			err = play.ApplyTo(0, uint16(play.State().(games.Adviser).Advice().Piece-1))
		}
		b, reached := BreakDown(mode, play.Record()), 0
		for _, split := range b.Splits {
			var from, to int
			if _, err := fmt.Sscanf(split.Name, "%d-%d%% open", &from, &to); err != nil || from != reached || split.Time == 0 {
				t.Fatalf("seed %d: %+v", seed, b)
			}
			reached = to
		}
		if err != nil || reached != 100 || b.Wait != 500*time.Millisecond {
			t.Fatalf("seed %d: %v, %+v", seed, err, b)
		}
	}
}
