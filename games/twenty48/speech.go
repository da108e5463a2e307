package twenty48

import (
	"errors"
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/internal/speech"
)

func (view) Words() []games.KeyHelp {
	return append([]games.KeyHelp{
		{Key: "left", Does: "slides the tiles; so do right, up and down, and their first letters. " +
			"In brief, 2 c4 is a new 2 in column 3 and row 4"},
		{Key: "where 16", Does: "finds the tiles of a value"},
	}, speech.Words()...)
}

func (b *board) name(cell int) string {
	if b.tiles[cell] == 0 {
		return "empty"
	}
	return strconv.Itoa(b.tiles[cell].value())
}

func (b *board) grid() speech.Grid { return speech.Grid{W: side, H: side, List: speech.Each(b.name)} }

func (view) Board(s games.State) []string { return s.(*board).grid().Rows() }

// moveNamed returns the move that a direction or its first letter stands for, or nil.
func moveNamed(word string) []games.Move {
	for d := range games.Left + 1 {
		if way := speech.Way(d); word == way || word == way[:1] {
			return []games.Move{games.Move(d)}
		}
	}
	return nil
}

func (view) Split(words []string) [][]string {
	return speech.OneWordEach(words, func(word string) bool { return moveNamed(word) != nil })
}

func (view) Hear(s games.State, words []string) (games.Reply, error) {
	b, line := s.(*board), strings.Join(words, " ")
	if move := moveNamed(line); move != nil {
		return games.Reply{Moves: move, Answer: b.sayLatest, Brief: b.sayNewTile}, nil
	}
	if words[0] != "where" {
		return b.grid().Hear(words)
	}
	var places []string
	for cell := range b.tiles {
		if "where "+b.name(cell) == line {
			places = append(places, b.grid().Place(cell))
		}
	}
	if places == nil {
		return games.Reply{}, errors.New("no tile has that value")
	}
	return games.Say("At " + strings.Join(places, "; ") + "."), nil
}

// sayNewTile names the new tile's cell by a letter for the column and a number for the row, which is the shortest way.
func (b *board) sayNewTile() string {
	return b.name(b.appeared) + " " + speech.Letter(b.appeared%side) + strconv.Itoa(b.appeared/side+1) + "."
}

func (b *board) sayLatest() string {
	var made, parts []string
	for cell, merged := range b.latest.merged {
		if merged {
			made = append(made, b.name(cell)+" at "+b.grid().Place(cell))
		}
	}
	if made != nil {
		parts = append(parts, "Made "+strings.Join(made, "; ")+".")
	}
	return strings.Join(append(parts, "New "+b.name(b.appeared)+" at "+b.grid().Place(b.appeared)+"."), " ")
}
