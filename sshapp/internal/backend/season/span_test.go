package season

import "testing"

func TestWeeksAreWrittenAsISOWritesThem(t *testing.T) {
	for text, monday := range map[string]string{
		"2027-W09": "2027-03-01", "2026-W53": "2026-12-28", "2027-w1": "2027-01-04", "2025-W01": "2024-12-30",
		"2027-W53": "", "2027-W00": "", "2027-W": "", "27-W01": "", "2027-W-1": "", "2027-W99999999999": "",
	} {
		week, ok := ParseSpan(text)
		if ok != (monday != "") || ok && (week.First.String() != monday || !week.IsWeek()) {
			t.Errorf("%s: got %s, %t", text, week.First, ok)
		}
	}
}
