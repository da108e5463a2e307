package twenty48

import (
	"errors"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
)

const (
	side    = 4
	cells   = side * side
	maxTile = 17 // the exponent of the largest tile that can be made
)

// tile is a power of two, by its exponent. 0 is a free cell.
type tile uint8

func (t tile) value() int { return 1 << t }

// board is a position. A move is the games.Direction in which the tiles slide.
type board struct {
	tiles        [cells]tile
	seed         games.Seed
	goal         tile // 0 if play goes on for as long as it can
	moves, score int
	latest       slide
	appeared     int // the cell of the latest new tile
}

// slide is what a move does, before a new tile appears.
type slide struct {
	before, after [cells]tile
	to            [cells]int // where each tile of before goes
	merged        [cells]bool
	score         int
}

func deal(r *games.Rand) []byte {
	var b board
	b.addTile(r)
	b.addTile(r)
	position := make([]byte, cells)
	for cell, t := range b.tiles {
		position[cell] = byte(t)
	}
	return position
}

// load reads each cell's exponent, row by row.
func load(position []byte, seed games.Seed, goal tile) (*board, error) {
	if len(position) != cells || slices.Max(position) > maxTile || slices.Max(position) == 0 {
		return nil, errors.New("a board of 2048 is sixteen cells, with at least one tile")
	}
	b := &board{seed: seed, goal: goal}
	for cell, exponent := range position {
		b.tiles[cell] = tile(exponent)
	}
	return b, nil
}

// addTile draws the new tile's value first, and then draws cells until it finds a free cell. So with the same random stream two
// different boards get the same value, and in the same cell if the first choice is free on both.
func (b *board) addTile(r *games.Rand) {
	t := tile(1)
	if r.IntN(10) == 0 {
		t = 2
	}
	for b.appeared = r.IntN(cells); b.tiles[b.appeared] != 0; {
		b.appeared = r.IntN(cells)
	}
	b.tiles[b.appeared] = t
}

// cellAt returns a cell of a row or a column, counted from the wall that the tiles slide to.
func cellAt(d games.Direction, line, fromWall int) int {
	if d == games.Right || d == games.Down {
		fromWall = side - 1 - fromWall
	}
	if d == games.Left || d == games.Right {
		return line*side + fromWall
	}
	return fromWall*side + line
}

func (b *board) slide(d games.Direction) slide {
	s := slide{before: b.tiles}
	for line := range side {
		placed := 0
		for fromWall := range side {
			from := cellAt(d, line, fromWall)
			if b.tiles[from] == 0 {
				continue
			}
			if last := cellAt(d, line, max(0, placed-1)); s.after[last] == b.tiles[from] && !s.merged[last] {
				s.after[last]++
				s.to[from], s.merged[last], s.score = last, true, s.score+s.after[last].value()
				continue
			}
			s.to[from] = cellAt(d, line, placed)
			s.after[s.to[from]] = b.tiles[from]
			placed++
		}
	}
	return s
}

var errStuck = errors.New("nothing can slide that way")

func (b *board) Apply(m games.Move) error {
	if m > games.Move(games.Left) {
		return errStuck
	}
	s := b.slide(games.Direction(m))
	if s.after == b.tiles {
		return errStuck
	}
	b.tiles, b.latest = s.after, s
	b.score, b.moves = b.score+s.score, b.moves+1
	b.addTile(games.NewRand(b.seed.Derive(uint64(b.moves))))
	return nil
}

func (b *board) best() tile { return slices.Max(b.tiles[:]) }

func (b *board) stuck() bool {
	return !slices.Contains(b.tiles[:], 0) && b.slide(games.Left).score == 0 && b.slide(games.Up).score == 0
}

func (b *board) Status() games.Status {
	s := games.Status{Score: b.score, Counts: [2]int{b.best().value()}}
	if b.goal != 0 {
		for _, t := range b.tiles {
			s.Done += t.value() &^ 1
		}
		s.Goal = b.goal.value()
		s.Done = min(s.Done, s.Goal-1)
	}
	if b.goal != 0 && b.best() >= b.goal {
		s.Outcome, s.Done = games.Won, s.Goal
	} else if b.stuck() {
		s.Outcome, s.Reason = games.Lost, "No move is left"
	}
	return s
}

// Stage implements games.Staged. A stage ends whenever the player makes a new largest tile of 64 or more.
func (b *board) Stage() (n int, name string) {
	next := max(6, b.best()+1)
	return int(next), "To " + strconv.Itoa(next.value())
}
