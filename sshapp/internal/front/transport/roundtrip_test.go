package transport

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestTheEstimateIgnoresOneSlowAnswerAndFollowsAChange(t *testing.T) {
	var trips roundTrips
	var got []string
	for _, ms := range []time.Duration{300, 60, 62, 61, 900, 60, 200, 200, 200} {
		trips.add(ms * time.Millisecond)
		got = append(got, fmt.Sprint(trips.estimate.Milliseconds(), "/", trips.interval()))
	}
	if want := "300/1s 60/1s 62/1s 61/1s 62/0s 61/1s 62/0s 200/1s 200/1s"; strings.Join(got, " ") != want {
		t.Fatal(got)
	}
}
