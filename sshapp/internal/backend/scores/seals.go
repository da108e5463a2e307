package scores

import (
	"errors"
	"sync"

	"github.com/arcade/arcade/games"
)

// seals counts, by seed, the race runs that are still being played in games with hidden information.
type seals struct {
	mu    sync.Mutex
	count map[games.Seed]int
}

var errSealed = errors.New("no spoilers: others are still playing that deal")

// Seal hides every record that has the given seed, even from the record's own player, until unseal is called. This stops someone who
// has finished a race from showing the deal to those who are still playing.
func (r *Reader) Seal(seed games.Seed) (unseal func()) {
	r.seals.add(seed, 1)
	return func() { r.seals.add(seed, -1) }
}

func (s *seals) add(seed games.Seed, n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.count[seed] += n
	if s.count[seed] == 0 {
		delete(s.count, seed)
	}
}

func (s *seals) has(seed games.Seed) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.count[seed] > 0
}
