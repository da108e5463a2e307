package ui

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

func snakeModel(t *testing.T, b *backend.Backend, out io.Writer) *model {
	o := options(t, b, out, true)
	o.Destination.Mode, _ = b.Catalogue.Mode("snake-normal")
	m := newModel(t.Context(), o, widget.WideSize)
	m.Init()
	return m
}

// runOf returns the run that a model from snakeModel has been dealt.
func runOf(m *model) *runs.Attempt {
	snake, _ := m.lobby.Catalogue.Mode("snake-normal")
	return m.play.Runs.Unfinished(m.player.Visitor, snake, nil)
}

func TestTheNextStepShowsAFigureThatSendsNoSignal(t *testing.T) {
	var out strings.Builder
	m := snakeModel(t, backendtest.Open(t, stillClock{}), &out)
	defer m.stop()
	m.Update(term.Key{Code: term.Up})
	m.View()
	client := m.player.Client
	for want, change := range map[string]func(){
		"60ms":     func() { client.SetRoundTrip(62 * time.Millisecond) },
		"watching": func() { client.Feed.Watchers.Add(new(live.Signal)) },
	} {
		out.Reset()
		change()
		m.Update(steppedMsg{})
		m.View()
		if !strings.Contains(out.String(), want) {
			t.Errorf("the step lacks %q: %q", want, out.String())
		}
	}
}

// A goroutine that allocates during a garbage collection must first help with the collection, so garbage here would make steps late.
func TestSteeringMakesNoGarbage(t *testing.T) {
	b := backendtest.Open(t, stillClock{})
	var counts []float64
	for range 20 { // the count includes other goroutines' allocations, so take the least
		counts = append(counts, allocationsOfATurn(t, b))
	}
	if slices.Min(counts) > 0 {
		t.Fatal(counts)
	}
}

func allocationsOfATurn(t *testing.T, b *backend.Backend) float64 {
	m := snakeModel(t, b, io.Discard)
	defer m.stop()
	attempt := runOf(m)
	turns := []term.Event{term.Key{Code: term.Up}, term.Key{Code: term.Left}}
	// AllocsPerRun does not count its first call, which starts the run.
	count := testing.AllocsPerRun(1, func() {
		m.Update(turns[0])
		m.View()
		m.Update(steppedMsg{})
		m.View()
		turns = turns[1:]
	})
	if moves := attempt.Snapshot().Moves; moves != 2 {
		t.Fatalf("%d turns were made", moves)
	}
	return count
}
