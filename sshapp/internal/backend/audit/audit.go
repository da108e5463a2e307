// Package audit records who changed what: in the store, and in the server's log.
package audit

import (
	"cmp"
	"log/slog"
	"net/netip"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

// Host is the value of Actor.By for a change that is made without a key: by the operator on the server's machine, or by the server
// itself.
const Host = "host"

// Actor is who asks for a change, and why.
type Actor struct {
	By      string // a fingerprint, or Host
	Reason  string
	Own     bool       // set if a player is changing their own account
	Address netip.Addr // the player's address, if Own is set
}

// Trail writes entries to the audit log in the store, and to the server's log. It is safe for concurrent use.
type Trail struct {
	Clock  clock.Clock
	Ledger *limit.Ledger
}

// Store fills in the time and the actor of an entry, adds the entry to the audit log, and returns it. After the transaction has been
// committed, pass the returned entry to Publish.
func (t Trail) Store(tx *persist.Tx, actor Actor, e Entry) Entry {
	e.At = t.Clock.Now().UTC().Truncate(time.Second)
	e.By = actor.By
	e.Reason = actor.Reason
	e.Own = actor.Own
	add(tx, e)
	return e
}

// Publish writes an entry to the server's log.
func (t Trail) Publish(actor Actor, e Entry) {
	message := "admin"
	if e.Own {
		message = "player change"
	}
	t.Ledger.Info(actor.Address, message, slog.String("by", e.By), slog.String("action", e.Action), slog.String("target", Target(e)),
		slog.String("detail", e.Detail), slog.String("reason", e.Reason))
}

// Target returns what an entry's action was applied to: a run's id, a name, or the keys and ranges that were banned or unbanned. An entry
// about a deleted player has no name, so it may have no target.
func Target(e Entry) string {
	if e.Run != 0 {
		return e.Run.String()
	}
	return cmp.Or(e.Target, strings.Join(e.Keys, " "))
}
