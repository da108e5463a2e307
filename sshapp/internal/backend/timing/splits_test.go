package timing

import (
	"errors"
	"fmt"
	"reflect"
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

func TestNotesAreNoPartOfSplitsPausesOrStrokes(t *testing.T) {
	const open, flag games.Move = 0, 1
	mode := mines.Game().Modes[0]
	mode.Game.Notes = []games.Move{flag}
	solve := func(withNotes bool) games.Record {
		play, err := mode.Replay(mode.Game.Opened(mode.NewRecord(games.Seed{})))
		for err == nil && play.Result().Outcome == games.Playing {
			safe := uint16(play.State().(games.Adviser).Advice().Piece - 1)
			play.Advance(play.Record().End + 200)
			if withNotes {
				err = errors.Join(play.Apply(flag.At(safe)), play.Apply(flag.At(safe)))
			}
			play.Advance(play.Record().End + 300)
			err = errors.Join(err, play.Apply(open.At(safe)))
		}
		if err != nil {
			t.Fatal(err)
		}
		return play.Record()
	}
	plain, noted := solve(false), solve(true)
	if got, want := BreakDown(mode, noted), BreakDown(mode, plain); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got, want := Strokes(mode.Game, noted), Strokes(mode.Game, plain); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
