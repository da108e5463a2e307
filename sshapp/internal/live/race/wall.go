package race

import (
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/sshapp/internal/live"
)

const maxWalls = 4

// Wall is a screen that shows a room, and has no seat in it.
type Wall struct {
	Name   string
	room   *room
	signal *live.Signal
}

// Show puts a room on a wall. The code, in capitals, is either the code of a listed room or the wall code of any room. The caller must
// call Leave on the wall when it is done.
func (rs *Rooms) Show(code, name string, signal *live.Signal) (*Wall, error) {
	rs.mu.Lock()
	defer rs.unlock()
	r, err := rs.find(code)
	if err == nil && !r.Listed() {
		err = errors.New("that race is private; its host finds the code for a wall under Room")
	}
	for _, other := range rs.open {
		if other.wallCode == code {
			r, err = other, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if len(r.walls) == maxWalls {
		return nil, fmt.Errorf("that race has %d walls; its host can remove one", maxWalls)
	}
	w := &Wall{name, r, signal}
	r.walls = append(slices.Clip(r.walls), w)
	r.subscribers.Add(signal)
	r.redrawSoon()
	return w, nil
}

// dropWall removes a wall from the room. It copies the list, because views that were handed out still share the old list.
func (r *room) dropWall(w *Wall) {
	r.walls = slices.DeleteFunc(slices.Clone(r.walls), func(other *Wall) bool { return other == w })
}

// Leave takes the wall down.
func (w *Wall) Leave() {
	r := w.room
	r.all.mu.Lock()
	defer r.all.unlock()
	r.subscribers.Remove(w.signal)
	r.dropWall(w)
	r.redrawSoon()
}

// View returns how the room stands.
func (w *Wall) View() View {
	r := w.room
	r.all.mu.Lock()
	defer r.all.unlock()
	view := r.view()
	if !slices.Contains(r.walls, w) {
		view.Gone = "The host has removed this wall."
	}
	return view
}

// Tally returns how the match stands.
func (w *Wall) Tally() *Podium { return w.room.lockedTally() }
