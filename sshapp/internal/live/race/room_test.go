package race_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"log/slog"
	"strconv"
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

// party is a room that races Hanoi with three rings, on the fake clock of package synctest.
type party struct {
	t       *testing.T
	rooms   *race.Rooms
	racers  map[string]*racer
	refused []string
}

type racer struct {
	*race.Racer
	client *live.Client
	secret string
}

func entrant(engine *live.Engine, name string) race.Entrant {
	e := race.Entrant{Name: name, Client: live.NewClient(new(live.Feed)), Release: func() {}, Tell: func(*race.Podium, int) {}}
	if !strings.HasPrefix(name, "guest") {
		e.Player = uint64(crc32.ChecksumIEEE([]byte(name)))
	}
	e.Deal = func(mode *games.Mode, record games.Record) (*live.Run, error) {
		return live.NewRun(engine, mode, record, live.Hooks{Started: func() {}})
	}
	return e
}

func newParty(t *testing.T, host string, others ...string) *party {
	engine := &live.Engine{Clock: clock.System{}, MaxMoves: 1000, Log: slog.Default(), Stepped: func(time.Duration) {}}
	rooms := &race.Rooms{
		Publish: func(*race.Podium) {},
		Engine:  engine, Seed: func() games.Seed { return games.Seed{} }, Changed: func() {},
		Code: func(length int) string {
			if length == 4 {
				return "CODE"
			}
			return rand.Text()
		},
	}
	t.Cleanup(rooms.Close)
	e := entrant(engine, host)
	p := &party{t: t, rooms: rooms, racers: map[string]*racer{}}
	p.racers[host] = &racer{Racer: rooms.Open(race.Settings{Next: hanoi.Game().Modes[0]}, e), client: e.Client}
	for _, name := range others {
		p.do(name + " joins")
	}
	return p
}

// do carries out one step of a script: either a duration to wait, or a player's name followed by a verb.
func (p *party) do(step string) {
	name, verb, _ := strings.Cut(step, " ")
	verb, object, _ := strings.Cut(verb, " ")
	who := p.racers[name]
	var err error
	switch verb {
	case "":
		var wait time.Duration
		wait, err = time.ParseDuration(step)
		time.Sleep(wait)
	case "joins":
		e, secret := entrant(p.rooms.Engine, name), ""
		if object != "" {
			secret = p.racers[object].secret
		}
		who = &racer{client: e.Client}
		who.Racer, err = p.rooms.Join("CODE", secret, e)
		if err == nil {
			p.racers[name], who.secret = who, who.View().Secret
		}
	case "locks":
		err = who.Set(func(s *race.Settings) { s.Locked = true })
	case "wants":
		err = who.Set(func(s *race.Settings) { s.Rounds, _ = strconv.Atoi(object) })
	case "calls":
		err = who.EndRound()
	case "removes":
		err = who.Remove(p.racers[object].View().Me.Seat)
	case "crowns":
		err = who.HandOver(p.racers[object].View().Me.Seat)
	case "types":
		who.client.SetLastKey(time.Now())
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
	case "rests":
		who.SitOut()
	case "rejoins":
		who.JoinIn()
	case "browses":
		who.LookAway()
	case "returns":
		who.LookBack()
	default:
		err = errors.New("no such verb")
	}
	if err != nil {
		p.refused = append(p.refused, err.Error())
	}
	synctest.Wait()
}

// seenBy sums a room up: what was refused, the time left, and each line's name, stars and marks.
func (p *party) seenBy(name string) string {
	view := p.racers[name].View()
	parts := p.refused
	if view.Podium != nil {
		parts = append(parts, "podium")
	}
	if view.UnderWay() {
		parts = append(parts, time.Until(view.Ends).String()+" left")
	}
	for _, s := range view.Standings {
		line := fmt.Sprint(s.Name, " ", s.Earned.Stars)
		if s.Away {
			line += " away"
		} else if !s.Ready {
			line += " out"
		}
		parts = append(parts, line)
	}
	return strings.Join(parts, ", ")
}

func TestARoomAsAdaSeesIt(t *testing.T) {
	for name, c := range map[string]struct{ steps, want string }{
		"a quick win leaves half a minute": {"ada starts; 5s; bob solves", "30s left, bob 0, ada 0"},
		"a slow win leaves as long again":  {"ada starts; 100s; bob solves", "1m40s left, bob 0, ada 0"},
		"giving up starts no countdown":    {"ada starts; 1s; bob quits", "4m59s left, ada 0, bob 0"},
		"one win of three does not hurry":  {"cyd joins; ada starts; 1s; bob solves", "4m59s left, bob 0, ada 0, cyd 0"},
		"one win and one quitter hurry":    {"cyd joins; ada starts; 1s; bob solves; cyd quits", "30s left, bob 0, ada 0, cyd 0"},
		"every round has a limit":          {"ada starts; 5m", "ada 0 out, bob 0 out"},
		"the host can end a round":         {"ada starts; 1s; bob solves; bob calls; ada calls", "only the host can do that, bob 100, ada 0 out"},
		"the tally leads between rounds": {
			"ada starts; ada solves; bob quits; bob rejoins; ada starts; bob solves; 1s; ada solves", "ada 150, bob 100",
		},
		"a win is worth the same among few or many, and wins break a tie": {
			"ada starts; bob solves; 1s; ada solves; cyd joins; dee joins; ada starts; cyd solves; 1s; ada solves; 1s; dee solves; bob quits",
			"cyd 100, bob 100 out, ada 100, dee 33",
		},
		"a match ends on a podium": {"ada wants 1; ada starts; ada solves; bob quits", "podium, ada 100, bob 0 out"},
		"a new match starts without stars": {"ada wants 1; ada starts; ada solves; bob quits; bob rejoins; ada starts",
			"5m0s left, ada 0, bob 0"},
		"a host who types keeps the start": {"59s; ada types; 59s; bob starts", "the host starts the round, ada 0, bob 0"},
		"anyone starts for an idle host":   {"1m; bob starts", "5m0s left, ada 0, bob 0"},
		"a host who drops is host again":   {"ada drops; ada joins; bob locks", "only the host can do that, ada 0, bob 0"},
		"a host can hand over":             {"ada crowns bob; bob locks", "bob 0, ada 0"},
		"a seat waits five minutes":        {"ada starts; bob solves; ada quits; bob drops; 299s", "bob 100 away, ada 0 out"},
		"a seat is freed in five minutes":  {"ada starts; bob solves; ada quits; bob drops; 5m; bob joins", "ada 0 out, bob 0"},
		"a guest's seat needs its code": {"guest1 joins; ada starts; guest1 solves; ada calls; guest1 drops; guest2 joins",
			"guest1 100 away, ada 0 out, bob 0 out, guest2 0"},
		"a guest returns with the code": {"guest1 joins; ada starts; guest1 solves; ada calls; guest2 joins guest1",
			"guest1 100, ada 0 out, bob 0 out"},
		"a lock lets a seat back in": {"ada locks; bob drops; bob joins; cyd joins",
			"that race is locked; ask its host to open it, ada 0, bob 0"},
		"a removed player stays out": {"ada starts; ada solves; ada removes bob; bob joins",
			"the host has removed you from that race, ada 100"},
		"a drop costs no time":               {"ada starts; bob quits; ada drops; 2s; ada joins", "4m58s left, ada 0, bob 0"},
		"a drop does not end a round later":  {"ada starts; bob quits; ada drops; 2s; ada joins; 2m", "2m58s left, ada 0, bob 0"},
		"an empty round waits a minute":      {"ada starts; bob drops; ada quits; 59s", "1s left, bob 0 away, ada 0"},
		"an empty round ends in a minute":    {"ada starts; bob drops; ada solves; 1m", "ada 100, bob 0 away"},
		"the second of two earns half":       {"ada starts; 1s; bob solves; 1s; ada solves", "bob 100, ada 50"},
		"a tie is a win for both":            {"ada starts; 1s; bob solves; ada solves", "ada 100, bob 100"},
		"a player with no move sits out":     {"ada starts; ada solves; 30s", "ada 100, bob 0 out"},
		"stars outlast a drop":               {"ada starts; 1s; bob solves; ada quits; bob drops; bob joins", "bob 100, ada 0 out"},
		"another screen is not ready":        {"bob browses", "ada 0, bob 0 out"},
		"sitting out outlasts other screens": {"bob rests; bob browses; bob returns", "ada 0, bob 0 out"},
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
