package play

import (
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// startScreen describes a mode, and deals a run when the player presses Enter.
type startScreen struct {
	*setup
	screen.Base
	quietAt time.Time   // Enter does nothing until then, so that a key meant for another screen spends no try
	try     persist.Run // the player's first try at today's daily, if any
	earlier bool        // the player's try at an earlier day's daily is unfinished
}

func newStartScreen(setup *setup) *startScreen {
	s := &startScreen{setup: setup}
	if !s.mode.Daily || !s.past.IsZero() {
		return s
	}
	card, err := s.Season.Card(s.Player.ID(), s.today())
	s.Complain(err)
	for _, try := range card.Tries {
		if try.Mode == s.mode {
			s.try = try.Run
		}
	}
	s.earlier = slices.ContainsFunc(s.Runs.Resumable(s.Player.Visitor), func(a *runs.Attempt) bool {
		return a.Mode == s.mode && a.FirstTry() && a.Day.Before(s.day)
	})
	return s
}

func (s *startScreen) awaitQuiet() { s.quietAt = s.Now.Add(field.QuietTime) }

func (s *startScreen) waiting() bool { return s.Now.Before(s.quietAt) }

func (s *startScreen) Refresh() {
	if !s.dealing && s.day != s.Runs.DayFor(s.Player.Visitor, s.mode) {
		s.offerToday()
	}
}

func (s *startScreen) Handle(e term.Event) {
	if s.waiting() {
		s.awaitQuiet()
	}
	switch key, _ := e.(term.Key); {
	case key.Chooses() && s.waiting():
	case key.Chooses():
		s.deal()
	case key.GoesBack():
		s.Back()
	case key.Code == 'b':
		s.openScores(s.past)
	case key.Code == term.Down:
		s.Dialogs.MenuOver(s, widget.Key("Enter", "start"), widget.Key("b", "scores"))
	}
}

func (s *startScreen) Help() screen.Topic { return s.topic(s.hasCoach()) }

func (s *startScreen) Paint(p *widget.Page) {
	if s.mode.Daily {
		p.ExpireAt(s.Calendar.NextChange(s.Now))
	}
	if s.waiting() {
		p.ExpireAt(s.quietAt)
	}
	area, side := p.Split(p.Header(s.headingOn(s.past), s.Player.Name))
	if s.mode.Cover != nil {
		s.mode.Cover(area.WithFocus(nil))
	} else {
		widget.PaintPreview(area, s.mode)
	}
	if p.Wide {
		side = widget.Panel(side, "", games.Wall)
		widget.Flow(side, side.W, s.startLines())
		p.FinishSide(nil)
	} else {
		widget.Dialog(area, "", s.startLines()...)
	}
	p.Offer(area, widget.NoLine, term.Enter)
	p.Footer(widget.Key("Enter", "start").When(!s.waiting()), widget.Key("b", "scores"))
}

func (s *startScreen) startLines() []widget.Text {
	lines := []widget.Text{widget.Strong(widget.Blurb(s.mode)), widget.Blank}
	if mine := s.leaders.Mine; mine.Rank > 0 {
		lines = append(lines, widget.Plain(player.BestLabel(s.mode)+": "+results.Figure(s.mode.Tables[0], mine)),
			widget.Muted(words.Rank(mine.Rank, s.leaders.Total)), widget.Blank)
	} else if best := s.Sittings.Best(s.mode, s.leaders); best.Run.ID != 0 {
		lines = append(lines, widget.Plain(player.BestLabel(s.mode)+": "+results.Figure(s.mode.Tables[0], best)), widget.Blank)
	}
	switch {
	case s.rival != nil:
		lines = append(lines, widget.Accent("Ghost: "+s.rival.Name), widget.Plain(results.Text(s.mode, s.rival.Run)), widget.Blank)
	case !s.past.IsZero():
		lines = append(lines, widget.Plain("That day has closed: this is practice."), widget.Blank)
	case s.mode.Daily && s.Player.Guest():
		text := s.day.Format("Guests get the deal of January 2") + ", so that nobody can practise today's."
		lines = append(lines, widget.Plain(text), widget.Blank)
	case s.mode.Daily && s.try.ID != 0 && !s.try.Status.Finished():
		lines = append(lines, widget.Warning("Your try is unfinished: this carries on."), widget.Blank)
	case s.mode.Daily && s.try.ID != 0:
		lines = append(lines, widget.Warning("Today's try is spent: this is practice."), widget.Blank)
	case s.mode.Daily:
		lines = append(lines, widget.Warning("Your first try is the ranked one."), widget.Blank)
		if standard := results.Standard(s.mode); standard != "" {
			lines = append(lines, widget.Muted("50 points for "+standard), widget.Blank)
		}
	}
	if s.earlier {
		lines = append(lines, widget.Plain("Yesterday's try waits under Resume until "+s.Calendar.ClosingTime()+"."), widget.Blank)
	}
	if s.Player.Guest() {
		lines = slices.Concat(lines, s.Player.GuestLines(), []widget.Text{widget.Blank})
	}
	if s.waiting() {
		return append(lines, widget.Muted("Hands off for a moment…"))
	}
	if s.dealing {
		return append(lines, widget.Selected("  Dealing…  "))
	}
	return append(lines, widget.Selected("  Press Enter to start  "))
}
