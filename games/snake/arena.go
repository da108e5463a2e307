package snake

import (
	"cmp"
	"slices"

	"github.com/arcade/arcade/games"
)

const (
	arenaWidth, arenaHeight = 30, 20
	arenaSeats              = 6
	leastSnakes             = 3 // bots join until there are this many snakes
	wildRabbits             = 4

	// These are numbers of steps.
	respawnAfter = 15
	restFor      = 12 // a new snake lies still, so that its player can find it
	remainsLast  = 150

	safeDistance = 3 // how far other snakes must be from a new snake, and from the cells that lie clear ahead of it
	clearAhead   = 6
)

// contender is a seat of the arena. While its snake is dead it has no cells.
type contender struct {
	body
	taken, bot bool
	wait       int // steps until a dead snake comes back, or until a new snake starts to move
	best       int
	out        string
	lastSeen   point

	grace, waited int    // how many steps the snake may wait for a turn that would save it, and how many it has waited
	pendingDeath  string // what will kill the waiting snake if no turn comes
	held          bool   // whether the snake stands still in this step
}

func (c *contender) alive() bool  { return len(c.cells) > 0 }
func (c *contender) moving() bool { return c.alive() && c.wait == 0 && !c.held }

type rabbit struct {
	point
	life int // steps until it vanishes; negative for a rabbit that stays until it is eaten
}

// arena is several snakes on one field.
type arena struct {
	field
	rand    *games.Rand
	seats   [arenaSeats]contender
	rabbits []rabbit
}

func newArena(seed games.Seed) games.World {
	a := &arena{field: field{arenaWidth, arenaHeight}, rand: games.NewRand(seed)}
	a.restock()
	return a
}

func (a *arena) Seats() int { return arenaSeats }

func (a *arena) Join() (seat int, ok bool) {
	seat = slices.IndexFunc(a.seats[:], func(c contender) bool { return !c.taken })
	if seat < 0 {
		return 0, false
	}
	a.seats[seat] = contender{taken: true}
	a.balanceBots()
	a.spawn(&a.seats[seat])
	return seat, true
}

func (a *arena) Leave(seat int) {
	a.seats[seat] = contender{}
	a.balanceBots()
}

// balanceBots adds or removes bots so that there are at least three snakes. A field without people has no bots.
func (a *arena) balanceBots() {
	people := 0
	for _, c := range a.seats {
		if c.taken && !c.bot {
			people++
		}
	}
	wanted := 0
	if people > 0 {
		wanted = leastSnakes - people
	}
	for i := range a.seats {
		if c := &a.seats[i]; c.bot {
			wanted--
			if wanted < 0 {
				*c = contender{}
			}
		}
	}
	for i := range a.seats {
		if c := &a.seats[i]; !c.taken && wanted > 0 {
			*c = contender{taken: true, bot: true}
			wanted--
		}
	}
}

func (a *arena) Handle(seat int, in games.Input) {
	c := &a.seats[seat]
	if in.Kind == games.Arrow && c.alive() && (c.turn(games.Move(in.Direction)) == nil || in.Direction == c.heading) {
		c.wait = 0
	}
}

func (a *arena) Contender(seat int) (games.Contender, bool) {
	c := &a.seats[seat]
	contender := games.Contender{Bot: c.bot, Score: max(0, c.eaten()), Best: c.best, Hue: seatHue(seat), Out: c.out}
	if c.bot {
		contender.Name = botNames[seat]
	}
	return contender, c.taken
}

func (a *arena) Step() {
	for i := range a.seats {
		if c := &a.seats[i]; c.bot && c.moving() {
			a.steerBot(c)
		}
	}
	a.moveAll()
	for i := range a.seats {
		c := &a.seats[i]
		c.wait = max(0, c.wait-1)
		if c.taken && !c.alive() && c.wait == 0 {
			a.spawn(c)
		}
	}
	a.restock()
}

// moveAll judges every snake against the field as it was, and only then
// changes it. So no seat has an advantage.
func (a *arena) moveAll() {
	heads, eats, fates := a.judge()
	for i := range a.seats {
		c := &a.seats[i]
		if c.held {
			c.held = false
		} else if c.moving() && fates[i] == "" {
			c.waited, c.pendingDeath = 0, ""
			c.advance(heads[i], eats[i])
			c.best = max(c.best, c.eaten())
			a.clearRabbit(heads[i])
		}
	}
	var remains []point
	for i, fate := range fates {
		if c := &a.seats[i]; fate != "" {
			remains = append(remains, c.cells...)
			c.out, c.lastSeen = fate, c.cells[0]
			c.body, c.wait = body{}, respawnAfter
			c.waited, c.pendingDeath = 0, ""
		}
	}
	for _, p := range remains {
		// Only every other cell becomes a rabbit. Otherwise two friends could breed rabbits by dying on purpose.
		if (p.x+p.y)%2 == 0 && a.vacant(p) {
			a.rabbits = append(a.rabbits, rabbit{p, remainsLast})
		}
	}
}

// judge works out where each snake's head goes in this step, whether it eats, and what kills it, as if no player had any delay. A
// snake that would die but has grace left stands still, to wait for a turn. A snake that would run into such a waiting snake only
// because it waits stands still too.
func (a *arena) judge() (heads [arenaSeats]point, eats [arenaSeats]bool, fates [arenaSeats]string) {
	for i := range a.seats {
		c := &a.seats[i]
		if c.pendingDeath != "" && len(c.turns) > 0 {
			c.pendingDeath = ""
		}
		if c.moving() {
			heads[i] = c.aim()
			eats[i] = a.rabbitAt(heads[i]) >= 0
		}
	}
	for i := range a.seats {
		if c := &a.seats[i]; c.moving() {
			fates[i] = cmp.Or(c.pendingDeath, a.fate(i, &heads, &eats))
		}
	}
	for i := range a.seats {
		if c := &a.seats[i]; fates[i] != "" && c.waited < c.grace {
			c.held, c.waited = true, c.waited+1
			c.pendingDeath, fates[i] = fates[i], ""
		}
	}
	for again := true; again; {
		again = false
		for i := range a.seats {
			if c := &a.seats[i]; c.moving() && fates[i] == "" && a.heldAt(heads[i]) {
				c.held, again = true, true
			}
		}
	}
	return heads, eats, fates
}

func (a *arena) heldAt(p point) bool {
	return slices.ContainsFunc(a.seats[:], func(c contender) bool { return c.held && slices.Contains(c.cells, p) })
}

func (a *arena) Forgive(seat, steps int) { a.seats[seat].grace = steps }

// fate returns what kills a snake in this step, or "".
func (a *arena) fate(seat int, heads *[arenaSeats]point, eats *[arenaSeats]bool) (fate string) {
	head := heads[seat]
	if !a.holds(head) {
		return hitWall
	}
	for i := range a.seats {
		other := &a.seats[i]
		if other.pendingDeath != "" { // Without its player's delay, this snake would be gone already.
			continue
		}
		blocks := other.alive() && other.blocks(head, eats[i] || !other.moving())
		if blocks && i == seat {
			return bitTail
		}
		if blocks || i != seat && other.moving() && heads[i] == head {
			fate = "Ran into a snake"
		}
	}
	return fate
}

func (a *arena) rabbitAt(p point) int {
	return slices.IndexFunc(a.rabbits, func(r rabbit) bool { return r.point == p })
}

func (a *arena) clearRabbit(p point) {
	if i := a.rabbitAt(p); i >= 0 {
		a.rabbits = slices.Delete(a.rabbits, i, i+1)
	}
}

// near reports whether any snake lies within a distance of p.
func (a *arena) near(p point, distance int) bool {
	for i := range a.seats {
		if slices.ContainsFunc(a.seats[i].cells, func(cell point) bool { return cell.distance(p) <= distance }) {
			return true
		}
	}
	return false
}

func (a *arena) vacant(p point) bool { return !a.near(p, 0) && a.rabbitAt(p) < 0 }

func (a *arena) restock() {
	wild := 0
	for i := range a.rabbits {
		if r := &a.rabbits[i]; r.life < 0 {
			wild++
		} else {
			r.life--
		}
	}
	a.rabbits = slices.DeleteFunc(a.rabbits, func(r rabbit) bool { return r.life == 0 })
	for range wildRabbits - wild { // If the chosen cell is taken, the next step tries again.
		if p := a.draw(a.rand); a.vacant(p) {
			a.rabbits = append(a.rabbits, rabbit{p, -1})
		}
	}
}

// spawn puts a new snake in a safe place. In a crowded field it may find none, and then Step tries again later.
func (a *arena) spawn(c *contender) {
	for range 50 {
		b := newBody(a.draw(a.rand), games.Direction(a.rand.IntN(4)))
		safe, p := true, b.cells[startLength-1]
		for range startLength + clearAhead {
			safe = safe && a.holds(p) && !a.near(p, safeDistance-1)
			p = p.towards(b.heading)
		}
		if safe {
			for _, cell := range b.cells {
				a.clearRabbit(cell)
			}
			c.body, c.wait, c.out = b, restFor, ""
			return
		}
	}
}
