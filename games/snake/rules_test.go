package snake

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/arcade/arcade/games"
)

// oracle keeps no list of cells: each cell knows for how many more steps the snake lies on it.
type oracle struct {
	w, h, x, y, dx, dy, length int
	stays                      map[[2]int]int
	turns                      [][2]int
	dead                       bool
}

func (o *oracle) turn(d int) {
	to, last := [][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}[d], [2]int{o.dx, o.dy}
	if len(o.turns) > 0 {
		last = o.turns[len(o.turns)-1]
	}
	if to[0]*last[0]+to[1]*last[1] == 0 && len(o.turns) < 3 {
		o.turns = append(o.turns, to)
	}
}

func (o *oracle) rabbit(seed games.Seed) [2]int {
	for r := games.NewRand(seed.Derive(uint64(o.length - 3))); ; {
		if cell := r.IntN(o.w * o.h); o.stays[[2]int{cell % o.w, cell / o.w}] <= 0 {
			return [2]int{cell % o.w, cell / o.w}
		}
	}
}

func (o *oracle) step(rabbit [2]int) (ate bool) {
	if len(o.turns) > 0 {
		o.dx, o.dy, o.turns = o.turns[0][0], o.turns[0][1], o.turns[1:]
	}
	o.x, o.y = o.x+o.dx, o.y+o.dy
	ate = rabbit == [2]int{o.x, o.y}
	if ate {
		o.length++
	} else {
		for cell := range o.stays {
			o.stays[cell]--
		}
	}
	o.dead = o.x < 0 || o.y < 0 || o.x >= o.w || o.y >= o.h || o.stays[[2]int{o.x, o.y}] > 0
	o.stays[[2]int{o.x, o.y}] = o.length
	return ate
}

func TestSoloMatchesTheOracle(t *testing.T) {
	random, outcomes := games.NewRand(games.Seed{}), map[string]int{}
	for game := range uint64(3000) {
		seed := games.Seed{}.Derive(game)
		s, _ := load([]byte{4, 3, 2, 1}, seed)
		o := &oracle{w: 4, h: 3, x: 2, y: 1, dx: 1, length: 3, stays: map[[2]int]int{{2, 1}: 3, {1, 1}: 2, {0, 1}: 1}}
		for rabbit := o.rabbit(seed); s.outcome == games.Playing; {
			if s.rabbit != (point{int8(rabbit[0]), int8(rabbit[1])}) {
				t.Fatalf("game %d: the rabbit is at %v, want %v", game, s.rabbit, rabbit)
			}
			// Mostly keep off the wall, so that the snake grows long enough to bite itself.
			for random.IntN(4) == 0 || len(o.turns) == 0 && !s.holds(s.snake.cells[0].towards(s.snake.heading)) {
				d := random.IntN(4)
				if s.holds(s.snake.cells[0].towards(games.Direction(d))) {
					_ = s.Apply(games.Move(d))
					o.turn(d)
				}
			}
			s.Step()
			if o.step(rabbit) && o.length < o.w*o.h {
				rabbit = o.rabbit(seed)
			}
			if got := s.Status(); (got.Outcome == games.Lost) != o.dead || got.Score != o.length-3 ||
				(got.Outcome == games.Won) != (o.length == o.w*o.h) {
				t.Fatalf("game %d: got %+v, want %+v", game, got, o)
			}
		}
		outcomes[s.reason]++
	}
	if outcomes[hitWall] == 0 || outcomes[bitTail] == 0 {
		t.Fatal("the games did not try both ways to lose:", outcomes)
	}
}

func TestFillingTheFieldWins(t *testing.T) {
	s, _ := load([]byte{18, 16, 4, 8}, games.Seed{})
	for s.outcome == games.Playing { // along the rows, and back up the first column
		head, way := s.snake.cells[0], games.Down
		switch {
		case head.x == 0 && head.y > 0:
			way = games.Up
		case head.y%2 == 0 && head.x < 17:
			way = games.Right
		case head.y%2 == 1 && (head.x > 1 || head.y == 15):
			way = games.Left
		}
		_ = s.Apply(games.Move(way))
		s.Step()
	}
	if got := s.Status(); got.Outcome != games.Won || got.Score != 18*16-3 {
		t.Fatalf("%+v", got)
	}
}

func arenaOf(bodies ...body) *arena {
	a := &arena{field: field{arenaWidth, arenaHeight}}
	for i, b := range bodies {
		b.cells = slices.Clone(b.cells)
		a.seats[i] = contender{body: b, taken: true}
	}
	return a
}

func TestCollisions(t *testing.T) {
	eastwards := newBody(point{5, 5}, games.Right)
	for name, c := range map[string]struct {
		other   body
		rabbit  point
		survive [2]bool
	}{
		"heads meet on a cell":      {other: newBody(point{7, 5}, games.Left)},
		"heads meet on a rabbit":    {other: newBody(point{7, 5}, games.Left), rabbit: point{6, 5}},
		"heads pass through":        {other: newBody(point{6, 5}, games.Left)},
		"a head meets a body":       {other: newBody(point{6, 4}, games.Up), survive: [2]bool{false, true}},
		"a leaving tail is free":    {other: newBody(point{6, 3}, games.Up), survive: [2]bool{true, true}},
		"an eater's tail stays put": {other: newBody(point{6, 3}, games.Up), rabbit: point{6, 2}, survive: [2]bool{false, true}},
	} {
		a := arenaOf(eastwards, c.other)
		a.rabbits = []rabbit{{c.rabbit, -1}}
		a.moveAll()
		if [2]bool{a.seats[0].alive(), a.seats[1].alive()} != c.survive {
			t.Errorf("%s: %+v", name, a.seats[:2])
		}
		if remains := a.rabbitAt(point{5, 5}) >= 0; remains == c.survive[0] {
			t.Errorf("%s: rabbits %v", name, a.rabbits)
		}
	}
}

func TestTheOrderOfSeatsNeverMatters(t *testing.T) {
	near := rapid.Custom(func(t *rapid.T) point {
		return point{rapid.Int8Range(2, 6).Draw(t, "x"), rapid.Int8Range(2, 6).Draw(t, "y")}
	})
	rapid.Check(t, func(t *rapid.T) {
		var bodies []body
		taken := map[point]bool{}
		for tries := 0; tries < 30 && len(bodies) < arenaSeats; tries++ {
			b := newBody(near.Draw(t, "head"), games.Direction(rapid.IntRange(0, 3).Draw(t, "heading")))
			if !slices.ContainsFunc(b.cells, func(p point) bool { return taken[p] }) {
				bodies = append(bodies, b)
				for _, p := range b.cells {
					taken[p] = true
				}
			}
		}
		food := slices.DeleteFunc(rapid.SliceOfDistinct(near, rapid.ID).Draw(t, "rabbits"), func(p point) bool { return taken[p] })
		outcome := func(bodies []body) (lengths map[point]int, rabbits map[point]bool) {
			a := arenaOf(bodies...)
			for _, p := range food {
				a.rabbits = append(a.rabbits, rabbit{p, -1})
			}
			a.moveAll()
			lengths, rabbits = map[point]int{}, map[point]bool{}
			for i, b := range bodies {
				lengths[b.cells[0]] = len(a.seats[i].cells)
			}
			for _, r := range a.rabbits {
				rabbits[r.point] = true
			}
			wantNoOverlap(t, a)
			return lengths, rabbits
		}
		lengths, rabbits := outcome(bodies)
		otherLengths, otherRabbits := outcome(rapid.Permutation(bodies).Draw(t, "order"))
		if !maps.Equal(lengths, otherLengths) || !maps.Equal(rabbits, otherRabbits) {
			t.Fatalf("%v and %v, or %v and %v", lengths, rabbits, otherLengths, otherRabbits)
		}
	})
}

func wantNoOverlap(t *rapid.T, a *arena) {
	var all []point
	for _, c := range a.seats {
		all = append(all, c.cells...)
	}
	for _, r := range a.rabbits {
		all = append(all, r.point)
	}
	for i, p := range all {
		if !a.holds(p) || slices.Contains(all[:i], p) {
			t.Fatalf("%v is off the field or taken twice", p)
		}
	}
}

func TestPeopleComeAndGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := newArena(games.Seed{}.Derive(rapid.Uint64().Draw(t, "seed"))).(*arena)
		var people []int
		t.Repeat(map[string]func(*rapid.T){
			"join": func(t *rapid.T) {
				seat, ok := a.Join()
				if ok != (len(people) < 6) {
					t.Fatalf("joining %d people: %t", len(people), ok)
				} else if ok {
					people = append(people, seat)
				}
			},
			"leave": func(*rapid.T) {
				if len(people) > 0 {
					a.Leave(people[0])
					people = people[1:]
				}
			},
			"steps": func(*rapid.T) {
				for range 20 {
					a.Step()
				}
			},
			"": func(t *rapid.T) {
				wantNoOverlap(t, a)
				bots := len(slices.DeleteFunc(slices.Clone(a.seats[:]), func(c contender) bool { return !c.bot }))
				if want := []int{0, 2, 1, 0, 0, 0, 0}[len(people)]; bots != want {
					t.Fatalf("%d bots beside %d people", bots, len(people))
				}
			},
		})
	})
}

func TestBotsHunt(t *testing.T) {
	a := newArena(games.Seed{})
	a.Join()
	for range 500 {
		a.Step()
	}
	if bot, _ := a.Contender(1); !bot.Bot || bot.Best < 5 {
		t.Fatalf("%+v", bot)
	}
}

func TestInTheArenaADeadlyStepWaitsForATurn(t *testing.T) {
	for _, c := range []struct {
		grace, late int
		survives    bool
	}{{0, 0, true}, {0, 1, false}, {2, 2, true}, {2, 3, false}} {
		a := &arena{field: field{arenaWidth, arenaHeight}, rand: games.NewRand(games.Seed{})}
		a.seats[0] = contender{taken: true, body: newBody(point{arenaWidth - 1, 5}, games.Right)}
		a.Forgive(0, c.grace)
		for range c.late {
			a.Step()
		}
		a.Handle(0, games.Input{Kind: games.Arrow, Direction: games.Up})
		a.Step()
		if me := a.seats[0]; me.alive() != c.survives || c.survives && me.cells[0] != (point{arenaWidth - 1, 4}) {
			t.Errorf("%+v: %+v", c, me)
		}
	}
}

func TestDelayDoesNotChangeACollisionIfNobodyTurns(t *testing.T) {
	for name, c := range map[string]struct {
		first, second body
		alive         [2]bool
	}{
		"head to head":        {newBody(point{10, 5}, games.Right), newBody(point{12, 5}, games.Left), [2]bool{}},
		"into a passing side": {newBody(point{10, 5}, games.Right), newBody(point{11, 4}, games.Up), [2]bool{false, true}},
		"behind a doomed tail": {newBody(point{arenaWidth - 1, 9}, games.Right),
			newBody(point{arenaWidth - 3, 10}, games.Up), [2]bool{false, true}},
	} {
		for graces := range 9 {
			a := &arena{field: field{arenaWidth, arenaHeight}, rand: games.NewRand(games.Seed{})}
			for i, b := range []body{c.first, c.second} {
				a.seats[i] = contender{
					taken: true, body: body{cells: slices.Clone(b.cells), heading: b.heading}, grace: []int{graces / 3, graces % 3}[i],
				}
			}
			for range 4 {
				a.Step()
			}
			if alive := [2]bool{a.seats[0].alive(), a.seats[1].alive()}; alive != c.alive {
				t.Errorf("%s with graces %d and %d: %v", name, graces/3, graces%3, alive)
			}
		}
	}
}
