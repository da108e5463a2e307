package race

import (
	"testing"
	"time"

	"github.com/arcade/arcade/games"
)

var (
	puzzle  = &games.Mode{Tables: []games.Metric{games.ByTime}}
	fewest  = &games.Mode{Tables: []games.Metric{games.ByMoves}}
	scoring = &games.Mode{Tables: []games.Metric{games.ByScore}}
)

func won(seconds time.Duration, moves int) games.Result {
	return games.Result{Status: games.Status{Outcome: games.Won}, Time: seconds * time.Second, Moves: moves}
}

func stopped(outcome games.Outcome, progress int, seconds time.Duration) games.Result {
	return games.Result{Status: games.Status{Outcome: outcome, Done: progress, Score: progress}, Time: seconds * time.Second}
}

func TestWhoBeatsWhom(t *testing.T) {
	for _, c := range []struct {
		name          string
		mode          *games.Mode
		first, second games.Result
		beats         bool // the first beats the second, who never beats the first
	}{
		{"quicker", puzzle, won(4, 30), won(5, 7), true},
		{"as quick, in fewer moves", puzzle, won(5, 7), won(5, 8), true},
		{"a tie", puzzle, won(5, 7), won(5, 7), false},
		{"fewer moves where moves rank", fewest, won(9, 7), won(5, 8), true},
		{"solved against given up sooner", puzzle, won(50, 70), stopped(games.Playing, 6, 1), true},
		{"solved against lost", puzzle, won(50, 70), stopped(games.Lost, 6, 1), true},
		{"given up further on", puzzle, stopped(games.Playing, 6, 1), stopped(games.Lost, 2, 9), false},
		{"lost further on", puzzle, stopped(games.Lost, 6, 1), stopped(games.Lost, 2, 9), false},
		{"the higher score", scoring, stopped(games.Lost, 9, 60), stopped(games.Lost, 8, 5), true},
		{"the higher score, given up", scoring, stopped(games.Playing, 9, 60), stopped(games.Lost, 8, 5), true},
		{"the same score sooner", scoring, stopped(games.Lost, 8, 5), stopped(games.Lost, 8, 6), true},
		{"no score, sooner", scoring, stopped(games.Lost, 0, 1), stopped(games.Lost, 0, 2), false},
	} {
		if Beats(c.mode, c.first, c.second) != c.beats || Beats(c.mode, c.second, c.first) || Compare(c.mode, c.first, c.second) > 0 {
			t.Error(c.name)
		}
	}
}
