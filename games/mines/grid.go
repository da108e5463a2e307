package mines

import (
	"image"
	"strconv"

	"github.com/arcade/arcade/games"
)

// grid is where a field's cells lie on a canvas. A field that does not fit scrolls.
type grid struct {
	w, h      int // of the field
	cell      games.Size
	shown     image.Rectangle // in the field's cells
	left, top int
	pointing  bool // the mouse is in use, so the field must keep still under it
}

// face is how one cell looks.
type face struct {
	mark   rune
	role   games.Role
	flat   bool // whether the cell is open ground, which is not drawn as a raised tile
	cursor bool
}

const minePicture = ".###." + "#####" + "#####" + "#####" + ".###."

// pictures are the marks of large cells, as five rows of five pixels.
var pictures = map[rune]string{
	'⚑': ".##.." + ".####" + ".##.." + ".#..." + "###..",
	'●': minePicture,
	'@': minePicture,
	'+': "..#.." + "..#.." + "#####" + "..#.." + "..#..",
	// The lesson names cells by these letters.
	'A': "..#.." + ".#.#." + ".###." + ".#.#." + ".#.#.",
	'B': ".##.." + ".#.#." + ".##.." + ".#.#." + ".##..",
	'C': "..##." + ".#..." + ".#..." + ".#..." + "..##.",
	'D': ".##.." + ".#.#." + ".#.#." + ".#.#." + ".##..",
}

// scrollMargin is how near the edge the cursor comes before the field scrolls.
const scrollMargin = 2

// fit makes the cells as large as there is room for, and scrolls just enough to keep the cell focus in view.
func (g *grid) fit(room games.Size, w, h, focus int) {
	// The cells leave room for the frame, unless that would shrink them to a single line.
	height := max(1, min((room.H-2)/h, (room.W-3)/w/2), min(2, room.H/h, room.W/w/2))
	g.w, g.h, g.cell = w, h, games.Size{W: 2 * height, H: height}
	if height == 1 && room.W >= 3*w+2 && w > 9 {
		g.cell.W = 3
	}
	margin := scrollMargin
	if g.pointing {
		margin = 0
	}
	scroll := func(first, shown, all, focus int) int {
		return max(0, min(all-shown, max(focus+margin+1-shown, min(first, focus-margin))))
	}
	columns, rows := min(w, room.W/g.cell.W), min(h, room.H/g.cell.H)
	x, y := scroll(g.shown.Min.X, columns, w, focus%w), scroll(g.shown.Min.Y, rows, h, focus/w)
	g.shown = image.Rect(x, y, x+columns, y+rows)
	g.left, g.top = (room.W-columns*g.cell.W+min(1, height-1))/2, (room.H-rows*g.cell.H)/2
}

func (g *grid) cellAt(x, y int) (cell int, inside bool) {
	if x < g.left || y < g.top || g.cell.W == 0 {
		return 0, false
	}
	at := g.shown.Min.Add(image.Pt((x-g.left)/g.cell.W, (y-g.top)/g.cell.H))
	return at.Y*g.w + at.X, at.In(g.shown)
}

// farEndAt handles a click on the line under a field that is too wide to show whole. It returns the row's first cell for a click on the
// left half, and its last cell for a click on the right half.
func (g *grid) farEndAt(x, y, row int) (cell int, hit bool) {
	if x > g.left+g.shown.Dx()*g.cell.W/2 {
		cell = g.w - 1
	}
	return row*g.w + cell, y == g.top+g.shown.Dy()*g.cell.H && g.shown.Dx() < g.w
}

// paintFrame draws a line around the cells that are in view, so that opened ground has an edge. A field as wide as the canvas gets only
// the lines above and below, and a field as high as the canvas only those at its sides.
func (g *grid) paintFrame(c games.Canvas) {
	left, size := g.left-1, games.Size{W: g.shown.Dx()*g.cell.W + 2, H: g.shown.Dy()*g.cell.H + 2}
	if g.cell.H > 1 { // Large cells have a margin on their right, which this matches on the left.
		left, size.W = left-1, size.W+1
	}
	if g.top == 0 { // A single spare line would give the frame a bottom and no top.
		c = c.Sub(0, 0, games.Size{W: c.W, H: size.H - 2})
	}
	if left >= 0 && g.shown.Dx() == g.w {
		c.OutlineAt(left, g.top-1, size, games.Wall)
	} else {
		c.Repeat(g.left, g.top-1, g.shown.Dx()*g.cell.W, '─', games.Wall)
		c.Repeat(g.left, g.top+size.H-2, g.shown.Dx()*g.cell.W, '─', games.Wall)
	}
}

// paintHiddenColumns says, under the field, how many columns are out of view on each side.
func (g *grid) paintHiddenColumns(c games.Canvas) {
	y := g.top + g.shown.Dy()*g.cell.H
	if n := g.shown.Min.X; n > 0 {
		c.Text(g.left, y, "◂ "+strconv.Itoa(n), games.Accent)
	}
	if n := g.w - g.shown.Max.X; n > 0 {
		text := strconv.Itoa(n)
		c.Text(g.left+g.shown.Dx()*g.cell.W-len(text)-2, y, text+" ▸", games.Accent)
	}
}

// pointTo says, above the field, on which side a cell is out of view.
func (g *grid) pointTo(c games.Canvas, cell int) {
	if x := cell % g.w; x < g.shown.Min.X {
		c.Text(g.left, g.top-1, "◂ +", games.Good)
	} else if x >= g.shown.Max.X {
		c.Text(g.left+g.shown.Dx()*g.cell.W-3, g.top-1, "+ ▸", games.Good)
	}
}

// pointDown marks a cell's column above the field.
func (g *grid) pointDown(c games.Canvas, cell int) {
	if x := cell % g.w; x >= g.shown.Min.X && x < g.shown.Max.X {
		c.Set(g.left+(x-g.shown.Min.X)*g.cell.W+(g.cell.W-1)/2, g.top-1, '▼', games.Accent)
	}
}

func (g *grid) paint(c games.Canvas, cell int, f face) {
	at := image.Pt(cell%g.w, cell/g.w)
	if !at.In(g.shown) {
		return
	}
	at = at.Sub(g.shown.Min)
	c = c.Sub(g.left+at.X*g.cell.W, g.top+at.Y*g.cell.H, g.cell)
	if c.FewColours && f.role == games.Bold(numberHues[2]) { // The terminal's own green is hard to read on white.
		f.role = games.Strong
	}
	switch {
	case c.H == 1:
		c.Repeat(0, 0, c.W, ' ', f.role)
		if f.mark == ' ' && f.role == games.Dark && c.FewColours { // Without two greys, a mark on every other cell lets the player count cells.
			f.mark = ':'
		}
	case f.flat && !f.cursor:
		c = c.Sub(0, 1, games.Size{W: c.W - 1, H: c.H})
	case f.role == games.Dark: // margins keep large tiles apart
		f.role = games.Pale
		fallthrough
	default:
		c = c.Tile(f.role)
	}
	if c.H >= 3 && f.mark >= '1' && f.mark <= '8' {
		if hue := numberHues[f.mark-'0']; f.role == games.Bold(hue) { // A large digit is made of blocks, which need no bold.
			f.role = games.Hue(hue)
		}
		c.Sub(0, (c.H-3)/4, games.Size{W: c.W, H: 3 + (c.H-3)/2}).Figure(string(f.mark), f.role)
	} else if pixels, drawn := pictures[f.mark]; drawn && c.H >= 3 && !c.ASCII {
		x, y := c.Middle(games.Size{W: 5, H: 3})
		c.Pixels(x, y, games.Size{W: 5, H: 3}, f.role, func(px, py int) bool { return py < 5 && pixels[5*py+px] == '#' })
	} else {
		c.Set((c.W-1)/2, (c.H-1)/2, f.mark, f.role)
	}
	if f.cursor {
		c.Focus((c.W-1)/2, (c.H-1)/2)
	}
	switch {
	case !f.cursor:
	case c.W > 2 || f.mark == ' ':
		c.Set(0, (c.H-1)/2, '[', f.role)
		c.Set(c.W-1, (c.H-1)/2, ']', f.role)
	default:
		c.Set(1, 0, '<', f.role)
	}
}
