// Package field is a minefield's geometry, the logic that clears one, and the dealing of fields that need no guess.
package field

import "errors"

// Field is where the mines lie. Cells are numbered row by row.
type Field struct {
	W, H  int
	Start int // a cell that touches no mine
	Mine  []bool
	Near  []int8 // how many mines each cell touches
	Mines int
}

// MaxSide is the largest width or height that Load accepts.
const MaxSide = 40

// Around returns the cells that touch the given cell. The result lies in buffer, so that nothing is allocated.
func (f *Field) Around(cell int, buffer *[8]int) []int {
	n, x, y := 0, cell%f.W, cell/f.W
	for ny := max(0, y-1); ny <= min(f.H-1, y+1); ny++ {
		for nx := max(0, x-1); nx <= min(f.W-1, x+1); nx++ {
			if nx != x || ny != y {
				buffer[n] = ny*f.W + nx
				n++
			}
		}
	}
	return buffer[:n]
}

func empty(w, h, start int) *Field {
	return &Field{W: w, H: h, Start: start, Mine: make([]bool, w*h), Near: make([]int8, w*h)}
}

// New returns a field with mines on some cells.
func New(w, h, start int, mined func(cell int) bool) *Field {
	f := empty(w, h, start)
	for cell := range w * h {
		if mined(cell) {
			f.lay(cell)
		}
	}
	return f
}

func (f *Field) lay(cell int) {
	f.Mine[cell] = true
	f.Mines++
	for _, next := range f.Around(cell, new([8]int)) {
		f.Near[next]++
	}
}

// Position encodes the field: the width, the height, the start's column and row, and then one bit for each cell.
func (f *Field) Position() []byte {
	position := append([]byte{byte(f.W), byte(f.H), byte(f.Start % f.W), byte(f.Start / f.W)}, make([]byte, (len(f.Mine)+7)/8)...)
	for cell, mine := range f.Mine {
		if mine {
			position[4+cell/8] |= 1 << (cell % 8)
		}
	}
	return position
}

// Load reads what Position wrote.
func Load(position []byte) (*Field, error) {
	if len(position) < 4 {
		return nil, errors.New("a minefield starts with its size and its safe cell")
	}
	w, h, x, y := int(position[0]), int(position[1]), int(position[2]), int(position[3])
	if w > MaxSide || h > MaxSide || x >= w || y >= h || len(position) != 4+(w*h+7)/8 {
		return nil, errors.New("the minefield's size does not fit its cells")
	}
	f := New(w, h, y*w+x, func(cell int) bool { return position[4+cell/8]>>(cell%8)&1 == 1 })
	if f.Mine[f.Start] {
		return nil, errors.New("the minefield's safe cell has a mine")
	}
	return f, nil
}

// Flood calls open for a safe cell. If open returns true and the cell touches no mine, Flood goes on to all of the cell's neighbours.
// open must return false for a cell that is already open.
func (f *Field) Flood(cell int, open func(cell int) bool) {
	if open(cell) && f.Near[cell] == 0 {
		var buffer [8]int
		for _, next := range f.Around(cell, &buffer) {
			f.Flood(next, open)
		}
	}
}

// ThreeBV returns the field's 3BV, which is the fewest clicks that clear it without the use of flags. An opening, which is a connected
// area of cells that touch no mine, takes one click. So does each number that touches no opening.
func (f *Field) ThreeBV() int {
	_, clicks := f.ThreeBVOf(make([]bool, len(f.Mine)))
	return clicks
}

// ThreeBVOf returns the field's 3BV as clicks, and as done how many of those clicks the open cells account for.
func (f *Field) ThreeBVOf(isOpen []bool) (done, clicks int) {
	opened := make([]bool, len(f.Mine))
	open := func(cell int) bool {
		was := opened[cell]
		opened[cell] = true
		return !was
	}
	for _, openings := range []bool{true, false} {
		for cell, mine := range f.Mine {
			if !mine && !opened[cell] && (f.Near[cell] == 0) == openings {
				f.Flood(cell, open)
				clicks++
				if isOpen[cell] {
					done++
				}
			}
		}
	}
	return done, clicks
}
