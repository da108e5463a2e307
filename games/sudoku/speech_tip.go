package sudoku

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/internal/speech"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
	"github.com/arcade/arcade/games/sudoku/internal/logic"
)

// told is how many parts of a tip have been said, and the digits that the tip was about.
type told struct {
	digits grid.Grid
	parts  int
}

// nextPartOfTip says the next part of the tip. Once all are said, it makes the moves that the tip has offered.
func (v *view) nextPartOfTip(b *board) games.Reply {
	if v.told.digits != b.digits {
		v.told = told{digits: b.digits}
	}
	v.told.parts++
	t, part := b.tip(), v.told.parts
	var reply games.Reply
	switch {
	case t.back != nil && part == 1:
		return games.Say("You have gone wrong, first at " + grid.Name(t.wrong) + ". Type tip again to undo all that you did from there on.")
	case t.back != nil:
		reply = games.Reply{Moves: t.back, Answer: func() string { return "You are back before the mistake. " + b.sayCell(t.wrong) }}
	case t.proof == nil:
		return games.Say(t.goal(1).Text + ".")
	case part < t.parts():
		step := t.proof[part-1]
		return games.Say(step.Technique.String() + ". " + whyInWords(t.digits, step) + " Type tip for more.")
	case part == t.parts():
		cell, digit := t.answer()
		return games.Say(fmt.Sprintf("So %s is %d. Type tip again to write it.", grid.Name(cell), digit))
	default:
		reply = b.writeReply(t.answer())
	}
	v.told = told{}
	return games.Reply{Moves: reply.Moves, Answer: reply.Answer, Brief: reply.Answer}
}

// whyInWords explains a step by the names of its cells.
func whyInWords(digits grid.Grid, s logic.Step) string {
	cells, own := names(s.Cells), listDigits(s.Digits)
	so := fmt.Sprintf(" That rules out %s at %s.", listDigits(s.Out), names(s.From))
	switch s.Technique {
	case logic.HiddenSingle:
		text := fmt.Sprintf("One digit that %s lacks has no place there but %s.", s.Within[0], cells)
		if proving := witnesses(digits, s); !proving.None() {
			text += " Look at " + names(proving) + "."
		}
		return text
	case logic.NakedSingle:
		return "Eight digits are ruled out for " + cells + "."
	case logic.LockedCandidates:
		return fmt.Sprintf("In %s, %s fits only %s, in %s.", s.Within[0], own, cells, s.Across[0]) + so
	case logic.NakedPair, logic.NakedTriple:
		return fmt.Sprintf("In %s, %s can hold only %s.", s.Within[0], cells, own) + so
	case logic.HiddenPair, logic.HiddenTriple:
		return fmt.Sprintf("In %s, %s fit only %s. So those cells get no other digit.", s.Within[0], own, cells)
	case logic.XYWing:
		return fmt.Sprintf("The cells %s each hold two of %s. However they are filled, one gets %s.", cells, own, listDigits(s.Out)) + so
	default:
		return fmt.Sprintf("In %s, %s fits only %s.", unitNames(s.Within), own, unitNames(s.Across)) + so
	}
}

func unitNames(units []grid.Unit) string {
	var all []string
	for _, unit := range units {
		all = append(all, unit.String())
	}
	return speech.And(all)
}
