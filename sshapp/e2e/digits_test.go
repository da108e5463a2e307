package e2e

import (
	"slices"

	uv "github.com/charmbracelet/ultraviolet"
)

// shapes are the large digits, as a person would see them.
var shapes = [10]string{
	"###/# #/# #/# #/###", " # /## / # / # /###", "###/  #/###/#  /###", "###/  #/ ##/  #/###", "# #/# #/###/  #/  #",
	"###/#  /###/  #/###", "###/#  /###/# #/###", "###/  #/  #/  #/  #", "###/# #/###/# #/###", "###/# #/###/  #/###",
}

// pixels returns the screen as a bitmap with two pixels to a cell, one above the other. A pixel is true if it is coloured.
func (term *terminal) pixels() (rows [][]bool) {
	term.mu.Lock()
	defer term.mu.Unlock()
	for y := range 2 * term.emulator.Height() {
		row := make([]bool, term.emulator.Width())
		for x := range row {
			if cell := term.emulator.CellAt(x, y/2); cell != nil {
				inked := cell.Content == "█" || cell.Content == []string{"▀", "▄"}[y%2]
				row[x] = inked != (cell.Style.Attrs&uv.AttrReverse != 0)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// largeNumbers finds the numbers that are drawn in large digits at a scale, and returns the middle of each. The digits are either coloured,
// or cut out of a coloured background.
func (term *terminal) largeNumbers(scale int, coloured bool) map[int]spot {
	pixels, found := term.pixels(), map[int]spot{}
	digitAt := func(left, top int) int {
		return slices.IndexFunc(shapes[:], func(shape string) bool {
			for y := -1; y <= 5*scale; y++ {
				for x := -1; x <= 3*scale; x++ {
					inside := x >= 0 && y >= 0 && x < 3*scale && y < 5*scale
					if left+x >= len(pixels[0]) || (pixels[top+y][left+x] == coloured) != (inside && shape[y/scale*4+x/scale] == '#') {
						return false
					}
				}
			}
			return true
		})
	}
	for y := 1; y+5*scale < len(pixels); y++ {
		for x := 1; x < len(pixels[0]); x++ {
			start, n := x, 0
			for digit := digitAt(x, y); digit >= 0; digit = digitAt(x, y) {
				n, x = 10*n+digit, x+4*scale
			}
			if x > start {
				found[n] = spot{(start + x - scale) / 2, (y + 5*scale/2) / 2}
			}
		}
	}
	return found
}
