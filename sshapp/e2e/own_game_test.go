package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/gametest"
	"github.com/arcade/arcade/sshapp"
)

// Lamps is a small game for the parts of the contract that no built-in game uses. The digits 1 to 3 each light a lamp.
// The player can also keep a tally of notes: n adds a tick, Backspace rubs out the last tick, and Delete rubs out all of them.
const (
	lightLamp games.Move = iota // its target is the lamp
	addTick
	rubOutTick
	rubOutAll
)

type lamps struct {
	lit   [3]byte // 1 for each lamp that is lit
	ticks int
}

func (l *lamps) Apply(m games.Move) error {
	switch lamp := int(m.Target()); {
	case m.Kind() == lightLamp && lamp < len(l.lit) && l.lit[lamp] == 0:
		l.lit[lamp] = 1
	case m == addTick:
		l.ticks++
	case m == rubOutTick && l.ticks > 0:
		l.ticks--
	case m == rubOutAll:
		l.ticks = 0
	default:
		return errors.New("that is no move")
	}
	return nil
}

func (l *lamps) Position() []byte { return bytes.Clone(l.lit[:]) }

func (l *lamps) Status() games.Status {
	s := games.Status{Done: bytes.Count(l.lit[:], []byte{1}), Goal: len(l.lit)}
	if s.Done == s.Goal {
		s.Outcome = games.Won
	}
	return s
}

type lampsView struct{}

func (lampsView) Handle(_ games.State, in games.Input) ([]games.Move, error) {
	switch in.Kind {
	case games.Digit:
		return []games.Move{lightLamp.At(uint16(in.Digit - 1))}, nil
	case games.Act:
		return []games.Move{addTick}, nil
	case games.Backspace:
		return []games.Move{rubOutTick}, nil
	case games.Delete:
		return []games.Move{rubOutAll}, nil
	default:
		return nil, nil
	}
}

func (lampsView) Paint(c games.Canvas, s games.State) {
	text := fmt.Sprintf("lamps %v, ticks %d.", s.(*lamps).lit, s.(*lamps).ticks)
	if c.Options.Has("capitals") {
		text = strings.ToUpper(text)
	}
	c.Text(0, 0, text, games.Plain)
}

type lampsCoach struct{}

func (lampsCoach) Solve(_ context.Context, position []byte) games.Solution {
	found := games.Solution{Optimal: true}
	for lamp, lit := range position {
		if lit == 0 {
			found.Moves = append(found.Moves, lightLamp.At(uint16(lamp)))
		}
	}
	return found
}

func (lampsCoach) Distance(position []byte) (int, bool) {
	return bytes.Count(position, []byte{0}), true
}

func (lampsCoach) Describe(_ []byte, m games.Move) string {
	return fmt.Sprint("light lamp ", m.Target()+1)
}

func lampsGame() *games.Game {
	g := &games.Game{
		ID: "lamps", Title: "Lamps", Rules: "Light every lamp.", Version: 1, Default: "lamps-3",
		Keys:      []games.KeyHelp{{Key: "1 2 3", Does: "light"}},
		Actions:   []games.Action{{Key: 'n', Name: "tick", Does: "add a tick"}},
		Options:   []games.Option{{ID: "capitals", Label: "Lamp letters", About: "How Lamps writes.", Off: "small", On: "capital"}},
		EraseKeys: true,
		Targets:   true,
		Notes:     []games.Move{addTick, rubOutTick, rubOutAll},
		NewView:   func() games.View { return lampsView{} },
		NewCoach:  func(string) games.Coach { return lampsCoach{} },
		Preview:   func(c games.Canvas) { c.Text(0, 0, "o o o", games.Plain) },
	}
	g.Modes = []*games.Mode{{
		Game: g, ID: "lamps-3", Label: "three", Tables: []games.Metric{games.ByTime},
		Deal: func(*games.Rand) []byte { return new(lamps).Position() },
		Load: func([]byte, games.Seed) (games.State, error) { return new(lamps), nil },
	}}
	return g
}

func withLamps(c *sshapp.Config) { c.Games = append(c.Games, lampsGame()) }

func TestLampsKeepsTheContract(t *testing.T) {
	t.Parallel()
	gametest.Run(t, lampsGame())
}

func TestBackspaceAndDeleteReachOnlyAGameThatAsks(t *testing.T) {
	t.Parallel()
	const backspace, del = "\x7f", "\x1b[3~"
	term := start(t, withLamps).guest().open("play lamps").press(enter + "nnn").see("ticks 3.")
	term.press(backspace).see("ticks 2.").press(del).see("ticks 0.")

	a := start(t, withLamps, func(c *sshapp.Config) { c.Games[len(c.Games)-1].EraseKeys = false })
	a.guest().open("play lamps").press(enter + "nnn" + backspace + del + "1").see("[1 0 0], ticks 3.")
}

func TestNotesAreReplayedAndCountForNothing(t *testing.T) {
	t.Parallel()
	a := start(t, withLamps, func(c *sshapp.Config) { c.Limits.Together = sshapp.DefaultConfig().Limits.Together })
	ada := a.player("ada")
	term := ada.open("play lamps").press(enter)
	for _, lamp := range []string{"1", "2", "3"} {
		a.clock.advance(time.Second)
		term.press(strings.Repeat("n", 40) + lamp) // as moves, these would be too fast and too close together
	}
	term.see("1st of 1").saved()
	run := ada.runs()[0]
	equal(t, "moves", run.Moves, 3)
	cast := ada.ok("replay --cast " + run.Run)
	contains(t, cast, "120.")
	lacks(t, cast, "astray", "led away")
}

func TestARunThatGainsOnlyNotesIsStored(t *testing.T) {
	t.Parallel()
	a := start(t, withLamps)
	term := a.player("ada").open("play lamps").press(enter + "1")
	a.clock.advance(time.Minute)
	term.press("nn").see("ticks 2.")
	a.clock.advance(time.Minute)
	a.crashAt(a.backUp())
	a.open()
	a.key("ada").open("play lamps").see("[1 0 0], ticks 2.")
}

func TestNotesCountTowardsTheLimitOnARunsLength(t *testing.T) {
	t.Parallel()
	a := start(t, withLamps, func(c *sshapp.Config) { c.Limits.Moves = 5 })
	a.player("ada").open("play lamps").send(enter + "nnnnn").see("reached the limit of 5")
}

func TestACoachNamesATargetAndOverlooksNotes(t *testing.T) {
	t.Parallel()
	term := start(t, withLamps).player("ada").open("play lamps").press(enter + "1t" + enter).see("Light lamp 2")
	term.press("n2t").see("Light lamp 3")
}

func TestAGamesOwnOptionIsListedAndKept(t *testing.T) {
	t.Parallel()
	a := start(t, withLamps)
	a.player("ada").open("").visit("Settings").choose("Lamp letters").see("capital", "How Lamps writes.").quit()
	a.stop()
	a.open()
	contains(t, a.key("ada").ok("export"), `"capitals":true`)
	a.key("ada").open("play lamps").press(enter).see("LAMPS [0 0 0]")
}
