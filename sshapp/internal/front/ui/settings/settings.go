package settings

import (
	"errors"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// setting is a line that Left and Right change, or that Enter opens, or both.
type setting struct {
	label, about string
	value        func(*Services) string
	// turn sets a value in to, one step on from the value in shown. It starts from what the player sees, because another window may have
	// changed the stored value since.
	turn func(shown, to *persist.Settings, step int)
	open func(*Services)
}

func toggle(label, about, off, on string, of func(*persist.Settings) *bool) setting {
	return setting{label: label, about: about,
		value: func(s *Services) string { return map[bool]string{false: off, true: on}[*of(&s.Player.Settings)] },
		turn:  func(shown, to *persist.Settings, _ int) { *of(to) = !*of(shown) },
	}
}

// oneOf returns a setting that steps through some values. The first value is the default, and is stored as "".
func oneOf(label, about string, values []string, of func(*persist.Settings) *string) setting {
	index := func(s *persist.Settings) int { return max(0, slices.Index(values, *of(s))) }
	return setting{label: label, about: about,
		value: func(s *Services) string { return values[index(&s.Player.Settings)] },
		turn: func(shown, to *persist.Settings, step int) {
			*of(to) = values[widget.Cycle(index(shown), step, len(values))]
			if *of(to) == values[0] {
				*of(to) = ""
			}
		},
	}
}

// optionSetting is the line for one of a game's own options.
func optionSetting(o games.Option) setting {
	return setting{label: o.Label, about: o.About,
		value: func(s *Services) string {
			return map[bool]string{false: o.Off, true: o.On}[s.Player.Settings.Options.Has(o.ID)]
		},
		turn: func(shown, to *persist.Settings, _ int) { to.Options = to.Options.With(o.ID, !shown.Options.Has(o.ID)) },
	}
}

var settingsBeforeOptions = []setting{
	{label: "Name", about: "How you appear on the tables.", value: func(s *Services) string { return s.Player.Name },
		open: func(s *Services) { s.Send(screen.AskName{}) }},
	oneOf(themeLabel, "The background stays your terminal's.", widget.ThemeNames(),
		func(s *persist.Settings) *string { return &s.Theme }),
	oneOf("Colour", "Auto goes by what your terminal calls itself.", append([]string{"auto"}, widget.ColourSettings...),
		func(s *persist.Settings) *string { return &s.Colour }),
	toggle("Characters", "ASCII is for a terminal on which the frames look garbled.", "Unicode", "ASCII",
		func(s *persist.Settings) *bool { return &s.ASCII }),
	toggle("Digits", "Plain ones suit a magnifier or a braille display.", "large",
		"plain", func(s *persist.Settings) *bool { return &s.PlainDigits }),
	toggle("Play by text", "From your next visit, for a screen reader. There, \"text off\" ends it.",
		"off", "on", func(s *persist.Settings) *bool { return &s.Text }),
	toggle("Emoji", "They need a font that has them.", "off", "on",
		func(s *persist.Settings) *bool { return &s.Emoji }),
	toggle("Celebrations", "Confetti for a best or a record.", "on", "off",
		func(s *persist.Settings) *bool { return &s.Calm }),
	steeringSetting,
}

var settingsAfterOptions = []setting{
	toggle("Watching", "Whether others may watch you play.", "allowed", "off",
		func(s *persist.Settings) *bool { return &s.Unwatched }),
	toggle("Invitations", "Whether others may invite you to a race. One never covers a game.", "allowed", "off",
		func(s *persist.Settings) *bool { return &s.Uninvited }),
	toggle("Bell", "Ring the terminal's bell for an invitation, and when a round starts.", "off", "on",
		func(s *persist.Settings) *bool { return &s.Bell }),
	{label: "Link another key", about: "Be the same player on another computer.", open: (*Services).openLinkHelp},
}

type settingsScreen struct {
	*Services
	screen.Base
	all  []setting
	list widget.List
}

// New returns the screen of the settings, among which are the games' own options.
func New(s *Services) screen.Screen {
	lines := slices.Clone(settingsBeforeOptions)
	for _, option := range s.Catalogue.Options {
		lines = append(lines, optionSetting(option))
	}
	return &settingsScreen{Services: s, all: append(lines, settingsAfterOptions...)}
}

// height returns the height of the list, which leaves room beneath for the description of the chosen setting.
func (s *settingsScreen) height() int {
	room := s.Layout.SheetSize().H
	if s.previewsBelow() {
		return room - previewHeight - 1
	}
	if room >= 2*len(s.all)+8 {
		return 2 * (len(s.all) + 1)
	}
	return min(len(s.all)+2, room-2)
}

// chosen returns the setting that the cursor is on, or the zero setting if the cursor is on the button.
func (s *settingsScreen) chosen() setting {
	if s.list.At < len(s.all) {
		return s.all[s.list.At]
	}
	return setting{}
}

func (s *settingsScreen) Shown() { s.Player.Reload() }

func (s *settingsScreen) Refresh() {
	var lines []widget.Line
	for _, each := range s.all {
		lines = append(lines, s.lineOf(each))
	}
	s.list.Set(append(lines, widget.BackLine(s.Back)), s.height())
}

func (s *settingsScreen) lineOf(of setting) widget.Line {
	line := widget.Line{Item: widget.Item{Label: of.label}}
	if of.turn != nil {
		line = widget.Turns(of.label, "", func(step int) {
			s.Player.ChangeSettings(func(to *persist.Settings) { of.turn(&s.Player.Settings, to, step) })
		})
	}
	if of.open != nil {
		line.Open = func() { of.open(s.Services) }
	}
	if of.value != nil {
		line.Value = of.value(s.Services)
	}
	return line
}

func (s *settingsScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() {
		s.Back()
	} else {
		s.list.Handle(e)
	}
}

func (s *settingsScreen) Paint(p *widget.Page) {
	c, height := p.Sheet("Settings", s.Player.Name), s.height()
	if p.Wide {
		_, top := c.Corner()
		size := games.Size{W: max(30, p.W/3), H: min(c.H, max(previewHeight+5, height))}
		c.W = min(c.W, p.W-size.W-5)
		left := (p.W - c.W - size.W - 3) / 2
		c = p.Sub(left, top, c.Size)
		s.paintPreview(widget.Panel(p.Sub(left+c.W+3, top, size), "Preview", games.Wall))
	}
	s.list.Paint(p, c.Sub(0, 0, games.Size{W: c.W, H: height}))
	if s.previewsBelow() {
		s.paintPreview(widget.Below(c, height+1))
	} else {
		widget.Flow(widget.Below(c, min(height+1, c.H-2)), c.W, []widget.Text{widget.Muted(s.chosen().about)})
	}
	turns := s.list.Chosen().Turn != nil
	p.Footer(widget.Key("←→", "change").When(turns), widget.Key("Enter", "choose").When(!turns), widget.Key("↑↓", "move"))
}

func (s *settingsScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Settings",
		Text:  "Settings follow your key to any terminal. A guest's last until they leave.",
		Keys:  []widget.Hint{widget.Key("↑ ↓", "choose a line"), widget.Key("← → Enter", "change it")},
	}
}

func (s *Services) openLinkHelp() {
	switch {
	case s.Player.Guest():
		s.Complain(accounts.ErrGuest)
	case s.Address.Connect == "":
		s.Complain(errors.New("keys are for an arcade that you reach with ssh"))
	default:
		s.Dialogs.Text("Link another key",
			"On this computer, ask for a code:", "", s.Address.Connect+" link", "",
			"Then on the other, within ten minutes:", "", s.Address.Connect+" link CODE", "",
			"Both keys are then you, with the runs of both.")
	}
}
