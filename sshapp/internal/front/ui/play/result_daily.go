package play

import (
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/outcome"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// wasDailyTry reports whether the run was the first try at a daily. Enter then leads to the next daily, and not to another run.
func (s *resultScreen) wasDailyTry() bool { return s.attempt.FirstTry() }

func (s *resultScreen) readCard() {
	s.saving = s.attempt.Report().Saving
	if s.wasDailyTry() {
		card, err := s.Season.Card(s.Player.ID(), s.today())
		s.Complain(err)
		s.card = s.Sittings.FillCard(card)
	}
}

// nextDaily returns the next daily that the player has yet to play today, or nil if there is none.
func (s *resultScreen) nextDaily() *games.Mode {
	after := s.mode
	// The run was of yesterday's deal, so today's deal of the same mode is still to come.
	if !s.Player.Guest() && s.attempt.Day != s.card.Day {
		after = nil
	}
	if i := s.card.Next(after); i < len(s.card.Tries) {
		return s.card.Tries[i].Mode
	}
	return nil
}

// enterLabel returns the footer's word for what Enter does.
func (s *resultScreen) enterLabel() string {
	switch next := s.nextDaily(); {
	case !s.wasDailyTry():
		return "again"
	case next != nil && !s.Layout.Wide:
		return "next"
	case next != nil:
		return "next: " + next.Game.Title
	default:
		return "done"
	}
}

func (s *resultScreen) goToNextDaily() {
	s.readCard()
	switch next := s.nextDaily(); {
	case next != nil:
		s.Closed()
		s.Replace(s, NewDaily(s.Services, next))
	case s.Player.Guest():
		s.Back()
	case s.saving != runs.Pending: // wait for the save, or the shared text would lack this result
		s.Back()
		s.Send(screen.ShareDay{Day: s.card.Day})
	}
}

// pointsLines says what a saved try has earned.
func (s *resultScreen) pointsLines(r *runs.Report) []widget.Text {
	if !s.wasDailyTry() {
		return nil
	}
	lines := []widget.Text{widget.Good(words.Sentence(outcome.Earns(s.mode, r.Run)))}
	if s.card.Done() > 1 && s.attempt.Day == s.card.Day {
		lines = append(lines, widget.Plain(strconv.Itoa(s.card.Points)+" today"))
		if note := s.card.SpareNote(); note != "" {
			lines = append(lines, widget.Muted(note))
		}
	}
	if cheer := s.card.Streak.Cheer(); cheer != "" && s.card.Done() == 1 {
		lines = append(lines, widget.Warning(cheer))
	}
	return lines
}

// amongLines says where the try leaves the player among the people whom they know.
func (s *resultScreen) amongLines() (lines []widget.Text) {
	role := games.Accent
	for _, text := range s.among {
		lines, role = append(lines, widget.Text{Text: text, Role: role}), games.Plain
	}
	return lines
}
