package field

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// Input turns an event into input for a game whose board starts on line top. It returns false if the game has no use for the event.
func Input(game *games.Game, settings persist.Settings, e term.Event, top int) (in games.Input, ok bool) {
	in, ok = readInput(game, settings, e, top)
	in.Options = settings.Options
	return in, ok
}

func readInput(game *games.Game, settings persist.Settings, e term.Event, top int) (in games.Input, ok bool) {
	switch e := e.(type) {
	case term.Click:
		if e.Middle {
			return games.Input{Kind: games.MiddleClick, X: e.X, Y: e.Y - top}, game.MiddleButton
		}
		if e.Right {
			return games.Input{Kind: games.RightClick, X: e.X, Y: e.Y - top}, game.RightButton
		}
		return games.Input{Kind: games.Click, X: e.X, Y: e.Y - top}, true
	case term.Motion:
		return games.Input{Kind: games.Hover, X: e.X, Y: e.Y - top}, game.Hover && (e.Dragging || hovers(game, settings))
	case term.Key:
		if d, arrow := e.Direction(); arrow {
			return games.Input{Kind: games.Arrow, Direction: d, Far: e.Far}, true
		}
		if i := ActionOf(game, e); i >= 0 {
			return games.Input{Kind: games.Act, Action: i}, true
		}
		if e.Code >= '0' && e.Code <= '9' {
			return games.Input{Kind: games.Digit, Digit: int(e.Code - '0')}, true
		}
		switch e.Code {
		case term.Backspace:
			return games.Input{Kind: games.Backspace}, game.EraseKeys
		case term.Delete:
			return games.Input{Kind: games.Delete}, game.EraseKeys
		default:
			return games.Input{Kind: games.Choose}, e.Chooses()
		}
	default:
		return in, false
	}
}

// hovers reports whether the player has turned on an option that gives the game all of the pointer's motion.
func hovers(game *games.Game, settings persist.Settings) bool {
	return slices.ContainsFunc(game.Options, func(o games.Option) bool { return o.Hover && settings.Options.Has(o.ID) })
}

// ActionOf returns the index in game.Actions of the action that a key stands for, or -1.
func ActionOf(game *games.Game, key term.Key) int {
	return slices.IndexFunc(game.Actions, func(a games.Action) bool { return a.Key == key.Code })
}

// Mouse returns which reports of the mouse a game needs while it is played.
func Mouse(game *games.Game, settings persist.Settings) term.Mouse {
	switch {
	case game.Hover && hovers(game, settings):
		return term.AllMotion
	case game.Hover:
		return term.Drags
	case game.Mouse:
		return term.Clicks
	default:
		return term.NoMouse
	}
}

// Hints returns the footer's hints for a game: its main keys, its own actions, and then more.
func Hints(game *games.Game, more ...widget.Hint) []widget.Hint {
	return slices.Concat([]widget.Hint{widget.Key(game.Keys[0].Key, game.Keys[0].Does)}, ActionHints(game), more)
}

// ActionHints returns the keys of a game's own actions.
func ActionHints(game *games.Game) (hints []widget.Hint) {
	for _, action := range game.Actions {
		hints = append(hints, widget.Key(string(action.Key), action.Name))
	}
	return hints
}

// Topic returns the help for a mode: its rules and its keys.
func Topic(mode *games.Mode) screen.Topic {
	t := screen.Topic{Title: mode.Title(), Text: mode.Game.Rules}
	if mode.Rules != "" {
		t.Text = mode.Rules
	}
	for _, k := range mode.Game.Keys {
		t.Keys = append(t.Keys, widget.Key(k.Key, k.Does))
	}
	for _, action := range mode.Game.Actions {
		t.Keys = append(t.Keys, widget.Key(string(action.Key), action.Does))
	}
	t.Keys = append(t.Keys, widget.Key("Enter ×3", "a menu, for when you have only arrows and Enter"))
	return t
}
