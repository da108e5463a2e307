package widget

import (
	"strings"

	"github.com/arcade/arcade/games"
)

// LogoHeight is in lines.
const LogoHeight = 3

// glyphs are five rows of pixels, two to a line of text.
var glyphs = map[rune][5]string{
	'A': {" ### ", "## ##", "#####", "## ##", "## ##"}, 'B': {"#### ", "## ##", "#### ", "## ##", "#### "},
	'C': {" ####", "##   ", "##   ", "##   ", " ####"}, 'D': {"#### ", "## ##", "## ##", "## ##", "#### "},
	'E': {"#####", "##   ", "#### ", "##   ", "#####"}, 'F': {"#####", "##   ", "#### ", "##   ", "##   "},
	'G': {" ####", "##   ", "## ##", "## ##", " ####"}, 'H': {"## ##", "## ##", "#####", "## ##", "## ##"},
	'I': {"####", " ## ", " ## ", " ## ", "####"}, 'J': {"   ##", "   ##", "   ##", "## ##", " ### "},
	'K': {"## ##", "## ##", "#### ", "## ##", "## ##"}, 'L': {"##   ", "##   ", "##   ", "##   ", "#####"},
	'M': {"##   ##", "### ###", "## # ##", "##   ##", "##   ##"}, 'N': {"##  ##", "### ##", "######", "## ###", "##  ##"},
	'O': {" ### ", "## ##", "## ##", "## ##", " ### "}, 'P': {"#### ", "## ##", "#### ", "##   ", "##   "},
	'Q': {" ### ", "## ##", "## ##", "## # ", " ## #"}, 'R': {"#### ", "## ##", "#### ", "## ##", "## ##"},
	'S': {" ####", "##   ", " ### ", "   ##", "#### "}, 'T': {"######", "  ##  ", "  ##  ", "  ##  ", "  ##  "},
	'U': {"## ##", "## ##", "## ##", "## ##", " ### "}, 'V': {"## ##", "## ##", "## ##", " ### ", "  #  "},
	'W': {"##   ##", "##   ##", "## # ##", "### ###", "##   ##"}, 'X': {"## ##", "## ##", " ### ", "## ##", "## ##"},
	'Y': {"##  ##", "##  ##", " #### ", "  ##  ", "  ##  "}, 'Z': {"#####", "  ## ", " ##  ", "##   ", "#####"},
	' ': {"  ", "  ", "  ", "  ", "  "},
}

// PaintLogo centres a title, in big letters if they exist and fit.
func PaintLogo(c games.Canvas, title string) {
	upper, width := strings.ToUpper(title), -1
	for _, r := range upper {
		glyph, known := glyphs[r]
		width += len(glyph[0]) + 1
		if !known || c.ASCII || width > c.W {
			Centre(c, 1, title, games.Accent)
			return
		}
	}
	x := (c.W - width) / 2
	for i, r := range upper {
		glyph, role := glyphs[r], games.Hue(i*(games.Hues-1)/len(upper))
		for column := range len(glyph[0]) {
			for y := range LogoHeight {
				halves := 0
				if y > 0 && glyph[2*y-1][column] == '#' {
					halves |= 1
				}
				if glyph[2*y][column] == '#' {
					halves |= 2
				}
				c.Set(x+column, y, [...]rune{' ', '▀', '▄', '█'}[halves], role)
			}
		}
		x += len(glyph[0]) + 1
	}
}
