// Package random draws seeds and codes from one source, which tests can fix.
package random

import (
	"io"
	"strings"
	"sync"

	"github.com/arcade/arcade/games"
)

// Source is safe for concurrent use.
type Source struct {
	mu     sync.Mutex
	reader io.Reader
}

// New draws from a reader that never fails.
func New(reader io.Reader) *Source { return &Source{reader: reader} }

// Seed returns a fresh seed for a deal.
func (s *Source) Seed() (seed games.Seed) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := io.ReadFull(s.reader, seed[:]); err != nil {
		panic("no randomness: " + err.Error())
	}
	return seed
}

// Code returns a fresh code.
func (s *Source) Code(length int) string { return Spell(s.Seed(), length) }

// Spell writes a code of five bits a character, in those that are not mistaken for each other.
func Spell(seed [32]byte, length int) string {
	const alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
	for i, b := range seed[:length] {
		seed[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(seed[:length])
}

// Typed reads a code as someone has typed or pasted it.
func Typed(code string) string {
	return strings.ToUpper(strings.NewReplacer("-", "", " ", "").Replace(code))
}
