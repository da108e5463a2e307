package limit

import (
	"context"
	"log/slog"
	"net/netip"
	"sync/atomic"

	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// Ledger counts the bytes that each address adds to the database and the log in a day, so that no address can fill the disk.
type Ledger struct {
	bytes    Daily
	clock    clock.Clock
	log      *slog.Logger
	withheld atomic.Int64
}

// logLineOverhead is about how many bytes a log line takes, apart from its attributes.
const logLineOverhead = 60

// NewLedger returns a ledger that allows each address most bytes a day. Zero means no limit.
func NewLedger(most int, c clock.Clock, log *slog.Logger) *Ledger {
	return &Ledger{bytes: Daily{Most: most}, clock: c, log: log}
}

// Add counts bytes against an address.
func (l *Ledger) Add(address netip.Addr, bytes int) {
	if !address.IsValid() {
		return
	}
	had := l.Spent(address)
	l.bytes.Add(address, bytes, l.clock.Now())
	if !had && l.Spent(address) {
		l.log.Warn("an address has added all that it may today; its new runs are not saved", "address", Network(address).String())
	}
}

// Spent reports whether the address may add no more today.
func (l *Ledger) Spent(address netip.Addr) bool { return l.bytes.Spent(address, l.clock.Now()) }

// Info logs a line that an address has caused, and counts its size against the address. If the address has reached its limit, the line is
// withheld instead; see ReportWithheld.
func (l *Ledger) Info(address netip.Addr, message string, attrs ...slog.Attr) {
	if l.Spent(address) {
		l.withheld.Add(1)
		return
	}
	size := logLineOverhead
	for _, attr := range attrs {
		size += len(attr.Key) + len(attr.Value.String()) + len(`"":"",`)
	}
	l.log.LogAttrs(context.Background(), slog.LevelInfo, message, attrs...)
	l.Add(address, size)
}

// ReportWithheld logs how many lines Info has withheld since the last report, if any.
func (l *Ledger) ReportWithheld() {
	if lines := l.withheld.Swap(0); lines > 0 {
		l.log.Info("log lines withheld, of addresses past their limit", "lines", lines)
	}
}
