package widget

import (
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Spot is a cursor on a screen whose choices lie in rows, such as a row of tabs above a grid and a row of buttons below it.
type Spot struct{ Row, Column int }

const spotColumns = 256

// Line returns the line to offer for a spot, so that a click there moves the cursor to it.
func (s Spot) Line() int { return s.Row*spotColumns + s.Column }

// Move moves the cursor for a key, the wheel or a Pick, and reports whether the event was one that moves a cursor. The slice says
// how many columns each row has. The cursor passes over a row of no columns. Call Fit afterwards.
func (s *Spot) Move(e term.Event, columns []int) bool {
	key, _ := e.(term.Key)
	rows := Cursor{At: s.Row}
	switch pick, picked := e.(Pick); {
	case picked:
		*s = Spot{pick.Line / spotColumns, pick.Line % spotColumns}
	case Sideways(key) != 0:
		s.Column = Cycle(s.Column, Sideways(key), columns[s.Row])
	case rows.Move(e, len(columns)):
		step := 1
		if key.Code == term.Up {
			step = -1
		}
		for columns[rows.At] == 0 {
			rows.At = Cycle(rows.At, step, len(columns))
		}
		s.Row = rows.At
	default:
		return false
	}
	return true
}

// Fit keeps the cursor on a choice, after the rows have changed. The last row must have columns.
func (s *Spot) Fit(columns []int) {
	for s.Row = min(s.Row, len(columns)-1); columns[s.Row] == 0; {
		s.Row++
	}
	s.Column = min(s.Column, columns[s.Row]-1)
}
