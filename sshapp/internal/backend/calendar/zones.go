package calendar

import (
	"fmt"
	"regexp"
	"slices"
	"time"
	_ "time/tzdata" // a container's image may have no zone files

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// portableZone matches the names that mean the same on every machine. It leaves out those that only a host's own files can resolve.
var portableZone = regexp.MustCompile(`^(UTC|[A-Z][\w+-]*(/[A-Z][\w+-]*)+)$`)

// ParseZone returns the time zone that an operator has named. It refuses abbreviations such as EST, which have no summer time.
func ParseZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || !portableZone.MatchString(name) {
		return nil, fmt.Errorf("there is no time zone %s; write an area and a city, such as America/Los_Angeles or Europe/Berlin, "+
			"with those capitals; timedatectl list-timezones lists them", words.Quote(name))
	}
	return zone, nil
}

// era is a run of days that follow one time zone. Its first day begins when the last day of the era before has ended, so that day is
// longer or shorter than usual.
type era struct {
	Zone  string    `json:"zone"`
	First date.Date `json:"first,omitzero"`
	Since time.Time `json:"since,omitzero"` // when First begins

	location *time.Location
}

// eras lists the time zones that an arcade has had, oldest first. The first era has no beginning.
type eras []era

// storedEras holds the eras under erasKey. An arcade that has never been given a time zone has no such record, and follows UTC.
const storedEras persist.Collection[eras] = "calendar"

const erasKey = "zones"

func readEras(tx *persist.Tx) (all eras, err error) {
	all, _ = storedEras.Get(tx, erasKey)
	if len(all) == 0 {
		all = eras{{Zone: "UTC"}}
	}
	for i := range all {
		if all[i].location, err = ParseZone(all[i].Zone); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// lastThat returns the latest era that has begun, according to begun.
func (all eras) lastThat(begun func(era) bool) era {
	for _, e := range slices.Backward(all[1:]) {
		if begun(e) {
			return e
		}
	}
	return all[0]
}

func (all eras) dateOf(t time.Time) date.Date {
	e := all.lastThat(func(e era) bool { return !t.Before(e.Since) })
	if day := date.Of(t.In(e.location)); day.After(e.First) {
		return day
	}
	return e.First
}

func (all eras) begins(day date.Date) time.Time {
	e := all.lastThat(func(e era) bool { return !day.Before(e.First) })
	if start := day.Start(e.location); day != e.First && start.After(e.Since) {
		return start
	}
	return e.Since
}

// changed returns the eras after a change of zone at a moment. The day of that moment keeps its end, and the new zone holds from the
// next day on. An earlier change that has not taken effect yet is dropped.
func (all eras) changed(zone *time.Location, now time.Time) eras {
	all = slices.DeleteFunc(slices.Clone(all), func(e era) bool { return e.Since.After(now) })
	if all[len(all)-1].Zone == zone.String() {
		return all
	}
	tomorrow := all.dateOf(now).AddDays(1)
	return append(all, era{zone.String(), tomorrow, all.begins(tomorrow).UTC(), zone})
}

// SetZone gives the arcade a time zone, and stores it. It must be called before the Calendar is used by anything else.
func (c *Calendar) SetZone(zone *time.Location) error {
	return c.store.Update(func(tx *persist.Tx) error {
		if tx.HasHadRuns() {
			c.eras = c.eras.changed(zone, c.clock.Latest())
		} else {
			c.eras = eras{{Zone: zone.String(), location: zone}}
		}
		storedEras.Put(tx, erasKey, c.eras)
		return nil
	})
}

// DayBegins says when a day begins, and from when on if a change of the time zone has yet to take effect.
func (c *Calendar) DayBegins() string {
	text := "midnight in " + c.Zone()
	if since := c.eras[len(c.eras)-1].Since; since.After(c.clock.Now()) {
		text += ", once the present day has ended at " + c.Moment(since)
	}
	return text
}

func (c *Calendar) location() *time.Location { return c.eras[len(c.eras)-1].location }
