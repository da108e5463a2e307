// Package runs deals games to players, judges how they end and saves them. It
// keeps unfinished runs until they are resumed or expire.
package runs

import (
	"log/slog"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/arena"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// Options are the dependencies and settings of a Manager.
type Options struct {
	Store     *persist.Store
	Catalogue *catalogue.Catalogue
	Accounts  *accounts.Registry
	Calendar  *calendar.Calendar
	Scores    *scores.Reader
	News      *news.Board
	Engine    *live.Engine
	Random    *random.Source
	Log       *slog.Logger
	Queue     *writequeue.Queue
	Ledger    *limit.Ledger
	Rules     verdict.Rules
	// RationAddresses turns on two limits for each network address: how fast it opens races, and how much memory its unfinished runs
	// take while they are on no screen.
	RationAddresses bool
	// Steady reports whether the clock can be believed.
	Steady func() bool
	// Saved is called with each result once the result is committed.
	Saved func(persist.Run)
}

// Manager deals runs, keeps the unfinished ones and saves their results. It also holds the races and the arena. It is safe for
// concurrent use.
type Manager struct {
	o           Options
	clock       clock.Clock
	races       *race.Rooms
	arena       *arena.Fields
	deals       *limit.Rate[visitorKey]
	hosts       *limit.Rate[netip.Prefix]
	invites     *limit.Rate[visitorKey]
	detachSaves *limit.Rate[visitorKey] // limits the checkpoints that Detach stores
	podiums     *limit.Rate[struct{}]   // keeps a stream of short matches from filling the news and the chat
	lastRun     atomic.Uint64
	dormant     dormant

	// Nothing that changes a run may be called under mu, because a run's hooks take it.
	mu         sync.Mutex
	unfinished map[*accounts.Account]map[slot]*Attempt
}

// NewManager returns a Manager. Call Resume before using it, to find the unfinished runs in the store.
func NewManager(o Options) (*Manager, error) {
	m := &Manager{
		o: o, clock: o.Engine.Clock, arena: &arena.Fields{Engine: o.Engine},
		invites: limit.NewRate[visitorKey](10*time.Second, 8), detachSaves: limit.NewRate[visitorKey](time.Second, 20),
		hosts: limit.NewRate[netip.Prefix](time.Second, 60), deals: limit.NewRate[visitorKey](time.Second, 60),
		podiums: limit.NewRate[struct{}](5*time.Minute, 10), unfinished: map[*accounts.Account]map[slot]*Attempt{},
	}
	m.races = &race.Rooms{Engine: o.Engine, Seed: o.Random.Seed, Code: o.Random.Code, Changed: o.News.Changed, Publish: m.publishPodium}
	return m, o.Store.View(func(tx *persist.Tx) error {
		m.lastRun.Store(uint64(tx.LastRunID()))
		return nil
	})
}

// Rules returns the rules in force.
func (m *Manager) Rules() verdict.Rules { return m.o.Rules }

func (m *Manager) nextID() persist.RunID { return persist.RunID(m.lastRun.Add(1)) }

// MaxDelay returns the longest network round trip that the arcade compensates for in a game that runs on a timer.
func (m *Manager) MaxDelay() time.Duration { return m.o.Engine.MaxDelay }
