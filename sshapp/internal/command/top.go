package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/api"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const maxLimit = 1000

type topFlags struct {
	by, period, day string
	limit           int
	json            bool
}

func (p *Player) topCommand() *cobra.Command {
	var f topFlags
	c := newCommand("top [MODE] [flags]", "show a high score table", 0, 1, func(args []string) error { return p.top(args, f) })
	flags := c.Flags()
	flags.StringVar(&f.by, "by", "", "time, moves, ao5, ao12 or score (default: the mode's first table)")
	flags.StringVar(&f.period, "period", "", "day, week or all (default: all; day for a daily or with --day)")
	flags.StringVar(&f.day, "day", "", "the UTC day, or a day of the week, as 2026-12-25 (default: today)")
	flags.IntVar(&f.limit, "limit", 10, "the number of rows, up to 1000")
	flags.BoolVar(&f.json, "json", false, "write JSON")
	return c
}

func (p *Player) top(args []string, f topFlags) error {
	modes := p.Backend.Catalogue
	mode, err := modes.Mode(append(args, modes.Games[0].ID)[0])
	if err != nil {
		return misused(err)
	}
	q, table, err := f.read(mode, clock.Day(p.Backend.Clock.Now()))
	if err != nil {
		return misused(err)
	}
	page, err := p.Backend.Scores.Page(q, p.Visitor.ID(), 0, f.limit)
	if err != nil {
		return err
	}
	table.Total = page.Total
	if !f.json {
		return p.writeTable(mode, table, page)
	}
	table.Entries = api.EntriesOf(mode, page)
	return writeJSON(p.Out, table)
}

func (f topFlags) read(mode *games.Mode, today time.Time) (q scores.Query, table api.Top, err error) {
	if mode.Shared() {
		return q, table, fmt.Errorf("%s keeps no table", mode.ID)
	}
	q = scores.Query{Mode: mode, By: games.Metric(strings.ToLower(f.by))}
	if f.by == "" {
		q.By = mode.Tables[0]
	}
	if !slices.Contains(mode.Tables, q.By) {
		return q, table, fmt.Errorf("%s has no table by %s; --by takes %s", mode.ID, words.Quote(f.by), tableNames(mode))
	}
	if f.limit < 1 || f.limit > maxLimit {
		return q, table, fmt.Errorf("--limit takes 1 to %d, not %d", maxLimit, f.limit)
	}
	day := today
	if f.day != "" {
		day, err = time.Parse(time.DateOnly, f.day)
		if err != nil {
			return q, table, fmt.Errorf("--day takes a date such as %s, not %s", today.Format(time.DateOnly), words.Quote(f.day))
		}
	}
	table = api.Top{Mode: mode.ID, By: q.By, Period: strings.ToLower(f.period), Day: day.Format(time.DateOnly), Entries: []api.Entry{}}
	if f.period == "" && (mode.Daily || f.day != "") {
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
		return q, table, fmt.Errorf("--period takes day, week or all, not %s", words.Quote(f.period))
	}
	if mode.Daily && table.Period != "day" {
		return q, table, errors.New("a daily has a table for each day alone; use --day")
	}
	if f.day != "" && table.Period == "all" {
		return q, table, errors.New("--day goes with --period day or week")
	}
	return q, table, nil
}

func tableNames(mode *games.Mode) string {
	var names []string
	for _, by := range mode.Tables {
		names = append(names, string(by))
	}
	return strings.Join(names, ", ")
}

func (p *Player) writeTable(mode *games.Mode, table api.Top, page scores.Page) error {
	when := map[string]string{"all": "all time", "day": table.Day, "week": "the week of " + table.Day}[table.Period]
	if err := say(p.Out, fmt.Sprintf("%s by %s, %s: %s", table.Mode, table.By, when, words.Count(page.Total, "players"))); err != nil {
		return err
	}
	if page.Total == 0 {
		return say(p.Out, "To play it: "+p.WithTerminal("")+" play "+table.Mode)
	}
	headings := []string{"#", "name", string(table.By)}
	for _, column := range words.Columns(mode, table.By, persist.Row{}) {
		headings = append(headings, column.Heading)
	}
	g := grid{append(headings, "run", "date")}
	if page.Mine.Rank > len(page.Rows) {
		page.Rows = append(page.Rows, page.Mine)
	}
	for _, row := range page.Rows {
		remark := ""
		if page.Gone[row.Run.ID] {
			remark = "(moves gone)"
		}
		cells := []string{strconv.Itoa(row.Rank), p.withMedal(row.Name, row.Run.Player), words.Figure(table.By, row)}
		for _, column := range words.Columns(mode, table.By, row) {
			cells = append(cells, column.Text)
		}
		g.add(append(cells, row.Run.ID.String(), row.Run.Began.Format(time.DateOnly), remark)...)
	}
	return g.write(p.Out)
}
