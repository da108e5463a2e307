package runs_test

import (
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
)

// duel is an arcade in which ada has solved Hanoi with three rings in ten seconds, and has offered that run as a challenge.
type duel struct {
	*backendtest.Arcade
	challenge persist.RunID
}

func newDuel(t *testing.T) duel {
	a := backendtest.Start(t)
	run := a.Solve(a.Player("ada"), "hanoi-3", 10*time.Second).Run.ID
	a.Runs.Offer(run)
	return duel{a, run}
}

func TestWhatAnAnswerToAChallengeComesTo(t *testing.T) {
	const beat, lost = "bob beat your challenge in Hanoi 3 rings: ", "bob lost to your challenge in Hanoi 3 rings: "
	const drawn = "bob answered your challenge in Hanoi 3 rings: "
	solve := func(g backendtest.Game) { g.Solve() }
	for name, c := range map[string]struct {
		after time.Duration
		play  func(backendtest.Game)
		want  string
	}{
		"quicker":  {9 * time.Second, solve, beat + "9.000s, 7 moves"},
		"as quick": {10 * time.Second, solve, drawn + "10.000s, 7 moves"},
		"slower":   {11 * time.Second, solve, lost + "11.000s, 7 moves"},
		"given up": {time.Second, func(g backendtest.Game) { g.GiveUp() }, lost + "given up"},
		"too fast": {100 * time.Millisecond, solve, drawn + "0.100s, 7 moves (faster than 30 strokes a second)"},
		"coached": {time.Second, func(g backendtest.Game) {
			g.Move(games.MarkTip)
			g.Solve()
		}, drawn + "1.000s, 7 moves (the coach helped)"},
		"at the limit of moves": {time.Second, func(g backendtest.Game) {
			for move := 0; g.Report() == nil; move++ {
				g.Move(games.Move(move%2*2 + 1)) // moves one ring back and forth
			}
		}, lost + "unsolved after 1.000s"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDuel(t)
			game := d.Answer(d.Player("bob"), d.challenge)
			d.Time.Pass(c.after)
			c.play(game)
			if won := game.Saved().Duel.Won; won != strings.HasPrefix(c.want, beat) {
				t.Error("won:", won)
			}
			_, result, _ := strings.Cut(c.want, ": ")
			if ada, bob := d.NewsOf("ada")[0], d.NewsOf("bob")[0]; ada != c.want || !strings.HasSuffix(bob, result) {
				t.Errorf("ada hears %q, and bob %q", ada, bob)
			}
		})
	}
}

func TestOnlyAFirstAnswerIsNews(t *testing.T) {
	d := newDuel(t)
	for _, name := range []string{"bob", "bob", "ada", "cyd"} {
		game := d.Answer(d.Player(name), d.challenge)
		d.Time.Pass(time.Second)
		game.Solve()
		game.Saved()
	}
	if got := strings.Join(d.NewsOf("ada"), "\n"); strings.Count(got, "challenge") != 2 {
		t.Error(got)
	}
}

func TestACoachedRunWinsNothingAsAChallenge(t *testing.T) {
	a := backendtest.Start(t)
	coached := a.Deal(a.Player("ada"), "hanoi-3")
	coached.Move(games.MarkTip)
	a.Time.Pass(time.Second)
	coached.Solve()
	run := coached.Saved().Run.ID
	a.Runs.Offer(run)
	answer := a.Answer(a.Player("bob"), run)
	a.Time.Pass(5 * time.Second)
	answer.Solve()
	answer.Saved()
	const want = "bob answered your challenge in Hanoi 3 rings: 5.000s, 7 moves (in the ghost's run, the coach helped)"
	if got := a.NewsOf("ada")[0]; got != want {
		t.Error(got)
	}
}
