// Package race runs the rooms in which people play one deal against each other, round after round.
package race

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Size is the size of a full race.
const Size = 8

const (
	emptyRoomLife = 2 * time.Minute // long enough for a dropped line to come back
	maxEndedCodes = 1000
)

// Rooms holds the rooms that are open. Its lock guards them all.
type Rooms struct {
	Engine  *live.Engine
	Seed    func() games.Seed
	Code    func() string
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

// Entrant is someone who wants to race.
type Entrant struct {
	// Token is how they are known when they come back. Guests may share one.
	Token  string
	Guest  bool
	Name   string
	Client *live.Client
	// Deal makes their run, and must not start it or call into Rooms.
	Deal func(*games.Mode, games.Record) (*live.Run, error)
	// Release is called once, when the races have no more use for the entrant.
	Release func()
}

// Open starts a race with the entrant as its host.
func (rs *Rooms) Open(mode *games.Mode, host Entrant) *Racer {
	defer rs.Changed()
	rs.mu.Lock()
	defer rs.unlock()
	r := &room{all: rs, mode: mode, code: rs.Code(), tally: map[string]int{}}
	for rs.open[r.code] != nil {
		r.code = rs.Code()
	}
	if rs.open == nil {
		rs.open = map[string]*room{}
	}
	rs.open[r.code] = r
	return r.admit(host, &participant{})
}

// Join enters a race, or takes up a place in it again. Its errors are for the player.
func (rs *Rooms) Join(code string, e Entrant) (_ *Racer, err error) {
	defer rs.Changed()
	rs.mu.Lock()
	defer rs.unlock()
	defer func() {
		if err != nil {
			rs.later(e.Release)
		}
	}()
	code = strings.ToUpper(code)
	r := rs.open[code]
	if r == nil && slices.Contains(rs.ended, code) {
		return nil, fmt.Errorf("race %s has expired: everyone left", code)
	} else if r == nil {
		return nil, errors.New("no race has that code; check it with the host")
	}
	if i := slices.IndexFunc(r.participants, func(p *participant) bool { return p.belongsTo(e) }); i >= 0 {
		return r.admit(e, r.participants[i]), nil
	}
	r.sweep()
	if len(r.participants) == Size {
		return nil, fmt.Errorf("race %s is full: it has %d players", code, Size)
	}
	if r.round != nil {
		for _, entry := range r.round.entries {
			if entry.belongsTo(e) { // their result is still on show
				return r.admit(e, entry.participant), nil
			}
		}
	}
	return r.admit(e, &participant{}), nil
}

// Listing describes a race to someone outside it.
type Listing struct {
	Code, Host string
	Mode       *games.Mode
	Racers     int
}

// List returns the races that have someone in them and room for more.
func (rs *Rooms) List() (list []Listing) {
	rs.mu.Lock()
	defer rs.unlock()
	for _, code := range slices.Sorted(maps.Keys(rs.open)) {
		if r := rs.open[code]; r.host() != nil && len(r.participants) < Size {
			list = append(list, Listing{Code: code, Host: r.host().Name, Mode: r.mode, Racers: len(r.participants)})
		}
	}
	return list
}

// Close ends every race.
func (rs *Rooms) Close() {
	rs.mu.Lock()
	defer rs.unlock()
	for _, r := range rs.open {
		rs.end(r)
	}
}

func (rs *Rooms) end(r *room) {
	if rs.open[r.code] != r {
		return
	}
	delete(rs.open, r.code)
	rs.ended = append(rs.ended[max(0, len(rs.ended)-maxEndedCodes):], r.code)
	for _, p := range r.participants {
		if run := r.runOf(p); run != nil {
			rs.later(run.GiveUp)
		}
		rs.later(p.Release)
	}
}
