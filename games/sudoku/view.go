package sudoku

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// The indexes of the game's Actions.
const (
	markAction = iota
	undoAction
	fillAction
)

// view keeps the cursor, and remembers where it painted the grid and the pad.
type view struct {
	cursor int
	// touched is set while the player steers the cursor. Otherwise the cursor follows the latest move, as it should for someone who is
	// watching, and after an undo.
	touched bool
	marking bool // whether digits make pencil marks
	dial    dial
	lattice lattice
	pad     pad

	told told // in play by text
}

// dial lets someone who has only arrows and Enter choose a digit.
type dial struct {
	open bool
	at   int // 0 is no choice, 1 to 9 are digits, and dialErase erases
}

const dialErase = grid.Side + 1

func (d dial) turned(way games.Direction) dial {
	const choices = dialErase + 1
	if way == games.Up || way == games.Right {
		return dial{true, (d.at + 1) % choices}
	}
	return dial{true, (d.at + choices - 1) % choices}
}

func (v *view) at(b *board) int {
	if v.touched {
		return v.cursor
	}
	return b.latest
}

func (v *view) Handle(s games.State, in games.Input) ([]games.Move, error) {
	b, dialled := s.(*board), v.dial
	v.cursor, v.touched, v.dial = v.at(b), true, dial{}
	switch in.Kind {
	case games.Arrow:
		if dialled.open {
			v.dial = dialled.turned(in.Direction)
		} else {
			v.cursor = b.step(v.cursor, in.Direction, in.Far)
		}
	case games.Choose:
		if v.dial.open = !dialled.open && b.clues[v.cursor] == 0; dialled.at != 0 {
			return v.press(b, padKey(dialled.at%dialErase), v.marking), nil
		}
	case games.Digit:
		return v.press(b, padKey(in.Digit), v.marking), nil
	case games.Backspace, games.Delete:
		return v.press(b, eraseKey, false), nil
	case games.Act:
		return v.act(b, in.Action), nil
	case games.Click, games.RightClick:
		if key, hit := v.pad.keyAt(in.X, in.Y); hit {
			return v.press(b, key, v.marking || in.Kind == games.RightClick), nil
		}
		if cell, inside := v.lattice.cellAt(in.X, in.Y); inside {
			v.cursor = cell
		}
	}
	return nil, nil
}

func (v *view) act(b *board, action int) []games.Move {
	switch action {
	case markAction:
		return v.press(b, marksKey, false)
	case undoAction:
		return v.press(b, undoKey, false)
	default:
		return []games.Move{b.fillOrWipeMove()}
	}
}

func (v *view) press(b *board, key padKey, marking bool) []games.Move {
	switch {
	case key == marksKey:
		v.marking = !v.marking
		return nil
	case key == undoKey:
		v.touched = len(b.history) == 0 || b.changedSeveral()
		return []games.Move{b.undoMove()}
	case key == eraseKey:
		return []games.Move{b.eraseMove(v.cursor)}
	case marking:
		return []games.Move{onCell(markMove, v.cursor, uint8(key))}
	default:
		return []games.Move{onCell(writeMove, v.cursor, uint8(key))}
	}
}

// step returns the next cell in a direction, going round at the edge. If far is set, it goes on to a blank cell.
func (b *board) step(cell int, d games.Direction, far bool) int {
	dx, dy := d.Delta()
	for range grid.Side {
		cell = (cell/grid.Side+dy+grid.Side)%grid.Side*grid.Side + (cell+dx+grid.Side)%grid.Side
		if !far || b.digits[cell] == 0 {
			break
		}
	}
	return cell
}
