package limit

import (
	"bufio"
	"io"
)

// Turns lets long outputs be worked on one at a time, so that however many are
// asked for, they take one core and leave the rest to the games.
type Turns struct{ current chan struct{} }

// NewTurns returns turns that nobody has.
func NewTurns() Turns { return Turns{make(chan struct{}, 1)} }

// Write calls produce, which has the turn except while its output is being written to w.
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
