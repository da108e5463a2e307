package dialog

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// menuScreen lists another screen's keys, for someone who has only arrows and Enter.
type menuScreen struct {
	*Opener
	screen.Base
	title   string
	actions []widget.Hint
	list    widget.List
	over    screen.Screen // the screen that stays in view behind the menu, if any
}

// Menu opens a menu of the present screen's keys, with a last line that leaves that screen. Choosing an action
// closes the menu and presses the action's key.
func (o *Opener) Menu(title string, actions ...widget.Hint) {
	actions = slices.DeleteFunc(actions, func(h widget.Hint) bool { return h.Key == "" })
	o.IdleEnters = 0
	menu := &menuScreen{Opener: o, title: title, actions: append(actions, widget.BackHint)}
	var lines []widget.Line
	for _, action := range menu.actions {
		lines = append(lines, widget.Opens(words.Sentence(action.Does), o.Keys.Label(action.Key), func() { menu.do(action) }))
	}
	menu.list.Set(lines, len(lines))
	o.Push(menu)
}

// MenuOver is like Menu, but lists the actions on the window's last line, and leaves the rest of the screen over in view.
func (o *Opener) MenuOver(over screen.Screen, actions ...widget.Hint) {
	o.Menu("", actions...)
	o.Top().(*menuScreen).over = over
}

// PlayOn is an action that closes the menu and does nothing else.
var PlayOn = widget.Key("Esc", "play on")

// AsksForMenu reports whether the player has pressed Enter three times in a row without making a move. That is how someone with only
// arrows and Enter reaches a menu in a game, which may use all those keys itself. Call it for every key that the game gets.
func (o *Opener) AsksForMenu(key term.Key, moved bool) bool {
	if key.Code != term.Enter || moved {
		o.IdleEnters = 0
		return false
	}
	o.IdleEnters++
	if o.IdleEnters == 2 {
		o.Note, o.SkipFrame = widget.Muted("Enter again for the menu"), false
	}
	return o.IdleEnters > 2
}

func (s *menuScreen) Handle(e term.Event) {
	tabs := s.tabs()
	switch key, _ := e.(term.Key); {
	case s.list.Handle(e):
	case tabs.Move(e):
		s.list.At = tabs.At
	case key.GoesBack():
		s.Back()
	default:
		if i := slices.IndexFunc(s.actions, func(h widget.Hint) bool { return h.Code() == key.Code }); i >= 0 && key.Code != 0 {
			s.do(s.actions[i])
		}
	}
}

func (s *menuScreen) do(action widget.Hint) {
	s.Back()
	if action.Key != PlayOn.Key {
		s.Top().Handle(term.Key{Code: action.Code()})
	}
}

func (s *menuScreen) Paint(p *widget.Page) {
	if s.over != nil {
		s.paintLine(p)
		return
	}
	c := p.Header(s.title, "")
	size := games.Size{W: 36, H: len(s.actions) + 2}
	x, y := c.Middle(size)
	widget.Panel(c.Sub(x, y, size), "", games.Wall)
	s.list.Paint(p, c.Sub(x+1, y+1, games.Size{W: size.W - 2, H: s.list.Len()}))
	p.FooterWith(nil, widget.Key("↑↓", "move"), widget.Key("Enter", "choose"))
}

func (s *menuScreen) paintLine(p *widget.Page) {
	s.over.Paint(p)
	p.Withdraw()
	clear(p.Row(p.H - 1))
	s.tabs().Paint(p, widget.Below(p.Canvas, p.H-1))
}

// tabs returns the actions as a row, with the list's cursor.
func (s *menuScreen) tabs() *widget.Tabs {
	tabs := &widget.Tabs{At: s.list.At}
	for _, action := range s.actions {
		tabs.Labels = append(tabs.Labels, words.Sentence(action.Does))
	}
	return tabs
}

func (s *menuScreen) Help() screen.Topic {
	return screen.Topic{Title: "Menu", Text: "Arrows choose, and Enter does it. The screen's own help lists keys that do the same."}
}

// MenuHelp belongs in the help of a screen on which Down opens a menu.
var MenuHelp = widget.Key("↓", "while no game runs: a menu of these keys")
