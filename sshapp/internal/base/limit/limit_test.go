package limit

import (
	"testing"
	"time"
)

func TestARateForgetsPassersByWithinTheMinuteAndNobodyWhoOwes(t *testing.T) {
	const greedy = -1
	r, now := NewRate[int](time.Second, 100), time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC)
	r.TakeN(greedy, now, 100)
	most := 0
	for key := range 20_000 { // 500 new keys a second, whose buckets each take a second to fill again
		now = now.Add(2 * time.Millisecond)
		r.Take(key, now)
		most = max(most, len(r.buckets))
	}
	if most > 1200 {
		t.Errorf("it kept %d buckets", most)
	}
	if r.TakeN(greedy, now, 41) || !r.TakeN(greedy, now, 39) {
		t.Error("after 40 seconds, an empty bucket does not have 40 tokens")
	}
}
