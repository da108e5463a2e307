package date_test

import (
	"encoding/json"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/arcade/arcade/persist/date"
)

func TestArithmeticCrossesMonthsAndYears(t *testing.T) {
	day, err := date.Parse("2027-01-31") // a Sunday
	if err != nil {
		t.Fatal(err)
	}
	for want, got := range map[string]date.Date{
		"2027-02-01": day.MonthsLater(1), "2026-12-01": day.MonthsLater(-1), "2027-01-01": day.FirstOfMonth(),
		"2027-01-25": day.FirstOfWeek(), "2027-03-01": day.AddDays(29), "2026-12-31": day.AddDays(-31),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAMomentHasTheDateOfItsOwnZone(t *testing.T) {
	west := time.FixedZone("west", -8*60*60)
	evening := time.Date(2026, 12, 25, 20, 0, 0, 0, west)
	if here, utc := date.Of(evening), date.Of(evening.UTC()); here.String() != "2026-12-25" || utc != here.AddDays(1) {
		t.Errorf("got %s, and %s in UTC", here, utc)
	}
	if since := evening.Sub(date.Of(evening).Start(west)); since != 20*time.Hour {
		t.Errorf("the date began %v earlier", since)
	}
}

func TestJSONKeepsTheStoredFormat(t *testing.T) {
	for _, stored := range []string{`"2026-12-01T00:00:00Z"`, `"0001-01-01T00:00:00Z"`} {
		var day date.Date
		err := json.Unmarshal([]byte(stored), &day)
		if written, _ := json.Marshal(day); err != nil || string(written) != stored || day.IsZero() != (stored[1] == '0') {
			t.Errorf("%s came back as %s: %v", stored, written, err)
		}
	}
}

func TestADateStartsAtItsFirstMomentWhereClocksChangeAtMidnight(t *testing.T) {
	for _, name := range []string{"America/Santiago", "America/Havana", "Asia/Beirut", "Atlantic/Azores", "Africa/Cairo", "Europe/Berlin"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for n := range 366 {
			day := date.Of(time.Date(2027, 1, 1+n, 0, 0, 0, 0, time.UTC))
			if start := day.Start(zone); date.Of(start) != day || date.Of(start.Add(-time.Nanosecond)) != day.AddDays(-1) {
				t.Errorf("in %s, %s starts at %v", name, day, start)
			}
		}
	}
}
