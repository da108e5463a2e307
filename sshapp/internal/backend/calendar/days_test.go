package calendar

import (
	"testing"
	"time"
)

func TestTheNextChangeFollowsTheZone(t *testing.T) {
	india := time.FixedZone("IST", int((5*time.Hour + 30*time.Minute).Seconds()))
	c := &Calendar{zone: india}
	at := func(day, hour, minute int) time.Time { return time.Date(2027, 1, day, hour, minute, 0, 0, india) }
	for _, test := range [][2]time.Time{
		{at(4, 23, 59), at(5, 0, 0)}, {at(5, 0, 0), at(5, 1, 0)}, {at(5, 0, 59), at(5, 1, 0)}, {at(5, 1, 0), at(6, 0, 0)},
	} {
		if got := c.NextChange(test[0].UTC()); !got.Equal(test[1]) {
			t.Errorf("after %v: got %v, want %v", test[0], got, test[1])
		}
	}
}
