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

// Size is the most seats that a room can have.
const Size = 64

const (
	// seatLife is how long a seat is kept for a player who has left, and how long an empty room stays open.
	seatLife      = 5 * time.Minute
	maxEndedCodes = 1000
	// A room's code is short, so that people can read it off a wall. A secret has 60 bits, so that nobody can guess it.
	codeLength, secretLength = 4, 12
)

// Rooms holds the rooms that are open. Its lock guards them all.
type Rooms struct {
	Engine  *live.Engine
	Seed    func() games.Seed
	Code    func(length int) string
	Changed func() // called when the list of races may have changed

	// Publish is called with the podium of each match that anyone could have found and joined, if somebody won a star in it.
	Publish func(*Podium)

	mu       sync.Mutex
	open     map[string]*room
	ended    []string
	deferred []func()
}

// afterUnlock queues do to run after the lock is released. Anything that can call a run's hooks must be queued in this way, because
// the hooks may take the lock again.
func (rs *Rooms) afterUnlock(do func()) { rs.deferred = append(rs.deferred, do) }

func (rs *Rooms) unlock() {
	deferred := rs.deferred
	rs.deferred = nil
	rs.mu.Unlock()
	for _, do := range deferred {
		do()
	}
}

// after calls do under the lock, once the given time has passed.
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
	// Deal creates the entrant's run for a round. It must not start the run or call a method of Rooms.
	Deal func(*games.Mode, games.Record) (*live.Run, error)
	// Tell is called when a match in which the entrant took part ends, with the entrant's place. It is not called if nobody won a star.
	Tell func(podium *Podium, place int)
	// Release is called once, when the races have no more use for the entrant.
	Release func()
}

// Settings are the host's to choose.
type Settings struct {
	Next   *games.Mode
	Rounds int           // the rounds in a match; with 0 the match goes on until the host ends it
	Limit  time.Duration // the time limit of a round; 0 means the mode's own limit
	Locked bool          // whether only players who already have a seat can get in
	Club   *Club         // the club whose members alone may join, or nil
}

// Club identifies a club, and says which players belong to it.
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

// Join seats an entrant in the room with the given code, which must be in capitals. A player who already has a seat there gets it
// back, and so does a guest who gives the seat's secret. The errors are worded for the player.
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
		rs.afterUnlock(e.Release)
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

// SeatOf returns the code of a room that keeps a seat for a player, and in which a round is on or somebody waits. It prefers a room
// in which the player has a round to finish, and returns "" if there is none.
func (rs *Rooms) SeatOf(player uint64) (code string) {
	rs.mu.Lock()
	defer rs.unlock()
	for _, r := range rs.open {
		s := r.seatThat(func(s *seat) bool { return s.Player == player && player != 0 })
		switch {
		case s == nil:
		case r.round.underWay() && s.playing():
			return r.code
		case r.host() != nil && r.podium == nil:
			code = max(code, r.code)
		}
	}
	return code
}

// Listing describes a room to someone outside it.
type Listing struct {
	Code, Host string
	Mode       *games.Mode
	Racers     int
	Club       *Club // the club whose members alone may know of the room, or nil
}

// List returns the rooms that are not locked, and have someone in them.
func (rs *Rooms) List() (list []Listing) {
	rs.mu.Lock()
	defer rs.unlock()
	for _, code := range slices.Sorted(maps.Keys(rs.open)) {
		if r := rs.open[code]; r.host() != nil && !r.Locked {
			list = append(list, Listing{code, r.host().Name, r.Next, len(r.seatsThat((*seat).isInStandings)), r.Club})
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
	if r.podium == nil && slices.ContainsFunc(r.seats, func(s *seat) bool { return s.Stars > 0 }) {
		r.endMatch()
	}
	for _, s := range r.seats {
		r.release(s)
	}
	r.subscribers.Notify()
}
