package tui

import (
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/names"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/tui/widget"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// setting is a line that Left and Right change.
type setting struct {
	label, about string
	value        func(persist.Settings) string
	turn         func(s *persist.Settings, step int)
}

func toggle(label, about, off, on string, of func(*persist.Settings) *bool) setting {
	return setting{label, about,
		func(s persist.Settings) string { return map[bool]string{false: off, true: on}[*of(&s)] },
		func(s *persist.Settings, _ int) { *of(s) = !*of(s) },
	}
}

// oneOf stores the first value, which is the default, as "".
func oneOf(label, about string, values []string, of func(*persist.Settings) *string) setting {
	index := func(s *persist.Settings) int { return max(0, slices.Index(values, *of(s))) }
	return setting{label, about,
		func(s persist.Settings) string { return values[index(&s)] },
		func(s *persist.Settings, step int) {
			*of(s) = values[widget.Cycle(index(s), step, len(values))]
			if *of(s) == values[0] {
				*of(s) = ""
			}
		},
	}
}

var allSettings = []setting{
	oneOf("Theme", "Classic suits any background, neon a dark one and paper a light one.", widget.ThemeNames(),
		func(s *persist.Settings) *string { return &s.Theme }),
	oneOf("Colour", "Auto goes by what your terminal calls itself.", append([]string{"auto"}, widget.ColourSettings...),
		func(s *persist.Settings) *string { return &s.Colour }),
	toggle("Characters", "ASCII is for a terminal on which the frames look garbled.", "Unicode", "ASCII",
		func(s *persist.Settings) *bool { return &s.ASCII }),
	toggle("Arrows move", "In a sliding puzzle, an arrow can push a tile or steer the gap.", "the tile", "the gap",
		func(s *persist.Settings) *bool { return &s.Inverted }),
	toggle("Watching", "Whether others may watch you play.", "allowed", "off",
		func(s *persist.Settings) *bool { return &s.Unwatched }),
}

// settingsScreen lists the name, then allSettings, then the way back.
type settingsScreen struct {
	*session
	noHooks
	cursor widget.Cursor
}

func (s *settingsScreen) handle(e term.Event) {
	key, _ := e.(term.Key)
	i, step := s.cursor.At-1, widget.Sideways(key)
	if key.Chooses() {
		step = 1
	}
	switch {
	case s.cursor.Move(key, len(allSettings)+2):
	case key.GoesBack(), key.Chooses() && i == len(allSettings):
		s.back()
	case step == 0 || i == len(allSettings):
	case i >= 0:
		allSettings[i].turn(&s.settings, step)
		s.saveSettings(s.settings)
	case s.visitor.Guest():
		s.complain(accounts.ErrGuest)
	default:
		s.push(&nameScreen{session: s.session})
	}
}

func (s *settingsScreen) paint(p *widget.Page) {
	c, n := p.Sheet("Settings", s.name), len(allSettings)+2
	about := ""
	s.cursor.PaintList(c, n, func(c games.Canvas, at int) {
		label, value, text := "Back", "", ""
		if i := at - 1; i < 0 {
			label, value, text = "Name", s.name, "How you appear on the tables."
		} else if i < len(allSettings) {
			label, value, text = allSettings[i].label, allSettings[i].value(s.settings), allSettings[i].about
		}
		if at == s.cursor.At {
			about = text
		}
		widget.PaintChoice(c, label, value, at == s.cursor.At && at > 0 && at < n-1)
	})
	widget.Flow(widget.Below(c, n+1), c.W, []widget.Text{widget.Muted(about)})
	for hue := range games.Hues {
		c.Repeat((c.W-3*games.Hues)/2+3*hue, n+5, 2, '█', games.Hue(hue))
	}
	p.Footer(widget.Key("Enter", "change").When(s.cursor.At < n-1), widget.Key("↑↓", "move"))
}

func (s *settingsScreen) help() topic {
	return topic{
		title: "Settings",
		text:  "Settings follow your key to any terminal. A guest's last until they leave.",
		keys:  []widget.Hint{widget.Key("↑ ↓", "choose a line"), widget.Key("← → Enter", "change it")},
	}
}

// nameScreen takes every character as text, so only Esc goes back.
type nameScreen struct {
	*session
	noHooks
	typed  []rune
	saving bool
}

func (s *nameScreen) add(text string) {
	for _, r := range words.Printable(text) {
		if term.TextWidth(string(s.typed)) <= names.MaxWidth && len(s.typed) < 4*names.MaxWidth {
			s.typed = append(s.typed, r)
		}
	}
}

func (s *nameScreen) handle(e term.Event) {
	if pasted, ok := e.(term.Paste); ok {
		s.add(string(pasted))
	}
	switch key, _ := e.(term.Key); {
	case key.Code == term.Escape, key.Code == term.Enter && len(s.typed) == 0:
		s.back()
	case key.Code == term.Enter && !s.saving:
		s.save()
	case key.Code == term.Backspace:
		s.typed = s.typed[:max(0, len(s.typed)-1)]
	case key.Code == term.CtrlU:
		s.typed = nil
	case key.Typed != 0:
		s.add(string(key.Typed))
	}
}

func (s *nameScreen) save() {
	s.saving = true
	name := string(s.typed)
	s.tasks.start(func() finished {
		_, err := s.accounts.Rename(s.visitor.Own(), name, accounts.KeepLock)
		return func() {
			s.saving = false
			s.readPlayer()
			if !s.complain(err) && s.top() == screen(s) {
				s.back()
			}
			s.note.Text = strings.TrimSuffix(s.note.Text, " "+names.Rule) // which the dialog shows
		}
	})
}

func (s *nameScreen) paint(p *widget.Page) {
	widget.Dialog(p.Header("Settings", s.name), "Your new name", widget.Accent(string(s.typed)+"_"), widget.Blank, widget.Muted(names.Rule))
	p.FooterWith([]widget.Hint{widget.Key("Esc", "cancel")}, widget.Key("Enter", "save"))
}

func (s *nameScreen) help() topic { return topic{title: "Your name", text: names.Rule} }
