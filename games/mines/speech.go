package mines

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/internal/speech"
	"github.com/arcade/arcade/games/mines/internal/field"
)

func (*view) Words() []games.KeyHelp {
	return append([]games.KeyHelp{
		{Key: "open c4", Does: "opens the cell in column c and row 4; on a number whose flags are set, its other neighbours"},
		{Key: "flag c4", Does: "sets or clears a flag"},
		{Key: "around c4", Does: "says a cell and its neighbours; so does the cell alone, also one that board calls done"},
		{Key: "next", Does: "goes to the next number that touches a closed cell"},
	}, speech.Words()...)
}

func (b *board) cellName(cell int) string { return speech.Letter(cell%b.W) + strconv.Itoa(cell/b.W+1) }

func (b *board) cellNames(cells []int) string {
	var names []string
	for _, cell := range cells {
		names = append(names, b.cellName(cell))
	}
	return speech.And(names)
}

// shows says what a cell shows. It uses the cell's face, so that play by text reveals no more than the screen does.
func (b *board) shows(cell int) string {
	switch mark := b.face(cell, b.Status().Outcome).mark; mark {
	case '·':
		return "blank"
	case ' ', '+':
		return "closed"
	case '⚑':
		return "flag"
	case '×':
		return "wrong flag"
	case '●', '@':
		return "mine"
	default:
		return string(mark)
	}
}

// list describes a row or column. Neighbouring cells that show the same thing are described together.
func (b *board) list(cells []int, show func(cell int) string) string {
	var parts []string
	for first, last := 0, 0; first < len(cells); first = last + 1 {
		for last = first; last+1 < len(cells) && show(cells[last+1]) == show(cells[first]); {
			last++
		}
		switch shows := show(cells[first]); {
		case last-first == len(cells)-1:
			parts = append(parts, "all "+shows)
		case last == first:
			parts = append(parts, b.cellName(cells[first])+" is "+shows)
		case last == first+1:
			parts = append(parts, b.cellNames(cells[first:last+1])+" are "+shows)
		default:
			parts = append(parts, b.cellName(cells[first])+" to "+b.cellName(cells[last])+" are "+shows)
		}
	}
	return strings.Join(parts, ", ")
}

func (b *board) grid(show func(cell int) string) speech.Grid {
	return speech.Grid{W: b.W, H: b.H, List: func(cells []int) string { return b.list(cells, show) }, Columns: speech.Letter}
}

// settled reports whether a cell is open or flagged, touches no other closed cell, and has as many flags around it as its number asks.
func (b *board) settled(cell int) bool {
	flags := 0
	for _, next := range b.Around(cell, new([8]int)) {
		if b.flagged[next] {
			flags++
		} else if !b.open[next] {
			return false
		}
	}
	return b.flagged[cell] || b.open[cell] && flags == int(b.Near[cell])
}

// showsIfNeeded is like shows, but says only "done" of a cell that can tell the player nothing more.
func (b *board) showsIfNeeded(cell int) string {
	unsettled := func(next int) bool { return b.open[next] && !b.settled(next) }
	needed := !b.settled(cell) || b.flagged[cell] && slices.ContainsFunc(b.Around(cell, new([8]int)), unsettled)
	if needed || b.Status().Outcome != games.Playing {
		return b.shows(cell)
	}
	return "done"
}

func (*view) Board(s games.State) []string {
	b := s.(*board)
	return append([]string{fmt.Sprintf("Columns a to %s, with %d mines.", speech.Letter(b.W-1), b.Mines)}, b.grid(b.showsIfNeeded).Rows()...)
}

var verbs = []string{"open", "o", "flag", "f"}

// Split gives each cell the latest verb before it.
func (*view) Split(words []string) (moves [][]string) {
	var verb string
	for _, word := range words {
		switch {
		case slices.Contains(verbs, word):
			verb = word
		case verb != "" && speech.IsCell(word):
			moves = append(moves, []string{verb, word})
		default:
			return nil
		}
	}
	return moves
}

func (v *view) Hear(s games.State, words []string) (games.Reply, error) {
	b, verb, name := s.(*board), words[0], strings.Join(words[1:], "")
	switch {
	case verb == "next" && name == "":
		return v.nextNumber(b)
	case verb == "tip" && name == "": // the arcade makes a run practice for this line only
		return games.Say(b.sayProof()), nil
	case speech.IsCell(verb) && name == "":
		verb, name = "around", verb
	case verb != "around" && !slices.Contains(verbs, verb):
		return b.grid(b.shows).Hear(words)
	}
	for cell := range b.open {
		if b.cellName(cell) == name {
			return b.act(verb, cell), nil
		}
	}
	return games.Reply{}, fmt.Errorf("the cells are a1 to %s", b.cellName(len(b.open)-1))
}

func (b *board) act(verb string, cell int) games.Reply {
	switch verb[0] {
	case 'o':
		before := slices.Clone(b.open)
		return games.Reply{
			Moves:  []games.Move{openMove.At(uint16(cell))},
			Answer: func() string { return b.sayOpened(before) },
			Brief:  func() string { return b.sayOpenedInBrief(before) },
		}
	case 'f':
		state := func() string { return map[bool]string{true: "Flag on", false: "Flag off"}[b.flagged[cell]] }
		return games.Reply{
			Moves:  []games.Move{flagMove.At(uint16(cell))},
			Answer: func() string { return fmt.Sprintf("%s %s. %d left.", state(), b.cellName(cell), b.Mines-b.flags) },
			Brief:  func() string { return state() + "." },
		}
	default:
		return games.Say(b.sayAround(cell))
	}
}

func (b *board) sayOpenedInBrief(before []bool) string {
	opened := b.openedSince(before)
	if len(opened) == 1 {
		return b.cellName(opened[0]) + " " + b.shows(opened[0]) + "."
	}
	return fmt.Sprint(len(opened), " opened.")
}

func (b *board) openedSince(before []bool) (opened []int) {
	for cell, open := range b.open {
		if open && !before[cell] {
			opened = append(opened, cell)
		}
	}
	return opened
}

// mostOpened is how many new numbers an answer names.
const mostOpened = 8

func (b *board) sayOpened(before []bool) string {
	if len(b.hit) > 0 {
		return "Mine at " + b.cellNames(b.hit) + ". " + b.sayProof()
	}
	opened := b.openedSince(before)
	var numbers []string
	for _, cell := range opened {
		if b.Near[cell] > 0 {
			numbers = append(numbers, b.cellName(cell)+" is "+b.shows(cell))
		}
	}
	first, last := opened[0], opened[len(opened)-1]
	switch {
	case first == last:
		return b.cellName(first) + " is " + b.shows(first) + "."
	case len(numbers) > mostOpened || numbers == nil:
		return fmt.Sprintf("%d cells opened, from %s to %s. Type next for their numbers.", len(opened), b.cellName(first), b.cellName(last))
	default:
		return fmt.Sprintf("%d cells opened: %s.", len(opened), strings.Join(numbers, ", "))
	}
}

func (b *board) sayAround(cell int) string {
	text := b.cellName(cell) + " is " + b.shows(cell) + "."
	var closed, flags []int
	var numbers []string
	for _, next := range b.Around(cell, new([8]int)) {
		switch {
		case b.flagged[next]:
			flags = append(flags, next)
		case !b.open[next]:
			closed = append(closed, next)
		case b.Near[next] > 0:
			numbers = append(numbers, b.cellName(next)+" is "+b.shows(next))
		}
	}
	if closed != nil {
		text += " Closed: " + b.cellNames(closed) + "."
	}
	if flags != nil {
		text += " Flagged: " + b.cellNames(flags) + "."
	}
	if numbers != nil {
		text += " Numbers: " + strings.Join(numbers, ", ") + "."
	}
	return text
}

// nextNumber describes the next number that touches a closed cell without a flag. On the screen, "next" goes to a closed cell, but
// someone who listens reasons from the numbers.
func (v *view) nextNumber(b *board) (games.Reply, error) {
	from := -1
	if v.touched {
		from = v.cursor
	}
	for i := range b.open {
		cell := (from + 1 + i) % len(b.open)
		if b.open[cell] && slices.ContainsFunc(b.Around(cell, new([8]int)), func(next int) bool { return !b.open[next] && !b.flagged[next] }) {
			v.cursor, v.touched = cell, true
			said, _, _ := strings.Cut(b.sayAround(cell), " Numbers:")
			return games.Say(said), nil
		}
	}
	return games.Reply{}, errors.New("no number touches a closed cell that has no flag")
}

func (b *board) sayProof() string {
	proof, found := b.proof()
	if !found {
		return "No cell is certain."
	}
	number := func(i int) string { return "the " + b.shows(proof.Numbers[i]) + " at " + b.cellName(proof.Numbers[i]) }
	text := b.cellName(proof.Safe) + " is safe: "
	switch proof.Rule {
	case field.Marked:
		text += "it is the start."
	case field.Full:
		text += number(0) + " has its mines."
	case field.Shared:
		text += number(1) + " has all its mines in the cells that it shares with " + number(0) + "."
	case field.Counted:
		text += "no mine is left for it."
	}
	if proof.Mines != nil {
		text += " Certain mines: " + b.cellNames(proof.Mines) + "."
	}
	if b.flagged[proof.Safe] {
		text += " Its flag is wrong."
	}
	return text
}
