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

// kind says whether a run is played alone, against a ghost, in a race, or as practice on an earlier day's deal with no ghost.
type kind uint8

const (
	solo kind = iota
	ghost
	inRace
	pastDay
)

// Attempt is a live run, together with its player and what the run counts for. It keeps the player's account in memory until the run
// is over.
type Attempt struct {
	*live.Run
	Day date.Date // the day of the deal, or zero if the deal is not a daily's
	// Ghost is the run that this run races against, or nil. The ghost's moves are not held here; the screen that shows them loads
	// them.
	Ghost *Ghost

	manager *Manager
	kind    kind
	account *accounts.Account
	owner   *accounts.Account // the account whose slot holds the attempt, after any links; guarded by the manager's lock
	report  atomic.Pointer[Report]
	// practice is set for a daily that is not the day's first try. It can become set during the run, if a link brings an earlier try.
	practice atomic.Bool
	// lagging is set while the record may lack moves that were played: from a crash or a restore until the player resumes the run.
	lagging atomic.Bool
	address netip.Addr // the address whose storage limit the run counts against
	unsaved bool       // the address was over its limit when the run was dealt
	unseal  func()     // undoes scores.Reader.Seal; set only in a race of a game with hidden information
	ending  bool       // the run was loaded from the store only to be ended

	// mu guards the fields below. It is also held while a checkpoint is queued, so that finish cannot release the account meanwhile.
	mu           sync.Mutex
	id           persist.RunID // 0 while the run waits for its first move
	began        time.Time
	left         time.Time
	over         bool
	checkpointed int // the value of progress at the last checkpoint
	chargedBytes int // how much has been charged to the address so far
}

// prepare creates the attempt's live run from a record. No other goroutine can reach the attempt or the run until start is called.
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

// isTry reports whether the attempt is a daily that is played alone, and not against a ghost.
func (a *Attempt) isTry() bool { return a.Mode.Daily && a.kind == solo }

// endsWithDay reports whether the run expires when its day closes, rather than a fixed time after it was put aside.
func (a *Attempt) endsWithDay() bool { return a.isTry() && !a.account.Guest() }

// start puts the attempt in its slot and returns it. If another attempt is already in the slot, start returns that attempt instead.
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

// started gives the run an id and stores its first checkpoint, unless it has an id already. It is called when play begins.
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

// Practice reports whether the run is a repeat of a daily that the player has already tried that day.
func (a *Attempt) Practice() bool { return a.practice.Load() }

// FirstTry reports whether the run is the player's first try at a day's daily.
func (a *Attempt) FirstTry() bool { return a.isTry() && !a.Practice() }

// OfPastDay reports whether the run is practice on the deal of a day that has closed, with no ghost.
func (a *Attempt) OfPastDay() bool { return a.kind == pastDay }

// Repeats reports whether the player is racing the ghost of one of their own runs.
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

// Detach takes the run off the visitor's screen, if it is there, and keeps it to be resumed. A run that has not begun is given up.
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
	} else if a.manager.detachSaves.Take(keyOf(v), a.manager.clock.Now()) { // if the visitor is over this rate, Upkeep stores the run later
		a.checkpoint(persist.Unfinished, urgent)
	}
}

// These estimate the space that a run takes in the store, whose pages are about half full.
const bytesPerRun, bytesPerMove = 600, 6

// chargeAddress charges the player's address for the storage that the record has gained since the last call. It returns the record's
// size in memory. The caller must hold a.mu.
func (a *Attempt) chargeAddress(record games.Record) int {
	if stored := bytesPerRun + bytesPerMove*len(record.Events); !a.account.Guest() {
		a.manager.o.Ledger.Add(a.address, stored-a.chargedBytes)
		a.chargedBytes = stored
	}
	return cap(record.Events) * int(unsafe.Sizeof(games.Event{}))
}

// Unsaved reports whether the run will not be saved, because its address was over its daily storage limit when the run was dealt.
func (a *Attempt) Unsaved() bool { return a.unsaved }

// summary returns the run as the store describes it. The caller must hold a.mu.
func (a *Attempt) summary(result games.Result) persist.Run {
	run := catalogue.Summary(a.Mode, result)
	run.ID, run.Aside = a.id, a.kind != solo
	run.Began, run.Day, run.Left = a.began, a.manager.o.Calendar.DateOf(a.began), a.left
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
