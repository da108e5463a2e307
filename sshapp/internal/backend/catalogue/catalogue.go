// Package catalogue lists and validates the games of an arcade, and converts between their results and the runs in the store.
package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/typed"
)

// Catalogue lists an arcade's games and modes, and finds a mode by name.
type Catalogue struct {
	Games []*games.Game
	Modes []*games.Mode
	// Dailies are the modes that have one deal a day.
	Dailies []*games.Mode
	// Options are the games' own settings. An option that several games share is listed once.
	Options []games.Option

	byName map[string]*games.Mode
	names  []string
}

// New returns the catalogue of the given games, or an error that says what is wrong with the first invalid game.
func New(all []*games.Game) (*Catalogue, error) {
	if len(all) == 0 || slices.Contains(all, nil) {
		return nil, errors.New("Config.Games is empty or has a nil game; start from DefaultConfig")
	}
	c := &Catalogue{Games: all, byName: map[string]*games.Mode{}}
	for _, game := range all {
		if err := c.add(game); err != nil {
			return nil, fmt.Errorf("Config.Games: game %q: %w", game.ID, err)
		}
	}
	if c.byName[all[0].ID].Shared() {
		return nil, fmt.Errorf("Config.Games: game %q comes first, so its Default needs Tables", all[0].ID)
	}
	return c, nil
}

func (c *Catalogue) add(game *games.Game) error {
	if err := check(game); err != nil {
		return err
	}
	for _, mode := range game.Modes {
		if c.byName[mode.ID] != nil {
			return fmt.Errorf("the ID %q is used twice", mode.ID)
		}
		c.Modes = append(c.Modes, mode)
		c.addName(mode.ID, mode)
		if mode.Daily {
			c.Dailies = append(c.Dailies, mode)
		}
	}
	if other := c.byName[game.ID]; other != nil && other.ID != game.Default {
		return fmt.Errorf("the ID %q is used twice", game.ID)
	}
	c.addName(game.ID, c.byName[game.Default])
	return c.addOptions(game)
}

func (c *Catalogue) addOptions(game *games.Game) error {
	for _, option := range game.Options {
		switch i := slices.IndexFunc(c.Options, func(o games.Option) bool { return o.ID == option.ID }); {
		case i < 0:
			c.Options = append(c.Options, option)
		case c.Options[i] != option:
			return fmt.Errorf("two different options have the ID %q", option.ID)
		}
	}
	return nil
}

func (c *Catalogue) addName(name string, mode *games.Mode) {
	c.names = append(c.names, name)
	c.byName[name] = mode
}

// Mode finds a mode by its id, in any letter case. A game's id stands for that game's default mode.
func (c *Catalogue) Mode(name string) (*games.Mode, error) {
	if mode := c.byName[strings.ToLower(name)]; mode != nil {
		return mode, nil
	}
	return nil, fmt.Errorf("there is no mode %s;%s", words.Quote(name),
		cmp.Or(typed.DidYouMean(typed.Nearest(name, c.names)), " try "+c.Games[0].ID+", or another game's name"))
}

// PlaysByText reports whether a mode can be played by text.
func PlaysByText(mode *games.Mode) bool {
	_, speaks := mode.Game.NewView().(games.SpeakingView)
	return speaks && !mode.Stepped() && !mode.Shared()
}
