package backendtest

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Clock is a fake clock.Clock that moves only when a test calls Pass. It never calls the functions that are given to AfterFunc.
type Clock struct{ passed atomic.Int64 }

// Now returns the fake time, which starts at 10:00 UTC on 25 December 2026.
func (c *Clock) Now() time.Time {
	return time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC).Add(time.Duration(c.passed.Load()))
}

// AfterFunc implements clock.Clock.
func (*Clock) AfterFunc(time.Duration, func()) clock.Timer {
	return time.AfterFunc(time.Hour, func() {})
}

// Pass moves the clock forward by d.
func (c *Clock) Pass(d time.Duration) { c.passed.Add(int64(d)) }

// Arcade is a back end that a test plays on with no terminal. Any error fails the test.
type Arcade struct {
	*backend.Backend
	Time *Clock

	t       testing.TB
	players map[string]*accounts.Visitor
	changed map[*live.Client]<-chan struct{}
}

// Start returns an arcade with nobody in it.
func Start(t testing.TB) *Arcade {
	c := new(Clock)
	return &Arcade{Backend: Open(t, c), Time: c, t: t, players: map[string]*accounts.Visitor{}, changed: map[*live.Client]<-chan struct{}{}}
}

// Must fails the test on an error.
func (a *Arcade) Must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

// Key returns the fingerprint that Arcade.Player uses for the given name.
func Key(name string) string { return "SHA256:" + name + strings.Repeat("A", 43-len(name)) }

// Player returns the visitor with the given name. The first call for a name connects and stores a new player.
func (a *Arcade) Player(name string) *accounts.Visitor {
	a.t.Helper()
	if a.players[name] == nil {
		v, err := a.Arrive(accounts.Arrival{Fingerprint: Key(name), Dismiss: func(string) {}})
		a.Must(err)
		a.t.Cleanup(func() { a.Leave(v) })
		_, err = a.Accounts.Rename(v.Own(), name, accounts.KeepLock)
		a.Must(err)
		a.players[name] = v
	}
	return a.players[name]
}

// Mode finds a mode by its id.
func (a *Arcade) Mode(id string) *games.Mode {
	mode, err := a.Catalogue.Mode(id)
	a.Must(err)
	return mode
}

// Game is a run that is attached to a visitor, in which a test can make moves.
type Game struct {
	*runs.Attempt
	arcade *Arcade
	client *live.Client
}

func (a *Arcade) attach(v *accounts.Visitor, attempt *runs.Attempt, err error) Game {
	a.Must(err)
	attempt.Attach(v)
	if a.changed[v.Client] == nil {
		a.changed[v.Client] = v.Client.Signal.Channel()
	}
	return Game{attempt, a, v.Client}
}

// Deal starts a run of the mode with the given id.
func (a *Arcade) Deal(v *accounts.Visitor, id string) Game {
	mode := a.Mode(id)
	attempt, err := a.Runs.Deal(v, mode, a.Runs.DayFor(v, mode))
	return a.attach(v, attempt, err)
}

// Answer starts a race against the ghost of a stored run.
func (a *Arcade) Answer(v *accounts.Visitor, run persist.RunID) Game {
	rival, err := a.Scores.Replay(run, backend.Viewer(v))
	a.Must(err)
	attempt, err := a.Runs.DealGhost(v, rival)
	return a.attach(v, attempt, err)
}

// Solve plays a whole run that lasts for took, and waits until it is saved. The mode's game must have a coach.
func (a *Arcade) Solve(v *accounts.Visitor, id string, took time.Duration) *runs.Report {
	game := a.Deal(v, id)
	a.Time.Pass(took)
	game.Solve()
	return game.Saved()
}

// NewsOf returns the news that the named player sees, newest first. The empty name stands for a guest.
func (a *Arcade) NewsOf(name string) (texts []string) {
	reader := events.Everyone
	if name != "" {
		reader = a.Player(name).ID()
	}
	items, err := a.Answers.News(nil, reader)
	a.Must(err)
	for _, item := range items {
		texts = append(texts, item.Text())
	}
	return texts
}

// Move makes a move, and fails the test if the move is refused.
func (g Game) Move(m games.Move) { g.arcade.Must(g.Apply(g.client, m)) }

// Solve plays the coach's solution with no time between the moves. The run does not count as helped by the coach.
func (g Game) Solve() {
	for _, m := range g.arcade.Coaches.Of(g.Mode.Game).Solve(g.arcade.t.Context(), g.Position()).Moves {
		g.Move(m)
	}
}

// Saved waits until a finished run is no longer waiting to be saved, and returns its report.
func (g Game) Saved() *runs.Report {
	for g.Report().Saving == runs.Pending {
		<-g.arcade.changed[g.client]
	}
	return g.Report()
}
