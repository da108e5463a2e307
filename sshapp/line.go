package sshapp

import (
	"bytes"
	"io"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const (
	probeInterval = 5 * time.Second
	// backlogDelay is how much longer than the quickest a round trip takes
	// when frames are queueing on the way.
	backlogDelay     = 400 * time.Millisecond
	longestRoundTrip = 600 * time.Millisecond // of a sound line, by satellite
)

// line watches over the way to a client. Buffers along it would take minutes
// of frames without blocking, so it sends a keepalive behind them now and then.
// While the answer is late it holds frames back, and the player skips ahead.
type line struct {
	conn    gossh.Conn
	stall   time.Duration
	hangUp  func()
	cleared func() // a held frame may go

	mu        sync.Mutex
	watchdog  *time.Timer
	writing   time.Time // since when; zero between writes
	probed    time.Time
	waiting   bool
	quickest  time.Duration
	congested bool
	held      bool
}

func newLine(conn gossh.Conn, stall time.Duration, hangUp func()) *line {
	return &line{conn: conn, stall: stall, hangUp: hangUp, quickest: longestRoundTrip}
}

// writerFunc makes an io.Writer of a function.
type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// guard hangs up on a write that blocks. A long one has that time for each piece.
func (l *line) guard(w io.Writer) io.Writer {
	return writerFunc(func(p []byte) (written int, err error) {
		for written < len(p) && err == nil {
			l.beginWrite()
			var n int
			n, err = w.Write(p[written:min(len(p), written+32<<10)])
			written += n
			l.endWrite()
		}
		return written, err
	})
}

// beginWrite leaves a running watchdog alone: setting a timer for each frame
// would cost a tenth of the frame.
func (l *line) beginWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.writing = time.Now(); l.watchdog == nil {
		l.watchdog = time.AfterFunc(l.stall, l.checkWrite)
	}
}

func (l *line) endWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.writing = time.Time{}
}

func (l *line) checkWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch left := l.stall - time.Since(l.writing); {
	case l.writing.IsZero():
		l.watchdog = nil
	case left > 0:
		l.watchdog.Reset(left)
	default:
		l.hangUp()
	}
}

// close lets go of the session's memory without waiting for the watchdog.
func (l *line) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.watchdog != nil {
		l.watchdog.Stop()
	}
}

// frames is like guard, and sends the keepalives.
func (l *line) frames(w io.Writer) io.Writer {
	w, l.probed = l.guard(w), time.Now()
	return writerFunc(func(p []byte) (int, error) {
		n, err := w.Write(p)
		l.mu.Lock()
		defer l.mu.Unlock()
		if !l.waiting && (l.congested || time.Since(l.probed) >= probeInterval) {
			l.waiting, l.probed = true, time.Now()
			go l.probe()
		}
		return n, err
	})
}

func (l *line) probe() {
	unanswered := time.AfterFunc(l.stall, l.hangUp)
	_, _, _ = l.conn.SendRequest("keepalive@openssh.com", true, nil) // a refusal is an answer too
	unanswered.Stop()

	l.mu.Lock()
	defer l.mu.Unlock()
	roundTrip := time.Since(l.probed)
	l.quickest = min(l.quickest, roundTrip)
	l.waiting, l.congested = false, roundTrip > l.quickest+backlogDelay
	if l.held {
		l.held = false
		l.cleared()
	}
}

// ready reports whether a frame may go. If not, cleared is called when it may.
func (l *line) ready() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held = l.waiting && (l.congested || time.Since(l.probed) > l.quickest+backlogDelay)
	return !l.held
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
