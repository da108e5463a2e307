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
		{Key: "left", Does: "slides the tiles; so do right, up and down, and their first letters"},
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

func (view) Hear(s games.State, words []string) (games.Reply, error) {
	b, line := s.(*board), strings.Join(words, " ")
	for d := range games.Left + 1 {
		if way := speech.Way(d); line == way || line == way[:1] {
			return games.Reply{Moves: []games.Move{games.Move(d)}, Answer: b.sayLatest}, nil
		}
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
