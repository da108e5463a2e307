package transport

import (
	"io"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/sshapp/internal/live"
)

const (
	// backlogDelay is how much slower than the quickest round trip an answer must be to show that frames are queueing in the network.
	backlogDelay     = 400 * time.Millisecond
	longestRoundTrip = 600 * time.Millisecond // the longest that a healthy connection takes, which is by satellite
)

// flowControl keeps frames from piling up on the way to a slow client, and hangs up on a client that has stopped reading.
//
// The buffers between server and client can take minutes of frames before a write blocks. So flowControl sends a keepalive after a frame
// now and then, and times the answer. While the answer is late, ready reports false and no frames are drawn. The player then skips ahead to
// the present instead of watching the past.
type flowControl struct {
	conn   gossh.Conn
	stall  time.Duration
	hangUp func()
	screen io.Writer    // the channel to which frames are written
	client *live.Client // is told the round trip, and is notified when frames may be sent again

	mu        sync.Mutex
	watchdog  *time.Timer
	writing   time.Time // when the current write began; zero between writes
	probed    time.Time // when the latest keepalive was sent
	waiting   bool      // that keepalive has not been answered yet
	quickest  time.Duration
	congested bool // the latest answer was late
	held      bool // ready has held a frame back
	closed    bool
	trips     roundTrips
}

func newFlowControl(conn gossh.Conn, stall time.Duration, hangUp func()) *flowControl {
	return &flowControl{conn: conn, stall: stall, hangUp: hangUp, quickest: longestRoundTrip}
}

// writerFunc makes an io.Writer of a function.
type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// withStallTimeout wraps w so that the connection is closed if a write blocks for longer than the stall limit.
func (f *flowControl) withStallTimeout(w io.Writer) io.Writer {
	return writerFunc(func(p []byte) (int, error) { return f.writeTo(w, p) })
}

// writeTo writes p in pieces, and applies the stall limit to each piece, so that a long answer on a slow connection is not cut off.
func (f *flowControl) writeTo(w io.Writer, p []byte) (written int, err error) {
	for written < len(p) && err == nil {
		f.beginWrite()
		var n int
		n, err = w.Write(p[written:min(len(p), written+32<<10)])
		written += n
		f.endWrite()
	}
	return written, err
}

// beginWrite notes the time, and starts the watchdog if it is not running. It does not reset a running watchdog, because setting a timer
// for each frame would add a tenth to the cost of the frame.
func (f *flowControl) beginWrite() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.writing = time.Now()
	if f.watchdog == nil {
		f.watchdog = time.AfterFunc(f.stall, f.checkWrite)
	}
}

func (f *flowControl) endWrite() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.writing = time.Time{}
}

// checkWrite runs when the watchdog fires. It hangs up if the current write has stalled, and sets the watchdog again if the write still has
// time left.
func (f *flowControl) checkWrite() {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch left := f.stall - time.Since(f.writing); {
	case f.writing.IsZero():
		f.watchdog = nil
	case left > 0:
		f.watchdog.Reset(left)
	default:
		f.hangUp()
	}
}

// close stops the probes and the watchdog, whose timer would otherwise keep the session in memory until it fired.
func (f *flowControl) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	if f.watchdog != nil {
		f.watchdog.Stop()
	}
}

// Write sends a frame, subject to the stall limit, and then a keepalive if one is due.
func (f *flowControl) Write(frame []byte) (int, error) {
	n, err := f.writeTo(f.screen, frame)
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.waiting && (f.congested || time.Since(f.probed) >= f.trips.interval()) {
		f.waiting, f.probed = true, time.Now()
		go f.probe()
	}
	return n, err
}

// probe sends a keepalive, waits for the answer, and records the round trip.
func (f *flowControl) probe() {
	f.ping(f.stall)

	f.mu.Lock()
	defer f.mu.Unlock()
	roundTrip := time.Since(f.probed)
	f.quickest = min(f.quickest, roundTrip)
	f.waiting, f.congested = false, roundTrip > f.quickest+backlogDelay
	f.trips.add(roundTrip)
	f.client.SetRoundTrip(f.trips.estimate)
	// Ask for a frame if one was held back, or if a far client's estimate has just settled, since the screen shows that figure.
	if f.held || f.trips.taken == 3 && f.trips.estimate >= live.NearLine {
		f.held = false
		f.client.Signal.Notify()
	}
	if f.trips.unsettled() && !f.closed {
		f.waiting, f.probed = true, time.Now()
		go f.probe()
	}
}

// checkAlive checks in the background that the client still answers, and hangs up if no answer comes in two seconds. A dead connection then
// stops counting against its address's limit long before the stall limit would end it.
func (f *flowControl) checkAlive() { go f.ping(min(f.stall, 2*time.Second)) }

// ping sends a keepalive and waits for the answer. It hangs up if the answer does not come in time.
func (f *flowControl) ping(within time.Duration) {
	defer time.AfterFunc(within, f.hangUp).Stop()
	_, _, _ = f.conn.SendRequest("keepalive@openssh.com", true, nil) // clients reply "failure", which serves as an answer
}

// ready reports whether a frame may be sent now. After it has reported false, the client's Signal is notified when the late answer comes.
func (f *flowControl) ready() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.held = f.waiting && (f.congested || time.Since(f.probed) > f.quickest+backlogDelay)
	return !f.held
}
