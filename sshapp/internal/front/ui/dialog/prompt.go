package dialog

import (
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// Question is what a prompt asks, and what becomes of the answer.
type Question struct {
	Title, Text string
	Hint        string // shown under the answer; may be ""
	MaxWidth    int    // of the answer, in columns
	ForGuests   bool   // a guest may answer too
	// Submit runs in the background, and so must not touch a screen. If it succeeds, the prompt closes and then is called.
	Submit func(typed string) (then func(), err error)
}

// promptScreen asks for a line of text. It takes every character as text, even q, so Esc is the key that goes back.
type promptScreen struct {
	*Opener
	screen.Base
	Question

	typed  []rune
	saving bool
}

// Prompt asks the player a question. A guest usually gets a refusal, since nothing that a guest answers could be kept.
func (o *Opener) Prompt(q Question) {
	if o.player.Guest() && !q.ForGuests {
		o.Complain(accounts.ErrGuest)
		return
	}
	o.Push(&promptScreen{Opener: o, Question: q})
}

func (s *promptScreen) add(text string) {
	for _, r := range words.Printable(text) {
		if term.TextWidth(string(s.typed)) <= s.MaxWidth && len(s.typed) < 4*s.MaxWidth {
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
		then, err := s.Submit(typed)
		return func() {
			s.saving = false
			s.player.Reload()
			if !s.Complain(err) && s.Top() == screen.Screen(s) {
				s.Back()
				then()
			}
		}
	}))
}

func (s *promptScreen) Paint(p *widget.Page) {
	widget.Dialog(p.Header(s.Title, s.player.Name), s.Question.Text, widget.Accent(string(s.typed)+"_"), widget.Blank, widget.Muted(s.Hint))
	p.FooterWith([]widget.Hint{widget.Key("Esc", "cancel")}, widget.Key("Enter", "save"))
}

func (s *promptScreen) Help() screen.Topic { return screen.Topic{Title: s.Question.Text, Text: s.Hint} }

// AskName asks the player for a new name, and calls then once they have it.
func (o *Opener) AskName(then func()) {
	q := Question{Title: "Name", Text: "Your new name", MaxWidth: names.MaxWidth, ForGuests: true}
	if o.player.Guest() {
		q.Text = "Your name for this visit"
	}
	q.Submit = func(name string) (func(), error) { return then, o.player.ChooseName(name) }
	o.Prompt(q)
}
