package player

import (
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// Modes remembers which mode of each game the player last played, and steps through games and modes for the screens that choose one.
type Modes struct {
	player    *Player
	catalogue *catalogue.Catalogue
}

// NewModes returns the modes that are stored in the player's settings.
func NewModes(player *Player, catalogue *catalogue.Catalogue) *Modes {
	return &Modes{player, catalogue}
}

// HasTables reports whether a mode keeps scores.
func HasTables(mode *games.Mode) bool { return len(mode.Tables) > 0 }

// Last returns the mode of a game that the player last played, not counting dailies, or else the game's default mode.
func (m *Modes) Last(game *games.Game) *games.Mode {
	for id := range strings.SplitSeq(m.player.Settings.Modes, ",") {
		if i := slices.IndexFunc(game.Modes, func(mode *games.Mode) bool { return mode.ID == id }); i >= 0 {
			return game.Modes[i]
		}
	}
	mode, _ := m.catalogue.Mode(game.ID)
	return mode
}

// Remember stores a mode as the last that the player played of its game. It ignores a daily.
func (m *Modes) Remember(mode *games.Mode) {
	if mode.Daily || m.Last(mode.Game) == mode {
		return
	}
	m.player.Reload() // the player may have played another game in another window
	var ids []string
	for _, game := range m.catalogue.Games {
		last := m.Last(game)
		if game == mode.Game {
			last = mode
		}
		if last.ID != game.Default {
			ids = append(ids, last.ID)
		}
	}
	m.player.ChangeSettings(func(to *persist.Settings) { to.Modes = strings.Join(ids, ",") })
}

// Filters returns a filter for the game of a mode, and a filter for the mode itself. They pass over the modes for which suits returns
// false, and call choose with the mode that a change leads to.
func (m *Modes) Filters(from *games.Mode, suits func(*games.Mode) bool, choose func(*games.Mode)) (game, mode widget.Filter) {
	all := slices.DeleteFunc(slices.Clone(m.catalogue.Games), func(g *games.Game) bool { return !slices.ContainsFunc(g.Modes, suits) })
	modes := slices.DeleteFunc(slices.Clone(from.Game.Modes), func(other *games.Mode) bool { return !suits(other) })
	game.At, mode.At = slices.Index(all, from.Game), slices.Index(modes, from)
	game.Turn = func(step int) { choose(m.counterpart(from, all[widget.Cycle(game.At, step, len(all))], suits)) }
	mode.Turn = func(step int) { choose(modes[widget.Cycle(mode.At, step, len(modes))]) }
	for _, g := range all {
		game.Labels = append(game.Labels, g.Title)
	}
	for _, other := range modes {
		mode.Labels = append(mode.Labels, results.Label(other))
	}
	return game, mode
}

// counterpart returns the mode that a change of game leads to. From a daily that is the game's daily. Otherwise it is the mode that the
// player last played, or the first suitable mode.
func (m *Modes) counterpart(from *games.Mode, game *games.Game, suits func(*games.Mode) bool) *games.Mode {
	if i := slices.IndexFunc(game.Modes, func(mode *games.Mode) bool { return mode.Daily }); i >= 0 && from.Daily {
		return game.Modes[i]
	}
	if last := m.Last(game); suits(last) {
		return last
	}
	return game.Modes[slices.IndexFunc(game.Modes, suits)]
}
