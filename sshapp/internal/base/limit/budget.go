package limit

import (
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

// These are the limits of a Budget. Each limit on time is a pair: how much may be spent in a second, and how much at once.
const (
	// Each session has this much time of its own, on a processor or in the write queue. It is several times what quick play takes.
	ownTime, ownBurst = 2 * time.Millisecond, 10 * time.Millisecond
	// Time beyond a session's own is taken from this, which all the sessions and requests of an address share.
	sharedTime, sharedBurst = 150 * time.Millisecond, time.Second
	// A coach's search can take seconds, so searches have a separate limit and never make the address's screens wait.
	searchTime, searchBurst = 200 * time.Millisecond, 5 * time.Second

	// These limit the bytes held for open replays and unread answers: for one address, and for all addresses together.
	addressMemory, allMemory = 48 << 20, 96 << 20
	// guaranteedMemory is how many bytes an address may hold even when other addresses have used up allMemory.
	guaranteedMemory = 1 << 20
)

// ErrNoMemory is returned by Hold when the address, or the whole server, holds too much memory for now.
var ErrNoMemory = errors.New("too many long replays are open; try again in a moment")

// Budgets records the time and memory that each address uses, so that no visitor can slow the server down for the others. It reads the
// system's time and not the arcade's clock, and is safe for concurrent use.
type Budgets struct {
	perAddress bool
	charged    [len(Doors)]atomic.Int64 // nanoseconds

	mu       sync.Mutex
	accounts map[netip.Prefix]*account
	memory   int
}

// account is what one address has spent. Budgets.mu guards it.
type account struct {
	time, search allowance
	memory       int
	turn         chan struct{} // a lock that lets one Work of the address run at a time; full while it is held
	works        int
}

// NewBudgets returns budgets that always limit the memory of all addresses together. With perAddress, they also limit the time and memory
// of each address.
func NewBudgets(perAddress bool) *Budgets {
	return &Budgets{perAddress: perAddress, accounts: map[netip.Prefix]*account{}}
}

// Sweep forgets the addresses that hold no memory and have earned back the time that they spent. Call it now and then.
func (all *Budgets) Sweep() {
	all.mu.Lock()
	defer all.mu.Unlock()
	now, kept := time.Now(), map[netip.Prefix]*account{} // a new map, since deleting from a Go map does not free its memory
	for network, a := range all.accounts {
		if a.memory > 0 || a.works > 0 || a.time.repaid.After(now) || a.search.repaid.After(now) {
			kept[network] = a
		}
	}
	all.accounts = kept
}

// Door is an entry point at which a visitor's work is charged. The metrics report the time charged at each.
type Door uint8

// The entry points.
const (
	Connection Door = iota // the packets of an SSH connection
	Session                // keys, frames, lines and commands
	Request                // a page of the site
)

// Doors holds the name of each Door, as the metrics label it.
var Doors = [...]string{Connection: "connection", Session: "session", Request: "request"}

// Charged returns the total time that has been charged at an entry point.
func (all *Budgets) Charged(door Door) time.Duration { return time.Duration(all.charged[door].Load()) }

// Budget charges the time and memory that one connection, session or request uses to its address. The zero value has no limit.
type Budget struct {
	all     *Budgets
	network netip.Prefix
	door    Door
	own     *ownShare
}

// Of returns a budget for a new session from an address. The zero address, which stands for the operator's own terminal, gets a budget with
// no limit.
func (all *Budgets) Of(address netip.Addr) Budget {
	if !address.IsValid() {
		return Budget{}
	}
	return Budget{all, Network(address), Session, &ownShare{allowance: allowance{perSecond: ownTime, burst: ownBurst}}}
}

// At returns a copy of the budget whose charges are counted at another entry point than Session.
func (b Budget) At(door Door) Budget {
	b.door = door
	return b
}

func (b Budget) limitsTime() bool { return b.all != nil && b.all.perAddress }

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

// Hold counts bytes of memory against the address until release is called. It returns ErrNoMemory if that would exceed a limit.
func (b Budget) Hold(bytes int) (release func(), err error) {
	if b.all == nil {
		return func() {}, nil
	}
	add := func(a *account, bytes int) { a.memory, b.all.memory = a.memory+bytes, b.all.memory+bytes }
	b.withAccount(func(a *account) {
		total := a.memory + bytes
		if total > guaranteedMemory && (b.all.perAddress && total > addressMemory || b.all.memory+bytes > allMemory) {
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
