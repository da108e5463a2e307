package fifteen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
	"github.com/arcade/arcade/games/internal/speech"
)

func (*view) Words() []games.KeyHelp {
	return append([]games.KeyHelp{
		{Key: "7", Does: "slides that tile, and those between it and the gap"},
		{Key: "left", Does: "slides a tile left into the gap; right, up and down work too"},
		{Key: "where 7", Does: "finds a tile, or with gap the gap, and says its neighbours"},
	}, speech.Words()...)
}

func tileName(b *board.Board, cell int) string {
	if cell == b.Gap {
		return "gap"
	}
	return strconv.Itoa(int(b.Tiles[cell]))
}

func gridOf(b *board.Board) speech.Grid {
	return speech.Grid{W: b.Side, H: b.Side, List: speech.Each(func(cell int) string { return tileName(b, cell) })}
}

func (*view) Board(s games.State) []string { return gridOf(s.(*board.Board)).Rows() }

// wayCalled returns the direction that a word names.
func wayCalled(word string) (way games.Direction, found bool) {
	ways := []games.Direction{games.Up, games.Right, games.Down, games.Left}
	if i := slices.IndexFunc(ways, func(d games.Direction) bool { return speech.Way(d) == word }); i >= 0 {
		return ways[i], true
	}
	return 0, false
}

// isTileAndWay reports whether a line is like "5 up", which is how a tip says one move.
func isTileAndWay(words []string) bool {
	_, isWay := wayCalled(words[len(words)-1])
	return isWay && len(words) == 2 && speech.IsNumber(words[0])
}

func (*view) Split(words []string) [][]string {
	if isTileAndWay(words) {
		return [][]string{words}
	}
	return speech.OneWordEach(words, func(word string) bool {
		_, isWay := wayCalled(word)
		return isWay || speech.IsNumber(word)
	})
}

func (v *view) Hear(s games.State, words []string) (games.Reply, error) {
	b := s.(*board.Board)
	if way, isWay := wayCalled(words[0]); isWay && len(words) == 1 {
		if cell, exists := board.Source(b.Side, b.Gap, way); exists {
			return push(b, cell)
		}
		return games.Reply{}, errors.New("no tile can slide " + words[0])
	}
	if isTileAndWay(words) {
		reply, err := v.Hear(s, words[:1])
		if err == nil && speech.Way(games.Direction(reply.Moves[0])) != words[1] {
			return games.Reply{}, fmt.Errorf("%s can only slide %s", words[0], speech.Way(games.Direction(reply.Moves[0])))
		}
		return reply, err
	}
	_, notNumber := strconv.Atoi(words[0])
	if words[0] != "where" && words[0] != "slide" && (notNumber != nil || len(words) > 1) {
		return gridOf(b).Hear(words)
	}
	name := words[min(1, len(words)-1)]
	for cell := range b.Cells() {
		if tileName(b, cell) == name && words[0] == "where" {
			return games.Say(whereabouts(b, cell)), nil
		} else if tileName(b, cell) == name && cell != b.Gap {
			return push(b, cell)
		}
	}
	return games.Reply{}, fmt.Errorf("the tiles are 1 to %d", len(b.Cells())-1)
}

func whereabouts(b *board.Board, cell int) string {
	var near []string
	for d, side := range []string{games.Up: "below", games.Right: "left", games.Down: "above", games.Left: "right"} {
		if next, exists := board.Source(b.Side, cell, games.Direction(d)); exists {
			near = append(near, tileName(b, next)+" "+side)
		}
	}
	return "At " + gridOf(b).Place(cell) + ". It has " + speech.And(near) + "."
}

func push(b *board.Board, cell int) (reply games.Reply, err error) {
	moves, err := slideFrom(b, cell%b.Side, cell/b.Side)
	if err != nil {
		return reply, fmt.Errorf("%s is not in line with the gap, which is at %s", tileName(b, cell), gridOf(b).Place(b.Gap))
	}
	var tiles []string
	for gap := b.Gap; gap != cell; {
		gap, _ = board.Source(b.Side, gap, games.Direction(moves[0]))
		tiles, reply.Moves = append(tiles, tileName(b, gap)), append(reply.Moves, moves[0])
	}
	slices.Reverse(tiles)
	reply.Answer = func() string {
		return speech.And(tiles) + " " + speech.Way(games.Direction(moves[0])) + ". Gap at " + gridOf(b).Place(b.Gap) + "."
	}
	return reply, nil
}
