package hanoi

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/arcade/arcade/games"
)

// maxSolved is the most rings that "arcade solve" accepts. It keeps an answer to about a million moves.
const maxSolved = 20

func (coach) Usage() string {
	return `a number of rings, up to 20, or the three pegs' rings from the bottom up: "4,1/3,2/".
Each pair of digits in the answer is a move from one peg to another.`
}

func (coach) Read(lines iter.Seq[games.Line]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for line := range lines {
			if strings.TrimSpace(line.Text) == "" {
				continue
			}
			position, err := parse(strings.Trim(line.Text, " \t\"'"))
			if err != nil {
				err = games.LineError{Line: line.Number, Fault: err.Error()}
			}
			if !yield(position, err) {
				return
			}
		}
	}
}

var pegBreak = regexp.MustCompile(`\]\s*,?\s*\[|[/|;]`)

func parse(text string) ([]byte, error) {
	if rings, err := strconv.Atoi(text); err == nil {
		if rings < 1 || rings > maxSolved {
			return nil, fmt.Errorf(`a tower has 1 to %d rings, not %d; a position is written as "4,1/3,2/"`, maxSolved, rings)
		}
		return make([]byte, rings), nil
	}
	stacks := pegBreak.Split(text, -1)
	if len(stacks) != pegs {
		return nil, fmt.Errorf(`%.40q is neither a number of rings nor three pegs, such as "4,1/3,2/"`, text)
	}
	pegOf := map[int]byte{}
	for peg, stack := range stacks {
		if err := parseStack(stack, byte(peg), pegOf); err != nil {
			return nil, err
		}
	}
	if len(pegOf) == 0 {
		return nil, errors.New("there are no rings")
	}
	position := make([]byte, len(pegOf))
	for i := range position {
		var found bool
		position[i], found = pegOf[i+1]
		if !found {
			return nil, fmt.Errorf("ring %d is missing", i+1)
		}
	}
	return position, nil
}

func parseStack(stack string, peg byte, pegOf map[int]byte) error {
	under := maxSolved + 1
	for word := range strings.FieldsFuncSeq(stack, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",[]", r) }) {
		ring, err := strconv.Atoi(word)
		switch _, repeated := pegOf[ring]; {
		case word == "-":
			continue
		case err != nil || ring < 1 || ring > maxSolved:
			return fmt.Errorf("%.20q is not a ring; rings are 1 to %d, with commas between them", word, maxSolved)
		case repeated:
			return fmt.Errorf("ring %d is repeated", ring)
		case ring > under:
			return fmt.Errorf("ring %d lies on the smaller %d; write each peg from the bottom up", ring, under)
		}
		pegOf[ring], under = peg, ring
	}
	return nil
}
