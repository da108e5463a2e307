package hanoi

import (
	"slices"
	"testing"

	"github.com/arcade/arcade/games"
)

// stacks is the oracle: each peg's rings from the bottom up.
type stacks [3]string

func (s stacks) moved(from, to int) (after stacks, legal bool) {
	if from == to || s[from] == "" {
		return s, false
	}
	rest, ring := s[from][:len(s[from])-1], s[from][len(s[from])-1:]
	if s[to] != "" && s[to][len(s[to])-1:] < ring {
		return s, false
	}
	s[from], s[to] = rest, s[to]+ring
	return s, true
}

func (s stacks) position() []byte {
	pegOf := make([]byte, len(s[0]+s[1]+s[2]))
	for peg, rings := range s {
		for _, ring := range rings {
			pegOf[ring-'1'] = byte(peg)
		}
	}
	return pegOf
}

func TestEveryPositionAgainstAFullSearch(t *testing.T) {
	for rings, positions := 1, 3; rings <= 7; rings, positions = rings+1, 3*positions {
		goal := stacks{2: "7654321"[7-rings:]}
		distances := map[stacks]int{goal: 0}
		for queue := []stacks{goal}; len(queue) > 0; queue = queue[1:] {
			s := queue[0]
			for m := range games.Move(9) {
				next, legal := s.moved(ends(m))
				got, _ := load(s.position())
				if (got.Apply(m) == nil) != legal || !slices.Equal(got.pegOf, next.position()) ||
					(got.Status().Outcome == games.Won) != (next == goal) {
					t.Fatalf("move %d from %q gave %v", m, s, got.pegOf)
				}
				if _, seen := distances[next]; !seen {
					distances[next], queue = distances[s]+1, append(queue, next)
				}
			}
			way, end := coach{}.Solve(t.Context(), s.position()).Moves, s
			for _, m := range way {
				end, _ = end.moved(ends(m))
			}
			if end != goal || len(way) != distances[s] || distance(s.position()) != distances[s] {
				t.Fatalf("%q is %d moves away, and the coach takes %d", s, distances[s], len(way))
			}
		}
		if len(distances) != positions {
			t.Fatalf("the search of %d rings met %d positions", rings, len(distances))
		}
	}
}

func TestTheDailyIsScatteredAndFar(t *testing.T) {
	r := games.NewRand(games.Seed{})
	for range 5000 {
		if deal := scatter(r, dailyRings, dailyDistance); len(deal) != 7 ||
			len(gather(deal, goalPeg)) < 64 || len(slices.Compact(slices.Clone(deal))) == 1 {
			t.Fatal(deal)
		}
	}
}

func TestTenRingsHaveTenWidthsAtFortyColumns(t *testing.T) {
	for _, look := range []games.Look{{}, {ASCII: true}} {
		size := games.FieldSize()
		c, halves := games.NewCanvas(make([]games.Cell, size.W*size.H), size, look), map[int]bool{}
		new(view).Paint(c, &towers{pegOf: make([]byte, 10)})
		for y := range c.H {
			width := 0
			for _, cell := range c.Row(y) {
				if cell.Role() >= games.Fill(0) {
					width += 2
				} else if cell.Role() >= games.Hue(0) {
					width++
				}
			}
			halves[width] = true
		}
		delete(halves, 0)
		if len(halves) != 10 {
			t.Fatal(halves)
		}
	}
}

func TestMixedDealsAreScatteredFarAndMany(t *testing.T) {
	modes, seen := Game().Modes, map[string]bool{}
	mixed := modes[slices.IndexFunc(modes, func(m *games.Mode) bool { return m.ID == "hanoi-mixed" })]
	for n := range uint64(1000) {
		deal := mixed.NewRecord(games.Seed{}.Derive(n)).Position
		if len(deal) != 5 || len(gather(deal, goalPeg)) < 20 || slices.Min(deal) == slices.Max(deal) {
			t.Fatal(deal)
		}
		seen[string(deal)] = true
	}
	if len(seen) < 100 {
		t.Fatal("only", len(seen), "deals")
	}
}
