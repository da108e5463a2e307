package rankings

import (
	"cmp"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

func (s *seasonScreen) Paint(p *widget.Page) {
	c := s.Frame(p, "Season", s.aside(p))
	if p.Wide {
		s.PaintFilters(p, c, viewFilter, whenFilter)
	} else {
		s.CentreFilter(p, c, viewFilter)
		s.CentreFilter(p, widget.Below(c, 1), whenFilter)
	}
	row, _ := s.Row()
	switch {
	case s.total == 0:
		widget.FlowMiddle(widget.Below(c, seasonFilterLines), s.absence()...)
	case s.view == hallView:
		_, rows := s.paint(c, seasonFilterLines, s.steps(s.hall[max(0, row)].Rows))
		s.PaintRows(p, rows, 1, s.paintMonth)
	default:
		_, rows := s.paint(c, seasonFilterLines, s.steps(s.leaders))
		s.PaintRows(p, rows, 1, s.paintEntry)
	}
	enter, arrows := s.Hints(s.choice(row).Label)
	p.Footer(enter, arrows, widget.Key("c", "share").When(s.view == dayView), s.Filter.Hint().When(s.view != hallView))
}

// aside says how long the standing has left, or else how many are in it.
func (s *seasonScreen) aside(p *widget.Page) string {
	p.ExpireAt(s.Calendar.Ends(s.today()))
	switch left := s.span(s.ago).Last().DaysSince(s.today()); {
	case s.view == hallView:
		return ""
	case s.page.Rule == season.ByPlace:
		return "earlier rule"
	case left > 0:
		return words.Count(left+1, "days") + " left"
	case left == 0:
		return "ends today"
	case s.page.Provisional:
		return "provisional"
	default:
		return words.Count(s.total, "players")
	}
}

func (s *seasonScreen) absence() []widget.Text {
	switch {
	case s.view == hallView:
		return []widget.Text{widget.Strong("No medals yet."), widget.Blank, widget.Muted("A month's first three get theirs here.")}
	case s.ago > 0:
		return []widget.Text{widget.Strong("Nobody has points in this " + s.Filters[viewFilter].Labels[s.view] + ".")}
	default:
		return []widget.Text{widget.Strong("Nobody has points yet."), widget.Blank, widget.Muted("Play one of today's deals, and you lead.")}
	}
}

func (s *seasonScreen) steps(leaders []season.Entry) (steps []widget.Step) {
	for _, e := range leaders {
		steps = append(steps, widget.Step{Rank: e.Rank, Name: e.Shown(), Figure: strconv.Itoa(e.Points), Mine: s.isMe(e)})
	}
	return steps
}

// paintEntry draws a person's row, with a bar that compares their points with the leader's.
func (s *seasonScreen) paintEntry(line games.Canvas, row int) {
	e := s.entry(row)
	role, figures := roleOf(line, s.isMe(e)), widget.Strip(line, 0, min(line.W*2/3, names.MaxWidth+16))
	widget.Columns{
		Rank: strconv.Itoa(e.Rank), Name: e.Shown(), Medal: widget.MedalMark(e.Medal), Figure: strconv.Itoa(e.Points),
	}.Paint(figures, widget.RankRole(e.Rank), role)
	bar := line.Sub(figures.W+1, 0, games.Size{W: line.W - figures.W - 2, H: 1})
	if s.view != dayView && s.Layout.Wide {
		widget.Right(bar, bar.W, 0, words.Count(e.Days, "days"), games.Muted)
		bar = widget.Strip(bar, 0, bar.W-9)
	}
	if len(s.leaders) > 0 && e.Points > 0 {
		bar.Repeat(0, 0, max(1, bar.W*e.Points/max(1, s.leaders[0].Points)), '━', cmp.Or(role, games.Wall))
	}
}

// paintMonth draws a row of the hall of fame.
func (s *seasonScreen) paintMonth(line games.Canvas, row int) {
	const monthWidth = 12
	month := s.hall[row]
	widget.Write(line, 2, 0, month.Month.Format("Jan 2006"), games.Plain)
	shown := month.Rows[:min(len(month.Rows), min(3, line.W/24))]
	for i, e := range shown {
		width := (line.W - monthWidth) / max(1, min(3, line.W/24))
		box, medal := line.Sub(monthWidth+i*width, 0, games.Size{W: min(width, 28) - 2, H: 1}), widget.MedalMark(e.Rank)
		widget.Write(box, 0, 0, medal.Text, medal.Role)
		widget.Write(widget.Strip(box, 0, widget.Right(box, box.W, 0, strconv.Itoa(e.Points), games.Muted)-1), 3, 0, e.Shown(), games.Plain)
	}
}
