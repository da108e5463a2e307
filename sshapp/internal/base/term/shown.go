package term

import (
	"math"
	"slices"

	"github.com/arcade/arcade/games"
)

// shownGrid remembers what a terminal shows in a byte a cell. A frame has few
// kinds of cell, so each byte is a place in a list of them.
type shownGrid struct {
	width  int
	places []uint8
	kinds  []games.Cell
	hints  [1 << hintBits]uint8 // where a kind with this hash was last found, which mostly saves a search
}

const (
	blankPlace, forgottenPlace = 0, 1
	// forgotten stands for a cell that the list had no room for. It equals no other, so that cell is sent again with its row.
	forgotten = games.Cell(math.MaxUint32)
	mostKinds = math.MaxUint8 + 1
	hintBits  = 5
)

func newShownGrid(size games.Size) shownGrid {
	kinds := []games.Cell{blankPlace: 0, forgottenPlace: forgotten}
	return shownGrid{width: size.W, places: make([]uint8, size.W*size.H), kinds: kinds}
}

func (g *shownGrid) row(y int) []uint8 { return g.places[y*g.width:][:g.width] }

func (g *shownGrid) at(x, y int) games.Cell { return g.kinds[g.row(y)[x]] }

func (g *shownGrid) set(x, y int, cell games.Cell) {
	const scatter = 0x9e3779b1 // Fibonacci hashing: the top bits of the product depend on the whole cell
	hint := &g.hints[uint32(cell)*scatter>>(32-hintBits)]
	if int(*hint) >= len(g.kinds) || g.kinds[*hint] != cell {
		*hint = g.placeOf(cell)
	}
	g.row(y)[x] = *hint
}

// placeOf adds a kind that is new, if there is room.
func (g *shownGrid) placeOf(cell games.Cell) uint8 {
	place := slices.Index(g.kinds, cell)
	switch {
	case place >= 0:
	case len(g.kinds) < mostKinds:
		place, g.kinds = len(g.kinds), append(g.kinds, cell)
	default:
		place = forgottenPlace
	}
	return uint8(place)
}

func (g *shownGrid) wipe() {
	clear(g.places)
	g.kinds = g.kinds[:forgottenPlace+1]
}

// makeRoom drops the kinds that are no longer on show, once the list is half full.
func (g *shownGrid) makeRoom() {
	if len(g.kinds) < mostKinds/2 {
		return
	}
	used := [mostKinds]bool{blankPlace: true, forgottenPlace: true}
	for _, place := range g.places {
		used[place] = true
	}
	var movedTo [mostKinds]uint8
	kept := g.kinds[:0]
	for place, kind := range g.kinds {
		if used[place] {
			movedTo[place], kept = uint8(len(kept)), append(kept, kind)
		}
	}
	for i, place := range g.places {
		g.places[i] = movedTo[place]
	}
	g.kinds = kept
}
