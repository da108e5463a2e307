package gametest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
)

func coachSolves(coach games.Coach) check {
	return func(mode *games.Mode, seed games.Seed, _ *games.Rand) error {
		record := mode.NewRecord(seed)
		play, err := mode.Begin(record)
		if err != nil {
			return err
		}
		found := solveAtOnce(coach, record.Position)
		for _, m := range found.Moves {
			if text := coach.Describe(play.State().(games.Puzzle).Position(), m); len(text) > 20 || play.Apply(m) != nil {
				return fmt.Errorf("the coach's move %q is refused, or its description is longer than 20 columns", text)
			}
		}
		fewest, known := coach.Distance(record.Position)
		if play.Result().Outcome != games.Won || found.Optimal != known || known && fewest != len(found.Moves) {
			return fmt.Errorf("the coach's solution %+v does not win or disagrees with Distance; the result is %+v", found, play.Result())
		}
		return nil
	}
}

// solveAtOnce asks the coach for a solution with a context that has already ended.
func solveAtOnce(coach games.Coach, position []byte) games.Solution {
	expired, cancel := context.WithCancel(context.Background())
	cancel()
	return coach.Solve(expired, position)
}

func tipIsLit(coach games.Coach) check {
	return func(mode *games.Mode, seed games.Seed, _ *games.Rand) error {
		record := mode.NewRecord(seed)
		state, err := mode.Load(record.Position, seed)
		moves := solveAtOnce(coach, record.Position).Moves
		if err != nil || len(moves) == 0 {
			return err
		}
		piece := mode.Game.NewView().(games.LightingView).Piece(state, moves[0])
		if piece < 1 {
			return errors.New("the coach's move has no piece")
		}
		return lightingShows(mode.Game, state, piece)
	}
}

func methodSolves(coach games.Coach) check {
	return func(mode *games.Mode, seed games.Seed, _ *games.Rand) error {
		state, err := mode.Load(mode.NewRecord(seed).Position, seed)
		for goals := 0; err == nil && state.Status().Outcome != games.Won; goals++ {
			goal := coach.(games.Teacher).Goal(state.(games.Puzzle).Position())
			if goals == 5000 || len(goal.Moves) == 0 || goal.Text == "" || columns(goal.Text) > 38 {
				return fmt.Errorf("the goal %q leads nowhere, or its text is empty or too long", goal.Text)
			}
			err = state.Apply(goal.Moves[0])
		}
		return err
	}
}

func solverSurvives(solver games.Solver) check {
	return func(_ *games.Mode, _ games.Seed, r *games.Rand) error {
		const alphabet = "0123 ,/|-_x"
		text := make([]byte, 1+r.IntN(30))
		for i := range text {
			text[i] = alphabet[r.IntN(len(alphabet))]
		}
		for _, err := range solver.Read(slices.Values([]games.Line{{Number: 1, Text: string(text)}})) {
			if err != nil && !errors.As(err, new(games.LineError)) {
				return fmt.Errorf("reading %q: the error is not a LineError: %w", text, err)
			}
		}
		if solver.Usage() == "" {
			return errors.New("the solver's usage is empty")
		}
		return nil
	}
}
