// Package race runs the rooms in which people play one deal against each other, round after round.
package race

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Size is the size of a full room.
const Size = 64

const (
	// seatLife is how long a seat waits for someone who has dropped, and a room for anyone.
	seatLife                 = 5 * time.Minute
	maxEndedCodes            = 1000
	codeLength, secretLength = 4, 12 // to read off a wall; 60 bits
)

// Rooms holds the rooms that are open. Its lock guards them all.
type Rooms struct {
	Engine  *live.Engine
	Seed    func() games.Seed
	Code    func(length int) string
	Changed func() // the list of races is different

	mu       sync.Mutex
	open     map[string]*room
	ended    []string
	deferred []func()
}

// later has something done once the lock is released. All that can call a run's hooks goes through it.
func (rs *Rooms) later(do func()) { rs.deferred = append(rs.deferred, do) }

func (rs *Rooms) unlock() {
	deferred := rs.deferred
	rs.deferred = nil
	rs.mu.Unlock()
	for _, do := range deferred {
		do()
	}
}

// after does something under the lock, once some time has passed.
func (rs *Rooms) after(wait time.Duration, do func()) {
	rs.Engine.Clock.AfterFunc(wait, func() {
		rs.mu.Lock()
		defer rs.unlock()
		do()
	})
}

// Entrant is someone who wants to race.
type Entrant struct {
	Player uint64 // 0 for a guest
	Name   string
	Client *live.Client
	// Deal makes their run, and must not start it or call into Rooms.
	Deal func(*games.Mode, games.Record) (*live.Run, error)
	// Tell hears how a match of theirs has ended, and their place in it.
	Tell func(podium *Podium, place int)
	// Release is called once, when the races have no more use for the entrant.
	Release func()
}

// Settings are the host's to choose.
type Settings struct {
	Next   *games.Mode
	Rounds int           // of a match; 0 leaves it open
	Limit  time.Duration // of a round; 0 is its mode's own
	Locked bool          // only those who have a seat get in
	Club   *Club         // that it is kept to, or nil
}

// Club says who belongs to one.
type Club struct {
	ID  string
	Has func(player uint64) bool
}

// RoundLimit returns how long the next round may take.
func (s Settings) RoundLimit() time.Duration { return cmp.Or(s.Limit, s.Next.RaceLimit, 5*time.Minute) }

// Listed reports whether anyone may find the room, and put it on a wall.
func (s Settings) Listed() bool { return !s.Locked && s.Club == nil }

// Open starts a room with the entrant as its host.
func (rs *Rooms) Open(settings Settings, host Entrant) *Racer {
	defer rs.Changed()
	rs.mu.Lock()
	defer rs.unlock()
	r := &room{all: rs, Settings: settings, code: rs.Code(codeLength), wallCode: rs.Code(secretLength), waiting: rs.Engine.Clock.Now()}
	for rs.open[r.code] != nil {
		r.code = rs.Code(codeLength)
	}
	if rs.open == nil {
		rs.open = map[string]*room{}
	}
	rs.open[r.code] = r
	return r.admit(host, r.newSeat())
}

func (rs *Rooms) find(code string) (*room, error) {
	switch r := rs.open[code]; {
	case r != nil:
		return r, nil
	case slices.Contains(rs.ended, code):
		return nil, fmt.Errorf("race %s has expired: everyone left", code)
	default:
		return nil, errors.New("no race has that code; check it with the host")
	}
}

// Join enters a room, or takes up a seat in it again: a player's own, or the one with a guest's
// secret. Codes are in capitals. Its errors are for the player.
func (rs *Rooms) Join(code, secret string, e Entrant) (*Racer, error) {
	defer rs.Changed()
	rs.mu.Lock()
	defer rs.unlock()
	var s *seat
	r, err := rs.find(code)
	if err == nil {
		s, err = r.seatFor(e, secret)
	}
	if err != nil {
		rs.later(e.Release)
		return nil, err
	}
	return r.admit(e, s), nil
}

// IsOpen reports whether a room has anyone in it.
func (rs *Rooms) IsOpen(code string) bool {
	rs.mu.Lock()
	defer rs.unlock()
	return rs.open[code] != nil && rs.open[code].host() != nil
}

// Listing describes a room to someone outside it.
type Listing struct {
	Code, Host string
	Mode       *games.Mode
	Racers     int
}

// List returns the listed rooms that have someone in them.
func (rs *Rooms) List() (list []Listing) {
	rs.mu.Lock()
	defer rs.unlock()
	for _, code := range slices.Sorted(maps.Keys(rs.open)) {
		if r := rs.open[code]; r.host() != nil && r.Listed() {
			list = append(list, Listing{Code: code, Host: r.host().Name, Mode: r.Next, Racers: len(r.seatsThat((*seat).matters))})
		}
	}
	return list
}

// Close ends every room.
func (rs *Rooms) Close() {
	rs.mu.Lock()
	defer rs.unlock()
	for _, r := range rs.open {
		rs.end(r)
	}
}

func (rs *Rooms) end(r *room) {
	delete(rs.open, r.code)
	rs.ended = append(rs.ended[max(0, len(rs.ended)-maxEndedCodes):], r.code)
	r.ended = true
	if r.podium == nil && slices.ContainsFunc(r.seats, func(s *seat) bool { return s.stars > 0 }) {
		r.endMatch()
	}
	for _, s := range r.seats {
		r.release(s)
	}
	r.subscribers.Notify()
}
