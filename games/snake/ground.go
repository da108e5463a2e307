package snake

import (
	"github.com/arcade/arcade/games"
)

// ground is where a field lies on a canvas. A cell of the field is scale lines
// high and twice as many columns wide, which makes it square.
type ground struct {
	games.Canvas
	left, top, scale int
	between          bool // a cell is a line and a half high; see between.go
}

// place puts the field in the middle of a canvas, as large as fits. If the field does not fit at any size, place scrolls it so that
// the cell focus is as near the middle as possible.
func place(c games.Canvas, f field, focus point) ground {
	start := func(room, size, focus int) int {
		if size <= room {
			return (room - size) / 2
		}
		return max(room-size, min(0, room/2-focus))
	}
	scale := max(1, min((c.W-2)/(2*f.w), (c.H-2)/f.h))
	g := ground{Canvas: c, scale: scale}
	g.between = scale == 1 && !c.ASCII && c.W >= betweenSide*f.w+2 && c.H >= (betweenSide*f.h+1)/2+2
	size := g.fenced(f)
	g.left, g.top = 1+start(c.W, size.W, 2*int(focus.x)+1), 1+start(c.H, size.H, int(focus.y)+1)
	return g
}

// side returns the side of a cell, in pixels.
func (g ground) side() int {
	if g.between {
		return betweenSide
	}
	return 2 * g.scale
}

func (g ground) fenced(f field) games.Size {
	return games.Size{W: g.side()*f.w + 2, H: (g.side()*f.h+1)/2 + 2}
}

// fence places the field, and draws its wall and its marks.
func fence(c games.Canvas, f field, focus point) ground {
	g := place(c, f, focus)
	c.OutlineAt(g.left-1, g.top-1, g.fenced(f), games.Wall)
	mark := grass
	if c.ASCII {
		mark = '.'
	}
	side := g.side()
	for row := 0; row < f.h; row += 2 {
		x, y := g.at(point{0, int8(row)})
		for column := 0; column < f.w; column += 2 {
			g.Set(x+column*side+(side-1)/2, y+g.scale/2, mark, games.Body)
		}
	}
	return g
}

// grass marks every other cell of every other row, for the player to line up by. It has the colour of the player's snake, so a step that
// uncovers a mark sends no change of colour.
const grass = '·'

func (g ground) at(p point) (x, y int) {
	return g.left + g.side()*int(p.x), g.top + (g.side()*int(p.y)+1)/2
}

// put centres two characters on a cell.
func (g ground) put(p point, text string, role games.Role) {
	x, y := g.at(p)
	g.Text(x+g.scale-1, y+g.scale/2, text, role)
}

// sprite stretches a square of pixels, given row by row, over a cell.
func (g ground) sprite(p point, role games.Role, pixels string, side int) {
	x, y := g.at(p)
	n := 2 * g.scale
	g.Pixels(x, y, games.Size{W: n, H: g.scale}, role, func(px, py int) bool {
		return pixels[(2*py+1)*side/(2*n)*side+(2*px+1)*side/(2*n)] == '#'
	})
}

// detailed reports whether a cell has room for a picture.
func (g ground) detailed() bool { return g.between || g.scale > 1 && !g.ASCII }

func (g ground) fill(p point, role games.Role) {
	x, y := g.at(p)
	for row := range g.scale {
		g.Repeat(x, y+row, 2*g.scale, ' ', role)
	}
}

func (g ground) rabbit(p point) {
	switch x, y := g.at(p); {
	case g.between:
		g.dots(p, games.Prize, "#.#"+"###"+"###")
	case g.detailed() && g.scale == 2:
		g.Text(x, y, "▌ ▐", games.Prize)
		g.Text(x, y+1, "•.•", games.Selected)
	case g.detailed():
		g.sprite(p, games.Prize, ".#..#."+".#..#."+"######"+"#.##.#"+"######"+".####.", 6)
	case g.ASCII:
		g.put(p, "()", games.Prize)
	case g.Emoji:
		g.SetWide(x, y, '🐰', games.Prize)
	default:
		g.put(p, "°°", games.Selected)
		g.ears(x, y-1)
	}
}

// ears paints a small rabbit's ears in the cell above it, unless another rabbit sits there. A snake that passes covers them.
func (g ground) ears(x, y int) {
	if x >= 0 && x < g.W && y >= 0 && y < g.H && g.Row(y)[x].Role() != games.Selected {
		g.Text(x, y, "┃┃", games.Prize)
	}
}

// skin is how one snake looks.
type skin struct {
	line, fill games.Role
	spine      *[16]rune // the character for each set of directions in which a cell is joined, with one bit for each
	eye        rune
}

var (
	heavySpine = [16]rune([]rune(" ┃━┗┃┃┏ ━┛━ ┓   "))
	lightSpine = [16]rune([]rune(" │─╰││╭ ─╯─ ╮   "))
	ownSkin    = skin{games.Body, games.Head, &heavySpine, '•'}
	deadSkin   = skin{games.Accent, games.Selected, &heavySpine, '×'}
)

// joints returns the directions in which the body goes on from its ith cell.
func (b *body) joints(i int) (bits int) {
	if i > 0 {
		bits = joint(b.cells[i], b.cells[i-1])
	}
	if i+1 < len(b.cells) {
		bits |= joint(b.cells[i], b.cells[i+1])
	}
	return bits
}

func (g ground) snake(b *body, s skin) {
	g.trunk(b, s)
	g.head(b, s)
}

func (g ground) trunk(b *body, s skin) {
	for i := 1; i < len(b.cells); i++ {
		joints := b.joints(i)
		// The tail keeps the character that it had as part of the trunk, so a step need not send that cell to the terminal again.
		if i == len(b.cells)-1 && !g.detailed() {
			joints |= joint(b.cells[i], b.vacated)
		}
		g.segment(b.cells[i], joints, s)
	}
}

// segment paints one cell of a body so that its bends can be seen: with a margin if there is room, and otherwise with a line along the
// snake's back.
func (g ground) segment(p point, joints int, s skin) {
	joined := func(d games.Direction) bool { return joints>>d&1 == 1 }
	x, y := g.at(p)
	if g.between {

		g.dots(p, s.line, betweenSegment(joined(games.Up), joined(games.Right)))
		return
	}
	if g.detailed() {
		g.Pixels(x, y, games.Size{W: 2 * g.scale, H: g.scale}, s.line, func(px, py int) bool {
			right, up := px == 2*g.scale-1, py == 0
			return !right && !up || right != up && (right && joined(games.Right) || up && joined(games.Up))
		})
		return
	}
	g.fill(p, s.fill)
	x, y = x+g.scale-1, y+g.scale/2
	g.Set(x, y, s.spine[joints], s.fill)
	if joined(games.Right) || joints == 1<<games.Left {
		g.Set(x+1, y, s.spine[1<<games.Right], s.fill)
	}
}

// head paints the head. It has two eyes when the snake goes up or down, and one when it goes left or right.
func (g ground) head(b *body, s skin) {
	x, y := g.at(b.cells[0])
	if g.between {
		g.dots(b.cells[0], s.line, "#########")
		g.eyes(x, y, b.heading, s)
		return
	}
	last := 2*g.scale - 1
	if g.detailed() {
		g.segment(b.cells[0], b.joints(0), s)
		last--
	} else {
		g.fill(b.cells[0], s.fill)
	}
	dx, _ := b.heading.Delta()
	if dx <= 0 {
		g.Set(x+g.scale/3, y+g.scale/2, s.eye, s.fill)
	}
	if dx >= 0 {
		g.Set(x+last-g.scale/3, y+g.scale/2, s.eye, s.fill)
	}
}

// sparks paints four sparks that have flown the distance reach from a cell.
func (g ground) sparks(from point, reach int) {
	x, y := g.at(from)
	for _, d := range [...]point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		far := reach * g.scale
		g.Set(x+g.scale+2*far*int(d.x), y+g.scale/2+far*int(d.y), [...]rune{'*', '+', '·'}[reach-1], games.Warning)
	}
}

func joint(from, to point) int {
	for d := range games.Direction(4) {
		if from.towards(d) == to {
			return 1 << d
		}
	}
	return 0
}
