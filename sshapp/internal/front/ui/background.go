package ui

import (
	"slices"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
)

// finishedMsg is the function that a screen.Work has returned. Update calls the function, which may therefore change any screen.
type finishedMsg func()

// panicMsg says that a screen.Work has panicked.
type panicMsg struct{ error }

// job is a screen.Work that has been handed to Bubble Tea. The work runs only once: a second caller of run waits for the first.
type job struct{ run func() tea.Msg }

// background turns slow work into a tea.Cmd, for Update to return. Bubble Tea runs the command on a goroutine of its own, and passes the
// resulting message back to Update.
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

// finishBackground runs or waits for every unfinished job, after the program has ended. Bubble Tea neither waits for its commands nor
// starts the last ones, and a job may be saving something.
func (m *model) finishBackground() {
	for _, j := range m.jobs {
		j.run()
	}
}
