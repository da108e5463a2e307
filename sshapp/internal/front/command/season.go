package command

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

func (p *Player) seasonCommand() *cobra.Command {
	var asJSON bool
	var limit int
	c := newCommand("season [WHEN] [flags]", "show the standing of a month, a week (YYYY-Www) or a day", 0, 1, func(args []string) error {
		if err := checkLimit(limit); err != nil {
			return err
		}
		return p.season(args, limit, asJSON)
	})
	c.Flags().IntVar(&limit, "limit", 20, "show `N` rows, up to 1000")
	c.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	return c
}

func (p *Player) season(args []string, limit int, asJSON bool) error {
	today := p.Backend.Calendar.Today()
	of, ok := season.ParseSpan(append(args, season.Month(today).String())[0])
	if present, named := map[string]season.Span{
		"month": season.Month(today), "week": season.Week(today), "day": season.Day(today),
	}[strings.Join(args, "")]; named {
		of, ok = present, true
	}
	if !ok {
		return usageError("season takes a month such as %s, a week such as %s or a day such as %s, not %s",
			season.Month(today), season.Week(today), today, words.Quote(args[0]))
	}
	page, err := p.Backend.Answers.Standing(of, p.club, p.Visitor.ID(), 0, limit)
	if err != nil {
		return err
	}
	if asJSON {
		return writeJSON(p.Out, api.SeasonOf(p.Backend.Season, of, page))
	}
	err = p.writeStanding(of, p.spanName(of), page)
	if !of.IsMonth() || err != nil {
		return err
	}
	for _, day := range p.Backend.Answers.OpenDays() {
		if of.Has(today) || of.Has(day.First) {
			page, failure := p.Backend.Answers.Standing(day, p.club, p.Visitor.ID(), 0, limit)
			err = errors.Join(err, failure, say(p.Out, ""), p.writeStanding(day, day.Relative(today), page))
		}
	}
	return errors.Join(err, p.writeHallOfFame())
}

// spanName names a span as one would type it, or in words for a screen reader.
func (p *Player) spanName(of season.Span) string {
	if p.ByText {
		return of.Title()
	}
	return of.String()
}

func (p *Player) writeStanding(of season.Span, when string, page season.Standing) error {
	if page.Provisional {
		when += ", provisional"
	}
	g := newTable(rankColumn, bare("name"), labelled("points"), labelled("days"))
	if page.Mine.Rank > len(page.Rows) {
		page.Rows = append(page.Rows, page.Mine)
	}
	for _, row := range page.Rows {
		g.add(strconv.Itoa(row.Rank), withMedal(row.Shown(), row.Medal), strconv.Itoa(row.Points), strconv.Itoa(row.Days))
	}
	if of.IsDay() { // in a single day's standing, the column of days says nothing
		g.columns = g.columns[:3]
		for i, cells := range g.rows {
			g.rows[i] = cells[:3]
		}
	}
	heading := when + p.clubSuffix() + ": " + words.Count(page.Total, "players")
	if page.Total > 0 && page.Rule == season.ByPlace {
		heading += "\n" + page.Rule.String()
	}
	return errors.Join(say(p.Out, heading), g.writeUnlessEmpty(p.Out))
}

func (p *Player) writeHallOfFame() error {
	hall, err := p.Backend.Answers.HallOfFame()
	if err != nil || hall == nil || p.club != nil {
		return err
	}
	g := spacedTable(labelled("hall of fame"), labelled("gold"), labelled("silver"), labelled("bronze"))
	for _, podium := range hall {
		cells := []string{p.spanName(season.Month(podium.Month)), "", "", ""}
		for _, row := range podium.Rows {
			cells[row.Rank] = row.Shown()
		}
		g.add(cells...)
	}
	return g.write(p.Out)
}

func withMedal(name string, place int) string {
	if place > 0 {
		return name + " (" + season.Metal(place) + ")"
	}
	return name
}
