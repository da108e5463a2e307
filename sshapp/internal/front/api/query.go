package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// MaxRows is how many rows one answer may have.
const MaxRows = 1000

// TopQuery holds the parameters of a request for a table, as they were typed.
type TopQuery struct {
	By, Period, Day string
	// Dashes is put before a parameter's name in an error: "--" for a command's flags, and nothing for a URL's parameters.
	Dashes string
}

// Read checks the parameters. It returns the query for the table, and a Top to which With can add the rows.
func (f TopQuery) Read(mode *games.Mode, today date.Date) (q scores.Query, table Top, err error) {
	if mode.Shared() {
		return q, table, fmt.Errorf("%s keeps no table", mode.ID)
	}
	q = scores.Query{Mode: mode, By: cmp.Or(games.Metric(strings.ToLower(f.By)), mode.Tables[0])}
	if !slices.Contains(mode.Tables, q.By) {
		return q, table, fmt.Errorf("%s has no table by %s; %sby takes %s", mode.ID, words.Quote(f.By), f.Dashes, TableNames(mode))
	}
	day := today
	if f.Day != "" {
		day, err = date.Parse(f.Day)
		if err != nil {
			return q, table, fmt.Errorf("%sday takes a date such as %s, not %s", f.Dashes, today.String(), words.Quote(f.Day))
		}
	}
	table = Top{Mode: mode.ID, By: q.By, Period: strings.ToLower(f.Period), Day: day.String(), Entries: []Entry{}}
	if f.Period == "" && (mode.Daily || f.Day != "") {
		table.Period = "day"
	}
	switch table.Period {
	case "day":
		q.Period = persist.Day(day)
	case "week":
		q.Period = persist.Week(day)
	case "all", "":
		q.Period, table.Period, table.Day = persist.AllTime, "all", ""
	default:
		return q, table, fmt.Errorf("%speriod takes day, week or all, not %s", f.Dashes, words.Quote(f.Period))
	}
	if mode.Daily && table.Period != "day" {
		return q, table, fmt.Errorf("a daily has a table for each day alone, so no other %speriod; use %[1]sday", f.Dashes)
	}
	if f.Day != "" && table.Period == "all" {
		return q, table, fmt.Errorf("%sday goes with %[1]speriod day or week", f.Dashes)
	}
	return q, table, nil
}

// When describes the period that a table covers.
func (t Top) When() string {
	day, _ := date.Parse(t.Day)
	monday := day.FirstOfWeek()
	week := "the week from " + monday.String() + " to " + monday.AddDays(6).String()
	return map[string]string{"all": "all time", "day": t.Day, "week": week}[t.Period]
}

// TableNames lists the metrics by which a mode has tables, with commas between them.
func TableNames(mode *games.Mode) string {
	var names []string
	for _, by := range mode.Tables {
		names = append(names, string(by))
	}
	return strings.Join(names, ", ")
}
