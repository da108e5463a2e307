package mines

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
)

// oracle knows what a player knows, and tries every way in which the mines could lie. It shares no code with the game.
type oracle struct {
	w, h, mines int
	truth       []bool
	known       []int8 // -1 unknown, -2 a certain mine, or else an open cell's number
}

func newOracle(position []byte) *oracle {
	o := &oracle{w: int(position[0]), h: int(position[1])}
	for cell := range o.w * o.h {
		o.truth, o.known = append(o.truth, position[4+cell/8]&(1<<(cell%8)) != 0), append(o.known, -1)
		if o.truth[cell] {
			o.mines++
		}
	}
	return o
}

func (o *oracle) around(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range 9 {
			if x, y := cell%o.w+i%3-1, cell/o.w+i/3-1; i != 4 && x >= 0 && x < o.w && y >= 0 && y < o.h && !yield(y*o.w+x) {
				return
			}
		}
	}
}

func (o *oracle) number(cell int) (n int8) {
	for next := range o.around(cell) {
		if o.truth[next] {
			n++
		}
	}
	return n
}

const supposedSafe = -3

func (o *oracle) consistent(cell int) bool {
	for number := range o.around(cell) {
		if o.known[number] < 0 {
			continue
		}
		var mines, open int8
		for next := range o.around(number) {
			switch o.known[next] {
			case -2:
				mines++
			case -1:
				open++
			}
		}
		if mines > o.known[number] || mines+open < o.known[number] {
			return false
		}
	}
	return true
}

// canLie reports whether some arrangement of mines on the cells agrees with every number.
func (o *oracle) canLie(cells []int) bool {
	if len(cells) == 0 {
		return true
	}
	defer func() { o.known[cells[0]] = -1 }()
	for _, guess := range []int8{supposedSafe, -2} {
		o.known[cells[0]] = guess
		if o.consistent(cells[0]) && o.canLie(cells[1:]) {
			return true
		}
	}
	return false
}

// linked returns the unknown cells that are tied to the given cell by a chain of shared numbers, nearest first. It stops once it has
// about most.
func (o *oracle) linked(cell, most int) []int {
	cells := []int{cell}
	for i := 0; i < len(cells) && len(cells) < most; i++ {
		for number := range o.around(cells[i]) {
			for next := range o.around(number) {
				if o.known[number] >= 0 && o.known[next] == -1 && !slices.Contains(cells, next) {
					cells = append(cells, next)
				}
			}
		}
	}
	return cells[1:]
}

// rulesOut reports whether a guess about a cell contradicts the numbers, looking at about most linked cells. With fewer cells it may
// miss a contradiction, but never finds a false one.
func (o *oracle) rulesOut(cell int, guess int8, most int) bool {
	linked := o.linked(cell, most)
	o.known[cell] = guess
	defer func() { o.known[cell] = -1 }()
	return !o.consistent(cell) || !o.canLie(linked)
}

func (o *oracle) count(state int8) (n int) {
	for _, known := range o.known {
		if known == state {
			n++
		}
	}
	return n
}

func (o *oracle) clears(t *testing.T, start int) bool {
	o.known[start] = o.number(start)
	for most := 1; most < 1000 && o.count(-2) < o.mines && o.count(-1)+o.count(-2) > o.mines; most *= 8 {
		for cell := range o.known {
			switch {
			case o.known[cell] != -1 || !slices.ContainsFunc(slices.Collect(o.around(cell)), func(next int) bool { return o.known[next] >= 0 }):
			case o.rulesOut(cell, -2, max(1, most)):
				if o.truth[cell] {
					t.Fatal("the oracle is wrong")
				}
				o.known[cell], most = o.number(cell), min(most, 0)
			case o.rulesOut(cell, supposedSafe, max(1, most)):
				o.known[cell], most = -2, min(most, 0)
			}
		}
		if most == 0 {
			return o.clears(t, start)
		}
	}
	return o.count(-2) == o.mines || o.count(-1)+o.count(-2) == o.mines
}

// threeBV counts the openings by joining each empty cell to those that it touches.
func (o *oracle) threeBV() (n int) {
	seen := make([]bool, len(o.truth))
	empty := func(cell int) bool { return !o.truth[cell] && o.number(cell) == 0 }
	for cell := range o.truth {
		if !o.truth[cell] && !seen[cell] && (empty(cell) || !slices.ContainsFunc(slices.Collect(o.around(cell)), empty)) {
			n++
			for queue := []int{cell}; empty(cell) && len(queue) > 0; queue = queue[1:] {
				for next := range o.around(queue[0]) {
					if empty(next) && !seen[next] {
						seen[next], queue = true, append(queue, next)
					}
				}
			}
		}
	}
	return n
}

func dealOf(s size, n int) []byte {
	return s.deal(games.NewRand(games.Seed{}.Derive(uint64(n)))).Position()
}

func TestNoDealNeedsAGuessOrIsTooEasy(t *testing.T) {
	for s, deals := range map[size]int{easy: 2000, medium: 600, hard: 400} {
		t.Run(s.label, func(t *testing.T) {
			t.Parallel()
			for n := range deals {
				position := dealOf(s, n)
				o, start := newOracle(position), int(position[3])*s.w+int(position[2])
				b, _ := load(position)
				if o.mines != s.mines || o.truth[start] || o.threeBV() < s.least3BV || o.threeBV() != b.ThreeBV() || !o.clears(t, start) {
					t.Fatalf("deal %d has %d mines and a 3BV of %d, or needs a guess", n, o.mines, o.threeBV())
				}
			}
		})
	}
}

// draw makes a position from rows of * for a mine, + for the start and . for the rest.
func draw(rows ...string) []byte {
	all := strings.Join(rows, "")
	w, start := len(rows[0]), strings.Index(all, "+")
	position := append([]byte{byte(w), byte(len(rows)), byte(start % w), byte(start / w)}, make([]byte, (len(all)+7)/8)...)
	for cell, r := range all {
		if r == '*' {
			position[4+cell/8] |= 1 << (cell % 8)
		}
	}
	return position
}

func TestTheOracleRefusesAFiftyFifty(t *testing.T) {
	if newOracle(draw("+..*", "....")).clears(t, 0) {
		t.Fatal("it guessed")
	}
}

func TestAdviceIsProvableAfterAnyLuckAndAnyFlags(t *testing.T) {
	for n := range 60 {
		position, r := dealOf(medium, n), games.NewRand(games.Seed{byte(n)})
		b, _ := load(position)
		_ = b.Apply(openMove.At(uint16(b.Start)))
		for b.Status().Outcome == games.Playing {
			if cell := r.IntN(len(b.open)); !b.Mine[cell] && !b.open[cell] {
				_ = b.Apply(games.Move(r.IntN(2)).At(uint16(cell))) // a lucky guess, or a wrong flag
				continue
			}
			o, advice := newOracle(position), b.Advice()
			for cell := range b.open {
				if b.open[cell] {
					o.known[cell] = o.number(cell)
				}
			}
			safe := advice.Piece - 1
			if safe < 0 || b.open[safe] || b.Mine[safe] || len(advice.Text) > 38 ||
				!strings.Contains(advice.Text, "no mine is left") && !o.rulesOut(safe, -2, 1000) {
				t.Fatalf("deal %d: %+v", n, advice)
			}
			if b.flagged[safe] {
				_ = b.Apply(flagMove.At(uint16(safe)))
			}
			_ = b.Apply(openMove.At(uint16(safe)))
		}
	}
}

func TestFlagsAndChords(t *testing.T) {
	position := draw("+...", "....", "..*.", "*...")
	for name, c := range map[string]struct {
		moves         []games.Move
		refused       int
		opened, mines int
		outcome       games.Outcome
	}{
		"an empty area opens":       {[]games.Move{openMove.At(0)}, 0, 10, 2, games.Playing},
		"a flagged cell stays shut": {[]games.Move{flagMove.At(7), openMove.At(7), openMove.At(0)}, 1, 9, 1, games.Playing},
		"a chord needs its flags":   {[]games.Move{openMove.At(0), openMove.At(6), flagMove.At(10), openMove.At(6)}, 1, 11, 1, games.Playing},
		"a wrong flag's chord hits": {[]games.Move{openMove.At(0), flagMove.At(11), openMove.At(6)}, 0, 10, 1, games.Lost},
		"a win needs no flag": {
			[]games.Move{openMove.At(0), openMove.At(11), openMove.At(13), openMove.At(14), openMove.At(15)}, 0, 14, 0, games.Won,
		},
	} {
		b, _ := load(position)
		refused := 0
		for _, m := range c.moves {
			if b.Apply(m) != nil {
				refused++
			}
		}
		if s := b.Status(); refused != c.refused || s.Done != c.opened || s.Counts[minesLeft] != c.mines || s.Outcome != c.outcome {
			t.Errorf("%s: %d refused, and %+v", name, refused, s)
		}
	}
}

func TestAClosedCellRevealsNothing(t *testing.T) {
	show := func(position []byte) string {
		b, _ := load(position)
		_ = b.Apply(openMove.At(0))
		cells := make([]games.Cell, 40*18)
		new(view).Paint(games.NewCanvas(cells, games.FieldSize(), games.Look{}), b)
		return fmt.Sprint(cells, b.Status())
	}
	if show(draw("+.*..*", "..*...")) != show(draw("+.**..", "..*...")) {
		t.Fatal("a closed mine's place shows")
	}
}

func BenchmarkHardDeal(b *testing.B) {
	var times []time.Duration
	for n := 0; b.Loop(); n++ {
		began := time.Now()
		dealOf(hard, n)
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "ms-at-99%")
}
