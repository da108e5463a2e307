package twenty48

import (
	"strconv"

	"github.com/arcade/arcade/games"
)

// lineFont is the ten digits side by side, drawn in lines. They are narrower than the digits of Canvas.Figure, of which four do not
// fit a tile in a window of 80 columns.
var lineFont = [...][]rune{
	[]rune("┏━┓╺┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓"),
	[]rune("┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫"),
	[]rune("┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛"),
}

const lineDigitWidth = 3

// fitsInLines reports whether a face can show that many digits of lineFont.
func fitsInLines(face games.Canvas, digits int) bool {
	return digits*lineDigitWidth <= face.W && len(lineFont) <= face.H && !face.ASCII && !face.PlainDigits
}

func writeInLines(c games.Canvas, text string, role games.Role) {
	left, top := c.Middle(games.Size{W: len(text) * lineDigitWidth, H: len(lineFont)})
	for y, row := range lineFont {
		for i, digit := range text {
			for x, r := range row[int(digit-'0')*lineDigitWidth:][:lineDigitWidth] {
				c.Set(left+i*lineDigitWidth+x, top+y, r, role)
			}
		}
	}
}

// label writes a tile's value in the middle of its face. All digits on a board have the height that its best tile has room for, so
// a small value never looks larger than a great one.
func (t tile) label(face games.Canvas, best tile) {
	text, longest, role := strconv.Itoa(t.value()), strconv.Itoa(best.value()), t.role(face.Look)
	room := games.Size{W: face.W - 2, H: face.H * 2 / 3}
	if room.H = face.Sub(0, 0, room).FigureSize(longest).H; room.H > 1 {
		x, y := face.Middle(room)
		face.Sub(x, y, room).Figure(text, role)
		return
	}
	// A tile that is too narrow for 128 has plain digits from the start, so that they do not change a minute into the game.
	if fitsInLines(face, max(3, len(longest))) {
		writeInLines(face, text, role)
		return
	}
	if len(text) > face.W && t >= 10 {
		text = strconv.Itoa((t - 10).value()) + "k"
	}
	face.Text((face.W-len(text)+1)/2, (face.H-1)/2, text, role)
}
