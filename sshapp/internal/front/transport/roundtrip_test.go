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

func TestAnUnevenLineIsNotMeasuredAfterEveryFrame(t *testing.T) {
	var trips roundTrips
	var got []time.Duration
	for _, ms := range []time.Duration{200, 200, 200, 300, 100, 400, 50, 500, 20} {
		trips.add(ms * time.Millisecond)
		got = append(got, trips.interval())
	}
	if fmt.Sprint(got) != "[1s 1s 1s 0s 0s 1s 1s 1s 1s]" {
		t.Fatal(got)
	}
}
