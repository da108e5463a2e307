package games

import (
	"math"
	"slices"
)

// Move is one move of a game. Its kind is a number from 0 to 239, whose meaning the game chooses. In most games the kind is the whole
// move. In a game that sets [Game.Targets], a move also has a target, such as the cell that it acts on: see [Move.At].
type Move uint32

// A Move holds its kind in the low byte, and its target in the two bytes above that.
const (
	targetShift      = 8
	largestMove Move = math.MaxUint16<<targetShift | math.MaxUint8
)

// At returns the move of the same kind that has the given target.
func (m Move) At(target uint16) Move { return m.Kind() | Move(target)<<targetShift }

// Kind returns the move without its target.
func (m Move) Kind() Move { return m & math.MaxUint8 }

// Target returns the target that At gave the move, or 0.
func (m Move) Target() uint16 { return uint16(m >> targetShift) }

// Marks are events that the arcade adds to a record. They are not moves of the game, and a State never sees them.
const (
	MarkPause Move = 255 // the player paused a game on a timer
	MarkTip   Move = 254 // the player asked for help

	firstMark Move = 240
)

// IsMark reports whether m is a mark and not a move of the game.
func (m Move) IsMark() bool { return m.Kind() >= firstMark }

// IsNote reports whether the kind of m is one of the game's Notes.
func (g *Game) IsNote(m Move) bool { return slices.Contains(g.Notes, m.Kind()) }

// IsCounted reports whether m counts as a move in a result, which a mark or a note does not.
func (g *Game) IsCounted(m Move) bool { return !m.IsMark() && !g.IsNote(m) }
