package lobby

import (
	"fmt"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

func (s *lobbyScreen) Paint(p *widget.Page) {
	a := s.areas()
	if p.Wide {
		s.paintWide(p, a)
	} else {
		s.paintNarrow(p, a)
	}
	for i, line := range a.message {
		widget.Centre(p.Canvas, a.top-len(a.message)+i, line, games.Accent)
	}
	news, key := s.newsLine(p)
	p.Offer(widget.Strip(p.Canvas, p.H-2, p.W), widget.NoLine, key)
	widget.Centre(p.Canvas, p.H-2, news.Text, news.Role)
	enter, leave := widget.Key("Enter", "choose"), widget.Key("q", "quit")
	if s.choice().mode != nil {
		enter.Does = "play"
	}
	if s.group.members != nil {
		leave = widget.BackHint
	}
	// A newcomer's terminal may garble the frames, and they have not found Settings yet.
	charset := widget.Key("u", "ASCII").When(s.Player.Guest() || s.Player.Newcomer())
	if s.Player.Settings.ASCII {
		charset.Does = "Unicode"
	}
	p.FooterWith([]widget.Hint{widget.HelpHint, leave}, widget.Key("↑↓←→", "move").When(p.Wide),
		enter, charset, widget.Key("c", "share").When(s.card.Done() > 0 && !s.Player.Guest()))
}

func (s *lobbyScreen) paintWide(p *widget.Page, a areas) {
	widget.PaintLogo(p.Sub(18, 0, games.Size{W: p.W - 36, H: a.logoLines}), s.Title)
	widget.Write(p.Canvas, 2, a.logoLines-2, s.Player.Name, games.Strong)
	if s.Player.Guest() {
		widget.Write(p.Canvas, 2, a.logoLines-1, "nothing is kept", games.Warning)
	} else if s.card.Streak.Days > 0 {
		widget.Write(p.Canvas, 2, a.logoLines-1, "streak: "+s.card.Streak.String(), games.Muted)
	}
	p.Set(widget.Right(p.Canvas, p.W-2, a.logoLines-1, strconv.Itoa(s.online)+" online", games.Plain)-2, a.logoLines-1, '●', games.Good)

	panel := games.Size{W: a.menu.W + 2, H: a.menu.H + 2}
	widget.Panel(p.Sub(0, a.top, panel), s.group.label, games.Wall)
	s.list.Paint(p, p.Sub(1, a.top+1, a.menu))
	middle := p.Sub(panel.W+1, a.top, games.Size{W: p.W - panel.W - 2, H: panel.H})
	if card := s.sideCard(); card.Paint != nil {
		middle = middle.Sub(0, 0, games.Size{W: middle.W - panel.W, H: middle.H})
		p.Card(p.Sub(p.W-panel.W, a.top, panel), card)
	}
	s.paintChoice(middle)
	p.Offer(middle, widget.NoLine, term.Enter)
}

// paintChoice draws the middle of the wide layout, which shows what the chosen line leads to.
func (s *lobbyScreen) paintChoice(c games.Canvas) {
	switch chosen := s.choice(); {
	case s.on(todayKind):
		s.paintChecklist(c)
	case chosen.mode != nil:
		margin := c.W / 12 * min(1, c.W/40)
		picture := c.Sub(margin, 1, games.Size{W: c.W - 2*margin, H: c.H - 5 - margin/2})
		widget.PaintPreview(picture, chosen.mode)
		widget.Flow(widget.Below(c, picture.H+2), c.W, []widget.Text{widget.Plain(chosen.about)})
	default:
		title := c.Sub(0, c.H/2-c.H/20*3-4, games.Size{W: c.W, H: 3 + c.H/20*3})
		widget.Large(title, s.entries[s.list.At].label, games.Accent, widget.AlignCentre)
		widget.Flow(widget.Below(c, c.H/2), c.W, []widget.Text{widget.Plain(chosen.about)})
	}
}

// sideCard returns the panel on the right, which follows the chosen line. It is the zero card if there is nothing to show.
func (s *lobbyScreen) sideCard() widget.Card {
	of, standing := s.span()
	switch mode := s.choice().mode; {
	case s.on(togetherKind) || mode != nil && mode.Shared():
		if len(s.digest.Playing) > 0 {
			return widget.Card{Title: "Playing now", Framed: true, Paint: s.paintPlaying}
		}
	case standing && s.standing.Total > 0:
		title := s.today().Format("January")
		if of.IsDay() {
			title = "Today"
		}
		if club := s.club(); club != nil {
			title = club.Name + " · " + title
		}
		return widget.Card{Title: title, Framed: true, Paint: s.paintStanding}
	case s.on(gameKind) || s.on(resumeKind) || s.on(scoresKind):
		if s.leaders.Total > 0 || s.Sittings.Best(s.mode, s.leaders).Run.ID != 0 {
			return widget.Card{Title: s.mode.Title(), Framed: true, Key: 'b', Paint: s.paintLeaders}
		}
	}
	return widget.Card{}
}

func (s *lobbyScreen) paintNarrow(p *widget.Page, a areas) {
	x, _ := p.Middle(a.menu)
	c := p.Sub(x, 0, games.Size{W: a.menu.W, H: p.H})
	widget.PaintLogo(c.Sub(0, 0, games.Size{W: c.W, H: a.logoLines}), s.Title)
	widget.Write(c, 2, a.logoLines, s.Player.Name, games.Plain)
	widget.Right(c, c.W-1, a.logoLines, strconv.Itoa(s.online)+" online", games.Muted)
	s.list.Paint(p, c.Sub(0, a.top, a.menu))

	by, line := s.mode.Tables[0], widget.Plain(s.choice().about)
	switch chosen, mine := s.choice().mode, s.Sittings.Best(s.mode, s.leaders); {
	case s.on(nameKind):
		line.Text = "You are " + s.Player.Name + " for now."
	case chosen == nil || !s.on(gameKind):
	case mine.Rank > 0:
		line = widget.Good(player.BestLabel(s.mode) + ": " + results.Figure(by, mine) + ", " + words.Rank(mine.Rank, s.leaders.Total))
	case mine.Run.ID != 0:
		line = widget.Good(player.BestLabel(s.mode) + ": " + results.Figure(by, mine))
	case len(s.leaders.Rows) > 0:
		line.Text = "Leader: " + s.leaders.Rows[0].Name + " " + results.Figure(by, s.leaders.Rows[0])
	}
	widget.Centre(p.Canvas, p.H-3, line.Text, line.Role)
}

func (s *lobbyScreen) paintChecklist(c games.Canvas) {
	size := games.Size{W: min(c.W, 30), H: len(s.card.Tries) + 7}
	x, y := c.Middle(size)
	c = c.Sub(x, y, size)
	widget.Centre(c, 0, s.card.Day.Format("Monday, January 2"), games.Accent)
	for i, try := range s.card.Tries {
		widget.Right(c, c.W, 2+i, try.Bracket(try.Text()), games.Muted)
		widget.Write(c, 0, 2+i, player.TryLabel(try).Text, player.TryLabel(try).Role)
	}
	line := widget.Plain(s.choice().about)
	if s.card.Points > 0 {
		line = widget.Good(words.Count(s.card.Points, "points"))
	}
	widget.Flow(widget.Below(c, len(s.card.Tries)+3), c.W, []widget.Text{line})
}

func (s *lobbyScreen) paintLeaders(c games.Canvas) {
	by := s.mode.Tables[0]
	for _, r := range s.leaders.Rows {
		paintLeader(c, r.Rank, s.leaders.Mine.Rank, r.Name, widget.MedalMark(s.Season.BestMedal(r.Run.Player)), results.Figure(by, r))
	}
	mine := s.Sittings.Best(s.mode, s.leaders)
	if mine.Run.ID != 0 {
		widget.Pair(c, c.H-2, player.BestLabel(s.mode), results.Figure(by, mine), games.Good)
	}
	if mine.Rank > 0 {
		widget.Pair(c, c.H-1, "Rank", fmt.Sprintf("%d of %d", mine.Rank, s.leaders.Total), games.Good)
	}
}

func (s *lobbyScreen) paintStanding(c games.Canvas) {
	mine := s.standing.Mine.Rank
	for _, r := range s.standing.Rows {
		paintLeader(c, r.Rank, mine, r.Name, widget.MedalMark(r.Medal), strconv.Itoa(r.Points))
	}
	if mine > 0 {
		widget.Pair(c, c.H-1, "Rank", fmt.Sprintf("%d of %d", mine, s.standing.Total), games.Good)
	}
}

// paintLeader draws one of the leaders, on the line of the canvas whose number is the leader's rank.
func paintLeader(c games.Canvas, rank, myRank int, name string, medal widget.Text, figure string) {
	role := games.Plain
	if rank == myRank {
		role = games.Good
	}
	widget.Right(c, 2, rank, strconv.Itoa(rank), widget.RankRole(rank))
	end := widget.Right(c, c.W, rank, figure, role)
	widget.PaintName(c.Sub(3, rank, games.Size{W: end - 4, H: 1}), name, role, medal)
}

func (s *lobbyScreen) paintPlaying(c games.Canvas) {
	for i, p := range s.digest.Playing[:min(len(s.digest.Playing), c.H/2)] {
		widget.Write(c, 0, 2*i, p.Name, games.Plain)
		widget.Right(c, c.W, 2*i+1, p.Mode.Title(), games.Muted)
	}
}

// areas says where the parts of the lobby lie. They depend only on the window and on the operator's message, so
// nothing shifts as the cursor moves.
type areas struct {
	logoLines, top int
	menu           games.Size
	message        []string
}

func (s *lobbyScreen) areas() areas {
	l, a := s.Layout, areas{logoLines: widget.LogoHeight}
	if s.message != "" {
		a.message = widget.Wrap(s.message, l.W)
	}
	if l.H >= 40 && l.W >= 120 {
		a.logoLines *= 2
	}
	a.top = a.logoLines + 1 + len(a.message)
	a.menu = games.Size{W: widget.NarrowSize.W, H: l.H - a.top - 3}
	if l.Wide {
		if l.H == widget.WideSize.H { // at the least height, the menu takes the blank line under the logo
			a.top--
		}
		a.menu = games.Size{W: min(max(27, l.W/4), 40) - 2, H: l.H - a.top - 4}
	}
	return a
}

func (a areas) leadersRoom() int { return max(1, a.menu.H-5) }
