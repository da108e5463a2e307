//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/snake"
)

const (
	jitter     = 10 * time.Millisecond
	steerers   = 10 // for each speed and distance
	turnsEach  = 20
	fieldLeft  = 7 // where the field's first cell is on an 80×24 screen
	fieldTop   = 4
	startingAt = 4 // the head's column; it starts in row 8
)

// corners is the circuit that the scripted player drives. At the first two corners, a late turn hits the wall.
var corners = []struct {
	x, y int
	key  string
}{{17, 8, up}, {17, 0, left}, {8, 0, down}, {8, 8, right}}

// distance measures how well the arcade makes up for delay. Scripted Snake players try to turn on chosen cells, through a relay that adds a
// round trip.
func (b *bench) distance() error {
	s, err := b.start(arcade)
	if err != nil {
		return err
	}
	defer s.stop()
	for _, mode := range snake.Game().Modes[:3] {
		roundTrips := []time.Duration{0, 60 * time.Millisecond, 120 * time.Millisecond, 200 * time.Millisecond}
		each := b.count(steerers)
		hits := make([]atomic.Int64, len(roundTrips))
		err := inParallel(each*len(roundTrips), each*len(roundTrips), func(i int) error {
			n, err := steerFrom(s.address, roundTrips[i/each], mode)
			hits[i/each].Add(int64(n))
			return err
		})
		if err != nil {
			return err
		}
		for i, roundTrip := range roundTrips {
			missed := 100 - 100*float64(hits[i].Load())/float64(each*turnsEach)
			b.report.atMost(fmt.Sprintf("%s at %v: turns off their cell", mode.ID, roundTrip), "%", missed, 1)
		}
	}
	return nil
}

// steerFrom plays one run at the given round trip, and returns how many turns in the stored record were made on the intended cells.
func steerFrom(server string, roundTrip time.Duration, mode *games.Mode) (hits int, err error) {
	line, err := relay(server, roundTrip, jitter)
	if err != nil {
		return 0, err
	}
	defer line.Close()
	key := newKey()
	c, err := connect(line.Addr().String(), key, "play "+mode.ID)
	if err != nil {
		return 0, err
	}
	defer c.close()
	if err := steer(c, mode.Step); err != nil {
		return 0, err
	}
	var export struct {
		Runs []struct{ Record struct{ Events [][2]int } }
	}
	text, err := runCommand(server, key, "export")
	if err := errors.Join(err, json.Unmarshal(text, &export)); err != nil {
		return 0, err
	}
	x, y, events := startingAt, 8, export.Runs[0].Record.Events
	for i, turn := range events[1:] {
		dx, dy := games.Direction(events[i][1]).Delta()
		x, y = x+dx*(turn[0]-events[i][0]), y+dy*(turn[0]-events[i][0])
		if corner := corners[i%len(corners)]; x == corner.x && y == corner.y {
			hits++
		}
	}
	return hits, nil
}

// steer plays by looking only at the screen. It presses each key half a step after the screen shows the head on the next corner.
func steer(c *client, step time.Duration) error {
	defer time.AfterFunc(5*timeout, c.close).Stop()
	screen, buffer, started := vt.NewEmulator(80, 24), make([]byte, 1<<15), false
	for turns := 0; ; {
		n, err := c.output.Read(buffer)
		if err != nil {
			return err
		}
		_, _ = screen.Write(buffer[:n])
		switch corner := corners[turns%len(corners)]; {
		case !started:
			started = true
			time.AfterFunc(time.Second+rand.N(step), func() { c.press(right) })
		case turns < turnsEach && showsHead(screen, corner.x, corner.y):
			turns++
			time.AfterFunc(step/2, func() { c.press(corner.key) })
		case n > 20 && strings.Contains(screen.String(), "Saved as run"):
			return nil
		}
	}
}

// showsHead reports whether the snake's head, which is the only cell in reverse video, is at a position on the field.
func showsHead(screen *vt.Emulator, x, y int) bool {
	cell := screen.CellAt(fieldLeft+2*x, fieldTop+y)
	return cell != nil && cell.Style.Attrs&uv.AttrReverse != 0
}
