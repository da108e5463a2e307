package twenty48

import (
	"strconv"

	"github.com/arcade/arcade/games"
)

// lineFont is the ten digits side by side, drawn in lines. They are narrower than the digits of Canvas.Figure, of which four do not
// fit a tile in a window of 80 columns.
type lineFont [3][]rune

var lineFonts = [...]lineFont{
	{
		[]rune("┏━┓╺┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓"),
		[]rune("┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫"),
		[]rune("┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛"),
	},
	{
		[]rune("┏┓ ╻╺┓╺┓╻╻┏╸┏╸╺┓┏┓┏┓"),
		[]rune("┃┃ ┃┏┛╺┫┗┫┗┓┣┓ ┃┣┫┗┫"),
		[]rune("┗┛ ╹┗╸╺┛ ╹╺┛┗┛ ╹┗┛╺┛"),
	},
}

func (f lineFont) size(text string) games.Size {
	return games.Size{W: len(text) * len(f[0]) / 10, H: len(f)}
}

func (f lineFont) write(c games.Canvas, text string, role games.Role) {
	left, top := c.Middle(f.size(text))
	width := f.size("0").W
	for y, row := range f {
		for i, digit := range text {
			for x, r := range row[int(digit-'0')*width:][:width] {
				c.Set(left+i*width+x, top+y, r, role)
			}
		}
	}
}

// label writes a tile's value in the middle of its face. All digits on a board have the height that its best tile has room for, so
// a small value never looks larger than a great one.
func (t tile) label(face games.Canvas, best tile) {
	text, longest := strconv.Itoa(t.value()), strconv.Itoa(best.value())
	room := games.Size{W: face.W - 2, H: face.H * 2 / 3}
	if room.H = face.Sub(0, 0, room).FigureSize(longest).H; room.H > 1 {
		x, y := face.Middle(room)
		face.Sub(x, y, room).Figure(text, t.role())
		return
	}
	for _, font := range lineFonts {
		if size := font.size(longest); size.W <= face.W && size.H <= face.H && !face.ASCII && !face.PlainDigits {
			font.write(face, text, t.role())
			return
		}
	}
	if len(text) > face.W && t >= 10 {
		text = strconv.Itoa((t - 10).value()) + "k"
	}
	face.Text((face.W-len(text)+1)/2, (face.H-1)/2, text, t.role())
}
