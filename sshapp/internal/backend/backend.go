// Package backend wires the back end's packages together on one store, and starts and stops them in the right order. The front ends reach
// those packages through a Backend.
package backend

import (
	"cmp"
	"errors"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/moderation"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// Options are everything that a back end depends on.
type Options struct {
	Store     *persist.Store
	Catalogue *catalogue.Catalogue
	Clock     clock.Clock    // the system clock, which the back end reads only through a clock.Guard
	Zone      *time.Location // the time zone to change to, or nil to keep the stored one
	Random    io.Reader
	Log       *slog.Logger
	CacheDir  string
	Ledger    *limit.Ledger
	// Backups returns the time of the last good daily backup, and the error of the latest attempt if that failed. It may be nil.
	Backups func() (last time.Time, failure error)
	// SentBackup returns when a backup last left the machine, and why the latest try failed, if it did. It may be nil.
	SentBackup func() (last time.Time, failure string)

	Rules            verdict.Rules
	MaxDelay         time.Duration
	NewPlayersPerDay int  // how many players one address may create in a day; 0 is no limit
	RationAddresses  bool // whether to limit each address's processing time, memory, races and new clubs
	TipDeadline      time.Duration

	Observer Observer          // may be nil
	Post     func([]news.Post) // receives the public news; may be nil
}

// Observer is told of events that an operator may want to count: the steps of games on a timer, saved runs and failed writes.
type Observer interface {
	Stepped(late time.Duration)
	Saved(persist.Run)
	SaveFailed()
}

type noObserver struct{}

func (noObserver) Stepped(time.Duration) {}
func (noObserver) Saved(persist.Run)     {}
func (noObserver) SaveFailed()           {}

// Backend offers everything that can be done in the arcade, and knows nothing of terminals.
type Backend struct {
	Catalogue  *catalogue.Catalogue
	Clock      *clock.Guard
	Watch      *clock.Watch
	Answers    *answers.Desk
	Calendar   *calendar.Calendar
	Accounts   *accounts.Registry
	Clubs      *clubs.Registry
	Runs       *runs.Manager
	Scores     *scores.Reader
	Moderation *moderation.Moderator
	News       *news.Board
	Season     *season.Keeper
	Coaches    *live.Coaches
	Budgets    *limit.Budgets
	// LongOutput lets one long answer be written at a time. Use it for any output that grows with the length of a run or a history.
	LongOutput limit.Turns

	store      *persist.Store
	queue      *writequeue.Queue
	log        *slog.Logger
	ledger     *limit.Ledger
	backups    func() (time.Time, error)
	sentBackup func() (time.Time, string)
	upkeep     *clock.Repeater
	repaired   chan struct{}
	stopping   chan struct{}
	background sync.WaitGroup

	reloadFailure atomic.Pointer[error]

	closing sync.Mutex
	closed  date.Date // the latest day that closeDays has handled; guarded by closing
}

// Open builds a back end on a store. It does not resume unfinished runs or start any upkeep; Start does that.
func Open(o Options) (_ *Backend, err error) {
	observer, source := cmp.Or(o.Observer, Observer(noObserver{})), random.New(o.Random)
	believed := lastTrustedTime(o.Store, o.Clock)
	guard := clock.NewGuard(o.Clock, believed, o.Log)
	trail := audit.Trail{Clock: guard, Ledger: o.Ledger}
	b := &Backend{
		Catalogue: o.Catalogue, Clock: guard, Budgets: limit.NewBudgets(o.RationAddresses), LongOutput: limit.NewTurns(),
		store: o.Store, log: o.Log,
		ledger: o.Ledger, backups: o.Backups, sentBackup: o.SentBackup, repaired: make(chan struct{}, 1), stopping: make(chan struct{}),
		Coaches: live.NewCoaches(o.Catalogue.Games, o.CacheDir, o.TipDeadline),
	}
	b.Calendar, err = calendar.Open(o.Store, guard)
	if err == nil && o.Zone != nil {
		err = b.Calendar.SetZone(o.Zone)
	}
	if err != nil {
		return nil, err
	}
	b.Scores = scores.NewReader(o.Store, o.Catalogue, b.Calendar)
	b.Watch = clock.NewWatch(guard, believed, o.Log)
	b.queue = writequeue.New(o.Store, func(t writequeue.Trouble) {
		observer.SaveFailed()
		if t.Final {
			o.Log.Error("not saved, and the server is stopping", "error", t.Err, "lost", t.Lost)
			return
		}
		o.Log.Error("not saved; will retry", "error", t.Err, "waiting", t.Waiting)
		if t.Lost > 0 {
			o.Log.Error("too much is waiting to be saved, so later results are lost", "lost", t.Lost)
		}
	})
	defer func() {
		if err != nil {
			_ = b.queue.Close() // nothing has been queued
		}
	}()
	b.News = news.NewBoard(news.Options{
		Clock: guard, Store: o.Store, Catalogue: o.Catalogue, Calendar: b.Calendar, Post: o.Post,
		Report: func(day date.Date, club *clubs.Club, limit int) (season.Report, error) {
			return b.Season.Report(day, club, limit)
		},
		Who:        func() []accounts.Person { return b.Accounts.Who() },
		SharedClub: func(one, other persist.PlayerID) *clubs.Club { return b.Clubs.Shared(one, other) },
		Races:      func() []race.Listing { return b.Runs.Races() },
	})
	b.Season, err = season.NewKeeper(season.Options{
		Store: o.Store, Queue: b.queue, Catalogue: o.Catalogue, Calendar: b.Calendar, Clock: guard,
		MayRewind: b.Watch.MayRewind, Told: b.News.Tell, Closed: b.News.TellDay,
		NewcomerKeys: func(id persist.PlayerID) []string { return b.Accounts.NewcomerKeys(id) },
	})
	if err != nil {
		return nil, err
	}
	b.Accounts, err = accounts.Open(accounts.Options{
		Store: o.Store, Queue: b.queue, Clock: guard, Calendar: b.Calendar, Random: source, NewPlayersPerDay: o.NewPlayersPerDay, Trail: trail,
		Hooks: accounts.Hooks{
			Changed:    b.News.Changed,
			Rewriting:  b.rewriting,
			Deleted:    season.ForgetPlayer,
			Retiring:   func(tx *persist.Tx, player, heir persist.PlayerID) func() { return b.Clubs.Retire(tx, player, heir) },
			Clubs:      func(player persist.PlayerID) int { return len(b.Clubs.Of(player)) },
			MayMerge:   func(one, other persist.PlayerID) error { return b.Clubs.MayMerge(one, other) },
			LosingKeys: func(tx *persist.Tx, p persist.Player) { b.Calendar.KeepSpent(tx, p, o.Catalogue.Dailies) },
			Linked:     func(a *accounts.Account) { b.Runs.Linked(a) },
			Retired:    func(a *accounts.Account) { b.Runs.HandOver(a) },
		},
	})
	if err != nil {
		return nil, err
	}
	b.Clubs, err = clubs.Open(clubs.Options{
		Store: o.Store, Queue: b.queue, Clock: guard, Random: source, Trail: trail,
		RationAddresses: o.RationAddresses, Allowed: b.Accounts.Allowed, Changed: b.News.Changed,
	})
	if err != nil {
		return nil, err
	}
	b.Answers = answers.New(answers.Options{
		Calendar: b.Calendar,
		Clock:    guard, Scores: b.Scores, Season: b.Season, Clubs: b.Clubs, News: b.News, CloseDays: b.closeDays,
	})
	b.Moderation = moderation.New(moderation.Options{
		Calendar: b.Calendar,
		Store:    o.Store, Queue: b.queue, Trail: trail, Catalogue: o.Catalogue, Accounts: b.Accounts, News: b.News, Coaches: b.Coaches,
		Rewriting: b.rewriting, Restored: func() { b.Runs.Restored() },
	})
	b.Runs, err = runs.NewManager(runs.Options{
		Store: o.Store, Catalogue: o.Catalogue, Accounts: b.Accounts, Calendar: b.Calendar, Scores: b.Scores, News: b.News,
		Engine: &live.Engine{Clock: guard, MaxMoves: o.Rules.MaxMoves, MaxDelay: o.MaxDelay, Log: o.Log, Stepped: observer.Stepped},
		Queue:  b.queue, Ledger: o.Ledger, RationAddresses: o.RationAddresses, Random: source, Log: o.Log, Rules: o.Rules, Saved: observer.Saved,
		Steady: b.Watch.Steady,
	})
	return b, err
}

// lastTrustedTime returns the time with which the clock is compared at startup. That is the time stored by storeTrustedTime, or failing
// that the start of the latest run, or in an empty store the present.
func lastTrustedTime(store *persist.Store, c clock.Clock) (last time.Time) {
	_ = store.View(func(tx *persist.Tx) error { // the store reports damage
		latest, _ := tx.Run(tx.LastRunID())
		last = cmp.Or(persist.Believed.Get(tx), latest.Began)
		return nil
	})
	return cmp.Or(last, c.Now().Round(0))
}

// Start resumes the runs that the previous server left unfinished. In the background, it starts the periodic upkeep and an inspection of
// the whole store for damage.
func (b *Backend) Start() error {
	err := b.Runs.Resume()
	b.upkeep = clock.Repeat(b.Clock, upkeepInterval, upkeepInterval, b.runUpkeep)
	b.background.Go(b.watchForDamage)
	b.background.Go(b.inspect)
	b.background.Go(b.catchUp)
	return err
}

// Close suspends the unfinished runs and writes out all that is queued. Every
// visitor must have left.
func (b *Backend) Close() error {
	close(b.stopping)
	if b.upkeep != nil {
		<-b.upkeep.Stop()
		if b.Watch.Steady() {
			_ = b.storeTrustedTime(b.Clock.Now()) // if this fails, the next start only takes longer to trust its clock
		}
	}
	b.Runs.Close()
	err := b.queue.Close()
	b.background.Wait()
	return err
}

// Arrive admits someone who has connected, or returns an accounts.BanError if they are banned. Call Leave when they disconnect.
func (b *Backend) Arrive(arrival accounts.Arrival) (*accounts.Visitor, error) {
	arrival.Budget = b.Budgets.Of(arrival.Address)
	v, err := b.Accounts.Arrive(arrival)
	if ban := (accounts.BanError{}); errors.As(err, &ban) && b.banHasEnded(ban.Ban) {
		b.liftBans() // The visitor need not wait for the next round of upkeep.
		v, err = b.Accounts.Arrive(arrival)
	}
	if err == nil {
		v.NoteVisit()
		b.Runs.Wake(v.Account)
	}
	return v, err
}

// Leave ends a visit. A player's unfinished runs are kept.
func (b *Backend) Leave(v *accounts.Visitor) {
	b.News.Readers.Remove(&v.Client.Signal)
	b.Runs.Leave(v)
	v.Leave()
}

// Suspend saves a visitor's unfinished runs before the server stops. It returns a sentence that tells the visitor whether the runs were
// kept, or "" if there is nothing to tell.
func (b *Backend) Suspend(v *accounts.Visitor) string {
	some := b.Runs.Suspend(v)
	b.queue.Flush()
	switch {
	case b.queue.Failing() && !v.Guest():
		return "It cannot write to its disk, so unfinished runs and unsaved results will most likely be lost."
	case some:
		return "Unfinished runs are kept."
	default:
		return ""
	}
}

// Viewer converts a visitor to the form that package scores takes.
func Viewer(v *accounts.Visitor) scores.Viewer {
	return scores.Viewer{Player: v.ID(), Admin: v.Admin(), Budget: v.Budget}
}
