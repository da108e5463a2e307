package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

func hasTables(mode *games.Mode) bool { return len(mode.Tables) > 0 }

// lastMode returns the ordinary mode of a game that the player last played, or its default.
func (s *session) lastMode(game *games.Game) *games.Mode {
	for id := range strings.SplitSeq(s.settings.Modes, ",") {
		if i := slices.IndexFunc(game.Modes, func(m *games.Mode) bool { return m.ID == id }); i >= 0 {
			return game.Modes[i]
		}
	}
	mode, _ := s.catalogue.Mode(game.ID)
	return mode
}

func (s *session) rememberMode(mode *games.Mode) {
	if mode.Daily || s.lastMode(mode.Game) == mode {
		return
	}
	s.readPlayer() // another window may have played another game
	var ids []string
	for _, game := range s.catalogue.Games {
		last := s.lastMode(game)
		if game == mode.Game {
			last = mode
		}
		if last.ID != game.Default {
			ids = append(ids, last.ID)
		}
	}
	s.changeSettings(func(to *persist.Settings) { to.Modes = strings.Join(ids, ",") })
}

// nextMode steps through those of a game's modes that suit.
func nextMode(from *games.Mode, step int, suits func(*games.Mode) bool) *games.Mode {
	modes := slices.DeleteFunc(slices.Clone(from.Game.Modes), func(mode *games.Mode) bool { return !suits(mode) })
	return modes[widget.Cycle(slices.Index(modes, from), step, len(modes))]
}

// nextGame steps to a mode of another game: from a daily to its daily, and else to the last one played.
func (s *session) nextGame(from *games.Mode, step int, suits func(*games.Mode) bool) *games.Mode {
	all := slices.DeleteFunc(slices.Clone(s.catalogue.Games), func(game *games.Game) bool { return !slices.ContainsFunc(game.Modes, suits) })
	game := all[widget.Cycle(slices.Index(all, from.Game), step, len(all))]
	if i := slices.IndexFunc(game.Modes, func(m *games.Mode) bool { return m.Daily }); i >= 0 && from.Daily {
		return game.Modes[i]
	}
	if last := s.lastMode(game); suits(last) {
		return last
	}
	return game.Modes[slices.IndexFunc(game.Modes, suits)]
}

// The first lines of a screen that is about one mode.
const (
	backLine = iota
	gameLine
	modeLine
)

func modeItems(mode *games.Mode) []widget.Item {
	return []widget.Item{
		{Label: "Back"}, {Label: "Game", Value: mode.Game.Title, Turnable: true},
		{Label: "Mode", Value: results.Label(mode), Turnable: true},
	}
}

// turnMode changes the game on gameLine, and anywhere else the mode.
func (s *session) turnMode(from *games.Mode, line, step int, suits func(*games.Mode) bool) *games.Mode {
	if line == gameLine {
		return s.nextGame(from, step, suits)
	}
	return nextMode(from, step, suits)
}

// paintPreview paints a mode's picture, as large as it can be.
func paintPreview(c games.Canvas, mode *games.Mode) {
	c = c.WithFocus(nil)
	if mode.Preview != nil {
		mode.Preview(c)
		return
	}
	x, y := c.Middle(games.PreviewSize())
	mode.Game.Preview(c.Sub(x, y, games.PreviewSize()))
}

func blurbOf(mode *games.Mode) string { return cmp.Or(mode.Blurb, mode.Game.Blurb) }
