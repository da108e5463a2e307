package twenty48

import (
	"strconv"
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

// A move is animated in two parts: first the tiles slide, and then the tiles that merged light up.
const (
	frame       = 30 * time.Millisecond
	slideFrames = 3
	flashEnds   = 7 * frame
)

func (v view) Paint(c games.Canvas, s games.State) { v.Animate(c, s, flashEnds) }

func (view) Animate(c games.Canvas, s games.State, since time.Duration) (lasts time.Duration) {
	b, t := s.(*board), fit(c)
	t.paint(b)
	t.at(b.appeared, b.appeared, 0).Focus(t.size.W-2, t.size.H-1)
	if step := int(since/frame) + 1; step <= slideFrames && b.moves > 0 {
		for from, tile := range b.latest.before {
			tile.paint(t.at(from, b.latest.to[from], step), tile.role())
		}
		return frame - since%frame
	}
	for cell, tile := range b.tiles {
		role := tile.role()
		if b.latest.merged[cell] && since < flashEnds {
			role, lasts = games.Selected, flashEnds-since
		}
		// These marks stay after the animation, for a player whose slow connection skips its frames.
		switch face := tile.paint(t.at(cell, cell, 0), role); {
		case b.latest.merged[cell]:
			face.Set(face.W-1, face.H-1, '+', role)
		case cell == b.appeared && b.moves > 0:
			face.Set(face.W-1, face.H-1, '•', role)
		}
	}
	return lasts
}

// tray is where the cells lie on a canvas.
type tray struct {
	games.Canvas
	left, top int
	size      games.Size // of a cell
	edged     bool
}

// fit makes the tiles as large as there is room for. It leaves room for an edge around the tray, unless the tiles would get too small.
func fit(c games.Canvas) tray {
	t, room := tray{Canvas: c, edged: c.H >= 3*side+2}, c.Size
	if t.edged {
		room = games.Size{W: c.W - 2, H: c.H - 2}
	}
	widest := room.W / side &^ 1
	t.size.H = max(1, min(room.H/side, widest/2))
	t.size.W = min(widest, max(14, 2*t.size.H+4))
	t.left, t.top = c.Middle(games.Size{W: side*t.size.W - 1, H: side * t.size.H})
	return t
}

// paint draws the empty cells, and on the edge what the latest move scored.
func (t tray) paint(b *board) {
	for cell := range cells {
		free := t.at(cell, cell, 0)
		if t.FewColours {
			free.Sub(0, 1, games.Size{W: free.W - 1, H: free.H}).Figure("·", games.Muted)
		} else {
			free.Tile(games.Tray)
		}
	}
	if !t.edged {
		return
	}
	edge := games.Size{W: side*t.size.W + 1, H: side*t.size.H + 2}
	t.OutlineAt(t.left-1, t.top-1, edge, games.Wall)
	if b.best() >= 11 {
		t.Text(t.left+1, t.top-1, " ★ "+strconv.Itoa(b.best().value())+" ★ ", games.Warning)
	}
	if b.latest.score > 0 {
		scored := " +" + strconv.Itoa(b.latest.score) + " "
		t.Text(t.left+edge.W-3-len(scored), t.top-1, scored, games.Good)
	}
}

// at returns the canvas of a tile that is sliding between two cells, after the given number of frames.
func (t tray) at(from, to, step int) games.Canvas {
	along := func(from, to, size int) int { return from*size + (to-from)*size*step/(slideFrames+1) }
	return t.Sub(t.left+along(from%side, to%side, t.size.W), t.top+along(from/side, to/side, t.size.H), t.size)
}

// role returns a tile's colour. Tiles whose values are close get colours that are easy to tell apart, even with only sixteen colours.
func (t tile) role() games.Role {
	if t <= 1 {
		return games.Lit
	}
	return games.Fill([...]int{3, 1, 7, 4, 0, 6, 2, 9, 5, 8}[int(t-2)%games.Hues])
}

// paint draws the tile and returns its face. The digits are large if they fit with a margin.
func (t tile) paint(c games.Canvas, role games.Role) (face games.Canvas) {
	if t == 0 {
		return face
	}
	face = c.Tile(role)
	text := strconv.Itoa(t.value())
	box := games.Size{W: face.W - 2, H: max(min(3, face.H), face.H*2/3)}
	if face.Sub(0, 0, box).FigureSize(text).H == 1 {
		box = games.Size{W: face.W, H: 1}
	}
	x, y := face.Middle(box)
	face.Sub(x, y, box).Figure(text, role)
	return face
}

// preview shows a board with its best tile in a corner.
func preview(c games.Canvas, best tile) {
	view{}.Paint(c, &board{
		tiles: [cells]tile{0, 1, 0, 0, 1, 2, 1, 0, best - 7, best - 6, best - 5, best - 4, best, best - 1, best - 2, best - 3},
	})
}

func icon(c games.Canvas) {
	c.Text(0, 0, " 2  ", games.Fill(7))
	c.Text(4, 0, "  4 ", games.Fill(6))
	c.Text(0, 1, "  2048  ", games.Fill(8))
}
