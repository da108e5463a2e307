package transport

import (
	"slices"
	"time"

	"github.com/arcade/arcade/sshapp/internal/live"
)

const (
	// The round trip is measured less often for a near client, whose delay is too short to matter in a game.
	nearProbeInterval = 5 * time.Second
	farProbeInterval  = time.Second
	// outlierDistance is how far a measurement may lie from the estimate before it is checked by measuring again at once.
	outlierDistance = 30 * time.Millisecond
	// maxRechecks is how many outliers in a row are each checked at once. Two checks are enough to move the median. More outliers only mean
	// an uneven connection or a busy server, which a keepalive after every frame would make busier.
	maxRechecks = 2
)

// roundTrips estimates a connection's round-trip time as the median of the latest five measurements, so that one slow answer changes
// nothing.
type roundTrips struct {
	latest   [5]time.Duration
	taken    int
	estimate time.Duration
	outliers int // how many measurements in a row have been far from the estimate
}

func (r *roundTrips) add(measured time.Duration) {
	r.latest[r.taken%len(r.latest)] = measured
	r.taken++
	copied := r.latest
	sorted := copied[:min(r.taken, len(copied))]
	slices.Sort(sorted)
	r.estimate = sorted[(len(sorted)-1)/2]
	r.outliers++
	if (measured - r.estimate).Abs() <= outlierDistance {
		r.outliers = 0
	}
}

// unsettled reports whether a far client has had too few measurements, and should be measured again without waiting for a frame. A game
// that waits for its first key draws no frames, but needs the estimate once it starts.
func (r *roundTrips) unsettled() bool { return r.taken < 3 && r.estimate >= live.NearLine }

// interval returns how long after one measurement the next is due.
func (r *roundTrips) interval() time.Duration {
	switch {
	case r.taken == 0 || r.outliers > 0 && r.outliers <= maxRechecks:
		return 0
	case r.estimate >= live.NearLine:
		return farProbeInterval
	default:
		return nearProbeInterval
	}
}
