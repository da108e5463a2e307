//go:build linux

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/all"
)

// script says how to play a game without finishing it.
type script struct {
	// opening is played quickly and not measured. It leads to a position like those in the middle of a run.
	opening []string
	keys    []string
	lines   []string // for play by text
}

const enter, home = "\r", "\x1b[H"

// scripts has a script for each game, by its ID. A game without one fails the benchmark.
var scripts = map[string]script{
	"fifteen": {
		keys:  slices.Repeat([]string{up, left, left, down, right, up, right, down}, 2),
		lines: []string{"1", "2", "3", "4", "5", "6", "7", "8", "board", "where 5"},
	},
	"hanoi": {
		keys:  strings.Split("1232132321311223", ""),
		lines: []string{"12", "13", "23", "21", "31", "32", "12", "23", "board", "status"},
	},
	"snake": {keys: slices.Repeat([]string{up, left, down, right}, 4)},
	"mines": { // a tip leads to a safe cell
		opening: []string{"t", enter},
		keys:    slices.Concat([]string{right, down, "n", "f", "f", left}, slices.Repeat([]string{"t", enter}, 5)),
		lines:   []string{"next", "around c4", "flag a1", "flag a1", "row 3", "next", "board", "status"},
	},
	"2048": {
		opening: slices.Repeat([]string{left, down, right, down, left, down, up}, 10),
		keys:    slices.Repeat([]string{left, down, right, up}, 4),
		lines:   []string{"l", "d", "r", "u", "l d r d", "l", "d", "r", "board", "where 4"},
	},
	"sudoku": {
		keys:  []string{right, down, "5", right, "f", down, right, "7", down, left, "u", up, "n", "3", "n", "f"},
		lines: []string{"next", "c4 7", "d5 2", "note e6 3", "fill", "undo", "around c4", "box 5", "board", "where 7"},
	},
}

// The most bytes that a key may cost, by the size of the window.
var keyTargets = map[games.Size]int{usualWindow: 2000, largeWindow: 6000}

// keyPace is the time between two keys. It is longer than any game's step or animation.
const keyPace = 200 * time.Millisecond

// keys measures a key in each mode: on a usual and a large screen, for a watcher, and in text.
func (b *bench) keys() error {
	var modes []*games.Mode
	for _, game := range all.Games() {
		if _, has := scripts[game.ID]; !has {
			return fmt.Errorf("%s has no script", game.ID)
		}
		modes = append(modes, slices.DeleteFunc(slices.Clone(game.Modes), func(m *games.Mode) bool { return !b.wants(m.ID) })...)
	}
	rows := make([][]feature, len(modes))
	err := inParallel(len(modes), 3, func(i int) (err error) { // each on a server of its own, which is idle most of the time
		if rows[i], err = b.keysIn(modes[i]); err != nil {
			return fmt.Errorf("%s: %w", modes[i].ID, err)
		}
		return nil
	})
	b.report.Features = append(b.report.Features, slices.Concat(rows...)...)
	return err
}

func (b *bench) keysIn(mode *games.Mode) (rows []feature, err error) {
	s, err := b.start(arcade)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	what := "a key in " + mode.ID
	for _, window := range []games.Size{usualWindow, largeWindow} {
		samples, err := playOnScreen(s, mode, window, false)
		if err != nil {
			return nil, err
		}
		rows = append(rows, summary(what, fmt.Sprintf("%d×%d", window.W, window.H), samples).withinBytes(keyTargets[window]))
	}
	if !mode.Daily && !mode.Shared() { // only those who have had their try can watch a daily, and an arena is joined
		samples, err := playOnScreen(s, mode, usualWindow, true)
		if err != nil {
			return nil, err
		}
		rows = append(rows, summary(what, "watched", samples).withinBytes(keyTargets[usualWindow]))
	}
	if _, speaks := mode.Game.NewView().(games.SpeakingView); speaks {
		samples, err := playByText(s, mode)
		return append(rows, summary(what, "by text", samples)), err
	}
	return rows, nil
}

// open starts a command on a terminal, and returns the cost from its start until the screen shows word. Logging in is not counted.
func open(s *server, key gossh.Signer, window games.Size, command, word string) (*terminal, sample, error) {
	c, err := prepare(window.W, window.H, s.address, key)
	if err != nil {
		return nil, sample{}, err
	}
	t := newTerminal(s, c, window)
	cost, failure := t.measure(func() { err = c.start(command) }, word)
	if err := errors.Join(err, failure); err != nil {
		t.close()
		return nil, sample{}, err
	}
	return t, cost, nil
}

// playOnScreen plays a mode's script. If it is watched, the bytes and the wait are the watcher's, and the CPU is that for both.
func playOnScreen(s *server, mode *games.Mode, window games.Size, watched bool) (samples []sample, err error) {
	key := newKey()
	if watched {
		if _, err := runCommand(s.address, key, "name star"); err != nil {
			return nil, err
		}
	}
	player, _, err := open(s, key, window, "play "+mode.ID, "help")
	if err != nil {
		return nil, err
	}
	defer player.close()
	player.press(enter)
	time.Sleep(keyPace)
	for _, key := range scripts[mode.Game.ID].opening {
		player.press(key)
		time.Sleep(quiet)
	}
	viewer := player
	if watched {
		if viewer, _, err = open(s, newKey(), window, "watch star", "star"); err != nil {
			return nil, err
		}
		defer viewer.close()
	}
	time.Sleep(keyPace)
	viewer.since(time.Now())
	for _, key := range scripts[mode.Game.ID].keys {
		cpu, began := s.cpu(), time.Now()
		player.press(key)
		time.Sleep(keyPace)
		cpu = s.cpu() - cpu
		cost := viewer.since(began)
		if player.since(began); player.shows("scores") { // the run has ended after all
			break
		}
		if cost.cpu = cpu; cost.bytes > 0 { // a key that changes nothing would flatter the mean
			samples = append(samples, cost)
		}
	}
	if samples == nil {
		return nil, fmt.Errorf("no key changed this screen:\n%s", viewer.screen.String())
	}
	return samples, nil
}

func playByText(s *server, mode *games.Mode) (samples []sample, err error) {
	player, _, err := open(s, newKey(), usualWindow, "text "+mode.ID, "start")
	if err != nil {
		return nil, err
	}
	defer player.close()
	for _, line := range slices.Concat([]string{"start"}, scripts[mode.Game.ID].lines) {
		cost, err := player.measure(func() { player.press(line + enter) }, "")
		if err != nil {
			return nil, err
		}
		samples = append(samples, cost)
	}
	if len(samples) == 1 {
		return nil, errors.New("its script has no lines")
	}
	return samples[1:], nil
}
