package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/sshapp/internal/base/panics"
)

// finishedMsg ends a piece of background work. Update calls it, so it may change any screen.
type finishedMsg func()

// panicMsg ends one that has panicked.
type panicMsg struct{ error }

// background has Update return slow work as a command. The work must not touch a screen; what it returns may.
func (s *session) background(work func() finishedMsg) {
	ended, working := s.ctx.Done(), s.working
	s.commands = append(s.commands, func() (msg tea.Msg) {
		select {
		case working <- struct{}{}:
			defer func() { <-working }()
		case <-ended:
			return nil
		}
		if err := panics.Catch(func() { msg = work() }); err != nil {
			return panicMsg{err}
		}
		return msg
	})
}

// awaitBackground waits for the work that is running, and lets no more begin.
// Bubble Tea does not wait for its commands, and ours use the visitor.
func (s *session) awaitBackground() { s.working <- struct{}{} }
