package snake

import (
	"github.com/arcade/arcade/games"
)

// seatHue returns the colour of a seat's snake. No seat has green, in which each player sees their own snake, or the rabbits' pink.
func seatHue(seat int) int { return [arenaSeats]int{7, 2, 9, 6, 1, 3}[seat] }

var botNames = [arenaSeats]string{"Adder", "Boa", "Cobra", "Mamba", "Python", "Viper"}

func (c *contender) focus() point {
	if c.alive() {
		return c.cells[0]
	}
	return c.lastSeen
}

// Paint follows the player's snake if the canvas is smaller than the field.
func (a *arena) Paint(c games.Canvas, seat int) {
	mine := &a.seats[seat]
	g := fence(c, a.field, mine.focus())
	for _, r := range a.rabbits {
		g.rabbit(r.point)
	}
	for i := range a.seats {
		if other := &a.seats[i]; other != mine && other.alive() {
			g.snake(&other.body, skin{games.Hue(seatHue(i)), games.Fill(seatHue(i)), &lightSpine, '•'})
		}
	}
	if mine.alive() {
		g.snake(&mine.body, ownSkin)
	} else if since := respawnAfter - mine.wait; mine.out != "" && since <= impactFrames {
		g.sparks(mine.lastSeen, max(1, since))
	}
}

// Label places a name beside each rival's snake, and beside the viewer's own snake until it starts to move.
func (a *arena) Label(size games.Size, viewer, seat int) (x, y int, shown bool) {
	c := &a.seats[seat]
	if !c.alive() || seat == viewer && c.wait == 0 {
		return 0, 0, false
	}
	g := place(games.Canvas{Size: size}, a.field, a.seats[viewer].focus())
	x, y = g.at(c.cells[0])
	if c.cells[0].y == 0 || c.heading == games.Down && int(c.cells[0].y) < a.h-1 {
		y += (g.side() + 1) / 2
	} else {
		y--
	}
	x += g.scale
	return x, y, x >= 0 && x < size.W && y >= 0 && y < size.H
}

func arenaPreview(c games.Canvas) {
	g := fence(c, field{11, 7}, point{})
	g.rabbit(point{6, 3})
	g.snake(&body{cells: []point{{8, 3}, {9, 3}, {9, 2}, {9, 1}, {8, 1}, {7, 1}}, heading: games.Left},
		skin{games.Hue(7), games.Fill(7), &lightSpine, '•'})
	g.snake(&body{cells: []point{{6, 5}, {6, 6}, {7, 6}, {8, 6}, {9, 6}}, heading: games.Up},
		skin{games.Hue(2), games.Fill(2), &lightSpine, '•'})
	g.snake(&body{cells: []point{{4, 3}, {3, 3}, {3, 2}, {3, 1}, {2, 1}, {1, 1}, {1, 2}, {1, 3}}, heading: games.Right}, ownSkin)
}
