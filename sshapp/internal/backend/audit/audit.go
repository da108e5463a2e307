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

// Host stands for the operator where no key does.
const Host = "host"

// Actor is who asks for a change, and why.
type Actor struct {
	By      string // a fingerprint, or Host
	Reason  string
	Own     bool       // a player, about themselves
	Address netip.Addr // of such a player
}

// Trail is safe for concurrent use.
type Trail struct {
	Clock  clock.Clock
	Ledger *limit.Ledger
}

// Store completes an entry and adds it to a transaction. Once that is committed, pass the entry to Publish.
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

// Target says what an entry hit. Of a deleted player only runs and banned keys are left.
func Target(e Entry) string {
	if e.Run != 0 {
		return e.Run.String()
	}
	return cmp.Or(e.Target, strings.Join(e.Keys, " "))
}
