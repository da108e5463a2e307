package transport

import (
	"slices"
	"time"

	"github.com/arcade/arcade/sshapp/internal/live"
)

const (
	// A round trip is measured less often where it is too short to matter.
	nearProbeInterval = 5 * time.Second
	farProbeInterval  = time.Second
	// surprise is how far from the estimate a measurement calls for another at once.
	surprise = 30 * time.Millisecond
	// mostDoubts in a row are enough to move the median. More only mean an uneven line or
	// a busy server, which a keepalive behind every frame would make busier.
	mostDoubts = 2
)

// roundTrips estimates a connection's round trip as the median of the latest
// few, so that one slow answer changes nothing.
type roundTrips struct {
	latest   [5]time.Duration
	taken    int
	estimate time.Duration
	doubts   int // surprises since the last that agreed with the estimate
}

func (r *roundTrips) add(measured time.Duration) {
	r.latest[r.taken%len(r.latest)] = measured
	r.taken++
	copied := r.latest
	sorted := copied[:min(r.taken, len(copied))]
	slices.Sort(sorted)
	r.estimate = sorted[(len(sorted)-1)/2]
	r.doubts++
	if (measured - r.estimate).Abs() <= surprise {
		r.doubts = 0
	}
}

// unsettled reports whether to measure again without waiting for a frame. A
// game that waits for its first key sends none.
func (r *roundTrips) unsettled() bool { return r.taken < 3 && r.estimate >= live.NearLine }

func (r *roundTrips) interval() time.Duration {
	switch {
	case r.taken == 0 || r.doubts > 0 && r.doubts <= mostDoubts:
		return 0
	case r.estimate >= live.NearLine:
		return farProbeInterval
	default:
		return nearProbeInterval
	}
}
