package tui

import (
	"strings"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/base/names"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
)

// nameScreen takes every character as text, so only Esc goes back.
type nameScreen struct {
	*session
	noHooks
	typed  []rune
	saving bool
}

func (s *session) openName() {
	if s.visitor.Guest() {
		s.complain(accounts.ErrGuest)
	} else {
		s.push(&nameScreen{session: s})
	}
}

func (*nameScreen) takesText() {}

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
	s.background(func() finishedMsg {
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
