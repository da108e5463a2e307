package tui

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const recordNewsLife = 10 * time.Minute

func (s *lobbyScreen) paint(p page) {
	if p.wide {
		s.paintWide(p)
	} else {
		s.paintNarrow(p)
	}
	charset := hint{"u", "ASCII"}
	if s.settings.ASCII {
		charset.does = "Unicode"
	}
	p.footerWith([]hint{helpHint, {"q", "quit"}}, hint{"↑↓←→", "choose"}.when(p.wide), hint{"Enter", "play"}, charset, hint{"b", "scores"})
}

func (s *lobbyScreen) paintWide(p page) {
	const top, height = logoHeight + 1, 14
	paintLogo(p.Sub(18, 0, games.Size{W: p.W - 36, H: logoHeight}), s.Title)
	write(p.Canvas, 2, 2, s.name, games.Strong)
	p.Set(right(p.Canvas, p.W-2, 2, strconv.Itoa(s.online)+" online", games.Plain)-2, 2, '●', games.Good)

	menu := p.Sub(0, top, games.Size{W: 28, H: height})
	panel(menu, "", games.Wall)
	inside := menu.Sub(1, 1, games.Size{W: menu.W - 2, H: height - 2})
	s.paintMenu(below(inside, min(1, (inside.H-len(s.entries))/2)))

	c, stage := s.choice(), p.Sub(28, top, games.Size{W: 26, H: height})
	if c.mode != nil {
		c.mode.Game.Preview(stage.Sub(1, 1, games.PreviewSize()))
		flow(below(stage, games.PreviewSize().H+2), stage.W-2, []line{{c.about, games.Plain}})
	} else {
		flowMiddle(stage.Sub(2, 0, games.Size{W: stage.W - 4, H: height}), line{s.entries[s.cursor.at].label, games.Accent}, line{}, line{c.about, games.Plain})
	}
	if side := p.Sub(54, top, games.Size{W: 26, H: height}); s.entries[s.cursor.at].label == togetherLabel || c.mode != nil && c.mode.Shared() {
		s.paintPlaying(panel(side, "Playing now", games.Wall))
	} else {
		s.paintLeaders(panel(side, s.mode.Title(), games.Wall))
	}
	for i, l := range s.news(true) {
		if y := top + height + i; y < p.H-2 {
			centre(p.Canvas, y, l.text, l.role)
		}
	}
}

func (s *lobbyScreen) paintNarrow(p page) {
	size := games.Size{W: narrowSize.W, H: p.H - 1}
	x, _ := p.Middle(size)
	c := p.Sub(x, 0, size)
	paintLogo(c, s.Title)
	write(c, 2, logoHeight, s.name, games.Plain)
	right(c, c.W-1, logoHeight, strconv.Itoa(s.online)+" online", games.Muted)

	lines := []line{{"No scores in " + s.mode.Title() + " yet", games.Muted}}
	for _, first := range s.leaders.Rows[:min(1, len(s.leaders.Rows))] {
		lines[0] = line{"Leader: " + first.Name + " " + words.Figure(s.mode.Tables[0], first), games.Plain}
	}
	if mine := s.leaders.Mine; mine.Rank > 0 {
		lines = append(lines, line{fmt.Sprintf("Your best: %s, rank %d of %d", words.Figure(s.mode.Tables[0], mine), mine.Rank, s.leaders.Total), games.Good})
	}
	if c := s.choice(); c.mode == nil || c.mode.Shared() || s.entries[s.cursor.at].digit == 0 && len(s.leaders.Rows) == 0 {
		lines = []line{{c.about, games.Plain}}
	}
	lines = append(lines, s.news(false)...)
	// The menu scrolls before the news is lost, and the two keep apart if they can.
	c = below(c, logoHeight+1)
	lines = lines[:min(len(lines), 4)]
	height := min(len(s.entries), c.H-len(lines))
	top := min(1, (c.H-len(lines)-height)/2)
	s.paintMenu(c.Sub(0, top, games.Size{W: c.W, H: height}))
	for i, l := range lines {
		centre(c, min(top+height+1, c.H-len(lines))+i, l.text, l.role)
	}
}

func (s *lobbyScreen) paintMenu(c games.Canvas) {
	s.cursor.paintList(c, len(s.entries), func(c games.Canvas, i int) {
		e := s.entries[i]
		paintChoice(c, e.label, e.choices[s.indexOf(e)].label, i == s.cursor.at && len(e.choices) > 1)
	})
}

func (s *lobbyScreen) paintLeaders(c games.Canvas) {
	by := s.mode.Tables[0]
	if len(s.leaders.Rows) == 0 {
		flowMiddle(c, line{"No scores yet.", games.Muted}, line{"Be the first!", games.Plain})
		return
	}
	for i, r := range s.leaders.Rows {
		role := games.Plain
		if r.Rank == s.leaders.Mine.Rank {
			role = games.Good
		}
		write(c, 0, i+1, strconv.Itoa(r.Rank), medal(r.Rank))
		write(row(c, i+1, right(c, c.W, i+1, words.Figure(by, r), role)-1), 2, 0, r.Name, role)
	}
	if mine := s.leaders.Mine; mine.Rank > 0 {
		pair(c, c.H-2, "Your best", words.Figure(by, mine), games.Good)
		pair(c, c.H-1, "Rank", fmt.Sprintf("%d of %d", mine.Rank, s.leaders.Total), games.Good)
	} else {
		centre(c, c.H-1, "No best of yours yet", games.Muted)
	}
}

func (s *lobbyScreen) paintPlaying(c games.Canvas) {
	if len(s.digest.Playing) == 0 {
		flowMiddle(c, line{"Nobody, just now.", games.Muted})
	}
	for i, p := range s.digest.Playing[:min(len(s.digest.Playing), c.H/2)] {
		write(c, 0, 2*i, p.Name, games.Plain)
		right(c, c.W, 2*i+1, p.Mode.Title(), games.Muted)
	}
}

func medal(rank int) games.Role {
	if rank <= 3 {
		return games.Warning
	}
	return games.Muted
}

// news returns the lines under the menu, most pressing first.
func (s *lobbyScreen) news(wide bool) (lines []line) {
	if s.Visitor.Guest() {
		lines = append(lines, line{s.guestNotice(wide), games.Warning})
	}
	if len(s.rivals) > 0 {
		r := s.rivals[0]
		text := fmt.Sprintf("%s passed you: v replays", r.Name)
		if wide {
			text = fmt.Sprintf("%s passed you in %s, with %s. Press v to see how.", r.Name, r.Mode.Title(), words.Figure(r.By, r.Row))
		}
		lines = append(lines, line{text, games.Warning})
	}
	if r := s.digest.Record; r != nil && s.now.Sub(r.At) < recordNewsLife {
		s.wakeAt(r.At.Add(recordNewsLife))
		text := fmt.Sprintf("★ Record: %s, %s", r.Row.Name, r.Mode.Title())
		if wide {
			text = fmt.Sprintf("★ New record in %s: %s, %s", r.Mode.Title(), r.Row.Name, words.Result(r.Mode, r.Row.Run))
		}
		lines = append(lines, line{text, games.Accent})
	}
	if daily := s.dailyNews(wide); daily != "" {
		lines = append(lines, line{daily, games.Muted})
	}
	for _, race := range s.digest.Races[:min(1, len(s.digest.Races))] {
		text := "A race is open: see Together"
		if wide {
			text = fmt.Sprintf("%s has a race open in %s. Join it under Together.", race.Host, race.Mode.Title())
		}
		lines = append(lines, line{text, games.Accent})
	}
	var playing []string
	for _, p := range s.digest.Playing {
		if p.Name != s.name && (len(playing) == 0 || wide && len(playing) < 2) {
			playing = append(playing, p.Name+" plays "+p.Mode.Title())
		}
	}
	if playing != nil {
		lines = append(lines, line{strings.Join(playing, " · "), games.Plain})
	}
	return lines
}

func (m *model) guestNotice(wide bool) string {
	switch {
	case m.Visitor.Fingerprint != "" && wide:
		return "Your address has made too many players today: as a guest, nothing is kept."
	case m.Visitor.Fingerprint != "":
		return "Guest for today: nothing is kept"
	case wide:
		return "You are a guest, so nothing is kept. Make a key with ssh-keygen and come back."
	default:
		return "Guest: nothing kept. Run ssh-keygen."
	}
}

// dailyNews counts down in hours unless a daily is chosen, to leave an idle lobby in peace.
func (s *lobbyScreen) dailyNews(wide bool) string {
	played, dailies := 0, 0
	for _, mode := range s.Backend.Catalogue.Modes {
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
	s.wakeAt(s.now.Add(left%unit + time.Millisecond))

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
