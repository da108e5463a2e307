package persist

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWalkingBackOverLeavesThatWereJustEmptied(t *testing.T) {
	const groups, size = 4, 500
	key := func(i int) []byte { return append([]byte{byte(i / size)}, number(i)...) }
	for seed := range uint64(30) {
		s, _ := newStore(t)
		var keys [][]byte
		update(t, s, func(tx *Tx) {
			for i := range groups * size {
				keys = append(keys, key(i))
				tx.put(LogBucket, key(i), make([]byte, 100))
			}
		})
		r := rand.New(rand.NewPCG(seed, 0))
		update(t, s, func(tx *Tx) {
			for len(keys) > 0 {
				start := max(0, r.IntN(len(keys)+100)-100)
				end := min(len(keys), start+1+r.IntN(600))
				for _, gone := range keys[start:end] {
					tx.remove(LogBucket, gone)
				}
				keys = slices.Delete(keys, start, end)

				from := key(r.IntN(groups * size))
				prefix := from[:r.IntN(2)]
				want := slices.DeleteFunc(slices.Clone(keys), func(k []byte) bool { return !bytes.HasPrefix(k, prefix) || bytes.Compare(k, from) >= 0 })
				slices.Reverse(want)
				if got := keysOf(before(tx.bucket(LogBucket), prefix, from)); !slices.EqualFunc(got, want, bytes.Equal) {
					t.Fatalf("seed %d: got %d keys, want %d", seed, len(got), len(want))
				}
			}
		})
	}
}
