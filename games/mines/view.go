package mines

import (
	"slices"

	"github.com/arcade/arcade/games"
)

// The indexes of the game's Actions.
const (
	flagAction = iota
	nextAction
)

// view keeps the cursor, and remembers where it painted the cells.
type view struct {
	cursor int
	// touched is set at the first input. Until then the cursor follows the latest move, as it should for someone who is watching.
	touched bool
	grid    grid
}

func (v *view) at(b *board) int {
	if v.touched {
		return v.cursor
	}
	return b.latest
}

func (v *view) Handle(s games.State, in games.Input) ([]games.Move, error) {
	b, move := s.(*board), openMove
	v.cursor, v.touched = v.at(b), true
	v.grid.pointing = in.Kind == games.Click || in.Kind == games.RightClick || in.Kind == games.MiddleClick
	switch {
	case in.Kind == games.Arrow:
		v.cursor = b.step(v.cursor, in.Direction, in.Far)
		// After a loss an arrow jumps to the edge, since all that is left to do is to look at the rest of the field.
		for range b.W * len(b.hit) {
			v.cursor = b.step(v.cursor, in.Direction, false)
		}
		return nil, nil
	case in.Kind == games.Act && in.Action == nextAction:
		v.cursor = b.nextEdge(v.cursor)
		return nil, nil
	case v.grid.pointing:
		if cell, hit := v.grid.farEndAt(in.X, in.Y, v.cursor/b.W); hit {
			v.cursor = cell
		}
		cell, inside := v.grid.cellAt(in.X, in.Y)
		if !inside || in.Kind == games.MiddleClick && !b.open[cell] {
			return nil, nil
		}
		v.cursor = cell
		if in.Kind == games.RightClick {
			move = flagMove
		}
	case in.Kind == games.Act && in.Action == flagAction:
		move = flagMove
	case in.Kind != games.Choose:
		return nil, nil
	}
	if b.exercise != nil && b.open[v.cursor] && b.Near[v.cursor] == 0 {
		return nil, errMoveFirst
	}
	return []games.Move{move.At(uint16(v.cursor))}, nil
}

// step returns the next cell in a direction, stopping at the edge. If far is set, it skips open and flagged cells.
func (b *board) step(cell int, d games.Direction, far bool) int {
	dx, dy := d.Delta()
	for {
		x, y := cell%b.W+dx, cell/b.W+dy
		if x < 0 || x >= b.W || y < 0 || y >= b.H {
			return cell
		}
		cell = y*b.W + x
		if !far || !b.open[cell] && !b.flagged[cell] {
			return cell
		}
	}
}

// nextEdge returns the next cell, row by row, that is closed, has no flag and touches an open one.
func (b *board) nextEdge(from int) int {
	for i := range b.open {
		cell := (from + 1 + i) % len(b.open)
		if !b.open[cell] && !b.flagged[cell] && slices.ContainsFunc(b.Around(cell, new([8]int)), func(next int) bool { return b.open[next] }) {
			return cell
		}
	}
	return from
}

func (v *view) Paint(c games.Canvas, s games.State) { v.paint(c, s.(*board), true) }

func (v *view) paint(c games.Canvas, b *board, withCursor bool) {
	v.grid.fit(c.Size, b.W, b.H, v.at(b))
	v.grid.paintFrame(c)
	v.grid.paintHiddenColumns(c)
	outcome := b.Status().Outcome
	for cell := range b.open {
		f := b.face(cell, outcome)
		if withCursor && cell == v.at(b) && outcome == games.Playing {
			f.role, f.cursor = games.Selected, true
		}
		v.grid.paint(c, cell, f)
	}
	if b.exercise != nil && !b.exercise.drill {
		v.paintMarks(c, b, false)
	}
	for _, cell := range b.hit {
		v.grid.pointDown(c, cell)
	}
}

var numberHues = [...]int{1: 7, 2: 4, 3: 1, 4: 8, 5: 2, 6: 6, 7: 9, 8: 3}

var safeFace = face{mark: '+', role: games.Fill(4)}

// face returns how a cell looks. It shows the mine in a closed cell only once the game is over.
func (b *board) face(cell int, outcome games.Outcome) face {
	switch lost := outcome == games.Lost; {
	case b.open[cell] && b.Near[cell] == 0:
		return face{mark: '·', role: games.Muted, flat: true}
	case b.open[cell]:
		return face{mark: '0' + rune(b.Near[cell]), role: games.Bold(numberHues[b.Near[cell]]), flat: true}
	case slices.Contains(b.hit, cell):
		return face{mark: '@', role: games.Selected, cursor: true}
	case lost && b.flagged[cell] && !b.Mine[cell]:
		return face{mark: '×', role: games.Fill(2)}
	// After a loss, flags lose their colour, so that the mine that was hit stands out.
	case lost && b.flagged[cell]:
		return face{mark: '⚑', role: closedFace(b.W, cell).role}
	case b.flagged[cell] || outcome == games.Won:
		return face{mark: '⚑', role: games.Fill(1)}
	case lost && b.Mine[cell]:
		return face{mark: '●', role: closedFace(b.W, cell).role}
	case cell == b.Start:
		return safeFace
	default:
		return closedFace(b.W, cell)
	}
}

func closedFace(w, cell int) face {
	return face{mark: ' ', role: games.Dark + games.Role((cell%w+cell/w)%2)}
}

func (*view) Piece(games.State, games.Move) int { return 0 }

// Light shows the whole proof of a tip: the safe cell, the numbers that prove it, and the certain mines next to those numbers.
func (v *view) Light(c games.Canvas, s games.State, _ int) {
	b := s.(*board)
	if b.exercise != nil {
		// A task names one cell, so colouring the answer would draw the eye away from it.
		_, guided := b.exercise.nextTask(b)
		v.paintMarks(c, b, !guided || b.exercise.flagsASafeCell(b))
		return
	}
	proof, found := b.proof()
	if !found {
		return
	}
	playing := b.Status().Outcome == games.Playing
	paint := func(cell int, f face) {
		f.cursor = playing && cell == v.at(b)
		v.grid.paint(c, cell, f)
	}
	for _, cell := range proof.Numbers {
		paint(cell, face{mark: '0' + rune(b.Near[cell]), role: games.Lit})
	}
	for _, cell := range proof.Mines {
		if playing && !b.flagged[cell] {
			paint(cell, face{mark: '!', role: games.Fill(2)})
		}
	}
	if b.flagged[proof.Safe] {
		paint(proof.Safe, face{mark: '×', role: safeFace.role})
	} else {
		paint(proof.Safe, safeFace)
	}
	v.grid.pointTo(c, proof.Safe)
}

// cover shows a field of which nothing is open.
func cover(c games.Canvas, s size) {
	var g grid
	g.fit(c.Size, s.w, s.h, 0)
	g.paintFrame(c)
	for cell := range s.w * s.h {
		g.paint(c, cell, closedFace(s.w, cell))
	}
}

func icon(c games.Canvas) {
	c.Text(0, 0, "     ", games.Tray)
	c.Text(0, 1, "  ", games.Tray)
	c.Set(3, 0, '⚑', games.Fill(1))
	c.Set(6, 0, '1', games.Hue(7))
	c.Set(3, 1, '2', games.Hue(4))
	c.Set(6, 1, '1', games.Hue(7))
}
