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
	frame       = 30 * time.Millisecond
	slideFrames = 3
)

func (v view) Paint(c games.Canvas, s games.State) { v.Animate(c, s, slideFrames*frame) }

func (view) Animate(c games.Canvas, s games.State, since time.Duration) (lasts time.Duration) {
	b, t := s.(*board), fit(c)
	best := b.best()
	t.paintGrid()
	t.face(b.appeared, b.appeared, 0).Focus(t.pitch.W-2, t.pitch.H-2)
	if best >= firstFilled {
		t.ring(slices.Index(b.tiles[:], best), games.Hue(best.hue()))
	}
	if step := int(since/frame) + 1; step <= slideFrames && b.moves > 0 {
		for from, tile := range b.latest.before {
			tile.paint(t.face(from, b.latest.to[from], step), best)
		}
		return frame - since%frame
	}
	for cell, tile := range b.tiles {
		tile.paint(t.face(cell, cell, 0), best)
	}
	return 0
}

// tray is where the board's grid lies on a canvas.
type tray struct {
	games.Canvas
	left, top int
	pitch     games.Size // the distance from one line of the grid to the next
}

// fit makes the cells as large as there is room for. A tile has an odd number of rows, which centres its label.
func fit(c games.Canvas) tray {
	t, widest := tray{Canvas: c}, (c.W-1)/side
	t.pitch.H = max(2, min((c.H-1)/side, widest/2)&^1)
	t.pitch.W = min(widest, 2*t.pitch.H+6)
	if t.pitch.H == 2 {
		t.pitch.W = min(widest, 7)
	}
	t.left, t.top = c.Middle(t.size())
	return t
}

func (t tray) size() games.Size { return games.Size{W: side*t.pitch.W + 1, H: side*t.pitch.H + 1} }

// paintGrid draws the lines between the cells. An empty cell is blank.
func (t tray) paintGrid() {
	joints, size := []rune("╭┬┬┬╮"+"├┼┼┼┤"+"├┼┼┼┤"+"├┼┼┼┤"+"╰┴┴┴╯"), t.size()
	role := games.Muted
	if t.FewColours { // Muted is then as bright as plain text.
		role = games.Wall
	}
	for y := range size.H {
		crossing := y%t.pitch.H == 0
		if crossing {
			t.Repeat(t.left, t.top+y, size.W, '─', role)
		}
		for column := range side + 1 {
			r := '│'
			if crossing && t.ASCII {
				r = '+'
			} else if crossing {
				r = joints[y/t.pitch.H*(side+1)+column]
			}
			t.Set(t.left+column*t.pitch.W, t.top+y, r, role)
		}
	}
}

// ring draws the lines around a cell heavily.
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

// face returns the canvas of a tile that is sliding between two cells, after the given number of frames.
func (t tray) face(from, to, step int) games.Canvas {
	along := func(from, to, pitch int) int { return 1 + from*pitch + (to-from)*pitch*step/(slideFrames+1) }
	x, y := along(from%side, to%side, t.pitch.W), along(from/side, to/side, t.pitch.H)
	return t.Sub(t.left+x, t.top+y, games.Size{W: t.pitch.W - 1, H: t.pitch.H - 1})
}

// firstFilled is the least tile that is filled with colour. A 2 and a 4 are only digits. That keeps them behind the others, and since
// they move most often it also keeps a move's bytes few.
const firstFilled tile = 3

// hue climbs the rainbow from blue at 8, through green and yellow, to red at 512 and violet from 4096 on.
func (t tile) hue() int { return (games.Hues + 7 - min(int(t-firstFilled), games.Hues-1)) % games.Hues }

func (t tile) role() games.Role {
	switch {
	case t == 1:
		return games.Muted
	case t < firstFilled:
		return games.Hue(firstFilled.hue())
	default:
		return games.Fill(t.hue())
	}
}

func (t tile) paint(face games.Canvas, best tile) {
	if t == 0 {
		return
	}
	for y := range face.H {
		if t < firstFilled {
			clear(face.Row(y))
		} else {
			face.Repeat(0, y, face.W, ' ', t.role())
		}
	}
	t.label(face, best)
}

// preview shows a board with its best tile in a corner.
func preview(c games.Canvas, best tile) {
	view{}.Paint(c, &board{
		tiles: [cells]tile{0, 1, 0, 0, 1, 2, 1, 0, best - 7, best - 6, best - 5, best - 4, best, best - 1, best - 2, best - 3},
	})
}

func icon(c games.Canvas) {
	c.Text(0, 0, "  8 ", tile(3).role())
	c.Text(4, 0, " 64 ", tile(6).role())
	c.Text(0, 1, "  2048  ", tile(11).role())
}
