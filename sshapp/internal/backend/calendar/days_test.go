package calendar

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/arcade/arcade/persist/date"
)

func TestTheNextChangeFollowsTheZone(t *testing.T) {
	india := time.FixedZone("IST", int((5*time.Hour + 30*time.Minute).Seconds()))
	c := &Calendar{eras: eras{{location: india}}}
	at := func(day, hour, minute int) time.Time { return time.Date(2027, 1, day, hour, minute, 0, 0, india) }
	for _, test := range [][2]time.Time{
		{at(4, 23, 59), at(5, 0, 0)}, {at(5, 0, 0), at(5, 1, 0)}, {at(5, 0, 59), at(5, 1, 0)}, {at(5, 1, 0), at(6, 0, 0)},
	} {
		if got := c.NextChange(test[0].UTC()); !got.Equal(test[1]) {
			t.Errorf("after %v: got %v, want %v", test[0], got, test[1])
		}
	}
}

// The oracle is the calendar as it was before each change, together with the clocks of the new zone.
func TestAChangeOfZoneMovesNoOpenedDayAndRepeatsNoDate(t *testing.T) {
	names := []string{"UTC", "America/Los_Angeles", "Asia/Kolkata", "Pacific/Kiritimati", "Pacific/Pago_Pago", "America/Santiago"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		all := eras{{Zone: "UTC", location: time.UTC}}
		now := time.Date(2027, 1, 1+random.IntN(365), 0, 0, 0, 0, time.UTC)
		start := now
		for range 4 {
			now = now.Add(time.Duration(random.IntN(60*4)) * 15 * time.Minute)
			zone, err := ParseZone(names[random.IntN(len(names))])
			if err != nil {
				t.Fatal(err)
			}
			before, today := all, all.dateOf(now)
			all = all.changed(zone, now)
			for at := start; at.Before(now.AddDate(0, 0, 5)); at = at.Add(15 * time.Minute) {
				switch day := all.dateOf(at); {
				case !before.dateOf(at).After(today) && day != before.dateOf(at),
					before.dateOf(at).After(today) && !day.After(today),
					day.Before(all.dateOf(at.Add(-time.Nanosecond))),
					at.Before(all.begins(day)) || !at.Before(all.begins(day.AddDays(1))),
					day.After(today.AddDays(2)) && day != date.Of(at.In(zone)):
					t.Fatalf("after a change to %v at %v, %v lies in %v; the eras are %v", zone, now, at, day, all)
				}
			}
		}
	}
}
