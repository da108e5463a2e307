package runs

import (
	"cmp"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/live"
)

type kind uint8

const (
	solo kind = iota
	ghost
	inRace
)

// Attempt is a live run, with whose it is and what it counts for. It holds its
// player's account until it is over.
type Attempt struct {
	*live.Run
	Day date.Date // of a daily's deal
	// Ghost is the run that it races against, if any. Its moves are for a screen to hold.
	Ghost *Ghost

	manager *Manager
	kind    kind
	account *accounts.Account
	owner   *accounts.Account // whose slot it is in, after any links; guarded by the manager's lock
	report  atomic.Pointer[Report]
	// practice is set for a daily that is not the day's first try. A link can make it so.
	practice atomic.Bool
	// lagging is set from a crash until the player takes the run up: its record may lack moves that were played.
	lagging atomic.Bool
	address netip.Addr // whose limit it counts against
	unsaved bool       // that address was past its limit
	unseal  func()     // set in a race with secrets
	ending  bool       // it is only taken up to be ended

	// mu keeps the account held while something is saved for it.
	mu           sync.Mutex
	id           persist.RunID // 0 while the run waits for its first move
	began        time.Time
	left         time.Time
	over         bool
	checkpointed int // its progress when it was last stored
	chargedBytes int // bytes, against the address
}

// prepare gives an attempt its run. Nothing else knows of either until start.
func (m *Manager) prepare(a *Attempt, mode *games.Mode, record games.Record) (err error) {
	a.manager, a.left = m, cmp.Or(a.left, m.clock.Now())
	a.Run, err = live.NewRun(m.o.Engine, mode, record, live.Hooks{Started: a.started, Ended: a.finish})
	if err != nil {
		return fmt.Errorf("cannot deal %s: %w", mode.ID, err)
	}
	if a.endsWithDay() {
		a.SetDeadline(a.manager.o.Calendar.Closes(a.Day))
	}
	return nil
}

// isTry reports whether it is a daily, played for itself and not against a ghost.
func (a *Attempt) isTry() bool { return a.Mode.Daily && a.kind == solo }

// endsWithDay reports whether the run ends with its day, and not sooner.
func (a *Attempt) endsWithDay() bool { return a.isTry() && !a.account.Guest() }

// start returns the attempt, or the one that already fills its slot.
func (m *Manager) start(a *Attempt) (*Attempt, error) {
	a.account.Hold()
	if other, err := m.occupy(a); other != nil || err != nil {
		a.account.Release()
		return other, err
	}
	if a.kind != inRace && a.Snapshot().Phase != live.Waiting { // a race starts its runs itself
		a.started()
	}
	return a, nil
}

// started stores a run from the moment that it counts.
func (a *Attempt) started() {
	a.mu.Lock()
	fresh := a.id == 0
	if fresh {
		a.id, a.began = a.manager.nextID(), a.manager.clock.Now()
	}
	a.mu.Unlock()
	if fresh {
		a.checkpoint(persist.Unfinished, routine)
	}
}

// Practice reports whether it is a daily, and not the day's first try.
func (a *Attempt) Practice() bool { return a.practice.Load() }

// FirstTry reports whether it is a daily, and the day's first try.
func (a *Attempt) FirstTry() bool { return a.isTry() && !a.Practice() }

// Repeats reports whether its ghost is the player's own run.
func (a *Attempt) Repeats() bool { return a.Ghost != nil && a.Ghost.Player == a.account.ID() }

// idAndLeftAt returns the run's id, and when it was last put aside.
func (a *Attempt) idAndLeftAt() (id persist.RunID, left time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.id, a.left
}

// Attach puts the run on a visitor's screen, and takes it off any other.
func (a *Attempt) Attach(v *accounts.Visitor) {
	a.lagging.Store(false)
	a.Run.Attach(v.Client)
	a.manager.Publish(v, live.Activity{Mode: a.Mode, Run: a.Run, Day: a.Day})
}

// Detach keeps the run for later, if it is on the visitor's screen.
func (a *Attempt) Detach(v *accounts.Visitor) {
	if !a.Run.Detach(v.Client) {
		return
	}
	if v.Feed.Current().Run == a.Run {
		a.manager.Publish(v, live.Activity{})
	}
	a.mu.Lock()
	a.left = a.manager.clock.Now()
	dealt := a.id != 0
	a.mu.Unlock()
	if !dealt {
		a.GiveUp()
	} else if a.manager.detachSaves.Take(keyOf(v), a.manager.clock.Now()) { // past that rate, the upkeep stores it
		a.checkpoint(persist.Unfinished, urgent)
	}
}

// What a run takes in the store, in pages that are about half full.
const bytesPerRun, bytesPerMove = 600, 6

// chargeAddress charges the address for the record's growth, and returns its size in memory. It needs the attempt's lock.
func (a *Attempt) chargeAddress(record games.Record) int {
	if stored := bytesPerRun + bytesPerMove*len(record.Events); !a.account.Guest() {
		a.manager.o.Ledger.Add(a.address, stored-a.chargedBytes)
		a.chargedBytes = stored
	}
	return cap(record.Events) * int(unsafe.Sizeof(games.Event{}))
}

// Unsaved reports whether the run was dealt to an address that is past its limit.
func (a *Attempt) Unsaved() bool { return a.unsaved }

// summary needs the attempt's lock.
func (a *Attempt) summary(result games.Result) persist.Run {
	run := catalogue.Summary(a.Mode, result)
	run.ID, run.Aside = a.id, a.kind != solo
	run.Began, run.Left = a.began, a.left
	if a.Ghost != nil {
		run.Against = a.Ghost.ID
	}
	return run
}

func putRun(tx *persist.Tx, p persist.Player, run persist.Run, record games.Record) (persist.Run, error) {
	data, err := record.MarshalBinary()
	if err != nil {
		return run, err
	}
	run.Player = p.ID
	return tx.PutRun(run, data)
}
