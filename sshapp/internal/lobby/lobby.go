// Package lobby is all that can be done in the arcade, with no terminal in it:
// arrive, play, rank, rename, link and administer.
package lobby

import (
	"io"
	"log/slog"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/catalogue"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/writequeue"
)

// Config is everything that a lobby depends on.
type Config struct {
	Store    *persist.Store
	Games    []*games.Game
	Clock    clock.Clock
	Random   io.Reader
	Log      *slog.Logger
	CacheDir string
	Rules    Rules
	Observer Observer
}

// Rules are the limits that a lobby enforces.
type Rules struct {
	NewPlayersPerDay int // from one address; 0 is no limit
	MaxMoves         int
	MaxPace          int // moves a second
	MaxPauses        int
	TipDeadline      time.Duration
}

// Observer hears of what an operator may want to count. Any field may be nil.
type Observer struct {
	Stepped    func(late time.Duration)
	Finished   func(mode, status string)
	SaveFailed func()
}

// Lobby is safe for concurrent use.
type Lobby struct {
	catalogue.Catalogue
	Rules   Rules
	Clock   clock.Clock
	Coaches *live.Coaches

	store    *persist.Store
	log      *slog.Logger
	observer Observer
	engine   *live.Engine
	races    *live.Races
	rooms    *live.Rooms
	writes   *writequeue.Queue
	news     news
	lastRun  atomic.Uint64
	chores   sync.WaitGroup

	randomMu sync.Mutex
	random   io.Reader

	// mu comes after the lock of races and before that of a run. Nothing that
	// changes a run may be called under it, because a run's hooks take it.
	mu           sync.Mutex
	accounts     map[persist.PlayerID]*account
	visitors     map[*Visitor]struct{}
	arrivals     int
	online       map[*account]int // with the number of their arrival
	bannedRanges []netip.Prefix
	quotas       quotas
	codes        map[string]linkCode
	janitor      clock.Timer
	closed       bool
}

// New returns a lobby that leaves unfinished runs alone until Resume is called.
func New(c Config) (*Lobby, error) {
	l := &Lobby{
		Catalogue: catalogue.New(c.Games), Rules: c.Rules, Clock: c.Clock,
		Coaches: live.NewCoaches(c.Games, c.CacheDir, c.Rules.TipDeadline),
		store:   c.Store, log: c.Log, observer: c.Observer, random: c.Random,
		accounts: map[persist.PlayerID]*account{}, visitors: map[*Visitor]struct{}{},
		online: map[*account]int{}, codes: map[string]linkCode{},
	}
	l.engine = &live.Engine{Clock: c.Clock, MaxMoves: c.Rules.MaxMoves, Stepped: c.Observer.Stepped, Log: c.Log}
	if l.engine.Stepped == nil {
		l.engine.Stepped = func(time.Duration) {}
	}
	l.rooms = &live.Rooms{Engine: l.engine}
	l.races = &live.Races{Engine: l.engine, Seed: l.newSeed, Code: func() string { return l.newCode(4) }, Changed: l.changed}
	l.news.bulletin.Store(new(Bulletin))
	err := l.store.View(func(tx *persist.Tx) error {
		l.lastRun.Store(uint64(tx.LastRunID()))
		l.bannedRanges = rangesOf(tx.Bans())
		return nil
	})
	if err != nil {
		return nil, err
	}
	l.writes = writequeue.New(l.store, l.saveFailed)
	return l, nil
}

func (l *Lobby) saveFailed(err error) {
	l.log.Error("not saved; will retry", "error", err)
	if l.observer.SaveFailed != nil {
		l.observer.SaveFailed()
	}
}

// Close suspends the unfinished runs and writes out all that is queued. Every
// visitor must have left.
func (l *Lobby) Close() error {
	l.mu.Lock()
	l.closed = true
	if l.janitor != nil {
		l.janitor.Stop()
	}
	l.mu.Unlock()
	l.chores.Wait()
	l.races.Close()
	for _, a := range l.unfinished() {
		if a.kind == solo {
			l.checkpoint(a, persist.Suspended)
		} else {
			a.GiveUp()
		}
	}
	return l.writes.Close()
}

// Healthy reports whether everything that should be on disk has got there.
func (l *Lobby) Healthy() bool { return !l.writes.Failing() }

// write makes a change that its caller waits for, after all that was queued before it.
func (l *Lobby) write(change func(*persist.Tx) error) error {
	l.writes.Flush()
	return l.store.Update(change)
}

func (l *Lobby) newSeed() (seed games.Seed) {
	l.randomMu.Lock()
	defer l.randomMu.Unlock()
	if _, err := io.ReadFull(l.random, seed[:]); err != nil {
		panic("no randomness: " + err.Error())
	}
	return seed
}

// newCode draws five bits a character, from those that are not mistaken for each other.
func (l *Lobby) newCode(length int) string {
	const alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
	seed := l.newSeed()
	for i, b := range seed[:length] {
		seed[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(seed[:length])
}

// Today returns the start of the UTC day.
func (l *Lobby) Today() time.Time { return clock.Day(l.Clock.Now()) }
