package term

import (
	"math"

	"github.com/arcade/arcade/games"
)

// shownGrid remembers what a terminal shows in a byte a cell. A frame has few
// kinds of cell, so each byte is a place in a hash table of them.
type shownGrid struct {
	width  int
	places []uint8
	// free is how many more kinds it can take. When that falls to crowded, makeRoom drops those no longer on show.
	free, crowded int
	kinds         [math.MaxUint8 + 1]games.Cell // blank at a place that is free
}

const (
	blankPlace, forgottenPlace = 0, 1
	// forgotten stands for a cell that the table had no room for. It equals no other, so that cell is sent again with its row.
	forgotten = games.Cell(math.MaxUint32)
	// mostKinds leaves out those two places, and one that stays free so that every search ends.
	mostKinds = math.MaxUint8 - 2
)

func (g *shownGrid) resize(size games.Size) {
	g.width, g.places = size.W, make([]uint8, size.W*size.H)
	g.dropKinds()
}

func (g *shownGrid) row(y int) []uint8 { return g.places[y*g.width:][:g.width] }

func (g *shownGrid) at(x, y int) games.Cell { return g.kinds[g.row(y)[x]] }

func (g *shownGrid) set(x, y int, cell games.Cell) { g.row(y)[x] = g.placeOf(cell) }

// placeOf adds a kind that is new, if there is room.
func (g *shownGrid) placeOf(cell games.Cell) uint8 {
	const scatter = 0x9e3779b1 // Fibonacci hashing: the top bits of the product depend on the whole cell, and a blank's are zero
	place := uint8(uint32(cell) * scatter >> 24)
	for g.kinds[place] != cell {
		switch {
		case g.kinds[place] != 0 || place == blankPlace:
			place++
		case g.free == 0:
			return forgottenPlace
		default:
			g.kinds[place], g.free = cell, g.free-1
		}
	}
	return place
}

func (g *shownGrid) wipe() {
	clear(g.places)
	g.dropKinds()
}

func (g *shownGrid) dropKinds() {
	clear(g.kinds[:])
	g.kinds[forgottenPlace], g.free, g.crowded = forgotten, mostKinds, mostKinds/2
}

// makeRoom drops the kinds that are no longer on show, once half of the room that it last left is taken.
func (g *shownGrid) makeRoom() {
	if g.free > g.crowded {
		return
	}
	old := g.kinds
	g.dropKinds()
	movedTo := [len(old)]uint8{forgottenPlace: forgottenPlace}
	for i, place := range g.places {
		if place != blankPlace && movedTo[place] == blankPlace {
			movedTo[place] = g.placeOf(old[place])
		}
		g.places[i] = movedTo[place]
	}
	g.crowded = g.free / 2
}
