package lobby

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/catalogue"
	"github.com/arcade/arcade/sshapp/internal/live"
)

type kind uint8

const (
	solo kind = iota
	ghost
	race
)

// slot holds one unfinished run of a player.
type slot struct {
	mode *games.Mode
	kind kind
}

// Attempt is a run in progress, with whose it is and what it counts for.
type Attempt struct {
	*live.Run
	Day      time.Time // of a daily's deal
	Practice bool      // a daily, and not the day's first
	Ghost    *Replay   // what it races against

	kind   kind
	report atomic.Pointer[Report]

	// Guarded by the lobby's lock.
	account *account
	id      persist.RunID // 0 while the run waits for its first move
	began   time.Time
	left    time.Time
}

// ErrTooQuick keeps one player from filling the disk with runs.
var ErrTooQuick = errors.New("too many deals at once; wait a second")

// Unfinished returns the visitor's unfinished run of a mode, or nil. With a
// rival, it is the run against that ghost.
func (v *Visitor) Unfinished(mode *games.Mode, rival *Replay) *Attempt {
	if rival == nil {
		return v.inSlot(slot{mode, solo})
	}
	if a := v.inSlot(slot{mode, ghost}); a != nil && a.Ghost.Run.ID == rival.Run.ID {
		return a
	}
	return nil
}

func (v *Visitor) inSlot(s slot) *Attempt {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	return v.account.attempts[s]
}

// AllUnfinished returns the visitor's unfinished runs, the one put down last first.
func (v *Visitor) AllUnfinished() (attempts []*Attempt) {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	for s, a := range v.account.attempts {
		if s.kind != race && a.id != 0 {
			attempts = append(attempts, a)
		}
	}
	slices.SortFunc(attempts, func(a, b *Attempt) int { return b.left.Compare(a.left) })
	return attempts
}

// Deal returns the visitor's unfinished run of a mode, or a new one. For a
// daily it waits until the attempt is spent on disk.
func (v *Visitor) Deal(mode *games.Mode) (*Attempt, error) {
	v.account.dealing.Lock()
	defer v.account.dealing.Unlock()
	if a := v.Unfinished(mode, nil); a != nil {
		return a, nil
	}
	if err := v.mayDeal(); err != nil {
		return nil, err
	}
	if mode.Daily {
		return v.dealDaily(mode)
	}
	a := &Attempt{account: v.account}
	return a, v.Lobby.begin(a, mode, mode.NewRecord(v.Lobby.newSeed()))
}

func (v *Visitor) mayDeal() error {
	if !v.account.deals.AllowN(v.Lobby.Clock.Now(), 1) {
		return ErrTooQuick
	}
	return nil
}

// DealGhost returns the visitor's unfinished run against a replay, or a new one on its deal.
func (v *Visitor) DealGhost(rival *Replay) (*Attempt, error) {
	v.account.dealing.Lock()
	defer v.account.dealing.Unlock()
	if a := v.Unfinished(rival.Mode, rival); a != nil {
		return a, nil
	}
	if err := v.mayDeal(); err != nil {
		return nil, err
	}
	if old := v.inSlot(slot{rival.Mode, ghost}); old != nil {
		old.GiveUp()
	}
	deal := rival.Record
	deal.Events, deal.End = nil, 0
	a := &Attempt{account: v.account, kind: ghost, Ghost: rival}
	if rival.Mode.Daily {
		a.Day = rival.Day
	}
	return a, v.Lobby.begin(a, rival.Mode, deal)
}

// begin sets an attempt going, and stores it unless it waits for its first move.
func (l *Lobby) begin(a *Attempt, mode *games.Mode, record games.Record) (err error) {
	a.Run, err = live.NewRun(l.engine, mode, record, live.Hooks{
		Started: func() { l.started(a) },
		Ended:   func() { l.finish(a) },
	})
	if err != nil {
		return fmt.Errorf("cannot deal %s: %w", mode.ID, err)
	}
	l.mu.Lock()
	if a.left.IsZero() {
		a.left = l.Clock.Now()
	}
	if a.kind != race {
		a.account.attempts[slot{mode, a.kind}] = a
	}
	l.mu.Unlock()
	if a.kind != race && a.Snapshot().Phase != live.Waiting {
		l.started(a)
	}
	return nil
}

func (l *Lobby) started(a *Attempt) {
	l.mu.Lock()
	fresh := a.id == 0
	if fresh {
		a.id, a.began = l.nextRunID(), l.Clock.Now()
	}
	l.mu.Unlock()
	if fresh {
		l.checkpoint(a, persist.Unfinished)
	}
}

func (l *Lobby) nextRunID() persist.RunID { return persist.RunID(l.lastRun.Add(1)) }

// TakeUp puts a run on the visitor's screen, and takes it off any other.
func (v *Visitor) TakeUp(a *Attempt) {
	a.Attach(v.Client)
	v.Publish(live.Activity{Mode: a.Mode, Run: a.Run, Day: a.Day})
}

// Publish shows watchers what the visitor is playing; an empty show, that they no longer are.
func (v *Visitor) Publish(show live.Activity) {
	v.Client.Publish(show)
	v.Lobby.changed()
}

// PutDown keeps a run for later, if the visitor's screen holds it.
func (v *Visitor) PutDown(a *Attempt) {
	if !a.Detach(v.Client) {
		return
	}
	v.Publish(live.Activity{})
	l := v.Lobby
	l.mu.Lock()
	a.left = l.Clock.Now()
	dealt := a.id != 0
	l.mu.Unlock()
	if !dealt {
		a.GiveUp()
	} else if a.Mode.Stepped() {
		l.checkpoint(a, persist.Unfinished) // so that a crash keeps the score
	}
}

// checkpoint stores an unfinished run as it stands.
func (l *Lobby) checkpoint(a *Attempt, status persist.Status) {
	record, snapshot := a.Record()
	run, owner := l.summary(a, snapshot.Result)
	if run.Status = status; run.ID == 0 || owner.guest() || snapshot.Phase == live.Over {
		return
	}
	l.queue(owner, func(tx *persist.Tx, p persist.Player) error {
		_, err := putRun(tx, p, run, record)
		return err
	}, nil)
}

func (l *Lobby) summary(a *Attempt, result games.Result) (persist.Run, *account) {
	l.mu.Lock()
	defer l.mu.Unlock()
	run := catalogue.Summary(a.Mode, result)
	run.ID, run.Aside, run.Began, run.Left = a.id, a.kind != solo, a.began, a.left
	return run, a.account
}

func putRun(tx *persist.Tx, p persist.Player, run persist.Run, record games.Record) (persist.Run, error) {
	data, err := record.MarshalBinary()
	if err != nil {
		return run, err
	}
	run.Player = p.ID
	return tx.PutRun(run, data)
}

func (l *Lobby) unfinished() (all []*Attempt) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, owner := range l.accounts {
		for _, a := range owner.attempts {
			all = append(all, a)
		}
	}
	return all
}
