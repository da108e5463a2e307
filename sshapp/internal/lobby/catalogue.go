package lobby

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/arcade/arcade/games"
)

// Catalogue finds games and modes.
type Catalogue struct {
	Games []*games.Game
	Modes []*games.Mode

	byName map[string]*games.Mode
	names  []string
}

// NewCatalogue lists the modes of some games.
func NewCatalogue(all []*games.Game) Catalogue {
	c := Catalogue{Games: all, byName: map[string]*games.Mode{}}
	for _, game := range all {
		for _, mode := range game.Modes {
			c.Modes = append(c.Modes, mode)
			c.byName[mode.ID] = mode
			c.names = append(c.names, mode.ID)
		}
		c.byName[game.ID] = c.byName[game.Default]
		c.names = append(c.names, game.ID)
	}
	return c
}

// Mode finds a mode by its id or its game's, in any letter case.
func (c Catalogue) Mode(name string) (*games.Mode, error) {
	if mode := c.byName[strings.ToLower(name)]; mode != nil {
		return mode, nil
	}
	return nil, fmt.Errorf("there is no mode %s; did you mean %q?", Quote(name), Nearest(name, c.names))
}

// Nearest returns the choice that takes the fewest edits to reach.
func Nearest(typed string, choices []string) (nearest string) {
	typed = strings.ToLower(typed)
	least := -1
	for _, choice := range choices {
		edits := 2 * levenshtein.ComputeDistance(typed, choice)
		if strings.HasPrefix(choice, typed) {
			edits = min(edits, 3)
		}
		if least < 0 || edits < least {
			nearest, least = choice, edits
		}
	}
	return nearest
}

// Quote makes what someone typed safe to show or log, and keeps it short.
func Quote(typed string) string { return fmt.Sprintf("%.60q", typed) }
