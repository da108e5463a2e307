package twenty48

import (
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
)

type view struct{}

// Handle returns no error for an arrow that moves nothing, since that is part of ordinary play.
func (view) Handle(s games.State, in games.Input) ([]games.Move, error) {
	if b := s.(*board); in.Kind != games.Arrow || b.slide(in.Direction).after == b.tiles {
		return nil, nil
	}
	return []games.Move{games.Move(in.Direction)}, nil
}

// The tiles slide for a few frames after a move.
const (
	frame      = 30 * time.Millisecond
	mostFrames = 3
	mostSent   = 7 // moving tiles, over all the frames of a slide
)

// frames returns how many frames a slide takes. Each frame sends every moving tile again, so the more tiles move, the fewer there are.
// When half of the board moves there are none.
func (s slide) frames() int {
	moving := 0
	for from, tile := range s.before {
		if tile != 0 && s.to[from] != from {
			moving++
		}
	}
	return min(mostFrames, mostSent/max(1, moving))
}

func (v view) Paint(c games.Canvas, s games.State) { v.Animate(c, s, mostFrames*frame) }

func (view) Animate(c games.Canvas, s games.State, since time.Duration) (lasts time.Duration) {
	b, t := s.(*board), fit(c)
	best := b.best()
	t.paintGround()
	t.face(b.appeared, b.appeared, 0).Focus(t.pitch.W-2, t.pitch.H-2)
	if best >= firstColoured {
		t.ring(slices.Index(b.tiles[:], best), best.ringRole())
	}
	if step, frames := int(since/frame)+1, b.latest.frames(); step <= frames && b.moves > 0 {
		for from, tile := range b.latest.before {
			tile.paint(t.face(from, b.latest.to[from], way*step/(frames+1)), best)
		}
		return frame - since%frame
	}
	for cell, tile := range b.tiles {
		tile.paint(t.face(cell, cell, 0), best)
	}
	return 0
}

// tray is where the board lies on a canvas.
type tray struct {
	games.Canvas
	left, top int
	pitch     games.Size // the size of a tile and of the gap after it
}

// tallestCell limits the board in a huge window, where a larger tile would cost many bytes and show no more.
const tallestCell = 8

// fit makes the cells as large as there is room for. A tile has an odd number of rows, which centres its label.
func fit(c games.Canvas) tray {
	t, widest := tray{Canvas: c}, (c.W-1)/side
	t.pitch.H = max(2, min((c.H-1)/side, widest/2, tallestCell)&^1)
	t.pitch.W = min(widest, 2*t.pitch.H+6)
	if t.pitch.H == 2 {
		t.pitch.W = min(widest, 7)
	}
	t.left, t.top = c.Middle(t.size())
	return t
}

func (t tray) size() games.Size { return games.Size{W: side*t.pitch.W + 1, H: side*t.pitch.H + 1} }

// paintGround draws the board's frame, and a dot in the middle of each cell. There are no lines between the cells, since a sliding tile
// would cross them, and drawing them again would cost many bytes.
func (t tray) paintGround() {
	t.OutlineAt(t.left, t.top, t.size(), games.Muted)
	for cell := range cells {
		face := t.face(cell, cell, 0)
		face.Set(face.W/2, face.H/2, '·', games.Muted)
	}
}

// ring draws a heavy line around a cell.
func (t tray) ring(cell int, role games.Role) {
	left, top := t.left+cell%side*t.pitch.W, t.top+cell/side*t.pitch.H
	for y := range t.pitch.H + 1 {
		t.Set(left, top+y, '┃', role)
		t.Set(left+t.pitch.W, top+y, '┃', role)
	}
	across := strings.Repeat("━", max(0, t.pitch.W-1))
	t.Text(left, top, "┏"+across+"┓", role)
	t.Text(left, top+t.pitch.H, "┗"+across+"┛", role)
}

// way is the whole way between two cells, in parts. Slides of any number of frames divide it evenly.
const way = 12

// face returns the canvas of a tile that has come some parts of the way between two cells.
func (t tray) face(from, to, parts int) games.Canvas {
	along := func(from, to, pitch int) int { return 1 + from*pitch + (to-from)*pitch*parts/way }
	x, y := along(from%side, to%side, t.pitch.W), along(from/side, to/side, t.pitch.H)
	return t.Sub(t.left+x, t.top+y, games.Size{W: t.pitch.W - 1, H: t.pitch.H - 1})
}

// firstColoured is the least tile that has a colour. A 2 and a 4 are grey, which keeps them behind the others.
const firstColoured tile = 3

// hues gives the tiles from 8 to 1024 their places in the rainbow: blue, cyan, green, gold, orange, red, pink and purple. It leaves out
// teal and violet, which are too like their neighbours.
var hues = [...]int{7, 6, 4, 3, 2, 1, 0, 9}

// firstLit is the least tile that is filled in the colour of plain text, which stands out from every hue.
const firstLit = firstColoured + tile(len(hues))

func (t tile) role(look games.Look) games.Role {
	switch {
	case t >= firstLit:
		return games.Lit
	case t >= firstColoured:
		return games.Fill(hues[t-firstColoured])
	case look.FewColours: // Dark and Pale are not grey then.
		return games.Tray
	case t == 1:
		return games.Dark
	default:
		return games.Pale
	}
}

func (t tile) ringRole() games.Role {
	if t >= firstLit {
		return games.Plain
	}
	return games.Hue(hues[t-firstColoured])
}

func (t tile) paint(face games.Canvas, best tile) {
	if t == 0 {
		return
	}
	// No grey is faint on both black and white, so a 2 and a 4 also have smaller tiles.
	var margin games.Size
	if t < firstColoured {
		margin = games.Size{W: face.W / 5, H: face.H / 7}
	}
	for y := margin.H; y < face.H-margin.H; y++ {
		face.Repeat(margin.W, y, face.W-2*margin.W, ' ', t.role(face.Look))
	}
	t.label(face, best)
}

// preview shows a board with its best tile in a corner. If the tiles have room for three large digits but not for four, the board
// stops at 512.
func preview(c games.Canvas, best tile) {
	if face := fit(c).face(0, 0, 0); fitsInLines(face, 3) && !fitsInLines(face, 4) {
		best = min(best, 9)
	}
	view{}.Paint(c, &board{
		tiles: [cells]tile{0, 1, 0, 0, 1, 2, 1, 0, best - 7, best - 6, best - 5, best - 4, best, best - 1, best - 2, best - 3},
	})
}

func icon(c games.Canvas) {
	c.Text(0, 0, "  8 ", tile(3).role(c.Look))
	c.Text(4, 0, " 64 ", tile(6).role(c.Look))
	c.Text(0, 1, "  2048  ", tile(11).role(c.Look))
}
