package play

import (
	"slices"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/arena"
)

const scoreboardWidth = 17

// arenaScreen plays a mode in which everyone shares one field.
type arenaScreen struct {
	*Services
	screen.Base
	mode *games.Mode
	seat *arena.Seat
}

func newArenaScreen(s *Services, mode *games.Mode) *arenaScreen {
	seat := s.Runs.EnterArena(s.Player.Visitor, mode)
	s.Runs.Publish(s.Player.Visitor, live.Activity{Mode: mode})
	return &arenaScreen{Services: s, mode: mode, seat: seat}
}

func (s *arenaScreen) Closed() {
	s.seat.Leave()
	s.Runs.Publish(s.Player.Visitor, live.Activity{})
}

func (s *arenaScreen) Refresh() {
	if !s.Runs.InArena(s.Player.Visitor) {
		s.Closed()
		s.Replace(s, NewMode(s.Services, s.mode))
		s.Note = widget.Warning("You now play in another window.")
	}
}

func (s *arenaScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() {
		s.Back()
	} else if s.Dialogs.AsksForMenu(key, false) {
		s.Dialogs.Menu(s.mode.Title(), dialog.PlayOn)
	} else if in, ok := field.Input(s.mode.Game, s.Player.Settings, e, 0); ok {
		s.seat.Handle(in)
		s.SkipFrame = s.Note.Text == ""
	}
}

func (s *arenaScreen) Paint(p *widget.Page) {
	field.PaintRoundTrip(p, s.Player.Client, s.mode, s.Runs.MaxDelay())
	paintArena(p, s.mode.Title(), s.seat, field.Hints(s.mode.Game)...)
	field.PaintWatchers(p, s.Player.Client, " "+s.mode.Title())
}

// paintArena draws a shared field with its scores, or the podium between two rounds. The field gets every line but the first and the last.
func paintArena(p *widget.Page, title string, seat *arena.Seat, keys ...widget.Hint) {
	area := p.Sub(0, 1, games.Size{W: p.W, H: p.H - 2})
	if p.Wide {
		area = area.Sub(0, 0, games.Size{W: p.W - scoreboardWidth - 1, H: area.H})
	}
	board, round := seat.Paint(area, make([]arena.Score, 0, 8))
	if round.Podium {
		paintPodium(p, title, board, round)
		return
	}
	if round.Number > 0 {
		left := words.Clock(round.Left + time.Second - 1)
		if p.Wide {
			widget.Right(p.Canvas, p.W-1, 0, "round "+strconv.Itoa(round.Number)+"  "+left, games.Strong)
		} else {
			title = left
		}
	}
	if len(board) == 0 {
		widget.Dialog(area, "", widget.Plain("This field has closed."))
	}
	paintLabels(area, board)
	widget.Write(p.Canvas, 1, 0, title, games.Accent)
	if p.Wide {
		paintScoreboard(p.Sub(area.W+1, max(2, (p.H-3*len(board))/2-8), games.Size{W: scoreboardWidth, H: area.H}), board)
	}
	if rank := slices.IndexFunc(board, func(s arena.Score) bool { return s.Mine }); rank >= 0 {
		p.Suggest(board[rank].Out, games.Warning)
		if !p.Wide {
			paintScoreLine(p.Sub(term.TextWidth(title)+5, 0, games.Size{W: p.W, H: 1}), board, rank)
		}
	}
	p.FullBoard = true
	p.Footer(keys...)
}

// paintPodium puts the first three on steps, with the winner in the middle.
func paintPodium(p *widget.Page, title string, board []arena.Score, round arena.Round) {
	c := p.Header(title, "round "+strconv.Itoa(round.Number))
	headline := board[0].Name + " wins"
	if len(board) > 1 && board[1].Best == board[0].Best {
		headline = "A tie"
	}
	widget.Centre(c, 0, "★ "+headline+" ★", games.Good)
	rankOf := func(score arena.Score) int {
		return 1 + slices.IndexFunc(board, func(s arena.Score) bool { return s.Best == score.Best })
	}
	var steps []widget.Step
	for _, score := range board {
		if score.Mine {
			score.Hue = 4
		}
		steps = append(steps, widget.Step{
			Rank: rankOf(score), Name: score.Name, Figure: "best " + strconv.Itoa(score.Best), Mine: score.Mine, Colour: games.Hue(score.Hue),
		})
	}
	widget.PaintPodium(c.Sub(0, 2, games.Size{W: c.W, H: c.H - 4}), steps)
	next := "Next round in " + strconv.Itoa(int(round.Left/time.Second)+1)
	if mine := slices.IndexFunc(board, func(s arena.Score) bool { return s.Mine }); mine >= 0 {
		next = "You are " + words.Rank(rankOf(board[mine]), len(board)) + " · " + next
	}
	widget.Centre(c, c.H-1, next, games.Plain)
	p.Footer()
}

// paintLabels writes each player's name beside their piece, wherever there are blank cells for the name.
func paintLabels(c games.Canvas, board []arena.Score) {
	for _, score := range board {
		name, role := score.Name, games.Hue(score.Hue)
		if score.Mine {
			name, role = "you", games.Strong
		} else if score.Bot {
			name = score.Contender.Name
		}
		width := term.TextWidth(name)
		for _, x := range [...]int{score.LabelX - width/2, score.LabelX + 2, score.LabelX - 2 - width} {
			if score.Labelled && widget.IsBlank(c, x, score.LabelY, width) {
				widget.Write(c, x, score.LabelY, name, role)
				break
			}
		}
	}
}

func paintScoreboard(c games.Canvas, board []arena.Score) {
	for i, score := range board {
		role, y := games.Hue(score.Hue), 3*i
		if score.Mine {
			role = games.Good
			c.Set(0, y, '▸', role)
		}
		widget.Write(c, 1, y, score.Name, role)
		widget.Write(c, 1, y+1, strconv.Itoa(score.Score), games.Strong)
		widget.Write(c, widget.Write(c, 6, y+1, "best ", games.Muted), y+1, strconv.Itoa(score.Best), games.Muted)
	}
}

// paintScoreLine is the scoreboard of the narrow layout, which has room only for the player and the leader.
func paintScoreLine(c games.Canvas, board []arena.Score, mine int) {
	end := widget.Right(c, c.W, 0, words.Ordinal(mine+1)+" you "+strconv.Itoa(board[mine].Score), games.Good)
	if leader := board[0]; mine > 0 {
		end = widget.Right(c, end-2, 0, strconv.Itoa(leader.Score), games.Strong) - 1
		widget.Right(widget.Strip(c, 0, end), end, 0, leader.Name, games.Hue(leader.Hue))
	}
}

func (s *arenaScreen) Help() screen.Topic { return field.Topic(s.mode) }
