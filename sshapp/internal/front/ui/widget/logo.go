package widget

import (
	"strings"

	"github.com/arcade/arcade/games"
)

// LogoHeight is how many lines the smallest logo takes.
const LogoHeight = 3

// glyphs has the large letters. Each is five rows of pixels, and a line of text shows two rows.
var glyphs = map[rune][5]string{
	'A': {" ### ", "## ##", "#####", "## ##", "## ##"}, 'B': {"#### ", "## ##", "#### ", "## ##", "#### "},
	'C': {" ####", "##   ", "##   ", "##   ", " ####"}, 'D': {"#### ", "## ##", "## ##", "## ##", "#### "},
	'E': {"#####", "##   ", "#### ", "##   ", "#####"}, 'F': {"#####", "##   ", "#### ", "##   ", "##   "},
	'G': {" ####", "##   ", "## ##", "## ##", " ####"}, 'H': {"## ##", "## ##", "#####", "## ##", "## ##"},
	'I': {"####", " ## ", " ## ", " ## ", "####"}, 'J': {"   ##", "   ##", "   ##", "## ##", " ### "},
	'K': {"##  ##", "## ## ", "####  ", "## ## ", "##  ##"}, 'L': {"##   ", "##   ", "##   ", "##   ", "#####"},
	'M': {"##   ##", "### ###", "## # ##", "##   ##", "##   ##"}, 'N': {"##  ##", "### ##", "######", "## ###", "##  ##"},
	'O': {" ### ", "## ##", "## ##", "## ##", " ### "}, 'P': {"#### ", "## ##", "#### ", "##   ", "##   "},
	'Q': {" ### ", "## ##", "## ##", "## # ", " ## #"}, 'R': {"#### ", "## ##", "#### ", "## ##", "## ##"},
	'S': {" ####", "##   ", " ### ", "   ##", "#### "}, 'T': {"######", "  ##  ", "  ##  ", "  ##  ", "  ##  "},
	'U': {"## ##", "## ##", "## ##", "## ##", " ### "}, 'V': {"## ##", "## ##", "## ##", " ### ", "  #  "},
	'W': {"##   ##", "##   ##", "## # ##", "### ###", "##   ##"}, 'X': {"##  ##", " #### ", "  ##  ", " #### ", "##  ##"},
	'Y': {"##  ##", "##  ##", " #### ", "  ##  ", "  ##  "}, 'Z': {"#####", "  ## ", " ##  ", "##   ", "#####"},
	'2': {"#### ", "   ##", " ### ", "##   ", "#####"}, '3': {"#### ", "   ##", " ### ", "   ##", "#### "},
	'4': {"## ##", "## ##", "#####", "   ##", "   ##"}, '5': {"#####", "##   ", "#### ", "   ##", "#### "},
	'6': {" ### ", "##   ", "#### ", "## ##", " ### "}, '7': {"#####", "   ##", "  ## ", " ##  ", " ##  "},
	'8': {" ### ", "## ##", " ### ", "## ##", " ### "}, '9': {" ### ", "## ##", " ####", "   ##", " ### "},
	' ': {"  ", "  ", "  ", "  ", "  "},
}

// PaintLogo centres a title in large letters, which grow with the canvas's height. It falls back on ordinary text if a letter has no
// glyph, if the title does not fit, or if the player has chosen ASCII or plain digits.
func PaintLogo(c games.Canvas, title string) {
	upper, width := strings.ToUpper(title), -1
	for _, r := range upper {
		glyph, known := glyphs[r]
		width += len(glyph[0]) + 1
		if !known || c.ASCII || c.PlainDigits || width > c.W {
			Centre(c, c.H/2, title, games.Accent)
			return
		}
	}
	scale := max(1, min(c.H/LogoHeight, c.W/max(1, width)))
	x := (c.W - scale*width) / 2
	for i, r := range upper {
		glyph := glyphs[r]
		c.Pixels(x, 0, games.Size{W: scale * len(glyph[0]), H: scale * LogoHeight},
			games.Hue(i*(games.Hues-1)/len(upper)), func(px, py int) bool {
				return py >= scale && glyph[py/scale-1][px/scale] == '#'
			})
		x += scale * (len(glyph[0]) + 1)
	}
}
