package games

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/rand/v2"
)

// Seed decides every random choice in a run.
type Seed [32]byte

// Derive returns the nth seed derived from s. A derived seed reveals nothing about s or about the other derived seeds.
func (s Seed) Derive(n uint64) Seed {
	var text [len(s) + 8]byte
	copy(text[:], s[:])
	binary.BigEndian.PutUint64(text[len(s):], n)
	return sha256.Sum256(text[:])
}

// Rand is a random stream that never changes between releases. ChaCha8's
// output is specified, but how rand.Rand turns it into numbers is not.
type Rand struct{ source rand.ChaCha8 }

// NewRand starts the stream of a seed.
func NewRand(seed Seed) *Rand {
	r := new(Rand)
	r.source.Seed(seed)
	return r
}

// IntN returns a number from 0 to n-1, each equally likely.
func (r *Rand) IntN(n int) int {
	limit := math.MaxUint64 - math.MaxUint64%uint64(n)
	for {
		if v := r.source.Uint64(); v < limit {
			return int(v % uint64(n))
		}
	}
}
