package tui

import (
	"errors"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// field shows a live run on one screen, for playing, racing or watching.
type field struct {
	run  *live.Run
	view games.View

	// Where it was last painted, and with which figures beside it.
	top     int
	size    games.Size
	figures figures
}

type figures struct {
	phase   live.Phase
	holder  *live.Client
	score   int
	seconds time.Duration
}

func figuresOf(g live.Snapshot) figures {
	return figures{g.Phase, g.Client, g.Score, g.Time / time.Second}
}

// Patch implements term.Patcher. Whatever else is on the screen is repainted
// with the figures, so at least once a second.
func (f *field) Patch(c games.Canvas) bool { return figuresOf(f.run.Paint(c, f.view)) == f.figures }

// allowPatches lets the next steps repaint the field alone, if nothing covers it.
func (f *field) allowPatches(m *model, p page) {
	if f.run.Mode.Stepped() && f.figures.phase == live.Playing && p.note.text == "" {
		m.moving = f
	}
}

// follow switches to a run, and reports whether it is a new one.
func (f *field) follow(run *live.Run) bool {
	if run == f.run {
		return false
	}
	if f.run = run; run != nil {
		f.view = run.Mode.Game.NewView()
	}
	return true
}

// gameInput turns a message into what a game understands.
func (m *model) gameInput(msg tea.Msg, top int) (in games.Input, ok bool) {
	switch e := msg.(type) {
	case term.Click:
		return games.Input{Kind: games.Click, X: e.X, Y: e.Y - top}, true
	case term.Key:
		if d, arrow := e.Direction(); arrow {
			return games.Input{Kind: games.Arrow, Direction: d, Inverted: m.settings.Inverted}, true
		}
		if e.Code >= '0' && e.Code <= '9' {
			return games.Input{Kind: games.Digit, Digit: int(e.Code - '0')}, true
		}
		return games.Input{Kind: games.Choose}, e.Chooses()
	default:
		return in, false
	}
}

// play passes a message to the run, and returns the moves that it made.
func (f *field) play(m *model, msg tea.Msg) []games.Move {
	in, ok := m.gameInput(msg, f.top)
	if !ok {
		return nil
	}
	m.awaitingStep = f.run.Mode.Stepped() && f.run.Snapshot().Phase == live.Playing
	made, err := f.run.Handle(m.Visitor.Client, f.view, in)
	// A game on a timer leaves no time to read why a key did nothing.
	if !f.run.Mode.Stepped() && !errors.Is(err, games.ErrOver) {
		m.complain(err)
	}
	return made
}

// paint draws the header, the field and the side panel's figures. It returns
// the field and what is left of the panel.
func (f *field) paint(m *model, p page, title, aside string) (g live.Snapshot, area, side games.Canvas) {
	f.top = p.fieldTop()
	area, side = p.split(p.Sub(0, f.top, games.Size{W: p.W, H: p.H - 2*f.top}))
	g = f.run.Paint(area, f.view)
	f.size, f.figures = area.Size, figuresOf(g)
	mode := f.run.Mode
	if g.Phase == live.Playing && !mode.Stepped() {
		m.wakeAt(m.Backend.Clock.Now().Add(time.Second - g.Time%time.Second))
	}
	if g.Phase == live.Playing && g.Client == m.Visitor.Client {
		m.screen.ReportClicks(mode.Game.Mouse)
	}
	return g, area, paintFigures(p, side, title, aside, mode, g.Result)
}

// paintFigures draws the header, and a game's figures where the layout has
// room for them. It returns what is left of the side panel.
func paintFigures(p page, side games.Canvas, title, aside string, mode *games.Mode, r games.Result) games.Canvas {
	clock := string(words.AppendClock(make([]byte, 0, 16), r.Time)) // which stays on the stack
	label, count := "Moves", strconv.Itoa(r.Moves)
	if mode.Game.ScoreUnit != "" {
		label, count = "Score", strconv.Itoa(r.Score)
	} else if r.Par > 0 {
		count += "/" + strconv.Itoa(r.Par)
	}
	if !p.wide {
		p.header(title, label+" "+count+"  "+clock)
		return side
	}
	p.header(title, aside)
	side = panel(side, "", games.Wall)
	pair(side, 1, "Time", clock, games.Strong)
	pair(side, 2, label, count, games.Strong)
	bar(row(side, 3, side.W), r.Done, r.Goal, games.Good)
	return below(side, 5)
}

// paintWatchers says after the header's title how many are watching.
func (m *model) paintWatchers(p page, title string) {
	watchers := m.Visitor.Client.Feed.Watchers.Size()
	switch {
	case watchers == 0:
	case p.wide:
		centre(p.Canvas, 0, "● "+strconv.Itoa(watchers)+" watching", games.Good)
	default:
		write(p.Canvas, term.TextWidth(title)+1, 0, "●"+strconv.Itoa(watchers), games.Good)
	}
}

// resultGuard keeps keys that were still on their way from starting another run.
type resultGuard struct{ until time.Time }

const (
	guardTime   = 700 * time.Millisecond // longer than a held key takes to repeat
	guardRepeat = 150 * time.Millisecond
)

func (g *resultGuard) raise(now time.Time) {
	if g.until.IsZero() {
		g.until = now.Add(guardTime)
	}
}

// blocks is asked for each key. A held key keeps the guard up.
func (g *resultGuard) blocks(now time.Time) bool {
	if g.raise(now); !now.Before(g.until) {
		return false
	}
	if held := now.Add(guardRepeat); held.After(g.until) {
		g.until = held
	}
	return true
}

// down is asked for each frame.
func (g *resultGuard) down(m *model) bool {
	if g.raise(m.now); m.now.Before(g.until) {
		m.wakeAt(g.until)
		return false
	}
	return true
}

func playHint(game *games.Game) hint { return hint{game.Keys[0].Key, game.Keys[0].Does} }
