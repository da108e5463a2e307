package solver

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// byStages quickly solves any solvable board as a person would: a row and a column at a time, until a 3×3 corner is left. At each
// level it tries the row first and the column first, and keeps the shorter solution.
func byStages(b *board.Board) []games.Move { return solveRest(*b, 0, 0) }

// solveRest solves a board whose first rows and columns are done.
func solveRest(b board.Board, rows, columns int) (best []games.Move) {
	if b.Side-rows == 3 && b.Side-columns == 3 {
		return Solve3x3(corner(&b))
	}
	var done uint32
	var row, column []byte
	for cell := range b.Side * b.Side {
		switch x, y := cell%b.Side, cell/b.Side; {
		case y < rows || x < columns:
			done |= 1 << cell
		case y == rows && x == columns:
			row, column = append(row, byte(cell+1)), append(column, byte(cell+1))
		case y == rows:
			row = append(row, byte(cell+1))
		case x == columns:
			column = append(column, byte(cell+1))
		}
	}
	tried := false
	try := func(line []byte, rows, columns int) {
		after := b
		way := solveLine(&after, line, done)
		way = append(way, solveRest(after, rows, columns)...)
		if !tried || len(way) < len(best) {
			best, tried = way, true
		}
	}
	if rows <= columns {
		try(row, rows+1, columns)
	}
	if columns <= rows {
		try(column, rows, columns+1)
	}
	return best
}

// solveLine brings the tiles of a row or column home. It takes them two at a time, since the last tile cannot be placed on its own.
func solveLine(b *board.Board, line []byte, done uint32) (way []games.Move) {
	for len(line) > 0 {
		var stage []Target
		for _, tile := range line[:2-len(line)%2] {
			stage = append(stage, Target{tile, int(tile) - 1})
		}
		for _, m := range Gather(b, stage, done) {
			_ = b.Apply(m) // Gather makes legal moves
			way = append(way, m)
		}
		for _, t := range stage {
			done |= 1 << t.Cell
		}
		line = line[len(stage):]
	}
	return way
}

// corner returns the last three rows and columns as a board of their own.
func corner(b *board.Board) *board.Board {
	small, skip := &board.Board{Side: 3}, b.Side-3
	for cell := range 9 {
		tile := int(b.Tiles[(cell/3+skip)*b.Side+cell%3+skip])
		if tile == 0 {
			small.Gap = cell
		} else {
			small.Tiles[cell] = byte(((tile-1)/b.Side-skip)*3 + (tile-1)%b.Side - skip + 1)
		}
	}
	return small
}

// Target is a tile and the cell that it should reach.
type Target struct {
	Tile byte
	Cell int
}

// Gather returns the fewest moves that bring up to three tiles to their targets. keepOff has a bit for each cell that the gap must not
// enter. Gather returns nil if that cannot be done, or if the tiles are there already.
func Gather(b *board.Board, targets []Target, keepOff uint32) []games.Move {
	// A state is the gap's cell and then each tile's, five bits apiece.
	start, goal := b.Gap, 0
	for i, t := range targets {
		start |= slices.Index(b.Cells(), t.Tile) << (5 * (i + 1))
		goal |= t.Cell << (5 * i)
	}
	after := func(state int, d games.Direction) (int, bool) {
		gap := state & 31
		from, ok := board.Source(b.Side, gap, d)
		if !ok || keepOff>>from&1 == 1 {
			return 0, false
		}
		for shift := 5; shift <= 5*len(targets); shift += 5 {
			if state>>shift&31 == from {
				state ^= (from ^ gap) << shift
			}
		}
		return state ^ gap ^ from, true
	}
	const unseen = 0
	cameBy := make([]uint8, 32<<(5*len(targets))) // the direction plus one
	cameBy[start] = 1
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		state := queue[0]
		if state>>5 == goal {
			var way []games.Move
			for state != start {
				d := games.Direction(cameBy[state] - 1)
				way = append(way, games.Move(d))
				keepOff = 0 // Tracing back may end on the gap's first cell, even if keepOff has it.
				state, _ = after(state, d.Opposite())
			}
			slices.Reverse(way)
			return way
		}
		for d := range games.Direction(4) {
			if next, ok := after(state, d); ok && cameBy[next] == unseen {
				cameBy[next], queue = uint8(d)+1, append(queue, next)
			}
		}
	}
	return nil
}
