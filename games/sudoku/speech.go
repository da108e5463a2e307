package sudoku

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/internal/speech"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

func (*view) Words() []games.KeyHelp {
	return append([]games.KeyHelp{
		{Key: "c4 7", Does: "writes 7 in column c and row 4"},
		{Key: "clear c4", Does: "erases a cell's digit, or else its marks"},
		{Key: "note c4 7", Does: "sets or clears a pencil mark, or several"},
		{Key: "fill", Does: "fills in every possible mark, or wipes them if they are all there"},
		{Key: "undo", Does: "takes back the latest move"},
		{Key: "box 2", Does: "says a box; they count from the top left, row by row"},
		{Key: "around c4", Does: "says a cell, and what its row, column and box lack; so does the cell alone"},
		{Key: "where 7", Does: "finds a digit, and the boxes that lack it"},
		{Key: "next", Does: "goes to the next blank cell"},
	}, speech.Words()...)
}

func (b *board) shows(cell int) string {
	if b.digits[cell] == 0 {
		return "blank"
	}
	return strconv.Itoa(int(b.digits[cell]))
}

func (b *board) grid() speech.Grid {
	return speech.Grid{W: grid.Side, H: grid.Side, List: speech.Each(b.shows), Columns: speech.Letter}
}

func (*view) Board(s games.State) (lines []string) {
	b := s.(*board)
	for y := range grid.Side {
		lines = append(lines, b.grid().Row(y))
	}
	if clashes := b.digits.Clashes(); !clashes.None() {
		lines = append(lines, "These clash: "+names(clashes)+".")
	}
	return lines
}

func names(cells grid.Cells) string {
	var all []string
	for cell := range cells.All() {
		all = append(all, grid.Name(cell))
	}
	return speech.And(all)
}

// onACell matches a line about a cell, once its spaces are gone: an optional verb, the cell, and any digits.
var onACell = regexp.MustCompile(`^(clear|erase|delete|note|mark|around|)([a-z])(\d)(\d*)$`)

// Split parts a line before each verb, and before each cell that follows no verb. A cell after clear or note repeats that verb.
func (*view) Split(words []string) (moves [][]string) {
	var verb []string
	for i, word := range words {
		switch {
		case word == "undo":
			moves, verb = append(moves, words[i:i+1]), nil
		case slices.Contains([]string{"clear", "erase", "delete", "note", "mark"}, word):
			verb = words[i : i+1 : i+1]
		case word == "and":
		case speech.IsCell(word):
			moves = append(moves, append(verb, word))
		case len(moves) > 0 && speech.IsNumber(word):
			moves[len(moves)-1] = append(moves[len(moves)-1], word)
		default:
			return nil
		}
	}
	return moves
}

func (v *view) Hear(s games.State, words []string) (games.Reply, error) {
	b, line := s.(*board), strings.ReplaceAll(strings.Join(words, ""), "and", "")
	n, _ := strconv.Atoi(strings.Join(words[1:], " "))
	switch about := onACell.FindStringSubmatch(line); {
	case about != nil:
		return v.hearOfCell(b, about[1], int(about[2][0]-'a'), int(about[3][0]-'0')-1, about[4])
	case line == "undo":
		return b.undoReply(), nil
	case line == "fill":
		return b.fillReply(), nil
	case slices.Equal(words, []string{"tip"}): // the arcade makes a run practice for this line only
		return v.nextPartOfTip(b), nil
	case line == "next":
		return v.nextBlank(b)
	case words[0] == "box" && n >= 1 && n <= grid.Side:
		return games.Say(b.sayBox(grid.FirstBox + grid.Unit(n-1))), nil
	case words[0] == "box":
		return games.Reply{}, errors.New("the boxes are 1 to 9")
	case words[0] == "where" && n >= 1 && n <= grid.Side:
		return games.Say(b.sayWhere(uint8(n))), nil
	case words[0] == "where":
		return games.Reply{}, errDigits
	default:
		return b.grid().Hear(words)
	}
}

var errDigits = errors.New("the digits are 1 to 9")

func (v *view) hearOfCell(b *board, verb string, x, y int, digits string) (games.Reply, error) {
	cell := y*grid.Side + x
	if x >= grid.Side || y < 0 {
		return games.Reply{}, errors.New("the cells are a1 to i9")
	}
	v.cursor, v.touched = cell, true
	erases := slices.Contains([]string{"clear", "erase", "delete"}, verb)
	switch {
	case verb == "around" || verb == "" && digits == "":
		return games.Say(b.sayAround(cell)), nil
	case b.clues[cell] != 0:
		return games.Reply{}, fmt.Errorf("%s is the clue %d, which cannot be changed", grid.Name(cell), b.clues[cell])
	case erases && digits != "":
		return games.Reply{}, errors.New(verb + " takes no digit; note clears a single mark")
	case erases || verb == "" && digits == "0":
		return games.Reply{Moves: []games.Move{b.eraseMove(cell)}, Answer: func() string { return b.sayCell(cell) }}, nil
	case digits == "" || strings.Contains(digits, "0") || verb == "" && len(digits) > 1:
		return games.Reply{}, errors.New("give a digit from 1 to 9 after the cell")
	case verb == "":
		return b.writeReply(cell, digits[0]-'0'), nil
	}
	reply := games.Reply{Answer: func() string { return b.sayCell(cell) }}
	for _, digit := range []byte(digits) {
		if digit -= '0'; b.digits[cell] == 0 && !b.allowed(cell).Has(digit) {
			return games.Reply{}, fmt.Errorf("%s has its %d, so %s takes no such mark", b.unitWith(cell, digit), digit, grid.Name(cell))
		}
		reply.Moves = append(reply.Moves, onCell(markMove, cell, digit))
	}
	return reply, nil
}

func (b *board) writeReply(cell int, digit uint8) games.Reply {
	return games.Reply{
		Moves: []games.Move{onCell(writeMove, cell, digit)},
		Answer: func() string {
			if b.finished(digit) {
				return fmt.Sprintf("%s The %ds are finished.", b.sayCell(cell), digit)
			}
			return b.sayCell(cell)
		},
		Brief: func() string {
			if b.digits.Clashes().Has(cell) {
				return grid.Name(cell) + " clashes."
			}
			return ""
		},
	}
}

func (b *board) undoReply() games.Reply {
	all := b.changedSeveral()
	return games.Reply{Moves: []games.Move{b.undoMove()}, Answer: func() string {
		if all {
			return "Undone. The marks are as they were."
		}
		return "Undone. " + b.sayCell(b.latest)
	}}
}

func (b *board) fillReply() games.Reply {
	move, answer := b.fillOrWipeMove(), "Marks filled."
	if move == wipeMove {
		answer = "Marks wiped."
	}
	reply := games.Say(answer)
	reply.Moves, reply.Brief = []games.Move{move}, reply.Answer
	return reply
}

func (b *board) sayCell(cell int) string {
	text := grid.Name(cell) + " is " + b.shows(cell)
	switch same := b.digits.Holding(b.digits[cell]).And(grid.Peers(cell)); {
	case b.shownMarks(cell) != 0:
		text += ", marked " + listDigits(b.shownMarks(cell))
	case b.clues[cell] != 0:
		text += ", a clue"
	case b.digits[cell] != 0 && !same.None():
		text += ", which clashes with " + names(same)
	}
	return text + "."
}

// lacks says which digits a unit does not have.
func (b *board) lacks(unit grid.Unit) string {
	missing := grid.AllDigits
	for cell := range unit.Cells().All() {
		missing &^= grid.Digit(b.digits[cell])
	}
	return cmp.Or(listDigits(missing), "nothing")
}

func (b *board) sayAround(cell int) string {
	units := grid.UnitsOf(cell)
	return fmt.Sprintf("%s Its row lacks %s. Its column lacks %s. Its %s lacks %s.",
		b.sayCell(cell), b.lacks(units[1]), b.lacks(units[2]), units[0], b.lacks(units[0]))
}

func (b *board) sayBox(box grid.Unit) string {
	cells := slices.Collect(box.Cells().All())
	var rows []string
	for row := range slices.Chunk(cells, 3) {
		rows = append(rows, speech.Each(b.shows)(row))
	}
	return fmt.Sprintf("Box %d, %s to %s: %s. It lacks %s.",
		box-grid.FirstBox+1, grid.Name(cells[0]), grid.Name(cells[len(cells)-1]), strings.Join(rows, "; "), b.lacks(box))
}

func (b *board) sayWhere(digit uint8) string {
	holding := b.digits.Holding(digit)
	var lacking grid.Digits // the numbers of the boxes
	for n := range grid.AllDigits.All() {
		if (grid.FirstBox + grid.Unit(n-1)).Cells().And(holding).None() {
			lacking |= grid.Digit(n)
		}
	}
	switch {
	case holding.None():
		return fmt.Sprintf("There is no %d yet.", digit)
	case lacking == 0:
		return fmt.Sprintf("%d is at %s. Every box has it.", digit, names(holding))
	default:
		return fmt.Sprintf("%d is at %s. Boxes without it: %s.", digit, names(holding), listDigits(lacking))
	}
}

func (v *view) nextBlank(b *board) (games.Reply, error) {
	from := -1
	if v.touched {
		from = v.cursor
	}
	for i := range grid.Size {
		if cell := (from + 1 + i) % grid.Size; b.digits[cell] == 0 {
			v.cursor, v.touched = cell, true
			return games.Say(b.sayAround(cell)), nil
		}
	}
	return games.Reply{}, errors.New("no cell is blank")
}
