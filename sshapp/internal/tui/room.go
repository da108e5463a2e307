package tui

import (
	"slices"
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
	place *live.Seat
	board []live.Score
}

func newRoomScreen(m *model, mode *games.Mode) *roomScreen {
	s := &roomScreen{model: m, mode: mode, place: m.Backend.Runs.EnterRoom(m.Visitor, mode)}
	m.Backend.Runs.Publish(m.Visitor, live.Activity{Mode: mode, Seat: s.place})
	return s
}

func (s *roomScreen) shown()  {}
func (s *roomScreen) hidden() {}

func (s *roomScreen) closed() {
	s.place.Leave()
	s.Backend.Runs.Publish(s.Visitor, live.Activity{})
}

func (s *roomScreen) update(msg tea.Msg) tea.Cmd {
	if key, _ := msg.(term.Key); key.GoesBack() {
		s.back()
	} else if in, ok := s.gameInput(msg, 0); ok {
		s.place.Handle(in)
		s.awaitingStep = true
	}
	return nil
}

func (s *roomScreen) paint(p page) {
	s.board = paintRoom(p, s.mode.Title(), s.place, s.board[:0], playHint(s.mode.Game))
	s.paintWatchers(p, " "+s.mode.Title())
}

// paintRoom gives the world all the height there is, and returns the scoreboard.
func paintRoom(p page, title string, place *live.Seat, board []live.Score, keys hint) []live.Score {
	area := p.Sub(0, 1, games.Size{W: p.W, H: p.H - 2})
	if p.wide {
		area = area.Sub(0, 0, games.Size{W: p.W - scoreboardWidth - 1, H: area.H})
	}
	if board = place.Paint(area, board); len(board) == 0 {
		dialog(area, "", line{"This room has closed.", games.Plain})
	}
	write(p.Canvas, 1, 0, title, games.Accent)
	if p.wide {
		paintScoreboard(p.Sub(area.W+1, 2, games.Size{W: scoreboardWidth, H: area.H}), board)
	}
	if rank := slices.IndexFunc(board, func(s live.Score) bool { return s.Mine }); rank >= 0 {
		p.suggest(board[rank].Out, games.Warning)
		if !p.wide {
			paintScoreLine(p.Sub(term.TextWidth(title)+5, 0, games.Size{W: p.W, H: 1}), board, rank)
		}
	}
	p.wide = false // the note shares the last line
	p.footer(keys)
	return board
}

func paintScoreboard(c games.Canvas, board []live.Score) {
	for i, score := range board {
		role, y := games.Hue(score.Hue), 3*i
		if score.Mine {
			role = games.Good
			c.Set(0, y, '▸', role)
		}
		write(c, 1, y, score.Name, role)
		write(c, 1, y+1, strconv.Itoa(score.Score), games.Strong)
		write(c, write(c, 6, y+1, "best ", games.Muted), y+1, strconv.Itoa(score.Best), games.Muted)
	}
}

// paintScoreLine has room for the player and the leader.
func paintScoreLine(c games.Canvas, board []live.Score, mine int) {
	end := right(c, c.W, 0, "#"+strconv.Itoa(mine+1)+" you "+strconv.Itoa(board[mine].Score), games.Good)
	if leader := board[0]; mine > 0 {
		end = right(c, end-2, 0, strconv.Itoa(leader.Score), games.Strong) - 1
		right(row(c, 0, end), end, 0, leader.Name, games.Hue(leader.Hue))
	}
}

func (s *roomScreen) help() topic { return gameTopic(s.mode) }
