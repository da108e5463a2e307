package tui

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/tui/widget"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const recordNewsLife = 10 * time.Minute

func (s *lobbyScreen) paint(p *widget.Page) {
	if p.Wide {
		s.paintWide(p)
	} else {
		s.paintNarrow(p)
	}
	charset := widget.Key("u", "ASCII")
	if s.settings.ASCII {
		charset.Does = "Unicode"
	}
	p.FooterWith([]widget.Hint{widget.HelpHint, widget.Key("q", "quit")}, widget.Key("↑↓←→", "choose").When(p.Wide), widget.Key("Enter", "play"), charset, widget.Key("b", "scores"))
}

func (s *lobbyScreen) paintWide(p *widget.Page) {
	const top, height = widget.LogoHeight + 1, 14
	widget.PaintLogo(p.Sub(18, 0, games.Size{W: p.W - 36, H: widget.LogoHeight}), s.title)
	widget.Write(p.Canvas, 2, 2, s.name, games.Strong)
	p.Set(widget.Right(p.Canvas, p.W-2, 2, strconv.Itoa(s.online)+" online", games.Plain)-2, 2, '●', games.Good)

	menu := p.Sub(0, top, games.Size{W: 28, H: height})
	widget.Panel(menu, "", games.Wall)
	inside := menu.Sub(1, 1, games.Size{W: menu.W - 2, H: height - 2})
	s.paintMenu(widget.Below(inside, min(1, (inside.H-len(s.entries))/2)))

	c, preview := s.choice(), p.Sub(28, top, games.Size{W: 26, H: height})
	if c.mode != nil {
		c.mode.Game.Preview(preview.Sub(1, 1, games.PreviewSize()))
		widget.Flow(widget.Below(preview, games.PreviewSize().H+2), preview.W-2, []widget.Text{widget.Plain(c.about)})
	} else {
		widget.FlowMiddle(preview.Sub(2, 0, games.Size{W: preview.W - 4, H: height}), widget.Accent(s.entries[s.cursor.At].label), widget.Blank, widget.Plain(c.about))
	}
	if side := p.Sub(54, top, games.Size{W: 26, H: height}); s.entries[s.cursor.At].label == togetherLabel || c.mode != nil && c.mode.Shared() {
		s.paintPlaying(widget.Panel(side, "Playing now", games.Wall))
	} else {
		s.paintLeaders(widget.Panel(side, s.mode.Title(), games.Wall))
	}
	for i, l := range s.newsLines(p) {
		if y := top + height + i; y < p.H-2 {
			widget.Centre(p.Canvas, y, l.Text, l.Role)
		}
	}
}

func (s *lobbyScreen) paintNarrow(p *widget.Page) {
	size := games.Size{W: widget.NarrowSize.W, H: p.H - 1}
	x, _ := p.Middle(size)
	c := p.Sub(x, 0, size)
	widget.PaintLogo(c, s.title)
	widget.Write(c, 2, widget.LogoHeight, s.name, games.Plain)
	widget.Right(c, c.W-1, widget.LogoHeight, strconv.Itoa(s.online)+" online", games.Muted)

	lines := []widget.Text{widget.Muted("No scores in " + s.mode.Title() + " yet")}
	for _, first := range s.leaders.Rows[:min(1, len(s.leaders.Rows))] {
		lines[0] = widget.Plain("Leader: " + first.Name + " " + words.Figure(s.mode.Tables[0], first))
	}
	if mine := s.leaders.Mine; mine.Rank > 0 {
		lines = append(lines, widget.Good(fmt.Sprintf("Your best: %s, rank %d of %d", words.Figure(s.mode.Tables[0], mine), mine.Rank, s.leaders.Total)))
	}
	if c := s.choice(); c.mode == nil || c.mode.Shared() || s.entries[s.cursor.At].digit == 0 && len(s.leaders.Rows) == 0 {
		lines = []widget.Text{widget.Plain(c.about)}
	}
	lines = append(lines, s.newsLines(p)...)
	// The menu scrolls before the news is lost, and the two keep apart if they can.
	c = widget.Below(c, widget.LogoHeight+1)
	lines = lines[:min(len(lines), 4)]
	height := min(len(s.entries), c.H-len(lines))
	top := min(1, (c.H-len(lines)-height)/2)
	s.paintMenu(c.Sub(0, top, games.Size{W: c.W, H: height}))
	for i, l := range lines {
		widget.Centre(c, min(top+height+1, c.H-len(lines))+i, l.Text, l.Role)
	}
}

func (s *lobbyScreen) paintMenu(c games.Canvas) {
	s.cursor.PaintList(c, len(s.entries), func(c games.Canvas, i int) {
		e := s.entries[i]
		widget.PaintChoice(c, e.label, e.choices[s.indexOf(e)].label, i == s.cursor.At && len(e.choices) > 1)
	})
}

func (s *lobbyScreen) paintLeaders(c games.Canvas) {
	by := s.mode.Tables[0]
	if len(s.leaders.Rows) == 0 {
		widget.FlowMiddle(c, widget.Muted("No scores yet."), widget.Plain("Be the first!"))
		return
	}
	for i, r := range s.leaders.Rows {
		role := games.Plain
		if r.Rank == s.leaders.Mine.Rank {
			role = games.Good
		}
		widget.Write(c, 0, i+1, strconv.Itoa(r.Rank), widget.Medal(r.Rank))
		widget.Write(widget.Row(c, i+1, widget.Right(c, c.W, i+1, words.Figure(by, r), role)-1), 2, 0, r.Name, role)
	}
	if mine := s.leaders.Mine; mine.Rank > 0 {
		widget.Pair(c, c.H-2, "Your best", words.Figure(by, mine), games.Good)
		widget.Pair(c, c.H-1, "Rank", fmt.Sprintf("%d of %d", mine.Rank, s.leaders.Total), games.Good)
	} else {
		widget.Centre(c, c.H-1, "No best of yours yet", games.Muted)
	}
}

func (s *lobbyScreen) paintPlaying(c games.Canvas) {
	if len(s.digest.Playing) == 0 {
		widget.FlowMiddle(c, widget.Muted("Nobody, just now."))
	}
	for i, p := range s.digest.Playing[:min(len(s.digest.Playing), c.H/2)] {
		widget.Write(c, 0, 2*i, p.Name, games.Plain)
		widget.Right(c, c.W, 2*i+1, p.Mode.Title(), games.Muted)
	}
}

// newsLines returns the lines under the menu, most pressing first.
func (s *lobbyScreen) newsLines(p *widget.Page) (lines []widget.Text) {
	wide := p.Wide
	if s.visitor.Guest() {
		lines = append(lines, widget.Warning(s.guestNotice(wide)))
	}
	if len(s.rivals) > 0 {
		r := s.rivals[0]
		text := fmt.Sprintf("%s passed you: v replays", r.Name)
		if wide {
			text = fmt.Sprintf("%s passed you in %s, with %s. Press v to see how.", r.Name, r.Mode.Title(), words.Figure(r.By, r.Row))
		}
		lines = append(lines, widget.Warning(text))
	}
	if r := s.digest.Record; r != nil && s.now.Sub(r.At) < recordNewsLife {
		p.ExpireAt(r.At.Add(recordNewsLife))
		text := fmt.Sprintf("★ Record: %s, %s", r.Row.Name, r.Mode.Title())
		if wide {
			text = fmt.Sprintf("★ New record in %s: %s, %s", r.Mode.Title(), r.Row.Name, words.Result(r.Mode, r.Row.Run))
		}
		lines = append(lines, widget.Accent(text))
	}
	if daily := s.dailyNews(p); daily != "" {
		lines = append(lines, widget.Muted(daily))
	}
	for _, race := range s.digest.Races[:min(1, len(s.digest.Races))] {
		text := "A race is open: see Together"
		if wide {
			text = fmt.Sprintf("%s has a race open in %s. Join it under Together.", race.Host, race.Mode.Title())
		}
		lines = append(lines, widget.Accent(text))
	}
	var playing []string
	for _, p := range s.digest.Playing {
		if p.Name != s.name && (len(playing) == 0 || wide && len(playing) < 2) {
			playing = append(playing, p.Name+" plays "+p.Mode.Title())
		}
	}
	if playing != nil {
		lines = append(lines, widget.Plain(strings.Join(playing, " · ")))
	}
	return lines
}

func (s *session) guestNotice(wide bool) string {
	switch {
	case s.visitor.Fingerprint != "" && wide:
		return "Your address has made too many players today: as a guest, nothing is kept."
	case s.visitor.Fingerprint != "":
		return "Guest for today: nothing is kept"
	case wide:
		return "You are a guest, so nothing is kept. Make a key with ssh-keygen and come back."
	default:
		return "Guest: nothing kept. Run ssh-keygen."
	}
}

// dailyNews counts down in hours unless a daily is chosen, to leave an idle lobby in peace.
func (s *lobbyScreen) dailyNews(p *widget.Page) string {
	wide := p.Wide
	played, dailies := 0, 0
	for _, mode := range s.catalogue.Modes {
		if mode.Daily {
			dailies++
		}
		if s.dailies.Tries[mode].Status.Finished() {
			played++
		}
	}
	if dailies == 0 {
		return ""
	}
	chosen := s.choice().mode
	onDaily := chosen != nil && chosen.Daily
	left := s.today().AddDate(0, 0, 1).Sub(s.now)
	unit, next := time.Hour, fmt.Sprintf("%dh", left/time.Hour)
	if onDaily || left < time.Hour {
		unit, next = time.Minute, fmt.Sprintf("%dh %02dm", left/time.Hour, left/time.Minute%60)
	}
	p.ExpireAt(s.now.Add(left%unit + time.Millisecond))

	state := fmt.Sprintf("Dailies %d/%d", played, dailies)
	if onDaily {
		state = attemptState(s.dailies.Tries[chosen])
		if wide {
			state = "Today's try: " + strings.ToLower(state)
		}
	}
	if wide {
		return fmt.Sprintf("%s · streak: %s · next deal in %s", state, words.Count(s.dailies.Streak, "days"), next)
	}
	return fmt.Sprintf("%s · streak %d · new %s", state, s.dailies.Streak, next)
}

func attemptState(run persist.Run) string {
	switch {
	case run.ID == 0:
		return "Not played"
	case run.Status == persist.Ranked:
		return "Played"
	default:
		return words.Sentence(run.Status.String())
	}
}
