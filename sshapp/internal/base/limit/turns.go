package limit

import (
	"bufio"
	"io"
)

// Turns lets only one long output be produced at a time. However many are asked for, they then take one core and leave the other cores to
// the games.
type Turns struct{ current chan struct{} }

// NewTurns returns a Turns that is ready for use.
func NewTurns() Turns { return Turns{make(chan struct{}, 1)} }

// Write waits for the turn, and calls produce with a buffer in front of w. It gives up the turn during each write to w, so that a slow
// reader holds up nobody else.
func (t Turns) Write(w io.Writer, produce func(*bufio.Writer) error) error {
	t.current <- struct{}{}
	defer func() { <-t.current }()
	out := bufio.NewWriterSize(turnWriter{t, w}, 32<<10)
	if err := produce(out); err != nil {
		return err
	}
	return out.Flush()
}

type turnWriter struct {
	turns Turns
	w     io.Writer
}

func (t turnWriter) Write(p []byte) (int, error) {
	<-t.turns.current
	defer func() { t.turns.current <- struct{}{} }()
	return t.w.Write(p)
}
