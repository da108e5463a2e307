package ui

import (
	"slices"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
)

// finishedMsg ends a piece of background work. Update calls it, so it may change any screen.
type finishedMsg func()

// panicMsg ends one that has panicked.
type panicMsg struct{ error }

// job does its work once, whoever asks first. Anyone else who asks waits for it.
type job struct{ run func() tea.Msg }

// background has Update return slow work as a command. The work must not touch a screen; what it returns may.
func (m *model) background(work screen.Work) {
	j := new(job)
	j.run = sync.OnceValue(func() tea.Msg {
		var finish func()
		if err := panics.Catch(func() { finish = work() }); err != nil {
			return panicMsg{err}
		}
		return finishedMsg(func() {
			m.jobs = slices.DeleteFunc(m.jobs, func(other *job) bool { return other == j })
			finish()
		})
	})
	m.jobs = append(m.jobs, j)
	m.commands = append(m.commands, j.run)
}

// finishBackground follows the program's end. Bubble Tea neither waits for its
// commands nor starts the last ones, and ours may be saving something.
func (m *model) finishBackground() {
	for _, j := range m.jobs {
		j.run()
	}
}
