//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"
	"charm.land/wish/v2/bubbletea"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen"
	"github.com/arcade/arcade/games/snake"
)

// serveStock runs the "stock" baseline. It serves the arcade's games as Wish's examples would: with Wish's Bubble Tea middleware, the
// standard renderer, and Lip Gloss for every frame. It stores nothing.
func serveStock() error {
	snakeMode, puzzleMode := snake.Game().Modes[1], fifteen.Game().Modes[1]
	server, err := wish.NewServer(
		wish.WithHostKeyPath("host/key"),
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithMiddleware(bubbletea.Middleware(func(s ssh.Session) (tea.Model, []tea.ProgramOption) {
			m := &stockModel{mode: puzzleMode}
			if strings.Contains(s.RawCommand(), "snake") {
				m.mode = snakeMode
			}
			m.deal()
			return m, nil
		})),
	)
	if err != nil {
		return err
	}
	listener, err := listenAndSay()
	if err != nil {
		return err
	}
	return server.Serve(listener)
}

type stockModel struct {
	mode    *games.Mode
	play    *games.Play
	view    games.View
	size    tea.WindowSizeMsg
	ticking bool
}

type stockStep struct{}

func (m *stockModel) deal() {
	m.play, _ = m.mode.Begin(m.mode.NewRecord(games.Seed{}.Derive(rand.Uint64()))) // a mode's own deal always loads
	m.view = m.mode.Game.NewView()
}

func (m *stockModel) Init() tea.Cmd { return nil }

func (m *stockModel) tick() tea.Cmd {
	m.ticking = m.mode.Stepped() && m.play.Result().Outcome == games.Playing
	if !m.ticking {
		return nil
	}
	return tea.Tick(m.mode.Step, func(time.Time) tea.Msg { return stockStep{} })
}

func (m *stockModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.size = msg
	case stockStep:
		m.play.Advance(m.play.Record().End + 1)
		return m, m.tick()
	case tea.KeyPressMsg:
		if d := slices.Index([]string{"up", "right", "down", "left"}, msg.String()); d >= 0 {
			if m.play.Apply(games.Move(d)) == nil && !m.ticking {
				return m, m.tick()
			}
		} else if msg.String() == "enter" && m.play.Result().Outcome != games.Playing {
			m.deal()
		}
	}
	return m, nil
}

var (
	stockTitle = lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Color("205"))
	stockPanel = lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).BorderForeground(lipgloss.Color("99")).Padding(1, 2).Width(26).Height(18)
	stockRoles = func() (styles [256]lipgloss.Style) {
		for role := range styles {
			styles[role] = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(30 + role)).Reverse(games.Role(role) == games.Head)
		}
		return styles
	}()
)

// field renders the game's field as a string. It styles each run of cells with the same role once, and leaves plain cells unstyled.
func (m *stockModel) field() string {
	size := games.FieldSize()
	c := games.NewCanvas(make([]games.Cell, size.W*size.H), size, games.Look{})
	m.view.Paint(c, m.play.State())
	lines := make([]string, c.H)
	for y := range lines {
		for row := c.Row(y); len(row) > 0; {
			var text []rune
			role := row[0].Role()
			for ; len(row) > 0 && row[0].Role() == role; row = row[1:] {
				text = append(text, row[0].Rune())
			}
			if role == games.Plain {
				lines[y] += string(text)
			} else {
				lines[y] += stockRoles[role].Render(string(text))
			}
		}
	}
	return strings.Join(lines, "\n")
}

func (m *stockModel) View() tea.View {
	r := m.play.Result()
	side, keys := fmt.Sprintf("Time  %d\nScore %d", r.Time/time.Second, r.Score), "arrows move  q quit"
	if r.Outcome != games.Playing {
		side += "\n\n" + r.Reason
	}
	page := lipgloss.JoinVertical(lipgloss.Center, stockTitle.Render(m.mode.Title()),
		lipgloss.JoinHorizontal(lipgloss.Top, m.field(), stockPanel.Render(side)), keys)
	view := tea.NewView(lipgloss.Place(m.size.Width, m.size.Height, lipgloss.Center, lipgloss.Center, page))
	view.AltScreen = true
	return view
}
