package games

import (
	"slices"
	"strings"
)

// Option is a setting of a game's own, which is either off or on. The Settings screen lists it, and the arcade stores each player's
// choice. An option is off until the player changes it. It may change how a view paints and reads input, but never the rules.
type Option struct {
	// ID is the option's key in a player's stored and exported settings, so it never changes. It consists of the letters a to z, digits
	// and underscores, and is not the key of one of the arcade's own settings, such as "theme".
	// Games that list the same Option share one setting.
	ID      string
	Label   string // the name of its line on the Settings screen
	About   string // a sentence that explains it
	Off, On string // the words for its two values
	// Hover is set if, while the option is on, the view wants the pointer's motion even when no button is held. It needs Game.Hover.
	Hover bool
}

// OptionSet holds the IDs of the options that a player has turned on. The zero value is empty, and equal sets compare equal with ==.
type OptionSet struct {
	ids string // in alphabetical order, with spaces between them
}

// Has reports whether the option with the given ID is on.
func (s OptionSet) Has(id string) bool {
	for on := range strings.FieldsSeq(s.ids) {
		if on == id {
			return true
		}
	}
	return false
}

// With returns a copy of the set in which the option with the given ID is on or off.
func (s OptionSet) With(id string, on bool) OptionSet {
	ids := slices.DeleteFunc(s.IDs(), func(other string) bool { return other == id })
	if on {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return OptionSet{strings.Join(ids, " ")}
}

// IDs lists the options that are on, in alphabetical order.
func (s OptionSet) IDs() []string { return strings.Fields(s.ids) }
