package play

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

func (s *resultScreen) Paint(p *widget.Page) {
	g, report := s.attempt.Snapshot(), s.attempt.Report()
	page := s.page(g)
	if page == boardPage {
		s.field.Paint(p, s.heading(), s.Player.Name)
	}
	var area, side games.Canvas
	if page != boardPage || p.Wide {
		area, side = p.Split(p.Header(s.heading(), s.Player.Name))
		side = widget.Panel(side, "", games.Wall)
	}
	p.Mouse = min(term.Clicks, field.Mouse(s.mode.Game, s.Player.Settings))
	ranks := s.rankLines(report)
	more := widget.Overflow(s.actions(g, report))
	aboveKeys := func(c games.Canvas) games.Canvas { return c.Sub(0, 0, games.Size{W: c.W, H: c.H - len(more) - 1}) }
	switch {
	case page == boardPage && side.W < widget.SlimPanel:
		gap := []widget.Text{widget.Blank}
		widget.Flow(side, side.W, slices.Concat([]widget.Text{s.headline(g)}, gap, s.outcomeLines(g), gap, ranks))
		if !p.Wide && s.advice.Text == "" {
			p.Suggest(s.headline(g).Text, games.Warning)
		}
	case page == boardPage:
		rows := s.paintCard(side, g, min(5, side.H/6), slices.Concat(s.outcomeLines(g), ranks))
		paintSitting(s.paintWins(aboveKeys(widget.Below(side, rows+1))), s.sitting, s.mode)
	case page == splitsPage:
		s.paintSplits(widget.Below(area, 1))
	case p.Wide:
		s.paintWideCard(area, g)
		top := 2 + widget.Flow(widget.Below(side, 1), side.W, ranks)
		paintSitting(s.paintWins(aboveKeys(widget.Below(side, top))), s.sitting, s.mode)
	default:
		lines := slices.Concat(s.outcomeLines(g), []widget.Text{widget.Blank}, ranks,
			[]widget.Text{widget.Muted(sittingLine(s.sitting, s.mode))})
		height := area.H - 2 - widget.Flow(games.Canvas{}, area.W, lines)
		s.paintCard(widget.Below(area, max(0, height-6)/2), g, min(height-1, 5), lines)
	}
	if p.Wide {
		p.FinishSide(more)
	}
	if !s.celebratedAt.IsZero() && !s.celebrationOver {
		field.Celebrate(p, area, s.Player.Settings, s.Now, s.celebratedAt)
	}
	if page == boardPage && s.advice.Text != "" {
		p.Suggest(adviceText(p, s.advice), games.Accent)
	}
	if s.search.running() {
		p.Suggest("The coach is thinking…", games.Accent)
	}
	if s.guard.Down(p, s.Now) || s.quickAgain() {
		p.Footer(s.actions(g, report)...)
	} else {
		p.Footer()
	}
}

// paintCard draws the headline, the main figure in digits that are figureLines high, and some text. It returns how many lines it took.
func (s *resultScreen) paintCard(c games.Canvas, g live.Snapshot, figureLines int, lines []widget.Text) int {
	y := widget.Flow(c, c.W, []widget.Text{s.headline(g)}) + 1
	box := c.Sub(0, y, games.Size{W: c.W, H: figureLines})
	if text := results.LargeFigure(s.mode, g.Result); box.FigureSize(text).H > 1 {
		box.Figure(text, games.Accent)
		y += figureLines + 1
	}
	return y + widget.Flow(widget.Below(c, y), c.W, lines)
}

func (s *resultScreen) paintWideCard(c games.Canvas, g live.Snapshot) {
	lines := s.outcomeLines(g)
	c = c.Sub(1, 0, games.Size{W: c.W - 2, H: c.H})
	rest := 4 + widget.Flow(games.Canvas{}, c.W, lines) + s.splitLines()
	figure := max(3, min(c.H/4, c.H-rest))
	c = widget.Below(c, (c.H-rest-figure)/2)
	s.paintSplits(widget.Below(c, s.paintCard(c, g, figure, lines)+1))
}
