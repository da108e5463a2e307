package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
)

func describesItself(game *games.Game) error {
	if game.Title == "" || game.Rules == "" || len(game.Keys) == 0 || game.Version == 0 || len([]rune(game.Blurb)) > 36 ||
		game.Preview == nil || paintedCells(picture(games.Look{}, games.PreviewSize(), game.Preview)) == 0 {
		return fmt.Errorf("%s lacks a title, rules, keys, a version, a short blurb or a preview", game.ID)
	}
	if !slices.ContainsFunc(game.Modes, func(m *games.Mode) bool { return m.ID == game.Default && !m.Daily && !m.Shared() }) {
		return fmt.Errorf("%s's default is not one of its ordinary modes", game.ID)
	}
	taken := map[string]bool{}
	for _, mode := range game.Modes {
		if taken[mode.ID] || mode.ID != strings.ToLower(mode.ID) || mode.Game != game || mode.Shared() != (len(mode.Tables) == 0) {
			return fmt.Errorf("mode %s needs a unique ID in lower case, the right Game, and either Tables or NewWorld", mode.ID)
		}
		taken[mode.ID] = true
		if mode.Preview != nil && paintedCells(picture(games.Look{}, games.PreviewSize(), mode.Preview)) == 0 {
			return fmt.Errorf("%s's preview is empty", mode.ID)
		}
	}
	return nil
}

func runIsItsRecord(mode *games.Mode, seed games.Seed, r *games.Rand) error {
	play, err := mode.Begin(mode.NewRecord(seed))
	if err != nil {
		return err
	}
	if play.Result().Outcome != games.Playing || !reflect.DeepEqual(mode.NewRecord(seed), play.Record()) {
		return errors.New("the game is over before its first move, or the same seed gives different deals")
	}
	if _, steps := play.State().(games.Stepper); steps != mode.Stepped() {
		return errors.New("a mode has a Step if and only if its state is a Stepper")
	}
	view := mode.Game.NewView()
	for range r.IntN(40) {
		play.Advance(play.Record().End + uint32(r.IntN(3)))
		if err := takeTurn(mode.Game, play, view, r); err != nil {
			return err
		}
	}
	var stored games.Record
	data, err := play.Record().MarshalBinary()
	if err := cmp.Or(err, stored.UnmarshalBinary(data)); err != nil {
		return err
	}
	again, err := mode.Replay(stored)
	if err == nil && !playsMatch(mode.Game, again, play) {
		return errors.New("replaying the record gives a different result or picture, so the rules are not pure")
	}
	return err
}

// takeTurn gives the view a random input, applies the moves that the view returns, and then tries a random move. It fails if the view
// or a refused move changes the state, or if a note makes progress.
func takeTurn(game *games.Game, play *games.Play, view games.View, r *games.Rand) error {
	before, status := pictureOf(game, play.State()), play.State().Status()
	unchanged := func() bool {
		return status == play.State().Status() && slices.Equal(before, pictureOf(game, play.State()))
	}
	picture(games.Look{}, games.FieldSize(), func(c games.Canvas) { view.Paint(c, play.State()) })
	moves, _ := view.Handle(play.State(), anyInput(game, r))
	for _, figure := range game.Figures {
		figure.Of(play.Result())
	}
	if !unchanged() {
		return errors.New("a view changed the state")
	}
	if !game.Targets && slices.ContainsFunc(moves, func(m games.Move) bool { return m.Target() != 0 }) {
		return errors.New("the view gave a move a target, but the game does not set Targets")
	}
	for _, m := range append(moves, games.Move(r.IntN(240)).At(uint16(r.IntN(2)*r.IntN(1<<16)))) {
		reached := progressOf(play.State())
		if play.Apply(m) != nil && !unchanged() {
			return fmt.Errorf("move %d was refused, and changed the state", m.Kind())
		}
		if game.IsNote(m) && progressOf(play.State()) != reached {
			return fmt.Errorf("move %d is a note, and changed the outcome, score, progress or stage", m.Kind())
		}
		before, status = pictureOf(game, play.State()), play.State().Status()
	}
	return nil
}

// progress is the part of a state that a note must leave alone.
type progress struct {
	outcome            games.Outcome
	score, done, stage int
}

func progressOf(s games.State) progress {
	status := s.Status()
	p := progress{outcome: status.Outcome, score: status.Score, done: status.Done}
	if staged, is := s.(games.Staged); is {
		p.stage, _ = staged.Stage()
	}
	return p
}

func viewFits(mode *games.Mode, seed games.Seed, r *games.Rand) error {
	play, err := mode.Begin(mode.NewRecord(seed))
	if err != nil {
		return err
	}
	paint := func(c games.Canvas) { mode.Game.NewView().Paint(c, play.State()) }
	look, size := games.Look{ASCII: r.IntN(2) == 0, Options: anyOptions(mode.Game, r)}, games.FieldSize()
	picture(look, games.Size{W: size.W + r.IntN(200), H: size.H + r.IntN(80)}, paint)
	// If a slightly larger canvas gets more painted cells, something was cut off on the smaller canvas.
	size.W = max(size.W, mode.Width&^1)
	if tight := paintedCells(picture(look, size, paint)); tight == 0 ||
		tight < paintedCells(picture(look, games.Size{W: size.W + 1, H: size.H + 1}, paint)) {
		return errors.New("the view paints nothing, or is cut off on the smallest canvas")
	}
	return nil
}

func loadSurvives(mode *games.Mode, seed games.Seed, r *games.Rand) error {
	position := mode.NewRecord(seed).Position
	position = position[:len(position)-r.IntN(2)*r.IntN(len(position)+1)]
	for range min(len(position), r.IntN(4)) {
		position[r.IntN(len(position))] = byte(r.IntN([]int{10, 256}[r.IntN(2)]))
	}
	if state, err := mode.Load(position, seed); err == nil && paintedCells(pictureOf(mode.Game, state)) == 0 {
		return fmt.Errorf("the position %v loads, but the view paints nothing for it", position)
	}
	return nil
}

func lessonCanBeFinished(mode *games.Mode, _ games.Seed, r *games.Rand) error {
	mode = mode.Game.Lesson.Mode
	var state games.Puzzle
	for i, step := range mode.Game.Lesson.Steps {
		if step.Done != nil {
			return adviceLessonStarts(mode)
		}
		if step.Position != nil {
			loaded, err := mode.Load(step.Position, games.Seed{})
			if err != nil {
				return err
			}
			state = loaded.(games.Puzzle)
		}
		for range r.IntN(9) {
			moves, _ := mode.Game.NewView().Handle(state, anyInput(mode.Game, r))
			for _, mistake := range append(moves, games.Move(r.IntN(10))) {
				_ = state.Apply(mistake)
			}
		}
		for n, way := 0, step.Way(state.Position()); len(way) > 0; n, way = n+1, step.Way(state.Position()) {
			if n > 200 || state.Apply(way[0]) != nil {
				return fmt.Errorf("the Way of step %d of the lesson has a move that is refused, or never ends", i+1)
			}
		}
	}
	if state.Status().Outcome != games.Won {
		return errors.New("the lesson ends unsolved")
	}
	return nil
}

func adviceLessonStarts(mode *games.Mode) error {
	for i, step := range mode.Game.Lesson.Steps {
		for _, position := range append([][]byte{step.Position}, step.Drill...) {
			state, err := mode.Load(position, games.Seed{})
			if err != nil || step.Done == nil || !is[games.Adviser](state) || step.Done(state) {
				return errors.Join(err, fmt.Errorf("step %d of the lesson needs a position, a Done that is false there, and an Adviser", i+1))
			}
		}
	}
	return nil
}

func worldIsPure(mode *games.Mode, seed games.Seed, _ *games.Rand) error {
	live := func() []games.Cell {
		world, r := mode.NewWorld(seed), games.NewRand(seed)
		seat, _ := world.Join()
		for range r.IntN(50) {
			world.Handle(seat, anyInput(mode.Game, r))
			if forgiving, is := world.(games.ForgivingWorld); is {
				forgiving.Forgive(seat, r.IntN(3))
			}
			world.Step()
		}
		return picture(games.Look{}, games.FieldSize(), func(c games.Canvas) { world.Paint(c, seat) })
	}
	if first := live(); paintedCells(first) == 0 || !slices.Equal(first, live()) {
		return errors.New("the world paints nothing, or the same seed and inputs give different pictures")
	}
	return nil
}
