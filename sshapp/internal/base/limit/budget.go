package limit

import (
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

// What a visitor can make the server do is charged here, whether a key, a timer or a request began it.
const (
	// Time is the processor's or the writer's. A session's own share is several times what quick play takes.
	ownTime, ownBurst = 2 * time.Millisecond, 10 * time.Millisecond // a second; at once
	// Beyond that, everything that comes from an address draws on this.
	sharedTime, sharedBurst = 150 * time.Millisecond, time.Second
	// A coach's search takes seconds, so it has a share of its own and holds up no screen.
	searchTime, searchBurst = 200 * time.Millisecond, 5 * time.Second

	// Memory is long records that are open, and answers that have yet to be read.
	addressMemory, allMemory = 48 << 20, 96 << 20
	// sureMemory is what an address may hold even when others have taken all the rest.
	sureMemory = 1 << 20
)

// ErrNoMemory refuses something large for the time being.
var ErrNoMemory = errors.New("too many long replays are open; try again in a moment")

// Budgets keeps what each address has spent. It goes by real time, and is safe for concurrent use.
type Budgets struct {
	perAddress bool
	charged    [len(Doors)]atomic.Int64 // nanoseconds

	mu       sync.Mutex
	accounts map[netip.Prefix]*account
	memory   int
}

// account is what one address has spent. The Budgets' lock covers it.
type account struct {
	time, search allowance
	memory       int
	turn         chan struct{} // has a value while a Work has the turn
	works        int
}

// NewBudgets returns budgets that bound the memory of all addresses together, and if asked, all that each one takes.
func NewBudgets(perAddress bool) *Budgets {
	return &Budgets{perAddress: perAddress, accounts: map[netip.Prefix]*account{}}
}

// Sweep forgets the addresses that owe and hold nothing. Call it now and then.
func (all *Budgets) Sweep() {
	all.mu.Lock()
	defer all.mu.Unlock()
	now, kept := time.Now(), map[netip.Prefix]*account{} // a new map, since an old one never shrinks
	for network, a := range all.accounts {
		if a.memory > 0 || a.works > 0 || a.time.repaid.After(now) || a.search.repaid.After(now) {
			kept[network] = a
		}
	}
	all.accounts = kept
}

// Door is a way in which a visitor causes work.
type Door uint8

// The doors.
const (
	Connection Door = iota // the packets of an SSH connection
	Session                // keys, frames, lines and commands
	Request                // a page of the site
)

// Doors names each door.
var Doors = [...]string{Connection: "connection", Session: "session", Request: "request"}

// Charged returns all the time that has been charged at a door.
func (all *Budgets) Charged(door Door) time.Duration { return time.Duration(all.charged[door].Load()) }

// Budget is what one connection, session or request may spend. The zero value has no limit.
type Budget struct {
	all     *Budgets
	network netip.Prefix
	door    Door
	own     *ownShare
}

// Of returns a new session's budget. The operator's terminal has no address, and no limit.
func (all *Budgets) Of(address netip.Addr) Budget {
	if !address.IsValid() {
		return Budget{}
	}
	return Budget{all, Network(address), Session, &ownShare{allowance: allowance{perSecond: ownTime, burst: ownBurst}}}
}

// At returns the budget for another door than a session.
func (b Budget) At(door Door) Budget {
	b.door = door
	return b
}

func (b Budget) rationsTime() bool { return b.all != nil && b.all.perAddress }

func (b Budget) withAccount(use func(*account)) {
	b.all.mu.Lock()
	defer b.all.mu.Unlock()
	if b.all.accounts[b.network] == nil {
		b.all.accounts[b.network] = &account{
			time:   allowance{perSecond: sharedTime, burst: sharedBurst},
			search: allowance{perSecond: searchTime, burst: searchBurst},
			turn:   make(chan struct{}, 1),
		}
	}
	use(b.all.accounts[b.network])
}

// Hold charges memory until release is called, or returns ErrNoMemory.
func (b Budget) Hold(bytes int) (release func(), err error) {
	if b.all == nil {
		return func() {}, nil
	}
	add := func(a *account, bytes int) { a.memory, b.all.memory = a.memory+bytes, b.all.memory+bytes }
	b.withAccount(func(a *account) {
		total := a.memory + bytes
		if total > sureMemory && (b.all.perAddress && total > addressMemory || b.all.memory+bytes > allMemory) {
			err = ErrNoMemory
			return
		}
		add(a, bytes)
	})
	if err != nil {
		return nil, err
	}
	return func() { b.withAccount(func(a *account) { add(a, -bytes) }) }, nil
}
