package tui

import (
	"context"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/sshapp/internal/base/panics"
)

// tasks runs slow work beside a session's loop. The session does not end before
// its work has, so that work may use the visitor.
type tasks struct {
	ctx     context.Context // ends with the session's loop
	send    func(tea.Msg)
	running sync.WaitGroup
}

// finished brings the end of a task back into the loop.
type finished func()

// failed carries a panic out of a task.
type failed struct{ error }

// start runs work, and then on the loop what it returns.
func (t *tasks) start(work func() finished) {
	t.running.Go(func() {
		var msg tea.Msg
		if err := panics.Catch(func() { msg = work() }); err != nil {
			msg = failed{err}
		}
		t.send(msg)
	})
}
