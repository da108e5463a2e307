package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

func (p *Player) today(_ []string, asJSON bool) error {
	t, err := p.Backend.Answers.Today(p.club, p.Visitor.Account)
	if err != nil {
		return err
	}
	if asJSON {
		return writeJSON(p.Out, api.TodayOf(t))
	}
	t.Card = p.ownCard(t.Card)
	tries := newTable(bare("daily"), bare("result"), labelled("points"), bare("rank"))
	for _, try := range t.Tries {
		cells := []string{try.Mode.ID, try.Text()}
		if try.Done() {
			cells = append(cells, strconv.Itoa(try.Points), try.Place())
		}
		tries.add(cells...)
	}
	totals := grid{
		{}, {"today", t.InDay.Place()}, {"this week", t.InWeek.Place()}, {t.Day.Format("January"), t.InMonth.Place()},
		{"streak", streakText(t.Streak)},
		{"time left", words.Wait(p.Backend.Calendar.Ends(t.Day).Sub(p.Backend.Clock.Now()))},
	}
	if note := t.SpareNote(); note != "" {
		totals = slices.Insert(totals, 2, []string{"note", note})
	}
	if next := t.Next(nil); next < len(t.Tries) && !p.ByText {
		totals.add("next", p.WithTerminal("play "+t.Tries[next].Mode.ID))
	}
	err = errors.Join(say(p.Out, season.Day(t.Day).Title()+" ("+p.Backend.Calendar.Zone()+")"+p.clubSuffix()+"\n"),
		tries.write(p.Out), p.writeGrid(t.Grid), totals.write(p.Out))
	if p.Visitor.Guest() {
		return errors.Join(err, say(p.Out, "\n"+calendar.ForGuests))
	}
	return err
}

// ownCard leaves out of a card what someone who plays by text cannot play.
func (p *Player) ownCard(card season.Card) season.Card {
	if p.ByText || p.Visitor.Settings().Text {
		return card.ByText()
	}
	return card
}

// These are how many rows of a grid are written for someone who reads, and for someone who listens.
const writtenRows, spokenRows = 20, 12

// writeGrid writes everyone's results. It writes nothing if the grid has nobody but the player.
func (p *Player) writeGrid(g season.Grid) error {
	if len(g.Rows) == 0 || len(g.Rows) == 1 && g.Rows[0].Player == p.Visitor.ID() {
		return nil
	}
	people, most := spacedTable(rankColumn, bare("name"), labelled("points")), writtenRows
	if p.ByText {
		most = spokenRows
	}
	for _, c := range g.Columns {
		people.columns = append(people.columns, labelled(c.Mode.Game.Title))
	}
	var absent grid
	unlisted := g.Played
	for _, i := range g.Around(p.Visitor.ID(), most) {
		row := g.Rows[i]
		if absence := g.Absence(row); absence != "" {
			absent.add(row.Shown() + " " + absence)
			continue
		}
		cells := []string{"", row.Shown(), strconv.Itoa(row.Points)}
		if row.Rank > 0 {
			cells[0], unlisted = strconv.Itoa(row.Rank), unlisted-1
		}
		for _, try := range row.Tries {
			cells = append(cells, p.cell(g, try))
		}
		people.add(cells...)
	}
	if unlisted > 0 {
		absent = slices.Insert(absent, 0, []string{fmt.Sprint(unlisted, " more have played")})
	}
	if g.Club != nil && len(g.Club.Members) > most {
		if waiting := len(g.Club.Members) - g.Played; waiting > 0 {
			absent.add(fmt.Sprint(waiting, " of the club have no result yet"))
		}
	}
	if g.HasSpare() && !p.ByText {
		absent.add(season.BracketsMean)
	}
	if people.rows == nil {
		absent = slices.Insert(absent, 0, nil)
	}
	return errors.Join(people.writeUnlessEmpty(p.Out), absent.write(p.Out))
}

// cell writes a try for a grid. A listener hears nothing of a daily that has not been tried.
func (p *Player) cell(g season.Grid, try season.Try) string {
	text := try.Bracket(try.Brief())
	switch {
	case try.Run.ID == 0 && p.ByText:
		return ""
	case try.Run.ID == 0:
		return "-"
	case p.ByText && try.Done():
		text = try.Counted()
	}
	if g.IsBest(try) {
		text += " (best)"
	}
	return text
}

func streakText(s season.Streak) string {
	return strings.TrimSpace(s.String() + ". " + season.StreakRule + " " + s.Cheer())
}

func (p *Player) share(args []string) error {
	today := season.Day(p.Backend.Calendar.Today())
	day, ok := season.ParseSpan(append(args, today.String())[0])
	switch {
	case !ok || !day.IsDay() || day.First.After(today.First):
		return usageError("share takes a day up to %s, not %s", today, words.Quote(args[0]))
	case p.Visitor.Guest():
		return accounts.ErrGuest
	case p.club != nil:
		lines, err := p.Backend.Answers.ClubDay(p.club, day.First)
		if err != nil {
			return err
		}
		return say(p.Out, strings.Join(lines, "\n"))
	}
	card, err := p.Backend.Season.Card(p.Visitor.ID(), day.First)
	if err != nil {
		return err
	}
	lines := p.ownCard(card).Share(p.Title, p.Address)
	if p.ByText { // a screen reader would read out the name of each square
		lines = season.WithoutSquares(lines)
	}
	return say(p.Out, strings.Join(lines, "\n"))
}

// seasonOf returns the parts of the "me" command's output that are about the season.
func seasonOf(player answers.Player) (about grid, days table) {
	for _, medal := range player.Medals {
		about.add("medal", season.Metal(medal.Place)+" for "+season.Month(medal.Month).Title())
	}
	month := player.Diary.Span
	if player.InLastMonth.Mine.Rank > 0 {
		about.add(month.Add(-1).First.Format("January"), player.InLastMonth.Place())
	}
	if player.InSeason() {
		about.add(month.First.Format("January"), player.InMonth.Place()+". "+player.Diary.Outlook())
	}
	days = spacedTable(labelled("day"), labelled("points"), labelled("counts"))
	for _, day := range api.MonthOf(player).Days {
		days.add(day.Day, strconv.Itoa(day.Points), map[bool]string{true: "yes", false: "no"}[day.Counts])
	}
	return about, days
}
