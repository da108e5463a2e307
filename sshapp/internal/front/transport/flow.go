package transport

import (
	"bytes"
	"io"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/sshapp/internal/live"
)

const (
	// backlogDelay is how much longer than the quickest a round trip takes
	// when frames are queueing on the way.
	backlogDelay     = 400 * time.Millisecond
	longestRoundTrip = 600 * time.Millisecond // of a sound connection, by satellite
)

// flowControl watches over the way to a client. Buffers along it would take minutes
// of frames without blocking, so it sends a keepalive behind them now and then.
// While the answer is late it holds frames back, and the player skips ahead.
type flowControl struct {
	conn   gossh.Conn
	stall  time.Duration
	hangUp func()
	screen io.Writer    // takes the frames
	client *live.Client // hears of the round trip, and when a held frame may go

	mu        sync.Mutex
	watchdog  *time.Timer
	writing   time.Time // since when; zero between writes
	probed    time.Time
	waiting   bool
	quickest  time.Duration
	congested bool
	held      bool
	closed    bool
	trips     roundTrips
}

func newFlowControl(conn gossh.Conn, stall time.Duration, hangUp func()) *flowControl {
	return &flowControl{conn: conn, stall: stall, hangUp: hangUp, quickest: longestRoundTrip}
}

// writerFunc makes an io.Writer of a function.
type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// guard hangs up on a write that blocks.
func (f *flowControl) guard(w io.Writer) io.Writer {
	return writerFunc(func(p []byte) (int, error) { return f.writeTo(w, p) })
}

// writeTo gives a long write the time of a stall for each piece.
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

// beginWrite leaves a running watchdog alone: setting a timer for each frame
// would cost a tenth of the frame.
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

// close lets go of the session's memory without waiting for the watchdog.
func (f *flowControl) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	if f.watchdog != nil {
		f.watchdog.Stop()
	}
}

// Write sends a frame under the same guard, and a keepalive behind it if one is due.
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

func (f *flowControl) probe() {
	f.ask(f.stall)

	f.mu.Lock()
	defer f.mu.Unlock()
	roundTrip := time.Since(f.probed)
	f.quickest = min(f.quickest, roundTrip)
	f.waiting, f.congested = false, roundTrip > f.quickest+backlogDelay
	f.trips.add(roundTrip)
	f.client.SetRoundTrip(f.trips.estimate)
	if f.held || f.trips.taken == 3 && f.trips.estimate >= live.NearLine { // a screen shows the settled figure
		f.held = false
		f.client.Signal.Notify()
	}
	if f.trips.unsettled() && !f.closed {
		f.waiting, f.probed = true, time.Now()
		go f.probe()
	}
}

// doubt frees a half-dead connection's place among its address's, without waiting for a stall.
func (f *flowControl) doubt() { go f.ask(min(f.stall, 2*time.Second)) }

// ask hangs up unless the client answers in time.
func (f *flowControl) ask(within time.Duration) {
	defer time.AfterFunc(within, f.hangUp).Stop()
	_, _, _ = f.conn.SendRequest("keepalive@openssh.com", true, nil) // a refusal is an answer too
}

// ready reports whether a frame may go. If not, the client is notified when it may.
func (f *flowControl) ready() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.held = f.waiting && (f.congested || time.Since(f.probed) > f.quickest+backlogDelay)
	return !f.held
}

// withReturns does what a terminal driver would to text.
func withReturns(w io.Writer) io.Writer {
	return writerFunc(func(p []byte) (int, error) {
		if _, err := w.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n"))); err != nil {
			return 0, err
		}
		return len(p), nil
	})
}
