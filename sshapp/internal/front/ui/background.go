package ui

import (
	"slices"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/sshapp/internal/base/panics"
)

// finishedMsg ends a piece of background work. Update calls it, so it may change any screen.
type finishedMsg func()

// panicMsg ends one that has panicked.
type panicMsg struct{ error }

// job does its work once, whoever asks first. Anyone else who asks waits for it.
type job struct{ run func() tea.Msg }

// background has Update return slow work as a command. The work must not touch a screen; what it returns may.
func (s *session) background(work func() finishedMsg) {
	j := new(job)
	j.run = sync.OnceValue(func() tea.Msg {
		var finish finishedMsg
		if err := panics.Catch(func() { finish = work() }); err != nil {
			return panicMsg{err}
		}
		return finishedMsg(func() {
			s.jobs = slices.DeleteFunc(s.jobs, func(other *job) bool { return other == j })
			finish()
		})
	})
	s.jobs = append(s.jobs, j)
	s.commands = append(s.commands, j.run)
}

// finishBackground follows the program's end. Bubble Tea neither waits for its
// commands nor starts the last ones, and ours may be saving something.
func (s *session) finishBackground() {
	for _, j := range s.jobs {
		j.run()
	}
}
