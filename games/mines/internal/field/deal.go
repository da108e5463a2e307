package field

import (
	"github.com/arcade/arcade/games"
)

// Deal draws whole fields until it finds a field that needs no guess and has at least the given 3BV. So all such fields with the same
// start are equally likely.
func Deal(r *games.Rand, w, h, mines, least3BV int) *Field {
	x, y := 1+r.IntN(w-2), 1+r.IntN(h-2)
	var places []int
	for cell := range w * h {
		if dx, dy := cell%w-x, cell/w-y; max(dx, -dx, dy, -dy) > 1 {
			places = append(places, cell)
		}
	}
	f := empty(w, h, y*w+x)
	l := newLogic(f)
	for {
		f.Mines = 0
		clear(f.Mine)
		clear(f.Near)
		for i := range mines {
			j := i + r.IntN(len(places)-i)
			places[i], places[j] = places[j], places[i]
			f.lay(places[i])
		}
		if l.clears() && f.ThreeBV() >= least3BV {
			return f
		}
	}
}

// clears reports whether logic alone opens every safe cell from the start.
func (l *logic) clears() bool {
	l.reset()
	open := func(cell int) bool {
		if l.known[cell] != unknown {
			return false
		}
		l.settle(cell, opened)
		return true
	}
	for l.Flood(l.Start, open); l.unknown > l.Mines-l.certain; {
		proof, found := l.next()
		if !found {
			return false
		}
		l.Flood(proof.Safe, open)
	}
	return true
}
