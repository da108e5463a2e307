package tui

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
)

// menuScreen lists another screen's keys, for someone who has only arrows and Enter.
type menuScreen struct {
	*session
	noHooks
	title   string
	actions []widget.Hint
	cursor  widget.Cursor
}

// openMenu adds the way back to the actions.
func (s *session) openMenu(title string, actions ...widget.Hint) {
	actions = slices.DeleteFunc(actions, func(h widget.Hint) bool { return h.Key == "" })
	s.idleEnters = 0
	s.push(&menuScreen{session: s, title: title, actions: append(actions, widget.BackHint)})
}

// playOn is a menu's line that only closes it.
var playOn = widget.Key("Esc", "play on")

// asksForMenu follows each Enter that made no move in a game. Arrows and Enter
// may all be the game's own, so it takes three in a row.
func (s *session) asksForMenu(key term.Key, moved bool) bool {
	if key.Code != term.Enter || moved {
		s.idleEnters = 0
		return false
	}
	s.idleEnters++
	if s.idleEnters == 2 {
		s.note, s.skipFrame = widget.Muted("Enter again for the menu"), false
	}
	return s.idleEnters > 2
}

func (s *menuScreen) handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.cursor.Move(e, len(s.actions)):
	case key.GoesBack():
		s.back()
	case key.Chooses():
		s.do(s.actions[s.cursor.At])
	default:
		if i := slices.IndexFunc(s.actions, func(h widget.Hint) bool { return h.Code() == key.Code }); i >= 0 && key.Code != 0 {
			s.do(s.actions[i])
		}
	}
}

func (s *menuScreen) do(action widget.Hint) {
	s.back()
	if action.Key != playOn.Key {
		s.top().handle(term.Key{Code: action.Code()})
	}
}

func (s *menuScreen) paint(p *widget.Page) {
	c := p.Header(s.title, "")
	size := games.Size{W: 36, H: len(s.actions) + 2}
	x, y := c.Middle(size)
	widget.Panel(c.Sub(x, y, size), "", games.Wall)
	var items []widget.Item
	for _, action := range s.actions {
		items = append(items, widget.Item{Label: words.Sentence(action.Does), Value: s.keys.Label(action.Key)})
	}
	p.Menu(c.Sub(x+1, y+1, games.Size{W: size.W - 2, H: len(items)}), s.cursor, items)
	p.FooterWith(nil, widget.Key("↑↓", "move"), widget.Key("Enter", "choose"))
}

func (s *menuScreen) help() topic {
	return topic{title: "Menu", text: "Each line shows the key that does the same without the menu."}
}

// menuHint is for a screen on which Down opens a menu.
var menuHint = widget.Key("Down", "menu")
