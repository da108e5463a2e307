package command

import (
	"errors"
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
	t, err := p.Backend.Answers.Today(p.club, p.Visitor.ID())
	if err != nil {
		return err
	}
	if asJSON {
		return writeJSON(p.Out, api.TodayOf(t))
	}
	tries := newTable(bare("daily"), bare("result"), labelled("points"), bare("place"))
	for _, try := range t.Tries {
		cells := []string{try.Mode.ID, try.Text()}
		if try.Done() {
			cells = append(cells, strconv.Itoa(try.Points), try.Place())
		}
		tries.add(cells...)
	}
	totals := grid{
		{}, {"today", t.InDay.Place()}, {t.Day.Format("January"), t.InMonth.Place()}, {"streak", streakText(t.Streak)},
		{"time left", words.Wait(p.Backend.Calendar.Ends(t.Day).Sub(p.Backend.Clock.Now()))},
	}
	if next := t.Next(nil); next < len(t.Tries) && !p.ByText {
		totals.add("next", p.WithTerminal("play "+t.Tries[next].Mode.ID))
	}
	err = errors.Join(say(p.Out, season.Day(t.Day).Title()+" ("+p.Backend.Calendar.Zone()+")"+p.clubSuffix()+"\n"),
		tries.write(p.Out), totals.write(p.Out))
	if p.Visitor.Guest() {
		return errors.Join(err, say(p.Out, "\n"+calendar.ForGuests))
	}
	return err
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
	lines := card.Share(p.Title, p.Address)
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
