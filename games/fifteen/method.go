package fifteen

import (
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
	"github.com/arcade/arcade/games/fifteen/internal/solver"
)

// The method solves row by row, and the last two rows column by column. The last two tiles of a row or column go in together, and so
// do the last three tiles of the board.

// group is a set of tiles that are brought home together. done has a bit for each cell that earlier groups have filled.
type group struct {
	tiles []int
	done  uint32
}

func groups(side int) (all []group) {
	var done uint32
	add := func(tiles ...int) {
		all = append(all, group{tiles, done})
		for _, tile := range tiles {
			done |= 1 << (tile - 1)
		}
	}
	for row := range side - 2 {
		for column := range side - 2 {
			add(row*side + column + 1)
		}
		add((row+1)*side-1, (row+1)*side)
	}
	upper := side*(side-2) + 1
	for column := range side - 2 {
		add(upper+column, upper+column+side)
	}
	add(upper+side-2, upper+side-1, side*side-1)
	return all
}

func (g group) home(b *board.Board) bool {
	return !slices.ContainsFunc(g.tiles, func(tile int) bool { return !b.Home(tile - 1) })
}

// way returns the fewest moves that bring the group home.
func (g group) way(b *board.Board) []games.Move {
	var targets []solver.Target
	for _, tile := range g.tiles {
		targets = append(targets, solver.Target{Tile: byte(tile), Cell: tile - 1})
	}
	return solver.Gather(b, targets, g.done)
}

func (*coach) Goal(position []byte) games.Goal {
	b, _ := board.Load(position)
	for _, g := range groups(b.Side) {
		switch first := g.tiles[0]; {
		case g.home(b):
		case len(g.tiles) == 1:
			return games.Goal{
				Text: fmt.Sprintf("Bring %d to its place", first), Piece: first, Place: first, Moves: g.way(b),
				Why: "Get the gap in front of it, slide it, and repeat. Leave the tiles that are done alone.",
			}
		case len(g.tiles) == 2:
			return g.pair(b.Side).goal(b)
		default:
			return games.Goal{
				Text: "Turn the last three into place", Piece: first, Moves: g.way(b),
				Why: "They can only go round, so keep the gap circling one way until they are home.",
			}
		}
	}
	return games.Goal{}
}

// pair is the last two tiles of a row or column. The first tile is parked where the second belongs, the second is put next to it, and
// then both are slid into place.
type pair struct {
	group
	first, second int
	parked, next  solver.Target
	line, beside  string
}

func (g group) pair(side int) pair {
	p := pair{group: g, first: g.tiles[0], second: g.tiles[1], line: "row", beside: "under"}
	corner, outside := p.second-1, p.second-1+side
	if p.second-p.first == side {
		outside, p.line, p.beside = corner+1, "column", "to the right of"
	}
	p.parked, p.next = solver.Target{Tile: byte(p.first), Cell: corner}, solver.Target{Tile: byte(p.second), Cell: outside}
	return p
}

func holds(b *board.Board, t solver.Target) bool { return b.Tiles[t.Cell] == t.Tile }

// toNext returns the moves that bring the second tile next to the parked first tile, or nil if the second tile is trapped.
func (p pair) toNext(b *board.Board) []games.Move {
	return solver.Gather(b, []solver.Target{p.next}, p.done|1<<p.parked.Cell)
}

func (p pair) goal(b *board.Board) games.Goal {
	switch {
	case b.Home(p.first-1) && b.Gap == p.parked.Cell && holds(b, p.next):
		return games.Goal{
			Text: fmt.Sprintf("Slide %d in after %d", p.second, p.first), Piece: p.second, Place: p.second, Moves: p.way(b),
			Why: fmt.Sprintf("%d is home, and has left the gap where %d belongs.", p.first, p.second),
		}
	case b.Home(p.second-1) && b.Gap == p.first-1 && len(p.way(b)) == 1:
		return games.Goal{
			Text: fmt.Sprintf("Slide %d in beside %d", p.first, p.second), Piece: p.first, Place: p.first, Moves: p.way(b),
			Why: fmt.Sprintf("%d is home, and the gap is where %d belongs.", p.second, p.first),
		}
	case holds(b, p.parked) && holds(b, p.next):
		return games.Goal{
			Text: fmt.Sprintf("Turn %d and %d in", p.first, p.second), Piece: p.first, Place: p.first, Moves: p.way(b),
			Why: fmt.Sprintf("Get the gap to %d's place. Slide %[1]d home, and %d follows it.", p.first, p.second),
		}
	case !holds(b, p.parked):
		return p.parking(b)
	case p.toNext(b) == nil:
		why := "%d is caught behind %d: they would only chase each other. Take %[1]d two cells away, and park %d again."
		return p.escape(b, "Free %d from the trap", fmt.Sprintf(why, p.second, p.first))
	default:
		return games.Goal{
			Text: fmt.Sprintf("Bring %d %s %d", p.second, p.beside, p.first), Piece: p.second, Place: p.next.Cell + 1, Moves: p.toNext(b),
			Why: fmt.Sprintf("Leave %d where it is parked. From there %d can follow it in.", p.first, p.second),
		}
	}
}

func (p pair) parking(b *board.Board) games.Goal {
	goal := games.Goal{
		Text: fmt.Sprintf("Park %d where %d belongs", p.first, p.second), Piece: p.first, Place: p.second,
		Why:   fmt.Sprintf("A %s's last two tiles go in together, so %d waits in the other's place.", p.line, p.first),
		Moves: solver.Gather(b, []solver.Target{p.parked}, p.done),
	}
	after := *b
	for _, m := range goal.Moves {
		_ = after.Apply(m) // it is a legal move
	}
	if !holds(&after, p.next) && p.toNext(&after) == nil {
		why := fmt.Sprintf("If you park %d now, %d is caught behind it. Take %[2]d two cells away first.", p.first, p.second)
		return p.escape(b, "Keep %d out of the trap", why)
	}
	if b.Home(p.first - 1) {
		goal.Trap = true
		goal.Why = fmt.Sprintf("With %d at home, %d cannot get in. So park %[1]d again, and they go in together.", p.first, p.second)
	}
	return goal
}

func (p pair) escape(b *board.Board, text, why string) games.Goal {
	moves := solver.Gather(b, []solver.Target{p.parked, p.next}, p.done)
	away := 2*p.next.Cell - p.parked.Cell
	return games.Goal{Text: fmt.Sprintf(text, p.second), Why: why, Piece: p.second, Place: away + 1, Trap: true, Moves: moves}
}
