package ui

import (
	"strings"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// promptScreen asks for a line. It takes every character as text, so only Esc goes back.
type promptScreen struct {
	*session
	screen.Base
	title, question, rule string
	most                  int // columns
	// submit works in the background. What it returns follows if all went well, once the prompt has closed.
	submit func(typed string) (then func(), err error)

	typed  []rune
	saving bool
}

// prompt is for players alone.
func (s *session) prompt(p promptScreen) {
	if s.Player.Guest() {
		s.Complain(accounts.ErrGuest)
		return
	}
	p.session = s
	s.Push(&p)
}

func (s *session) openName() {
	s.prompt(promptScreen{title: "Settings", question: "Your new name", rule: names.Rule, most: names.MaxWidth,
		submit: func(name string) (func(), error) {
			_, err := s.Accounts.Rename(s.Player.Own(), name, accounts.KeepLock)
			return func() {}, err
		}})
}

func (s *promptScreen) add(text string) {
	for _, r := range words.Printable(text) {
		if term.TextWidth(string(s.typed)) <= s.most && len(s.typed) < 4*s.most {
			s.typed = append(s.typed, r)
		}
	}
}

func (*promptScreen) Traits() screen.Traits { return screen.Traits{TakesText: true} }

func (s *promptScreen) Handle(e term.Event) {
	if pasted, ok := e.(term.Paste); ok {
		s.add(string(pasted))
	}
	switch key, _ := e.(term.Key); {
	case key.Code == term.Escape, key.Code == term.Enter && len(s.typed) == 0:
		s.Back()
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

func (s *promptScreen) save() {
	s.saving = true
	typed := string(s.typed)
	s.Send(screen.Work(func() func() {
		then, err := s.submit(typed)
		return func() {
			s.saving = false
			s.Player.Reload()
			if !s.Complain(err) && s.Top() == screen.Screen(s) {
				s.Back()
				then()
			}
			s.Note.Text = strings.TrimSuffix(s.Note.Text, " "+s.rule) // which the dialog shows
		}
	}))
}

func (s *promptScreen) Paint(p *widget.Page) {
	widget.Dialog(p.Header(s.title, s.Player.Name), s.question, widget.Accent(string(s.typed)+"_"), widget.Blank, widget.Muted(s.rule))
	p.FooterWith([]widget.Hint{widget.Key("Esc", "cancel")}, widget.Key("Enter", "save"))
}

func (s *promptScreen) Help() screen.Topic { return screen.Topic{Title: s.question, Text: s.rule} }
