package live

import (
	"time"

	"github.com/arcade/arcade/games"
)

// Attach gives the run to a client. One that had it before loses it.
func (r *Run) Attach(client *Client) {
	r.change(func() {
		defer func() { r.client = client }() // also if the game panics
		if r.client != nil && r.client != client {
			r.pause()
		}
	})
}

// Detach lets go of the run, if the client has it, and reports whether it did.
func (r *Run) Detach(client *Client) (detached bool) {
	r.change(func() {
		detached = r.client == client
		if detached {
			defer func() { r.client = nil }()
			r.pause()
		}
	})
	return detached
}

// Pause stops a stepped run that the client holds, unless it is in a race.
func (r *Run) Pause(client *Client) {
	r.change(func() {
		if r.client == client {
			r.pause()
		}
	})
}

// pause counts during the countdown too, since that shows the field.
func (r *Run) pause() {
	if !r.Mode.Stepped() || r.race != nil || r.phase != Playing && r.phase != Resuming {
		return
	}
	r.asSeen(func() {
		playing := r.play.State().Status().Outcome == games.Playing
		if playing && (r.engine.stopping.Load() || r.play.Apply(games.MarkPause) == nil) {
			r.phase = Paused
			r.steps.Stop()
		}
	})
}

// Resume starts the countdown of a paused run that the client holds.
func (r *Run) Resume(client *Client) {
	r.change(func() {
		if r.client == client && r.phase == Paused {
			r.phase, r.count = Resuming, countFrom
			r.steps.Start(countStep)
		}
	})
}

// SetDeadline has the run end at a moment, as it stands then, however late anyone looks.
func (r *Run) SetDeadline(t time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.deadline = t
}

func (r *Run) overdue(now time.Time) bool { return !r.deadline.IsZero() && !now.Before(r.deadline) }

// EndIfOverdue does not wait for the next key or step to notice the deadline.
func (r *Run) EndIfOverdue() {
	r.mu.Lock()
	overdue := r.overdue(r.engine.Clock.Now())
	r.mu.Unlock()
	if overdue {
		r.change(func() {})
	}
}

// GiveUp ends the run where it stands.
func (r *Run) GiveUp() { r.change(func() { r.end(GivenUp) }) }

// TimeUp ends the run as overdue.
func (r *Run) TimeUp() { r.change(func() { r.end(Overdue) }) }

// HandTo is Attach and Detach for a race, which nothing pauses. It calls no
// game's code and so no hook, which makes it safe under the race's lock.
func (r *Run) HandTo(client *Client) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.client = client
}

// EnterRace has a race hear of the run's progress and its end. It is safe under the race's lock, as HandTo is.
func (r *Run) EnterRace(client *Client, race func(over bool)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.client, r.race = client, race
}

// Start sets a race's run going without waiting for its first move, and tells its owner.
func (r *Run) Start() {
	if !r.Mode.Stepped() {
		r.hooks.Started()
	}
	r.change(func() {
		if r.phase == Waiting {
			r.startStepping()
		}
	})
}
