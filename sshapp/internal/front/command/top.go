package command

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

func checkLimit(limit int) error {
	if limit < 1 || limit > api.MaxRows {
		return usageError("--limit takes 1 to %d, not %d", api.MaxRows, limit)
	}
	return nil
}

type topFlags struct {
	api.TopQuery
	limit int
	json  bool
}

func (p *Player) topCommand() *cobra.Command {
	f := topFlags{TopQuery: api.TopQuery{Dashes: "--"}}
	c := newCommand("top [MODE] [flags]", "show a high score table", 0, 1, func(args []string) error { return p.top(args, f) })
	flags := c.Flags()
	flags.StringVar(&f.By, "by", "", "the `TABLE`: time, moves, ao5, ao12 or score (default: the mode's first table)")
	flags.StringVar(&f.Period, "period", "", "the `PERIOD`: day, week or all (default: all; day for a daily or with --day)")
	flags.StringVar(&f.Day, "day", "",
		"the `DATE`, such as 2026-12-25; for a week, any date in it (default: today)")
	flags.IntVar(&f.limit, "limit", 10, "show `N` rows, up to 1000")
	flags.BoolVar(&f.json, "json", false, "write JSON")
	return c
}

func (p *Player) top(args []string, f topFlags) error {
	modes := p.Backend.Catalogue
	mode, err := modes.Mode(append(args, modes.Games[0].ID)[0])
	if err != nil {
		return asUsageError(err)
	}
	q, table, err := f.Read(mode, p.Backend.Calendar.Today())
	if err := cmp.Or(err, checkLimit(f.limit)); err != nil {
		return asUsageError(err)
	}
	page, err := p.Backend.Scores.Excerpt(q.In(p.club), p.Visitor.ID(), 0, f.limit)
	if err != nil {
		return err
	}
	if f.json {
		return writeJSON(p.Out, table.With(page))
	}
	return p.writeTable(table, page)
}

func (p *Player) writeTable(table api.Top, page scores.Excerpt) error {
	if err := say(p.Out, fmt.Sprintf("%s by %s, %s: %s", table.Mode, table.By,
		table.When()+p.clubSuffix(), words.Count(page.Total, "players"))); err != nil {
		return err
	}
	if page.Expired {
		return say(p.Out, page.Absence())
	}
	if page.Total == 0 {
		return say(p.Out, "To play it: "+p.toPlay(table.Mode))
	}
	g := newTable(rankColumn, bare("name"), labelled(string(table.By)))
	for _, figure := range page.Columns(persist.Row{}) {
		g.columns = append(g.columns, labelled(figure.Heading))
	}
	g.columns = append(g.columns, labelled("run"), column{heading: "date", silent: true})
	if page.Mine.Rank > len(page.Rows) {
		page.Rows = append(page.Rows, page.Mine)
	}
	for _, row := range page.Rows {
		remark := ""
		if page.Gone[row.Run.ID] {
			remark = "(moves gone)"
		}
		name := withMedal(results.Name(row.Name, row.Run.Player), p.Backend.Season.BestMedal(row.Run.Player))
		cells := []string{strconv.Itoa(row.Rank), name, results.Figure(table.By, row)}
		for _, column := range page.Columns(row) {
			cells = append(cells, column.Text)
		}
		g.add(append(cells, row.Run.ID.String(), row.Run.Date().String(), remark)...)
	}
	return g.write(p.Out)
}
