package scores

import (
	"errors"
	"sync"

	"github.com/arcade/arcade/games"
)

// seals counts, by seed, the runs that are still being played on a deal with secrets.
type seals struct {
	mu    sync.Mutex
	count map[games.Seed]int
}

var errSealed = errors.New("no spoilers: others are still playing that deal")

// Seal keeps every record of a deal from everyone, its own player too, until unseal is called.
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
