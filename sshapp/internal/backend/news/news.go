// Package news reports what has happened in the arcade, who is online, and what the operator has to say.
package news

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

const (
	digestInterval = 5 * time.Second
	digestPlayers  = 2000
)

// Digest is a snapshot of who is online and which races can be joined. A Digest is never modified; a newer one replaces it.
type Digest struct {
	Online  []accounts.Person // in order of arrival
	Playing []accounts.Person // those of them who are in a game
	races   []race.Listing
}

// RacesFor returns the races that a player may join. Those of the player's clubs come first.
func (d *Digest) RacesFor(player persist.PlayerID) (races []race.Listing) {
	for _, room := range d.races {
		if room.Club == nil {
			races = append(races, room)
		} else if room.Club.Has(uint64(player)) {
			races = slices.Insert(races, 0, room)
		}
	}
	return races
}

// Announcement is a message from the operator to everyone who is online.
type Announcement struct {
	Text string
	At   time.Time
}

// Options are the dependencies of a Board.
type Options struct {
	Clock     clock.Clock
	Calendar  *calendar.Calendar
	Store     *persist.Store
	Catalogue *catalogue.Catalogue
	// Post is called with public news once the news is committed. It must not block, and it may be nil.
	Post       func([]Post)
	Report     func(day date.Date, club *clubs.Club, limit int) (season.Report, error)
	Who        func() []accounts.Person
	Races      func() []race.Listing
	SharedClub func(one, other persist.PlayerID) *clubs.Club
}

// Board reads the stored news, and holds the digest, the announcement and the message of the day. It is safe for concurrent use.
type Board struct {
	// Readers are notified of each new digest.
	Readers live.Subscribers

	o            Options
	digest       atomic.Pointer[Digest]
	message      atomic.Pointer[string]
	announcement atomic.Pointer[Announcement]

	mu        sync.Mutex
	scheduled bool
	last      time.Time
}

// NewBoard returns a board with no news.
func NewBoard(o Options) *Board {
	b := &Board{o: o}
	b.digest.Store(new(Digest))
	return b
}

// Changed schedules a new digest, unless one is already scheduled. The caller may hold any lock.
func (b *Board) Changed() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.scheduled {
		b.scheduled = true
		b.o.Clock.AfterFunc(min(digestInterval, max(0, b.last.Add(digestInterval).Sub(b.o.Clock.Now()))), b.publish)
	}
}

func (b *Board) publish() {
	b.mu.Lock()
	b.scheduled, b.last = false, b.o.Clock.Now()
	b.mu.Unlock()
	online := b.o.Who()
	online = slices.Clip(online[:min(len(online), digestPlayers)])
	playing := slices.DeleteFunc(slices.Clone(online), func(p accounts.Person) bool { return p.Mode == nil })
	b.digest.Store(&Digest{Online: online, Playing: playing, races: b.o.Races()})
	b.Readers.Notify()
}

// Digest returns the latest digest. A new one comes at most every five seconds.
func (b *Board) Digest() *Digest { return b.digest.Load() }

// Announce replaces the announcement.
func (b *Board) Announce(text string) {
	b.announcement.Store(&Announcement{Text: text, At: b.o.Clock.Now()})
}

// Announcement returns the latest announcement, or nil.
func (b *Board) Announcement() *Announcement { return b.announcement.Load() }
