package games

import "image"

// Role is what a cell stands for. The player's theme decides how it looks.
type Role uint8

// The roles. A filled role colours the whole cell, not only its character. On a terminal without colour it shows as reverse video.
const (
	Plain Role = iota
	Strong
	Muted
	Accent
	Good
	Warning
	Selected // filled
	Wall
	Body
	Head // filled
	Prize

	firstHue
	firstFill = firstHue + Hues
	// Lit is filled in the colour of plain text, which stands out from every hue.
	Lit = firstFill + Hues
	// Dark and Pale are filled in two greys that differ just enough to make a chequerboard.
	Dark = Lit + 1
	Pale = Lit + 2
	// Tray is filled in a grey that is fainter than every other fill, for a background.
	Tray = Lit + 3

	firstBold = Tray + 1
)

// Hues is the number of colours in the theme's rainbow.
const Hues = 10

// Hue returns the role of text in the rainbow's nth colour.
func Hue(n int) Role { return firstHue + Role(n%Hues) }

// Bold returns the role of bold text in the rainbow's nth colour.
func Bold(n int) Role { return firstBold + Role(n%Hues) }

// Fill returns the role of a cell filled with the rainbow's nth colour.
func Fill(n int) Role { return firstFill + Role(n%Hues) }

// Cell is a character and its role. The zero Cell is blank.
type Cell uint32

// NewCell packs a character and a role.
func NewCell(r rune, role Role) Cell { return Cell(r^' ')<<8 | Cell(role) }

// Rune returns the cell's character. It is 0 in the right half of a wide one.
func (c Cell) Rune() rune { return rune(c>>8) ^ ' ' }

// Role returns the cell's role.
func (c Cell) Role() Role { return Role(c) }

// Size is a width and a height in cells.
type Size struct{ W, H int }

// Look says what the player's terminal can show, and which settings the player has chosen.
type Look struct {
	ASCII       bool // whether every other character is shown as its nearest ASCII
	Emoji       bool
	FewColours  bool      // whether there are sixteen colours or none, so that Dark and Pale look the same
	PlainDigits bool      // whether Figure writes ordinary digits in place of large ones
	Options     OptionSet // the options that the player has turned on
}

// Canvas is a rectangle of cells. Copies share the cells, and painting outside
// the rectangle does nothing.
type Canvas struct {
	Size
	Look
	cells     []Cell
	focus     *image.Point
	stride    int32
	left, top int16
}

// NewCanvas returns a canvas that paints on cells, which must hold size.H rows of size.W cells.
func NewCanvas(cells []Cell, size Size, look Look) Canvas {
	return Canvas{Size: size, Look: look, cells: cells, stride: int32(size.W)}
}

// Sub returns the part of the canvas that has the given size and its top left corner at x, y. The part is cut to fit the canvas.
func (c Canvas) Sub(x, y int, size Size) Canvas {
	x, y = max(x, 0), max(y, 0)
	c.W, c.H = min(size.W, c.W-x), min(size.H, c.H-y)
	if c.W <= 0 || c.H <= 0 {
		return Canvas{Look: c.Look}
	}
	c.cells, c.left, c.top = c.cells[y*int(c.stride)+x:], c.left+int16(x), c.top+int16(y)
	return c
}

// WithFocus returns a copy of the canvas on which Focus stores its position in at. If at is nil, Focus does nothing.
func (c Canvas) WithFocus(at *image.Point) Canvas {
	c.focus = at
	return c
}

// Focus puts the terminal's own cursor on a cell, so that a screen magnifier or a braille display can follow the game. If Focus is
// called several times for one frame, the last call wins.
func (c Canvas) Focus(x, y int) {
	if c.focus != nil && x >= 0 && x < c.W && y >= 0 && y < c.H {
		*c.focus = image.Pt(int(c.left)+x, int(c.top)+y)
	}
}

// Corner returns the position of the canvas's top left corner on the whole canvas that NewCanvas made.
func (c Canvas) Corner() (x, y int) { return int(c.left), int(c.top) }

// Middle returns the top left corner of a rectangle of the given size that is centred on the canvas.
func (c Canvas) Middle(size Size) (x, y int) {
	return max(0, (c.W-size.W)/2), max(0, (c.H-size.H)/2)
}

// Row returns the cells of row y, which must lie on the canvas.
func (c Canvas) Row(y int) []Cell { return c.cells[y*int(c.stride):][:c.W] }

// Set paints a character that is one column wide.
func (c Canvas) Set(x, y int, r rune, role Role) {
	if x >= 0 && x < c.W && y >= 0 && y < c.H {
		c.cells[y*int(c.stride)+x] = NewCell(r, role)
	}
}

// SetWide paints a character that is two columns wide. It does nothing unless both columns lie on the canvas.
func (c Canvas) SetWide(x, y int, r rune, role Role) {
	if x >= 0 && x+1 < c.W {
		c.Set(x, y, r, role)
		c.Set(x+1, y, 0, role)
	}
}

// Repeat paints a character n times, rightwards.
func (c Canvas) Repeat(x, y, n int, r rune, role Role) {
	if y < 0 || y >= c.H {
		return
	}
	row, cell := c.Row(y), NewCell(r, role)
	for i := max(x, 0); i < min(x+n, len(row)); i++ {
		row[i] = cell
	}
}

// Text paints characters that are each one column wide.
func (c Canvas) Text(x, y int, text string, role Role) {
	for _, r := range text {
		c.Set(x, y, r, role)
		x++
	}
}

// Outline draws a rounded line along the canvas's edge.
func (c Canvas) Outline(role Role) { c.OutlineAt(0, 0, c.Size, role) }

// OutlineAt draws a rounded rectangle, which may reach off the canvas.
func (c Canvas) OutlineAt(left, top int, size Size, role Role) {
	right, bottom := left+size.W-1, top+size.H-1
	for y := top + 1; y < bottom; y++ {
		c.Set(left, y, '│', role)
		c.Set(right, y, '│', role)
	}
	c.Repeat(left+1, top, size.W-2, '─', role)
	c.Repeat(left+1, bottom, size.W-2, '─', role)
	c.Set(left, top, '╭', role)
	c.Set(right, top, '╮', role)
	c.Set(left, bottom, '╰', role)
	c.Set(right, bottom, '╯', role)
}
