package hanoi

import (
	"strconv"

	"github.com/arcade/arcade/games"
)

// stand is where the pegs and the rings lie on a canvas.
type stand struct {
	left, top, floor int
	pegWidth         int
	thickness        int // of a ring, in lines
	growth           int // the columns by which each ring is wider than the next smaller ring
}

// fit makes the rings as large as there is room for. It leaves room above them for the lifted ring and the tips of the pegs, and below
// them for the floor, the pegs' numbers and the cursor.
func fit(room games.Size, rings int) stand {
	s := stand{pegWidth: room.W / pegs}
	for s.thickness = max(1, (room.H-4)/(rings+1)); ; s.thickness-- {
		s.growth = min(4*s.thickness, (s.pegWidth-s.ringWidth(1)-1)/max(1, rings-1))
		if 2*s.growth >= 3*s.thickness || s.thickness == 1 {
			break
		}
	}
	if s.thickness > 1 && s.growth > 2 {
		s.growth &^= 1 // An odd growth needs half cells, which cannot show a thick ring's upper margin.
	}
	s.growth = max(1, s.growth)
	s.pegWidth = max(s.ringWidth(rings)|1, min(s.pegWidth, s.ringWidth(rings)+6))
	height := (rings+1)*s.thickness + 1
	s.left, s.top = max(0, (room.W-pegs*s.pegWidth)/2), min((room.H-height-3)/2, room.H-height-2)
	s.floor = s.top + height
	return s
}

func (s stand) ringWidth(ring int) int { return (s.thickness + 1) | 1 + (ring-1)*s.growth }

func (s stand) middle(peg int) int { return s.left + peg*s.pegWidth + s.pegWidth/2 }

// level returns the top line of a ring that has the given number of rings below it.
func (s stand) level(below int) int { return s.floor - (below+1)*s.thickness }

func (s stand) paint(c games.Canvas) {
	c.Repeat(s.left, s.floor, pegs*s.pegWidth, '━', games.Wall)
	for peg := range pegs {
		x := s.middle(peg)
		for y := s.top + s.thickness; y < s.floor; y++ {
			c.Set(x, y, '┃', games.Wall)
		}
		c.Set(x, s.floor, '┻', games.Wall)
		c.Set(x, s.floor+1, rune('1'+peg), games.Strong)
	}
}

// paintRing centres a numbered ring on column x. An even width ends in two
// half cells, which is how ten sizes fit into a third of 40 columns.
func (s stand) paintRing(c games.Canvas, x, top, ring int, edge, fill games.Role) {
	width := s.ringWidth(ring)
	reach := (width - 1) / 2
	for y := top; y < top+s.thickness; y++ {
		if c.ASCII {
			c.Repeat(x-reach, y, width, '=', fill)
			continue
		}
		if y == top && s.thickness > 1 { // a margin, which keeps rings apart without colour
			c.Repeat(x-reach, y, 2*reach+1, '▀', fill)
			continue
		}
		c.Repeat(x-reach, y, 2*reach+1, ' ', fill)
		if width%2 == 0 {
			c.Set(x-reach-1, y, '▐', edge)
			c.Set(x+reach+1, y, '▌', edge)
		}
	}
	label := strconv.Itoa(ring)
	if s.thickness > 4 && !c.ASCII {
		c.Sub(x-reach, top+(s.thickness-2)/2, games.Size{W: 2*reach + 1, H: 3}).Figure(label, fill)
	} else {
		c.Text(x+1-len(label), top+s.thickness/2, label, fill)
	}
}
