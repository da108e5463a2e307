package lobby

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/live"
)

const (
	newsInterval    = 5 * time.Second
	bulletinPlayers = 100
)

// Bulletin is what other people are doing. It never changes; a new one replaces it.
type Bulletin struct {
	Playing []Presence // at most 100, longest here first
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

type news struct {
	readers      live.Subscribers
	bulletin     atomic.Pointer[Bulletin]
	record       atomic.Pointer[Record]
	announcement atomic.Pointer[Announcement]

	mu      sync.Mutex
	planned bool
	last    time.Time
}

// changed plans a bulletin, unless one is planned. It is safe under any lock.
func (l *Lobby) changed() {
	n := &l.news
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.planned {
		n.planned = true
		l.Clock.AfterFunc(min(newsInterval, max(0, n.last.Add(newsInterval).Sub(l.Clock.Now()))), l.issueBulletin)
	}
}

func (l *Lobby) issueBulletin() {
	n := &l.news
	n.mu.Lock()
	n.planned, n.last = false, l.Clock.Now()
	n.mu.Unlock()
	playing := slices.DeleteFunc(l.Who(), func(p Presence) bool { return p.Mode == nil })
	n.bulletin.Store(&Bulletin{
		Playing: slices.Clone(playing[:min(len(playing), bulletinPlayers)]),
		Races:   l.races.List(),
		Record:  n.record.Load(),
	})
	n.readers.Notify()
}

// Bulletin returns the latest one. They come at most every five seconds.
func (l *Lobby) Bulletin() *Bulletin { return l.news.bulletin.Load() }

// FollowNews has each new bulletin posted to the visitor's signal, or stops that.
func (v *Visitor) FollowNews(follow bool) {
	if follow {
		v.Lobby.news.readers.Add(v.Client.Signal)
	} else {
		v.Lobby.news.readers.Remove(v.Client.Signal)
	}
}

// Announcement returns the latest one, or nil.
func (l *Lobby) Announcement() *Announcement { return l.news.announcement.Load() }

// Presence is someone who is online.
type Presence struct {
	Name      string
	Guest     bool
	Mode      *games.Mode // nil between games
	Watchable bool

	serial int
}

// Online returns how many people are online.
func (l *Lobby) Online() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.online)
}

// Who lists the people who are online, longest here first.
func (l *Lobby) Who() []Presence {
	l.mu.Lock()
	who := make([]Presence, 0, len(l.online))
	for a, serial := range l.online {
		who = append(who, Presence{
			Name: a.name, Guest: a.guest(), Mode: a.feed.Current().Mode, Watchable: !a.settings.Unwatched, serial: serial,
		})
	}
	l.mu.Unlock()
	slices.SortFunc(who, func(a, b Presence) int { return cmp.Compare(a.serial, b.serial) })
	return who
}
