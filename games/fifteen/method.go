package fifteen

import (
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
	"github.com/arcade/arcade/games/fifteen/internal/solver"
)

// The method solves row by row, and the last two rows column by column. A line's
// last two tiles go in together, and the last three of all.

// group is tiles that are brought home together, and the cells that are done before it.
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
				Text: fmt.Sprintf("Bring %d to its place", first), Piece: first, Moves: g.way(b),
				Why: "Get the gap in front of it, slide it, and repeat. Leave the tiles that are done alone.",
			}
		case len(g.tiles) == 2:
			return g.pairGoal(b)
		default:
			return games.Goal{
				Text: "Turn the last three into place", Piece: first, Moves: g.way(b),
				Why: "They can only go round, so keep the gap circling one way until they are home.",
			}
		}
	}
	return games.Goal{}
}

// pairGoal parks the first tile where the second belongs, puts the second next to it, and turns both in.
func (g group) pairGoal(b *board.Board) games.Goal {
	first, second := g.tiles[0], g.tiles[1]
	corner, outside := second-1, second-1+b.Side
	line, beside, place := "row", "under", "in the top corner"
	if second-first == b.Side {
		outside, line, beside, place = corner+1, "column", "to the right of", "in the bottom corner"
	}
	parked, next := solver.Target{Tile: byte(first), Cell: corner}, solver.Target{Tile: byte(second), Cell: outside}
	if way := g.way(b); len(way) == 1 || int(b.Tiles[corner]) == first && int(b.Tiles[outside]) == second {
		return games.Goal{
			Text: fmt.Sprintf("Turn %d and %d in", first, second), Piece: first, Moves: way,
			Why: fmt.Sprintf("Get the gap to %d's place. Slide %d home, and %d follows it into the corner.", first, first, second),
		}
	}
	if int(b.Tiles[corner]) != first {
		goal := games.Goal{
			Text: fmt.Sprintf("Park %d %s", first, place), Piece: first, Moves: solver.Gather(b, []solver.Target{parked}, g.done),
			Why: fmt.Sprintf("A %s's last two tiles go in together, so %d waits where %d belongs.", line, first, second),
		}
		after := *b
		for _, m := range goal.Moves {
			_ = after.Apply(m) // it is a legal move
		}
		if solver.Gather(&after, []solver.Target{next}, g.done|1<<corner) == nil {
			goal.Text, goal.Trap = fmt.Sprintf("Keep %d out of the trap", second), true
			goal.Moves = solver.Gather(b, []solver.Target{parked, next}, g.done)
			goal.Why = fmt.Sprintf("If you park %d now, %d is caught behind it. Take %d two cells away first.", first, second, second)
		} else if b.Home(first - 1) {
			goal.Trap = true
			goal.Why = fmt.Sprintf("%d is home, but now %d cannot get in without pushing it out. They must go in together.", first, second)
		}
		return goal
	}
	goal := games.Goal{
		Text: fmt.Sprintf("Bring %d %s its place", second, beside), Piece: second,
		Moves: solver.Gather(b, []solver.Target{next}, g.done|1<<corner),
		Why:   fmt.Sprintf("Leave %d where it is parked. From there %d can follow it in.", first, second),
	}
	if goal.Moves == nil {
		goal.Text, goal.Trap = fmt.Sprintf("Free %d from the trap", second), true
		goal.Moves = solver.Gather(b, []solver.Target{parked, next}, g.done)
		goal.Why = fmt.Sprintf("%d is caught behind %d: they would only chase each other. Take %d two cells away, and park %d again.",
			second, first, second, first)
	}
	return goal
}
