package tui

import (
	"strings"

	"github.com/arcade/arcade/games"
)

const logoHeight = 3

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

// paintLogo centres a title, in big letters if they exist and fit.
func paintLogo(c games.Canvas, title string) {
	upper, width := strings.ToUpper(title), -1
	for _, r := range upper {
		glyph, known := glyphs[r]
		if width += len(glyph[0]) + 1; !known || c.ASCII || width > c.W {
			centre(c, 1, title, games.Accent)
			return
		}
	}
	x := (c.W - width) / 2
	for i, r := range upper {
		glyph, role := glyphs[r], games.Hue(i*(games.Hues-1)/len(upper))
		for column := range len(glyph[0]) {
			for y := range logoHeight {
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
