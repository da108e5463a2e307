package hanoi

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
)

func (*view) Words() []games.KeyHelp {
	return []games.KeyHelp{
		{Key: "1 3", Does: "moves the top ring of peg 1 to peg 3; the space can be left out"},
		{Key: "peg 2", Does: "says a peg's rings, from its foot up; ring 1 is the smallest"},
		{Key: "where 2", Does: "finds a ring"},
	}
}

func (t *towers) ringsOn(peg int) (rings []string) {
	for ring, on := range slices.Backward(t.pegOf) {
		if int(on) == peg {
			rings = append(rings, strconv.Itoa(ring+1))
		}
	}
	return rings
}

func (*view) Board(s games.State) (lines []string) {
	for peg := range pegs {
		lines = append(lines, fmt.Sprintf("Peg %d: %s.", peg+1, cmp.Or(strings.Join(s.(*towers).ringsOn(peg), ", "), "empty")))
	}
	return lines
}

var spokenMove = regexp.MustCompile(`^(?:peg)?(\d)(?:to|-|,|topeg)?(\d)$`)

var spokenMoves = regexp.MustCompile(`\b\d ?(?:to|-|,)? ?\d\b`)

func (*view) Split(words []string) (moves [][]string) {
	line := strings.Join(words, " ")
	if strings.TrimSpace(spokenMoves.ReplaceAllString(line, "")) != "" {
		return nil
	}
	for _, move := range spokenMoves.FindAllString(line, -1) {
		moves = append(moves, strings.Fields(move))
	}
	return moves
}

func (v *view) Hear(s games.State, words []string) (games.Reply, error) {
	t, move := s.(*towers), spokenMove.FindStringSubmatch(strings.Join(words, ""))
	n, _ := strconv.Atoi(strings.Join(words[1:], " "))
	aboutPeg := slices.Contains([]string{"peg", "row", "column"}, words[0])
	switch {
	case move != nil && strings.Trim(move[1]+move[2], "123") == "":
		return t.carry(int(move[1][0]-'1'), int(move[2][0]-'1')), nil
	case aboutPeg && n >= 1 && n <= pegs:
		return games.Say(v.Board(t)[n-1]), nil
	case move != nil || aboutPeg:
		return games.Reply{}, errors.New("the pegs are 1 to 3")
	case words[0] == "where" && n >= 1 && n <= len(t.pegOf):
		return games.Say(v.Board(t)[t.pegOf[n-1]]), nil
	case words[0] == "where":
		return games.Reply{}, fmt.Errorf("the rings are 1 to %d", len(t.pegOf))
	default:
		return games.Reply{}, games.ErrUnheard
	}
}

func (t *towers) carry(from, to int) games.Reply {
	moved := fmt.Sprintf("Ring %d to peg %d", t.top(from), to+1)
	if below := t.top(to); below != 0 {
		moved += fmt.Sprint(", on ", below)
	}
	return games.Reply{Moves: []games.Move{move(from, to)}, Answer: func() string {
		if t.top(from) == 0 {
			return fmt.Sprintf("%s. Peg %d is empty.", moved, from+1)
		}
		return fmt.Sprintf("%s. %d tops peg %d.", moved, t.top(from), from+1)
	}}
}
