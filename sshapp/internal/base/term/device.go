package term

import (
	"bytes"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	xterm "golang.org/x/term"

	"github.com/arcade/arcade/games"
)

// Device is a terminal: either an SSH client's, or the one in which the program runs.
type Device struct {
	Input     io.Reader
	Output    io.Writer
	Abilities Abilities
	// Window returns the current size, and Ready whether a frame may be sent now.
	Window func() games.Size
	Ready  func() bool
	// CheckAlive, if set, checks in the background that the terminal still answers, and hangs up if it does not.
	CheckAlive func()
	// Disturbed, if set, reports whether another program may have used the terminal since the last call.
	Disturbed func() bool
}

// OpenLocal returns a terminal of this machine as a Device, and keeps it in raw mode until restore is called. It calls changed after each
// resize, and when the process continues after being suspended.
func OpenLocal(in, out *os.File, changed func()) (d Device, restore func() error, err error) {
	cooked, err := xterm.MakeRaw(int(in.Fd()))
	if err != nil {
		return d, nil, err
	}
	signals, disturbed, done := make(chan os.Signal, 2), new(atomic.Bool), make(chan struct{})
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGCONT)
	go func() {
		defer close(done)
		for received := range signals {
			if received == syscall.SIGCONT {
				_, _ = xterm.MakeRaw(int(in.Fd())) // the shell has put its own mode back
				disturbed.Store(true)
			}
			changed()
		}
	}()
	d = Device{Input: in, Output: out, Abilities: Detect(os.Environ()), Ready: func() bool { return true }}
	d.Disturbed = func() bool { return disturbed.Swap(false) }
	d.Window = func() games.Size {
		width, height, _ := xterm.GetSize(int(out.Fd())) // an unknown size counts as 80×24
		return Clamp(width, height)
	}
	return d, func() error {
		signal.Stop(signals)
		close(signals)
		<-done
		return xterm.Restore(int(in.Fd()), cooked)
	}, nil
}

// IsTerminal reports whether a file is a terminal.
func IsTerminal(f *os.File) bool { return xterm.IsTerminal(int(f.Fd())) }

// WithReturns wraps w to turn each "\n" into "\r\n". A terminal's driver does that, except in raw mode, and an SSH session has no driver.
func WithReturns(w io.Writer) io.Writer { return returning{w} }

type returning struct{ io.Writer }

func (w returning) Write(p []byte) (int, error) {
	if _, err := w.Writer.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n"))); err != nil {
		return 0, err
	}
	return len(p), nil
}
