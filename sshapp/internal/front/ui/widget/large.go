package widget

import (
	"cmp"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// LargeHeight is how many lines the smallest large text takes.
const LargeHeight = 3

// letters has slim large letters, for names and figures. Each is five rows of pixels with spaces between the rows.
var letters = map[rune]string{
	'A': ".#. #.# ### #.# #.#", 'B': "##. #.# ##. #.# ##.", 'C': ".## #.. #.. #.. .##",
	'D': "##. #.# #.# #.# ##.", 'E': "### #.. ##. #.. ###", 'F': "### #.. ##. #.. #..",
	'G': ".### #... #.## #..# .###", 'H': "#.# #.# ### #.# #.#", 'I': "### .#. .#. .#. ###",
	'J': "..# ..# ..# #.# .#.", 'K': "#..# #.#. ##.. #.#. #..#", 'L': "#.. #.. #.. #.. ###",
	'M': "#...# ##.## #.#.# #...# #...#", 'N': "#..# ##.# #.## #..# #..#", 'O': ".##. #..# #..# #..# .##.",
	'P': "##. #.# ##. #.. #..", 'Q': ".##. #..# #..# #.#. .#.#", 'R': "##. #.# ##. #.# #.#",
	'S': ".## #.. .#. ..# ##.", 'T': "### .#. .#. .#. .#.", 'U': "#.# #.# #.# #.# ###",
	'V': "#.# #.# #.# #.# .#.", 'W': "#...# #...# #.#.# ##.## #...#", 'X': "#...# .#.#. ..#.. .#.#. #...#",
	'Y': "#.# #.# .#. .#. .#.", 'Z': "### ..# .#. #.. ###", '0': "### #.# #.# #.# ###",
	'1': ".#. ##. .#. .#. ###", '2': "### ..# ### #.. ###", '3': "### ..# .## ..# ###",
	'4': "#.# #.# ### ..# ..#", '5': "### #.. ### ..# ###", '6': "### #.. ### #.# ###",
	'7': "### ..# ..# ..# ..#", '8': "### #.# ### #.# ###", '9': "### #.# ### ..# ###",
	'.': ". . . . #", ':': ". # . # .", '-': ".. .. ## .. ..",
	'_': "... ... ... ... ###", '%': "#...# ...#. ..#.. .#... #...#", ' ': ". . . . .",
}

// LargeWidth returns how many columns a text takes in the smallest large letters. It returns false if a letter has no large form, or if
// the player has chosen ASCII or plain digits.
func LargeWidth(look games.Look, text string) (width int, drawable bool) {
	for _, r := range strings.ToUpper(text) {
		pixels, known := letters[r]
		if !known {
			return 0, false
		}
		width += len(pixels)/5 + 1
	}
	return width - 1, !look.ASCII && !look.PlainDigits
}

// solid has stand-ins for the roles that have no inverse, and so would leave gaps between the lines of a large letter.
var solid = map[games.Role]games.Role{games.Plain: games.Hue(7), games.Good: games.Body, games.Wall: games.Hue(8)}

// Align says where a text stands on its line.
type Align int

// These are the values of Align.
const (
	AlignLeft Align = iota
	AlignCentre
	AlignRight
)

// Large draws a text in letters that are as large as the canvas allows, so that it can be read across a room. It falls back on ordinary
// text where LargeWidth says so, or if the letters do not fit.
func Large(c games.Canvas, text string, role games.Role, align Align) {
	width, drawable := LargeWidth(c.Look, text)
	scale := min(c.H/LargeHeight, c.W/max(1, width))
	if !drawable || scale == 0 {
		Write(c, max(0, c.W-term.TextWidth(text))*int(align)/2, c.H/2, text, cmp.Or(role, games.Strong))
		return
	}
	x, y := (c.W-scale*width)*int(align)/2, c.H-scale*LargeHeight
	role = cmp.Or(solid[role], role)
	for _, r := range strings.ToUpper(text) {
		pixels := letters[r]
		columns := len(pixels) / 5
		c.Pixels(x, y, games.Size{W: scale * columns, H: scale * LargeHeight}, role, func(px, py int) bool {
			return py < 5*scale && pixels[py/scale*(columns+1)+px/scale] == '#'
		})
		x += scale * (columns + 1)
	}
}
