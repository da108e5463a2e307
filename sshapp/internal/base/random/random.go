// Package random draws seeds and codes from one source, which tests can replace to get repeatable results.
package random

import (
	"io"
	"strings"
	"sync"
	"unicode"

	"github.com/arcade/arcade/games"
)

// Source draws seeds and codes from a reader of random bytes. It is safe for concurrent use.
type Source struct {
	mu     sync.Mutex
	reader io.Reader
}

// New returns a Source that draws from reader. The Source panics if the reader fails.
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

// Code returns a random code of the given length, as Spell writes it.
func (s *Source) Code(length int) string { return Spell(s.Seed(), length) }

// Spell turns the first length bytes of a seed into a code for people to type. Each character carries five bits, and the alphabet leaves
// out 0, O, 1 and I, which are easily confused.
func Spell(seed [32]byte, length int) string {
	const alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
	for i, b := range seed[:length] {
		seed[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(seed[:length])
}

// Typed normalises a code that someone has typed or pasted. It keeps only the letters and digits, in upper case, since a code
// that comes from a chat often has a full stop or backticks around it.
func Typed(code string) string {
	return strings.Join(strings.FieldsFunc(strings.ToUpper(code), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) }), "")
}
