// Package news tells the lobbies what other people are doing.
package news

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/scores"
)

const (
	digestInterval = 5 * time.Second
	digestPlayers  = 100
)

// Digest is what is going on. It never changes; a new one replaces it.
type Digest struct {
	Playing []accounts.Person // at most 100, longest here first
	Races   []live.Listing
	Record  *Record // the latest new record, or nil
}

// Record is a new first place on an all-time table.
type Record struct {
	Mode *games.Mode
	Row  persist.Row
	At   time.Time
}

// Announcement is a word from the operator.
type Announcement struct {
	Text string
	At   time.Time
}

// Options say where news comes from.
type Options struct {
	Clock  clock.Clock
	Scores *scores.Reader
	Who    func() []accounts.Person
	Races  func() []live.Listing
}

// Board holds the latest news. It is safe for concurrent use.
type Board struct {
	// Readers hear of each new digest.
	Readers live.Subscribers

	from         Options
	digest       atomic.Pointer[Digest]
	record       atomic.Pointer[Record]
	announcement atomic.Pointer[Announcement]

	mu      sync.Mutex
	planned bool
	last    time.Time
}

// NewBoard returns a board with no news.
func NewBoard(o Options) *Board {
	b := &Board{from: o}
	b.digest.Store(new(Digest))
	return b
}

// Changed plans a digest, unless one is planned. It is safe under any lock.
func (b *Board) Changed() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.planned {
		b.planned = true
		b.from.Clock.AfterFunc(min(digestInterval, max(0, b.last.Add(digestInterval).Sub(b.from.Clock.Now()))), b.publish)
	}
}

func (b *Board) publish() {
	b.mu.Lock()
	b.planned, b.last = false, b.from.Clock.Now()
	b.mu.Unlock()
	playing := slices.DeleteFunc(b.from.Who(), func(p accounts.Person) bool { return p.Mode == nil })
	b.digest.Store(&Digest{
		Playing: slices.Clone(playing[:min(len(playing), digestPlayers)]),
		Races:   b.from.Races(),
		Record:  b.standingRecord(),
	})
	b.Readers.Notify()
}

// standingRecord asks the table again, so that no void, ban, link, rename or deletion can be missed.
func (b *Board) standingRecord() *Record {
	record := b.record.Load()
	if record == nil {
		return nil
	}
	page, _ := b.from.Scores.Page(scores.MainTable(record.Mode, record.At), 0, 0, 1) // no rows are no news
	if len(page.Rows) == 0 || page.Rows[0].Run.ID != record.Row.Run.ID {
		return nil
	}
	return &Record{Mode: record.Mode, Row: page.Rows[0], At: record.At}
}

// Digest returns the latest one. They come at most every five seconds.
func (b *Board) Digest() *Digest { return b.digest.Load() }

// NewRecord makes a row the news.
func (b *Board) NewRecord(mode *games.Mode, row persist.Row) {
	b.record.Store(&Record{Mode: mode, Row: row, At: b.from.Clock.Now()})
}

// Announce replaces the announcement.
func (b *Board) Announce(text string) {
	b.announcement.Store(&Announcement{Text: text, At: b.from.Clock.Now()})
}

// Announcement returns the latest one, or nil.
func (b *Board) Announcement() *Announcement { return b.announcement.Load() }
