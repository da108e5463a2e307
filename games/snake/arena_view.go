package snake

import "github.com/arcade/arcade/games"

// seatHue leaves out green, which is each player's own snake.
func seatHue(seat int) int { return [arenaSeats]int{0, 2, 6, 8, 3, 7}[seat] }

// Paint follows the player's snake if the canvas is smaller than the field.
func (a *arena) Paint(c games.Canvas, seat int) {
	mine := &a.seats[seat]
	focus := mine.lastSeen
	if mine.alive() {
		focus = mine.cells[0]
	}
	g := fence(c, a.field, focus)
	for _, r := range a.rabbits {
		g.rabbit(r.point)
	}
	for i := range a.seats {
		if other := &a.seats[i]; other != mine && other.alive() {
			g.snake(&other.body, "▒▒", games.Hue(seatHue(i)), games.Fill(seatHue(i)))
		}
	}
	if !mine.alive() {
		return
	}
	g.snake(&mine.body, "██", games.Body, games.Head)
	if !mine.moving() {
		label := focus.towards(games.Up)
		if label.y < 0 || mine.heading == games.Down {
			label = focus.towards(games.Down)
		}
		g.put(label, "you", games.Strong)
	}
}
