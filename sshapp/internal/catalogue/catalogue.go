// Package catalogue knows the games that an arcade has, and how the store describes their runs.
package catalogue

import (
	"fmt"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// Catalogue finds games and modes.
type Catalogue struct {
	Games []*games.Game
	Modes []*games.Mode

	byName map[string]*games.Mode
	names  []string
}

// New lists the modes of some games, or says what is wrong with one.
func New(all []*games.Game) (*Catalogue, error) {
	c := &Catalogue{Games: all, byName: map[string]*games.Mode{}}
	for _, game := range all {
		for _, mode := range game.Modes {
			c.Modes = append(c.Modes, mode)
			c.byName[mode.ID] = mode
			c.names = append(c.names, mode.ID)
		}
		c.byName[game.ID] = c.byName[game.Default]
		c.names = append(c.names, game.ID)
	}
	return c, nil
}

// Mode finds a mode by its id or its game's, in any letter case.
func (c *Catalogue) Mode(name string) (*games.Mode, error) {
	if mode := c.byName[strings.ToLower(name)]; mode != nil {
		return mode, nil
	}
	return nil, fmt.Errorf("there is no mode %s; did you mean %q?", words.Quote(name), words.Nearest(name, c.names))
}
