package live

import (
	"time"

	"github.com/arcade/arcade/games"
)

// Attach gives the run to a client. If another client held the run, that client loses it and a stepped run is paused.
func (r *Run) Attach(client *Client) {
	r.change(func() {
		defer func() { r.client = client }() // This is deferred so that it happens even if the game panics.
		if r.client != nil && r.client != client {
			r.pause()
		}
	})
}

// Detach takes the run from the client and pauses it, if that client holds the run. It reports whether the client did.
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

// pause pauses a stepped run that is not in a race. A pause during the countdown is recorded too, because the countdown shows the
// field.
func (r *Run) pause() {
	if !r.Mode.Stepped() || r.race != nil || r.phase != Playing && r.phase != Resuming {
		return
	}
	r.atSeenStep(func() {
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

// SetDeadline makes the run end at the time t. A puzzle's clock stops at t, even if the deadline is noticed later.
func (r *Run) SetDeadline(t time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.deadline = t
}

func (r *Run) overdue(now time.Time) bool { return !r.deadline.IsZero() && !now.Before(r.deadline) }

// EndIfOverdue ends the run if its deadline has passed. Otherwise that is noticed only at the next key or step.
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

// HandTo gives a race's run to a client, or to nobody if client is nil. Unlike Attach and Detach it never pauses. It calls neither the
// game's code nor a hook, so it is safe to call under the race's lock.
func (r *Run) HandTo(client *Client) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.client = client
}

// EnterRace gives the run to a client and makes it part of a race. The function race is called whenever the run makes progress or
// ends. Like HandTo, EnterRace is safe to call under the race's lock.
func (r *Run) EnterRace(client *Client, race func(over bool)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.client, r.race = client, race
}

// Start starts a race's run without waiting for its first move, and calls the Started hook.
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
