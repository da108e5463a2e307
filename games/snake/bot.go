package snake

import "github.com/arcade/arcade/games"

// steerBot heads for the nearest rabbit, and looks only one cell ahead for danger. So a bot competes, but a person can beat it.
func (a *arena) steerBot(c *contender) {
	const deadly, risky = 1000, 100
	best, least := c.heading, 2*deadly
	for _, d := range [...]games.Direction{c.heading, (c.heading + 1) % 4, (c.heading + 3) % 4} {
		next := c.cells[0].towards(d)
		cost := a.w + a.h
		for _, r := range a.rabbits {
			cost = min(cost, r.distance(next))
		}
		if !a.holds(next) || a.near(next, 0) {
			cost += deadly
		}
		for i := range a.seats {
			if other := &a.seats[i]; other != c && other.alive() && other.cells[0].distance(next) == 1 {
				cost += risky
			}
		}
		if cost < least {
			best, least = d, cost
		}
	}
	_ = c.turn(games.Move(best)) // Going straight on is refused as no turn, which is harmless.
}
