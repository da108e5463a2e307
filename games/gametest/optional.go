package gametest

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
)

// optionalChecks returns a check for each optional interface that the mode's state, view or coach implements.
func optionalChecks(mode *games.Mode) map[string]check {
	checks := map[string]check{}
	state, _ := mode.Load(mode.NewRecord(games.Seed{}).Position, games.Seed{}) // If the deal does not load, runIsItsRecord reports that.
	view := mode.Game.NewView()
	var coach games.Coach
	if mode.Game.NewCoach != nil {
		coach = mode.Game.NewCoach("")
	}
	add := func(name string, has bool, c check) {
		if has {
			checks[name] = c
		}
	}
	add("rewinds", is[games.Cloner](state), rewindsAsPlayed)
	add("has stages", is[games.Staged](state), atEachTurn(stageIsNamed))
	add("spans stages", is[games.Spanning](state), atEachTurn(stagesAreNamed))
	add("measures work", is[games.Measured](state), atEachTurn(workIsWithinBounds))
	add("opens", mode.Game.Opening != nil, openingIsAMove)
	add("advises", is[games.Adviser](state), atEachTurn(adviceIsShown))
	add("animates", is[games.AnimatedView](view), atEachTurn(animationEnds))
	add("speaks", is[games.SpeakingView](view), atEachTurn(boardIsSpoken))
	add("hears", is[games.SpeakingView](view), wordsAreHeard)
	add("is solved by its coach", coach != nil, coachSolves(coach))
	add("lights a tip", coach != nil && is[games.LightingView](view), tipIsLit(coach))
	add("is solved by its method", is[games.Teacher](coach), methodSolves(coach))
	solver, coachAnswers := coach.(games.Solver)
	add("reads any text", coachAnswers, solverSurvives(solver))
	add("has a solver that reads any text", mode.Game.Solver != nil, solverSurvives(mode.Game.Solver))
	return checks
}

func is[Interface any](value any) bool {
	_, has := value.(Interface)
	return has
}

// atEachTurn returns a check that plays random turns and calls look on each position. look must not change the state.
func atEachTurn(look func(*games.Game, games.State) error) check {
	return func(mode *games.Mode, seed games.Seed, r *games.Rand) error {
		play, err := mode.Begin(mode.NewRecord(seed))
		view := mode.Game.NewView()
		for turns := 1 + r.IntN(10); turns > 0 && err == nil; turns-- {
			before := pictureOf(mode.Game, play.State())
			if err := look(mode.Game, play.State()); err != nil {
				return err
			}
			if !slices.Equal(before, pictureOf(mode.Game, play.State())) {
				return errors.New("looking at the state changed it")
			}
			play.Advance(play.Record().End + uint32(r.IntN(3)))
			err = takeTurn(mode.Game, play, view, r)
		}
		return err
	}
}

// rewindsAsPlayed rewinds a run repeatedly, as the arcade does for a distant player. After each rewind, the run must match a plain
// replay of its record.
func rewindsAsPlayed(mode *games.Mode, seed games.Seed, r *games.Rand) error {
	play, err := mode.Begin(mode.NewRecord(seed))
	view := mode.Game.NewView()
	for turns := 12; turns > 0 && err == nil; turns-- {
		play.Remember(3)
		play.Advance(play.Record().End + 4)
		play.Rewind(play.Record().End - min(play.Record().End, uint32(r.IntN(4))))
		straight, refusal := mode.Replay(play.Record())
		if refusal != nil || !playsMatch(mode.Game, straight, play) {
			return errors.New("a rewound run differs from its record, so a clone shares something with its original")
		}
		err = takeTurn(mode.Game, play, view, r)
	}
	return err
}

func stageIsNamed(_ *games.Game, s games.State) error {
	if _, name := s.(games.Staged).Stage(); s.Status().Outcome == games.Playing && (name == "" || columns(name) > 14) {
		return fmt.Errorf("the stage's name %q is empty or too long", name)
	}
	return nil
}

func stagesAreNamed(_ *games.Game, s games.State) error {
	n, _ := s.(games.Spanning).Stage()
	if name := s.(games.Spanning).Stages(0, n); name == "" || columns(name) > 14 {
		return fmt.Errorf("the name %q of several stages is empty or too long", name)
	}
	return nil
}

func workIsWithinBounds(_ *games.Game, s games.State) error {
	if done, all, unit := s.(games.Measured).Work(); done < 0 || done > all || unit == "" {
		return fmt.Errorf("the method Work returned %d of %d %q, which is out of range or has no unit", done, all, unit)
	}
	return nil
}

func openingIsAMove(mode *games.Mode, seed games.Seed, _ *games.Rand) error {
	play, err := mode.Replay(mode.Game.Opened(mode.NewRecord(seed)))
	if err == nil && play.Result().Outcome != games.Playing {
		return errors.New("the game's opening ends the game")
	}
	if err == nil && play.Result().Moves != 1 {
		return errors.New("the game's opening is a note or a mark")
	}
	return err
}

func adviceIsShown(game *games.Game, s games.State) error {
	if s.Status().Outcome == games.Won {
		return nil
	}
	advice := s.(games.Adviser).Advice()
	if advice.Text == "" {
		return errors.New("the advice has no Text")
	}
	_ = lightingShows(game, s, advice.Piece) // Only a panic is a fault here, since the view may already highlight the piece.
	return nil
}

func animationEnds(game *games.Game, s games.State) error {
	view := game.NewView().(games.AnimatedView)
	for since, lasts := time.Duration(0), time.Duration(0); since < 10*time.Second && lasts >= 0; since += lasts {
		cells := picture(games.Look{}, games.FieldSize(), func(c games.Canvas) { lasts = view.Animate(c, s, since) })
		if lasts == 0 && slices.Equal(cells, pictureOf(game, s)) {
			return nil
		} else if lasts == 0 {
			break
		}
	}
	return errors.New("the animation does not end, within ten seconds, on the picture that Paint draws")
}

// lightingShows checks that lighting a piece changes the picture. There is nothing to check if piece is 0 or the view is not a
// LightingView.
func lightingShows(game *games.Game, s games.State, piece int) error {
	view, can := game.NewView().(games.LightingView)
	if !can || piece == 0 {
		return nil
	}
	lit := picture(games.Look{}, games.FieldSize(), func(c games.Canvas) {
		view.Paint(c, s)
		view.Light(c, s, piece)
	})
	if slices.Equal(lit, pictureOf(game, s)) {
		return fmt.Errorf("lighting piece %d shows nothing", piece)
	}
	return nil
}

func labelsLieOnTheField(mode *games.Mode, seed games.Seed, r *games.Rand) error {
	world, has := mode.NewWorld(seed).(games.LabelledWorld)
	if !has {
		return nil
	}
	viewer, _ := world.Join()
	size := games.Size{W: games.FieldSize().W + r.IntN(100), H: games.FieldSize().H + r.IntN(40)}
	for range r.IntN(20) {
		world.Step()
	}
	for seat := range world.Seats() {
		if _, taken := world.Contender(seat); !taken {
			continue
		}
		if x, y, shown := world.Label(size, viewer, seat); shown && (x < 0 || x >= size.W || y < 0 || y >= size.H) {
			return fmt.Errorf("a label at %d, %d is off a field of %v", x, y, size)
		}
	}
	return nil
}
