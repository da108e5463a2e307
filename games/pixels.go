package games

import (
	"strings"
	"unicode/utf8"
)

// Pixels paints a picture whose pixels are square: one column wide and half a line high. The picture's top left corner is at x, y, and
// its size is in cells. on reports whether a pixel is set. A cell in which no pixel is set stays as it is.
func (c Canvas) Pixels(x, y int, size Size, role Role, on func(px, py int) bool) {
	full, lower := NewCell('█', role), NewCell('▄', role)
	// In many fonts a block character stops short of the bottom of its cell, so a background colour is used in its place.
	if inverse, exists := role.inverse(); exists {
		full, lower = NewCell(' ', inverse), NewCell('▀', inverse)
	} else if role == Dark || role == Pale {
		full = NewCell(' ', Plain)
	}
	for row := range size.H {
		for column := range size.W {
			switch above, below := on(column, 2*row), on(column, 2*row+1); {
			case above && below:
				c.Set(x+column, y+row, full.Rune(), full.Role())
			case above:
				c.Set(x+column, y+row, '▀', role)
			case below:
				c.Set(x+column, y+row, lower.Rune(), lower.Role())
			}
		}
	}
}

const digitHeight = 5

// digits holds a picture of each character in digitNames, as its rows of pixels joined into one string.
var digits = [...]string{
	"####.##.##.####", ".#.##..#..#.###", "###..#####..###", "###..#.##..####", "#.##.####..#..#",
	"####..###..####", "####..####.####", "###..#..#..#..#", "####.#####.####", "####.####..####",
	"....#", ".#.#.",
}

const digitNames = "0123456789.:"

func digitWidth(r rune) int { return len(digits[strings.IndexRune(digitNames, r)]) / digitHeight }

// FigureSize returns the size, in cells, at which Figure would paint the text on this canvas.
func (c Canvas) FigureSize(text string) Size {
	scale, width := c.figureScale(text)
	if scale == 0 {
		return Size{W: utf8.RuneCountInString(text), H: 1}
	}
	return Size{W: scale * width, H: (scale*digitHeight + 1) / 2}
}

// figureScale returns the largest scale at which the text fits in large digits, and the text's width in pixels at scale 1. The scale
// is 0 if the text must be written plainly.
func (c Canvas) figureScale(text string) (scale, width int) {
	if text == "" || c.PlainDigits || strings.Trim(text, digitNames) != "" {
		return 0, 0
	}
	for _, r := range text {
		width += digitWidth(r) + 1
	}
	scale = min(c.W/(width-1), 2*c.H/digitHeight)
	if c.ASCII { // ASCII has no half blocks, so the scale must be even.
		scale &^= 1
	}
	return scale, width - 1
}

// Figure paints a number or a time in the middle of the canvas, in the largest
// digits that fit. It falls back on plain text.
func (c Canvas) Figure(text string, role Role) {
	scale, _ := c.figureScale(text)
	x, y := c.Middle(c.FigureSize(text))
	if scale == 0 {
		c.Text(x, y, text, role)
		return
	}
	top := (2*c.H - scale*digitHeight) / 2
	if c.ASCII {
		top &^= 1
	}
	for _, r := range text {
		pixels, width := digits[strings.IndexRune(digitNames, r)], digitWidth(r)
		c.Pixels(x, 0, Size{W: scale * width, H: c.H}, role, func(px, py int) bool {
			return py >= top && py < top+scale*digitHeight && pixels[(py-top)/scale*width+px/scale] == '#'
		})
		x += scale * (width + 1)
	}
}

// Tile fills the canvas in a filled role, except for a margin at the top and on the right that keeps tiles apart. It returns the
// filled part, on which the caller can paint a label.
func (c Canvas) Tile(fill Role) (face Canvas) {
	face = c.Sub(0, min(1, c.H-1), Size{W: c.W - 1, H: c.H})
	if c.H > 1 && !c.ASCII {
		c.Repeat(0, 0, face.W, '▀', fill)
	}
	for y := range face.H {
		face.Repeat(0, y, face.W, ' ', fill)
	}
	return face
}

// inverse returns the role that looks like r with its foreground and background swapped, if there is such a role.
func (r Role) inverse() (inverse Role, exists bool) {
	switch {
	case r >= firstHue && r < firstFill:
		return r + Hues, true
	case r >= firstFill && r < Lit:
		return r - Hues, true
	case r == Lit:
		return Plain, true
	case r == Accent || r == Prize:
		return Selected, true
	case r == Body:
		return Head, true
	default:
		return r, false
	}
}
