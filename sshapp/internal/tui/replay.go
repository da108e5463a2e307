package tui

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// reel shows any moment of a record that is known to replay.
type reel struct {
	*scores.Replay
	play   *games.Play
	view   games.View
	astray []uint32 // the moments of the moves that led away from the goal
}

func newReel(r *scores.Replay, coach games.Coach) *reel {
	reel := &reel{Replay: r, view: r.Mode.Game.NewView()}
	reel.rewind()
	if coach == nil {
		return reel
	}
	before, known := coach.Distance(r.Record.Position)
	for _, e := range r.Record.Events {
		if !known {
			break
		}
		_ = reel.play.Apply(e.Move)
		after, _ := coach.Distance(reel.play.State().(games.Puzzle).Position())
		if !e.Move.IsMark() && after >= before {
			reel.astray = append(reel.astray, e.At)
		}
		before = after
	}
	reel.rewind()
	return reel
}

func (r *reel) rewind() { r.play, _ = r.Mode.Begin(r.Record) }

func (r *reel) at() uint32 { return r.play.Record().End }

func (r *reel) seek(at uint32) {
	if at < r.at() {
		r.rewind()
	}
	_ = r.play.Follow(r.Record, at)
}

// next returns the moment of the next move or step, or the end.
func (r *reel) next() uint32 {
	if r.Mode.Stepped() {
		return min(r.at()+1, r.Record.End)
	}
	if made := len(r.play.Record().Events); made < len(r.Record.Events) {
		return r.Record.Events[made].At
	}
	return r.Record.End
}

// previous returns the moment of the move or step before the latest.
func (r *reel) previous() uint32 {
	if r.Mode.Stepped() {
		return max(r.at(), 1) - 1
	}
	made := r.play.Record().Events
	for _, e := range slices.Backward(made) {
		if e.At < made[len(made)-1].At {
			return e.At
		}
	}
	return 0
}

// nextChange is like next, but stops for the clock's seconds too.
func (r *reel) nextChange() uint32 {
	if r.Mode.Stepped() {
		return r.next()
	}
	return min(r.next(), r.Mode.Moment(r.Mode.Duration(r.at()).Truncate(time.Second)+time.Second))
}

func (r *reel) paint(p *page, state string) {
	area, side := p.split(p.Sub(0, p.fieldTop(), games.Size{W: p.W, H: p.H - 2*p.fieldTop()}))
	r.view.Paint(area, r.play.State())
	title := r.Name
	if p.wide {
		title = "Replay: " + r.Mode.Title()
	} else if r.Run.ID == 0 {
		title = "Solution"
	}
	side = paintFigures(*p, side, title, "by "+r.Name, r.Mode, r.play.Result())
	if made := r.play.Record().Events; len(made) > 0 {
		if _, found := slices.BinarySearch(r.astray, made[len(made)-1].At); found {
			p.suggest("That move led away from the goal", games.Warning)
		}
	}
	timeline := row(side, 1, side.W)
	bar(timeline, int(r.at()), int(r.Record.End), games.Accent)
	for _, at := range r.astray {
		side.Set(min(side.W-1, int(uint64(at)*uint64(side.W)/uint64(max(1, r.Record.End)))), 2, '▲', games.Warning)
	}
	pair(side, 0, state, words.Clock(r.Mode.Duration(r.Record.End)), games.Muted)
	if r.Run.ID != 0 {
		pair(side, 4, "Run "+r.Run.ID.String(), r.Run.Status.String(), games.Plain)
		right(side, side.W, 5, words.Result(r.Mode, r.Run), games.Strong)
	}
	if len(r.astray) > 0 {
		pair(side, 7, "▲ Moves astray", fmt.Sprint(len(r.astray)), games.Warning)
	}
}

var replaySpeeds = []float64{0.25, 0.5, 1, 2, 4, 8, 16}

type replayScreen struct {
	*model
	reel   *reel
	speed  int
	paused bool
	// The reel stood at from when the clock said since.
	from  time.Duration
	since time.Time
}

func newReplayScreen(m *model, r *scores.Replay) *replayScreen {
	return &replayScreen{model: m, reel: newReel(r, m.Backend.Coaches.Of(r.Mode.Game)), speed: slices.Index(replaySpeeds, 1)}
}

// openReplay reports whether the run could be shown.
func (m *model) openReplay(id persist.RunID) bool {
	r, err := m.Backend.Scores.Replay(id, backend.Viewer(m.Visitor))
	if m.complain(err) {
		return false
	}
	m.push(newReplayScreen(m, r))
	return true
}

func (s *replayScreen) shown()  { s.jump(s.reel.at()) }
func (s *replayScreen) hidden() {}
func (s *replayScreen) closed() {}

func (s *replayScreen) jump(at uint32) {
	s.reel.seek(at)
	s.from, s.since = s.reel.Mode.Duration(s.reel.at()), s.now
}

func (s *replayScreen) atEnd() bool { return s.reel.at() == s.reel.Record.End }

func (s *replayScreen) update(msg tea.Msg) tea.Cmd {
	r := s.reel
	if !s.paused {
		r.seek(r.Mode.Moment(s.from + time.Duration(float64(s.now.Sub(s.since))*replaySpeeds[s.speed])))
	}
	key, _ := msg.(term.Key)
	d, arrow := key.Direction()
	tenth := max(1, r.Record.End/10)
	switch dx, dy := d.Delta(); {
	case key.GoesBack():
		s.back()
	case key.Chooses() && s.atEnd(), key.Code == 'r', key.Code == term.Home:
		s.paused = false
		s.jump(0)
	case key.Chooses() || key.Code == 'p':
		s.paused = !s.paused
		s.jump(r.at())
	case arrow && dx > 0:
		s.paused = true
		s.jump(r.next())
	case arrow && dx < 0:
		s.paused = true
		s.jump(r.previous())
	case arrow:
		s.speed = max(0, min(s.speed-dy, len(replaySpeeds)-1))
		s.jump(r.at())
	case key.Code >= '0' && key.Code <= '9':
		s.jump(uint32(uint64(r.Record.End) * uint64(key.Code-'0') / 10))
	case key.Code == term.PageDown:
		s.jump(r.at() + tenth)
	case key.Code == term.PageUp:
		s.jump(max(r.at(), tenth) - tenth)
	case key.Code == term.End:
		s.jump(r.Record.End)
	}
	return nil
}

func (s *replayScreen) paint(p page) {
	speed := replaySpeeds[s.speed]
	state, space := fmt.Sprintf("Playing %g×", speed), hint{"Space", "pause"}
	switch {
	case s.atEnd():
		state, space.does = "The end", "again"
	case s.paused:
		state, space.does = "Paused", "play"
	default:
		ahead := s.reel.Mode.Duration(s.reel.nextChange()) - s.from
		s.wakeAt(s.since.Add(time.Duration(float64(ahead)/speed) + time.Microsecond))
	}
	s.reel.paint(&p, state)
	p.footer(space, hint{"←→", "step"}, hint{"↑↓", "speed"}, hint{"0-9", "seek"})
}

func (s *replayScreen) help() topic {
	return topic{
		title: "Replay",
		text:  "The run as it was played, at its real pace. Where the coach knows every distance, ▲ marks the moves that led away from the goal.",
		keys: []hint{
			{"Space", "pause, play"}, {"← →", "one move back or on"}, {"↑ ↓", "faster, slower"},
			{"0 to 9", "go to that tenth; also PgUp, PgDn, Home, End"},
		},
	}
}
