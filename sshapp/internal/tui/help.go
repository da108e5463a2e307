package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/term"
)

// topic is what ? says about a screen.
type topic struct {
	title, text string
	keys        []hint
}

func gameTopic(mode *games.Mode) topic {
	t := topic{title: mode.Title(), text: mode.Game.Rules}
	if mode.Rules != "" {
		t.text = mode.Rules
	}
	for _, k := range mode.Game.Keys {
		t.keys = append(t.keys, hint{k.Key, k.Does})
	}
	return t
}

var keysEverywhere = []hint{
	{"WASD hjkl", "work as arrows do"}, {"q Esc", "one screen back; a run is kept"}, {"Ctrl+L", "redraw"}, {"Ctrl+C", "leave the arcade"},
}

const keyColumn = 11

type helpScreen struct {
	*model
	quiet
	topic topic
	first int

	width, keysFrom int
	lines           []string
}

func (s *helpScreen) layOut(width int) {
	keyStyle, doesStyle := lipgloss.NewStyle().Width(keyColumn), lipgloss.NewStyle().Width(width-keyColumn)
	s.width, s.lines = width, slices.Concat(wrap(s.topic.text, width), []string{""})
	s.keysFrom = len(s.lines)
	for _, h := range slices.Concat(s.topic.keys, keysEverywhere) {
		if h.key != "" {
			joined := lipgloss.JoinHorizontal(lipgloss.Top, keyStyle.Render(h.key), doesStyle.Render(h.does))
			s.lines = append(s.lines, strings.Split(joined, "\n")...)
		}
	}
}

func (s *helpScreen) update(msg tea.Msg) tea.Cmd {
	key, _ := msg.(term.Key)
	d, arrow := key.Direction()
	switch _, dy := d.Delta(); {
	case key.GoesBack() || key.Chooses() || key.Code == '?':
		s.back()
	case arrow:
		s.first += dy
	case key.Code == term.PageDown:
		s.first += pageStep
	case key.Code == term.PageUp:
		s.first -= pageStep
	}
	return nil
}

func (s *helpScreen) paint(p page) {
	c := p.sheet(s.topic.title, "help")
	if c.W != s.width {
		s.layOut(c.W)
	}
	s.first = max(0, min(s.first, len(s.lines)-c.H))
	for y := range min(c.H, len(s.lines)) {
		text := s.lines[s.first+y]
		if write(c, 0, y, text, games.Plain); s.first+y >= s.keysFrom {
			write(c, 0, y, string([]rune(text)[:keyColumn]), games.Accent)
		}
	}
	p.footer(hint{"↓", "more"}.when(s.first+c.H < len(s.lines)), hint{"↑", "up"}.when(s.first > 0))
}

func (s *helpScreen) help() topic { return s.topic }
