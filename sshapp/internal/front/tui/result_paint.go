package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

func (s *playScreen) paintResult(p *widget.Page) {
	g, report := s.attempt.Snapshot(), s.attempt.Report()
	page := s.page(g)
	if page == boardPage {
		s.field.paint(s.session, p, s.heading(), s.name)
	}
	var area, side games.Canvas
	if page != boardPage || p.Wide {
		area, side = p.Split(p.Header(s.heading(), s.name))
		side = widget.Panel(side, "", games.Wall)
	}
	ranks := s.rankLines(report)
	switch {
	case page == boardPage && side.W < widget.SlimPanel:
		widget.FlowMiddle(side, append([]widget.Text{s.headline(g), widget.Blank}, ranks...)...)
		if !p.Wide && s.advice.Text == "" {
			p.Suggest(s.headline(g).Text, games.Warning)
		}
	case page == boardPage:
		rows := s.paintCard(side, g, min(5, side.H/6), slices.Concat(s.outcomeLines(g), ranks))
		s.sittings[s.mode].paint(widget.Below(side, rows+1), s.mode)
	case page == splitsPage:
		s.paintSplits(widget.Below(area, 1))
	case p.Wide:
		s.paintWideCard(area, g)
		top := max(8, side.H/4, widget.Flow(games.Canvas{}, side.W, ranks)+1)
		widget.FlowMiddle(side.Sub(0, 0, games.Size{W: side.W, H: top}), ranks...)
		s.sittings[s.mode].paint(widget.Below(side, top), s.mode)
	default:
		lines := slices.Concat(s.outcomeLines(g), []widget.Text{widget.Blank}, ranks, []widget.Text{widget.Muted(s.sittings[s.mode].line(s.mode))})
		height := area.H - 2 - widget.Flow(games.Canvas{}, area.W, lines)
		s.paintCard(widget.Below(area, max(0, height-6)/2), g, min(height-1, 5), lines)
	}
	if !s.result.cheered.IsZero() && !s.result.skipped {
		s.celebrate(p, area, s.result.cheered)
	}
	if page == boardPage && s.advice.Text != "" {
		s.paintAdvice(p)
	}
	if s.coach.cancel != nil {
		p.Suggest("The coach is thinking…", games.Accent)
	}
	p.Mouse = min(term.Clicks, s.mouseFor(s.mode.Game))
	if s.result.guard.down(p, s.now) || s.quickAgain() {
		p.FooterWith([]widget.Hint{menuHint, widget.HelpHint, widget.BackHint}, s.resultActions(g, report)...)
	} else {
		p.Footer()
	}
}

func (s *session) celebrate(p *widget.Page, c games.Canvas, since time.Time) {
	if s.settings.Calm {
		return
	}
	if lasts := widget.Confetti(c, s.now.Sub(since)); lasts > 0 {
		p.ExpireAt(s.now.Add(lasts))
	}
}

// paintAdvice says what would have been right. The narrow layout has it in the header's place, so that the keys show too.
func (s *playScreen) paintAdvice(p *widget.Page) {
	if p.Wide {
		p.Suggest(s.adviceText(p), games.Accent)
		return
	}
	clear(p.Row(0))
	widget.Centre(p.Canvas, 0, s.advice.Text, games.Accent)
}

// paintCard paints the headline, the figure on so many lines, and some text. It returns the lines that it took.
func (s *playScreen) paintCard(c games.Canvas, g live.Snapshot, figureLines int, lines []widget.Text) int {
	y := widget.Flow(c, c.W, []widget.Text{s.headline(g)}) + 1
	box := c.Sub(0, y, games.Size{W: c.W, H: figureLines})
	if text := largeFigure(s.mode, g.Result); box.FigureSize(text).H > 1 {
		box.Figure(text, games.Accent)
		y += figureLines + 1
	}
	return y + widget.Flow(widget.Below(c, y), c.W, lines)
}

func (s *playScreen) paintWideCard(c games.Canvas, g live.Snapshot) {
	lines := s.outcomeLines(g)
	c = c.Sub(1, 0, games.Size{W: c.W - 2, H: c.H})
	rest := 4 + widget.Flow(games.Canvas{}, c.W, lines) + s.splitLines()
	figure := max(3, min(c.H/4, c.H-rest))
	c = widget.Below(c, (c.H-rest-figure)/2)
	s.paintSplits(widget.Below(c, s.paintCard(c, g, figure, lines)+1))
}

// largeFigure has at most seven characters, which fit in the side panel.
func largeFigure(mode *games.Mode, r games.Result) string {
	switch {
	case mode.Scored():
		return strconv.Itoa(r.Score)
	case r.Outcome == games.Won:
		text := strings.TrimSuffix(words.Time(r.Time), "s")
		return text[:min(len(text), max(7, strings.Index(text, ".")))]
	default:
		return ""
	}
}

func (s *playScreen) splitLines() int {
	if s.mode.Stepped() {
		return 1 + len(s.result.breakdown.Splits)
	}
	return 3 + len(s.result.breakdown.Splits)
}

// paintSplits shows where the time went, beside the player's usual figures.
func (s *playScreen) paintSplits(c games.Canvas) {
	if s.result.usual == nil || c.H == 0 {
		return
	}
	b, usual, y := s.result.breakdown, s.result.usual, 0
	size := games.Size{W: min(c.W, 46), H: c.H}
	x, _ := c.Middle(size)
	c = c.Sub(x, 0, size)
	step := (c.W - 12) / 4
	row := func(name string, role games.Role, cells ...string) {
		widget.Write(c, 0, y, name, games.Muted)
		for i, text := range cells {
			widget.Right(c, c.W-[...]int{3 * step, 2 * step, step, 0}[i], y, text, [...]games.Role{role, games.Plain, games.Plain, games.Muted}[i])
		}
		y++
	}
	compare := func(name string, took, usually time.Duration, moves, pace string) {
		role, text := games.Strong, "–"
		if usually > 0 {
			text = shortTime(usually)
		}
		if took < usually {
			role = games.Good
		}
		row(name, role, shortTime(took), moves, pace, text)
	}
	row("", games.Muted, "time", words.MoveUnit(s.mode.Game), "pace", "usual")
	for x, cell := range c.Row(0) {
		c.Set(x, 0, cell.Rune(), games.Muted)
	}
	if !s.mode.Stepped() {
		compare("First move", b.Wait, usual.Wait, "", "")
	}
	for _, split := range b.Splits[:min(len(b.Splits), max(0, c.H-3))] {
		compare(split.Name, split.Time, usual.Splits[split.Name], strconv.Itoa(split.Moves), pace(split.Moves, split.Time))
	}
	if !s.mode.Stepped() {
		compare("Longest pause", b.Pause, usual.Pause, "", "")
	}
}

func shortTime(d time.Duration) string {
	if d < time.Minute {
		return fmt.Sprintf("%.2f", d.Seconds())
	}
	return words.Clock(d)
}

// pace is moves a second.
func pace(moves int, d time.Duration) string {
	if d < 10*time.Millisecond*time.Duration(moves) || d == 0 {
		return "–"
	}
	return fmt.Sprintf("%.1f", float64(moves)/d.Seconds())
}
