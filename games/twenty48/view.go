package twenty48

import (
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
)

type view struct{}

// Handle is silent about a key that moves nothing, which is part of ordinary play.
func (view) Handle(s games.State, in games.Input) ([]games.Move, error) {
	if b := s.(*board); in.Kind != games.Arrow || b.slide(in.Direction).after == b.tiles {
		return nil, nil
	}
	return []games.Move{games.Move(in.Direction)}, nil
}

// A move is shown as the tiles on their way, and then as those that merged, lit.
const (
	frame       = 30 * time.Millisecond
	slideFrames = 3
	flashEnds   = 7 * frame
)

func (v view) Paint(c games.Canvas, s games.State) { v.Animate(c, s, flashEnds) }

func (view) Animate(c games.Canvas, s games.State, since time.Duration) (lasts time.Duration) {
	b, t := s.(*board), fit(c)
	for cell := range cells {
		if free := t.at(cell, cell, 0).Sub(0, 1, games.Size{W: t.size.W - 1, H: t.size.H}); free.H > 2 {
			free.Outline(games.Muted)
		} else {
			free.Figure("·", games.Muted)
		}
	}
	if step := int(since/frame) + 1; step <= slideFrames && b.moves > 0 {
		for from, tile := range b.latest.before {
			tile.paint(t.at(from, b.latest.to[from], step), tile.role())
		}
		return frame - since%frame
	}
	for cell, tile := range b.tiles {
		role := tile.role()
		if b.latest.merged[cell] && since < flashEnds {
			role, lasts = games.Lit, flashEnds-since
		}
		// The marks stay, for a connection that skips the frames.
		switch face := tile.paint(t.at(cell, cell, 0), role); {
		case b.latest.merged[cell]:
			face.Set(face.W-2, face.H-1, '+', role)
		case cell == b.appeared && b.moves > 0:
			face.Set(face.W-2, face.H-1, '•', role)
		}
	}
	return lasts
}

// tray is where the cells lie on a canvas.
type tray struct {
	games.Canvas
	left, top int
	size      games.Size // of a cell
}

func fit(c games.Canvas) tray {
	widest := c.W / side &^ 1
	t := tray{Canvas: c, size: games.Size{H: max(1, min(c.H/side, widest/2))}}
	t.size.W = min(widest, 2*t.size.H+2)
	t.left, t.top = c.Middle(games.Size{W: side*t.size.W - 1, H: side * t.size.H})
	return t
}

// at returns the place of a tile that is some frames along its way.
func (t tray) at(from, to, step int) games.Canvas {
	along := func(from, to, size int) int { return from*size + (to-from)*size*step/(slideFrames+1) }
	return t.Sub(t.left+along(from%side, to%side, t.size.W), t.top+along(from/side, to/side, t.size.H), t.size)
}

// role goes from grey through the warm colours to the cool ones.
func (t tile) role() games.Role {
	if t <= 2 {
		return games.Pale + 1 - games.Role(max(1, t))
	}
	return games.Fill([...]int{2, 1, 0, 9, 8, 7, 6, 5, 4, 3}[int(t-3)%games.Hues])
}

// paint uses large digits only on tiles where four fit, so that 2048 has them whenever 2 does.
func (t tile) paint(c games.Canvas, role games.Role) (face games.Canvas) {
	if t == 0 {
		return face
	}
	face = c.Tile(role)
	box := games.Size{W: face.W - 2, H: 1}
	if box.W >= 15 {
		box.H = face.H/2 + 1
	} else {
		box.W = face.W
	}
	x, y := face.Middle(box)
	face.Sub(x, y, box).Figure(strconv.Itoa(t.value()), role)
	return face
}

// preview shows a board with its best tile in a corner.
func preview(c games.Canvas, best tile) {
	view{}.Paint(c, &board{
		tiles: [cells]tile{0, 1, 0, 0, 1, 2, 1, 0, best - 7, best - 6, best - 5, best - 4, best, best - 1, best - 2, best - 3},
	})
}
