// Package screen is the contract between the model in package ui and the screens that the model shows.
//
// A screen implements Screen, and is given a Window. It opens a dialog, or a screen of its own package, by pushing that screen
// on the window's Stack. For anything else it sends the model a message, so the packages of screens never import each other.
package screen

import (
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// Screen is one layer of a session. Only the screen on top of the stack gets input and is painted.
// The model calls every method from one goroutine, so a screen needs no lock.
type Screen interface {
	// Handle takes a key, a click or a paste.
	Handle(term.Event)
	// Refresh brings the screen up to date with the back end and with the window's size. The model calls it after
	// every message, and it does all the reading and scrolling that Paint needs.
	Refresh()
	// Paint draws a whole frame. It must change nothing, since the model skips frames on a slow connection.
	Paint(*widget.Page)
	// Help returns what the help key shows.
	Help() Topic
	// Traits says how the model should treat the screen just now.
	Traits() Traits
	// Shown is called each time the screen comes into view, and Hidden each time it goes out of view: when it is
	// covered or closed, or when the window becomes too small. Either may be called twice in a row.
	Shown()
	Hidden()
	// Closed is called when the screen leaves the stack, and lets go of whatever the screen holds.
	Closed()
}

// Traits are the ways in which a screen can ask the model for special treatment.
type Traits struct {
	// TakesText gives the screen every character as it was typed, including the steering keys and the help key.
	TakesText bool
	// TakesHelpKey gives the screen the help key, which then does not open the help.
	TakesHelpKey bool
	// FollowsNews has the screen refreshed whenever the news, the open races or the list of who is online have changed.
	FollowsNews bool
	// ShowsInvitations lets the model show an invitation to a race as the note, and take the key that accepts it.
	ShowsInvitations bool
	// Spectating allows the player longer than usual without a key press, since they may only be watching.
	Spectating bool
	// KeepsAwake counts every change that other people cause as a key press, so the session does not end as idle.
	KeepsAwake bool
}

// Room is a screen that shows a race's room.
type Room interface {
	// LastWord returns what to tell the player about the race if the server stops.
	LastWord() string
}

// Base gives a screen that embeds it an empty version of each optional method.
type Base struct{}

// Refresh does nothing.
func (Base) Refresh() {}

// Traits asks for no special treatment.
func (Base) Traits() Traits { return Traits{} }

// Shown does nothing.
func (Base) Shown() {}

// Hidden does nothing.
func (Base) Hidden() {}

// Closed does nothing.
func (Base) Closed() {}

// Topic is the help for a screen: a text, and a list of the screen's keys.
type Topic struct {
	Title, Text string
	Keys        []widget.Hint
}

// IsHelpKey reports whether a key asks for help. On a Russian layout, the key that bears the question mark types a comma.
func IsHelpKey(key term.Key) bool { return key.Code == '?' || key.Code == ',' && key.Typed == ',' }
