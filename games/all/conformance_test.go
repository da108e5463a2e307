package all

import (
	"bufio"
	"context"
	"encoding/hex"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/arcade/arcade/games"
)

func forEachMode(t *testing.T, shared bool, test func(*rapid.T, *games.Mode)) {
	for _, game := range Games() {
		for _, mode := range game.Modes {
			if mode.Shared() == shared {
				t.Run(mode.ID, func(t *testing.T) { rapid.Check(t, func(t *rapid.T) { test(t, mode) }) })
			}
		}
	}
}

func drawSeed(t *rapid.T) games.Seed { return games.Seed{}.Derive(rapid.Uint64().Draw(t, "seed")) }

var anyInput = rapid.Custom(func(t *rapid.T) games.Input {
	return games.Input{
		Kind:      games.InputKind(rapid.IntRange(1, 4).Draw(t, "kind")),
		Direction: games.Direction(rapid.IntRange(0, 3).Draw(t, "direction")),
		Digit:     rapid.IntRange(0, 9).Draw(t, "digit"),
		X:         rapid.IntRange(-5, 90).Draw(t, "x"), Y: rapid.IntRange(-5, 30).Draw(t, "y"),
	}
})

func picture(look games.Look, size games.Size, paint func(games.Canvas)) []games.Cell {
	cells := make([]games.Cell, size.W*size.H)
	paint(games.NewCanvas(cells, size, look))
	return cells
}

func pictureOf(game *games.Game, s games.State) []games.Cell {
	return picture(games.Look{}, games.FieldSize(), func(c games.Canvas) { game.NewView().Paint(c, s) })
}

func painted(cells []games.Cell) int {
	return len(slices.DeleteFunc(slices.Clone(cells), func(c games.Cell) bool { return c == 0 }))
}

func TestGamesDescribeThemselves(t *testing.T) {
	taken := map[string]bool{}
	for _, game := range Games() {
		if game.Title == "" || game.Rules == "" || len(game.Keys) == 0 || game.Version == 0 || len([]rune(game.Blurb)) > 36 ||
			painted(picture(games.Look{}, games.PreviewSize(), game.Preview)) == 0 {
			t.Errorf("%s lacks a title, rules, keys, a version, a short blurb or a preview", game.ID)
		}
		if !slices.ContainsFunc(game.Modes, func(m *games.Mode) bool { return m.ID == game.Default && !m.Daily && !m.Shared() }) {
			t.Errorf("%s's default is not one of its ordinary modes", game.ID)
		}
		for _, mode := range game.Modes {
			if taken[mode.ID] || mode.ID != strings.ToLower(mode.ID) || mode.Game != game || mode.Shared() != (len(mode.Tables) == 0) {
				t.Errorf("%s is repeated, not in lower case, of another game, or wrong about its tables", mode.ID)
			}
			taken[mode.ID] = true
		}
	}
}

func TestARunIsItsRecord(t *testing.T) {
	forEachMode(t, false, func(t *rapid.T, mode *games.Mode) {
		seed := drawSeed(t)
		play, err := mode.Begin(mode.NewRecord(seed))
		if err != nil || play.Result().Outcome != games.Playing || !reflect.DeepEqual(mode.NewRecord(seed), play.Record()) {
			t.Fatalf("the deal fails, is over or differs for one seed: %v", err)
		}
		if _, steps := play.State().(games.Stepper); steps != mode.Stepped() {
			t.Fatal("a mode has a Step if and only if its state is a Stepper")
		}
		view := mode.Game.NewView()
		for _, in := range rapid.SliceOfN(anyInput, 0, 30).Draw(t, "inputs") {
			play.Advance(play.Record().End + rapid.Uint32Range(0, 2).Draw(t, "wait"))
			before := pictureOf(mode.Game, play.State())
			picture(games.Look{}, games.FieldSize(), func(c games.Canvas) { view.Paint(c, play.State()) })
			moves, _ := view.Handle(play.State(), in)
			if play.Apply(games.Move(rapid.IntRange(100, 239).Draw(t, "nonsense"))) == nil || !slices.Equal(before, pictureOf(mode.Game, play.State())) {
				t.Fatal("a view or a refused move changed the state")
			}
			for _, m := range moves {
				_ = play.Apply(m) // a view may ask for what the rules refuse
			}
		}
		var stored games.Record
		data, err := play.Record().MarshalBinary()
		if err != nil || stored.UnmarshalBinary(data) != nil {
			t.Fatal(err)
		}
		again, err := mode.Replay(stored)
		if err != nil || again.Result() != play.Result() || !slices.Equal(pictureOf(mode.Game, again.State()), pictureOf(mode.Game, play.State())) {
			t.Fatalf("the replay differs: %v", err)
		}
	})
}

func TestViewsFitTheSmallestField(t *testing.T) {
	forEachMode(t, false, func(t *rapid.T, mode *games.Mode) {
		play, _ := mode.Begin(mode.NewRecord(drawSeed(t)))
		// A canvas one cell larger all round would show anything that is cut off.
		look, roomier := games.Look{ASCII: rapid.Bool().Draw(t, "ascii")}, games.Size{W: games.FieldSize().W + 1, H: games.FieldSize().H + 1}
		paint := func(c games.Canvas) { mode.Game.NewView().Paint(c, play.State()) }
		if tight := painted(picture(look, games.FieldSize(), paint)); tight == 0 || tight < painted(picture(look, roomier, paint)) {
			t.Fatal("the view is empty or cut off")
		}
	})
}

func TestLoadSurvivesAnyBytes(t *testing.T) {
	forEachMode(t, false, func(t *rapid.T, mode *games.Mode) {
		position := rapid.SliceOfN(rapid.OneOf(rapid.Byte(), rapid.ByteRange(0, 9)), 0, 30).Draw(t, "position")
		if state, err := mode.Load(position, games.Seed{}); err == nil && painted(pictureOf(mode.Game, state)) == 0 {
			t.Fatal("a position that loads shows nothing")
		}
	})
}

func TestCoachesLeadHomeEvenWithNoTime(t *testing.T) {
	expired, cancel := context.WithCancel(t.Context())
	cancel()
	coaches := map[string]games.Coach{}
	forEachMode(t, false, func(t *rapid.T, mode *games.Mode) {
		if mode.Game.NewCoach == nil {
			return
		}
		if coaches[mode.Game.ID] == nil {
			coaches[mode.Game.ID] = mode.Game.NewCoach("")
		}
		coach, record := coaches[mode.Game.ID], mode.NewRecord(drawSeed(t))
		play, _ := mode.Begin(record)
		found := coach.Solve(expired, record.Position)
		for _, m := range found.Moves {
			if text := coach.Describe(play.State().(games.Puzzle).Position(), m); len(text) > 20 || play.Apply(m) != nil {
				t.Fatalf("%q is too long or refused", text)
			}
		}
		fewest, known := coach.Distance(record.Position)
		if play.Result().Outcome != games.Won || found.Optimal != known || known && fewest != len(found.Moves) {
			t.Fatalf("%+v after %+v", play.Result(), found)
		}
	})
}

func TestLessonsCanBeFinishedAfterAnyMistake(t *testing.T) {
	for _, game := range Games() {
		if game.Lesson == nil {
			continue
		}
		rapid.Check(t, func(t *rapid.T) {
			var state games.Puzzle
			for i, step := range game.Lesson.Steps {
				if step.Position != nil {
					loaded, _ := game.Lesson.Mode.Load(step.Position, games.Seed{})
					state = loaded.(games.Puzzle)
				}
				for _, m := range rapid.SliceOfN(rapid.IntRange(0, 8), 0, 8).Draw(t, "mistakes") {
					_ = state.Apply(games.Move(m))
				}
				for n := 0; len(step.Way(state.Position())) > 0; n++ {
					if n > 100 || state.Apply(step.Way(state.Position())[0]) != nil {
						t.Fatalf("step %d of %s leads nowhere", i+1, game.ID)
					}
				}
			}
			if state.Status().Outcome != games.Won {
				t.Fatalf("the lesson of %s ends unsolved", game.ID)
			}
		})
	}
}

func TestWorldsArePure(t *testing.T) {
	forEachMode(t, true, func(t *rapid.T, mode *games.Mode) {
		seed, inputs := drawSeed(t), rapid.SliceOfN(anyInput, 0, 50).Draw(t, "inputs")
		live := func() []games.Cell {
			world := mode.NewWorld(seed)
			seat, _ := world.Join()
			for _, in := range inputs {
				world.Handle(seat, in)
				world.Step()
			}
			return picture(games.Look{}, games.FieldSize(), func(c games.Canvas) { world.Paint(c, seat) })
		}
		if first := live(); painted(first) == 0 || !slices.Equal(first, live()) {
			t.Fatal("the world is empty, or differs for one seed")
		}
	})
}

// Each line of the file is a result and the record that gave it when it was
// added. Lines are only ever added: stored runs depend on them.
func TestGoldenRecords(t *testing.T) {
	file, err := os.Open("testdata/golden.txt")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	modes := map[string]*games.Mode{}
	for _, game := range Games() {
		for _, mode := range game.Modes {
			modes[mode.ID] = mode
		}
	}
	for lines := bufio.NewScanner(file); lines.Scan(); {
		want, encoded, _ := strings.Cut(lines.Text(), "\t")
		var record games.Record
		if data, err := hex.DecodeString(encoded); err != nil || record.UnmarshalBinary(data) != nil {
			t.Fatalf("cannot decode the record of %s", want)
		}
		mode := modes[record.Mode]
		play, err := mode.Replay(record)
		if err != nil {
			t.Fatal(want, err)
		}
		r := play.Result()
		if got := fmt.Sprintf("%s outcome=%d time=%v moves=%d score=%d", mode.ID, r.Outcome, r.Time, r.Moves, r.Score); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if !slices.Equal(mode.NewRecord(record.Seed).Position, record.Position) {
			t.Errorf("%s deals differently, which would change a daily in mid-day", mode.ID)
		}
	}
}
