package race_test

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/hanoi"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// party is a room of Hanoi with three rings, on a test's own clock.
type party struct {
	t      *testing.T
	rooms  *race.Rooms
	racers map[string]*racer
}

type racer struct {
	*race.Racer
	client *live.Client
}

func entrant(engine *live.Engine, name string) race.Entrant {
	e := race.Entrant{Token: name, Name: name, Client: live.NewClient(new(live.Feed)), Release: func() {}}
	if strings.HasPrefix(name, "guest") {
		e.Token, e.Guest = "one address", true
	}
	e.Deal = func(mode *games.Mode, record games.Record) (*live.Run, error) {
		return live.NewRun(engine, mode, record, live.Hooks{Started: func() {}})
	}
	return e
}

func newParty(t *testing.T, host string, others ...string) *party {
	engine := &live.Engine{Clock: clock.System{}, MaxMoves: 1000, Log: slog.Default(), Stepped: func(time.Duration) {}}
	rooms := &race.Rooms{
		Engine: engine, Seed: func() games.Seed { return games.Seed{} }, Code: func() string { return "CODE" }, Changed: func() {},
	}
	t.Cleanup(rooms.Close)
	e := entrant(engine, host)
	p := &party{t, rooms, map[string]*racer{host: {rooms.Open(hanoi.Game().Modes[0], e), e.Client}}}
	for _, name := range others {
		p.do(name + " joins")
	}
	return p
}

// do takes a duration to wait, or a name and a verb.
func (p *party) do(step string) {
	name, verb, _ := strings.Cut(step, " ")
	who := p.racers[name]
	var err error
	switch verb {
	case "":
		var wait time.Duration
		wait, err = time.ParseDuration(step)
		time.Sleep(wait)
	case "joins":
		e := entrant(p.rooms.Engine, name)
		p.racers[name] = &racer{client: e.Client}
		p.racers[name].Racer, err = p.rooms.Join("code", e)
	case "starts":
		err = who.Start()
		time.Sleep(3 * time.Second)
	case "solves":
		run := who.View().Me.Run
		for _, m := range run.Mode.Game.NewCoach("").Solve(p.t.Context(), run.Position()).Moves {
			err = errors.Join(err, run.Apply(who.client, m))
		}
	case "quits":
		who.View().Me.Run.GiveUp()
	case "drops":
		who.Leave()
	case "toggles":
		who.ToggleReady()
	case "browses":
		who.LookAway()
	case "returns":
		who.LookBack()
	default:
		err = errors.New("no such verb")
	}
	if err != nil {
		p.t.Fatalf("%s: %v", step, err)
	}
	synctest.Wait()
}

// seenBy sums a room up: the time left, and each line's name, points and marks.
func (p *party) seenBy(name string) string {
	view := p.racers[name].View()
	var parts []string
	if view.Over.IsZero() && !view.Ends.IsZero() {
		parts = append(parts, time.Until(view.Ends).String()+" left")
	}
	for _, s := range view.Standings {
		line := fmt.Sprint(s.Name, " ", s.Points)
		if s.Away {
			line += " away"
		} else if !s.Ready {
			line += " out"
		}
		parts = append(parts, line)
	}
	if view.Displaced {
		parts = append(parts, "displaced")
	}
	return strings.Join(parts, ", ")
}

func TestARoomAsAdaSeesIt(t *testing.T) {
	for name, c := range map[string]struct{ steps, want string }{
		"a quick win leaves half a minute":   {"ada starts; 5s; bob solves", "30s left, bob 0, ada 0"},
		"a slow win leaves as long again":    {"ada starts; 100s; bob solves", "1m40s left, bob 0, ada 0"},
		"giving up leaves five minutes":      {"ada starts; bob quits", "5m0s left, ada 0, bob 0"},
		"a drop costs no time":               {"ada starts; bob quits; ada drops; 2s; ada joins", "4m58s left, ada 0, bob 0"},
		"nor does it a minute later":         {"ada starts; bob quits; ada drops; 2s; ada joins; 2m", "2m58s left, ada 0, bob 0"},
		"an empty round waits a minute":      {"ada starts; bob drops; ada quits; 59s", "1s left, bob 0 away, ada 0"},
		"and then ends":                      {"ada starts; bob drops; ada solves; 1m", "ada 2, bob 0 away"},
		"a point to finish, and one to beat": {"ada starts; 1s; bob solves; 1s; ada solves", "bob 2, ada 1"},
		"a tie beats nobody":                 {"ada starts; 1s; bob solves; ada solves", "ada 1, bob 1"},
		"who never moved sits out":           {"ada starts; ada solves; 30s", "ada 2, bob 0 out"},
		"points outlast a drop":              {"ada starts; 1s; bob solves; ada quits; bob drops; bob joins", "bob 2, ada 0 out"},
		"another screen is not ready":        {"bob browses", "ada 0, bob 0 out"},
		"nor is sitting out after it":        {"bob toggles; bob browses; bob returns", "ada 0, bob 0 out"},
		"a key takes over its own place":     {"bob joins", "ada 0, bob 0"},
		"guests at one address stay apart":   {"guest1 joins; guest2 joins", "ada 0, bob 0, guest1 0, guest2 0"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newParty(t, "ada", "bob")
				for step := range strings.SplitSeq(c.steps, "; ") {
					p.do(step)
				}
				if got := p.seenBy("ada"); got != c.want {
					t.Errorf("got %q, want %q", got, c.want)
				}
			})
		})
	}
}
