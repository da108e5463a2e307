package tui

import (
	"io"
	"slices"
	"testing"

	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
)

// Whoever allocates during a collection must help with it first, so garbage here would make steps late.
func TestSteeringMakesNoGarbage(t *testing.T) {
	b := backendtest.Open(t, stillClock{})
	var counts []float64
	for range 20 { // since other goroutines' allocations are counted too
		counts = append(counts, allocationsOfATurn(t, b))
	}
	if slices.Min(counts) > 0 {
		t.Fatal(counts)
	}
}

func allocationsOfATurn(t *testing.T, b *backend.Backend) float64 {
	o := options(t, b, io.Discard, true)
	o.Destination.Mode, _ = b.Catalogue.Mode("snake-normal")
	m := newModel(t.Context(), o, widget.WideSize)
	m.Init()
	defer m.stop()
	turns := []term.Event{term.Key{Code: term.Up}, term.Key{Code: term.Left}}
	count := testing.AllocsPerRun(1, func() { // its first call, which starts the run, does not count
		m.Update(turns[0])
		m.View()
		m.Update(steppedMsg{})
		m.View()
		turns = turns[1:]
	})
	if moves := m.top().(*playingScreen).attempt.Snapshot().Moves; moves != 2 {
		t.Fatalf("%d turns were made", moves)
	}
	return count
}
