package tui

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/term"
)

const scoreboardWidth = 17

// roomScreen plays a shared mode.
type roomScreen struct {
	*model
	mode  *games.Mode
	place *live.Place
	board []live.Score
}

func newRoomScreen(m *model, mode *games.Mode) *roomScreen {
	s := &roomScreen{model: m, mode: mode, place: m.Visitor.EnterRoom(mode)}
	m.Visitor.Present(live.Show{Mode: mode, Place: s.place})
	return s
}

func (s *roomScreen) shown()  {}
func (s *roomScreen) hidden() {}

func (s *roomScreen) closed() {
	s.place.Leave()
	s.Visitor.Present(live.Show{})
}

func (s *roomScreen) update(msg tea.Msg) tea.Cmd {
	if key, _ := msg.(term.Key); key.GoesBack() {
		s.back()
	} else if in, ok := s.gameInput(msg, 0); ok {
		s.place.Handle(in)
	}
	return nil
}

func (s *roomScreen) paint(p page) {
	s.board = paintRoom(p, s.mode.Title(), s.place, s.board[:0])
	s.paintWatchers(p, s.mode.Title())
}

// paintRoom gives the world all the height there is, and returns the scoreboard.
func paintRoom(p page, title string, place *live.Place, board []live.Score) []live.Score {
	area := p.Sub(0, 1, games.Size{W: p.W, H: p.H - 2})
	if p.wide {
		area = area.Sub(0, 0, games.Size{W: p.W - scoreboardWidth - 1, H: area.H})
	}
	if board = place.Paint(area, board); len(board) == 0 {
		dialog(area, "", line{"This room has closed.", games.Plain})
	}
	side := p.Sub(area.W+1, 2, games.Size{W: scoreboardWidth, H: area.H})
	end := write(p.Canvas, 0, 0, title, games.Accent)
	for i, score := range board {
		role, points := games.Hue(score.Hue), strconv.Itoa(score.Score)
		if score.Mine {
			role = games.Good
			side.Set(0, 2*i, '▸', role)
			if !p.wide {
				end = right(p.Canvas, p.W, 0, "#"+strconv.Itoa(i+1)+" you "+points, role) - end
			}
			if score.Out != "" {
				p.suggest(score.Out, games.Warning)
			}
		}
		write(row(side, 2*i, right(side, side.W-1, 2*i, points, games.Strong)-1), 1, 0, score.Name, role)
		write(side, write(side, 1, 2*i+1, "best ", games.Muted), 2*i+1, strconv.Itoa(score.Best), games.Muted)
	}
	if !p.wide && len(board) > 0 && !board[0].Mine {
		middle := p.Sub(term.TextWidth(title)+4, 0, games.Size{W: end - 6, H: 1})
		write(row(middle, 0, right(middle, middle.W, 0, strconv.Itoa(board[0].Score), games.Plain)-1), 0, 0, board[0].Name, games.Hue(board[0].Hue))
	}
	p.wide = false // the note shares the last line
	p.footer()
	return board
}

func (s *roomScreen) help() topic { return gameTopic(s.mode) }
