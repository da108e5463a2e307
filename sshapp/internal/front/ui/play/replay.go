package play

import (
	"fmt"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/replay"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

var replaySpeeds = []float64{0.25, 0.5, 1, 2, 4, 8, 16}

// shortestFrame limits the frame rate. A fast replay shows several moves in one frame, since nobody could see more frames.
const shortestFrame = time.Second / 30

type replayScreen struct {
	*Services
	screen.Base
	playback *replay.Playback
	speed    int
	paused   bool
	// At the time since, the playback was at the position from. Its present position follows from those two and the speed.
	from  time.Duration
	since time.Time
}

// NewReplay returns the screen that plays a run back.
func NewReplay(s *Services, r *scores.Replay) screen.Screen {
	return &replayScreen{Services: s, playback: replay.New(r, s.Coaches.Of(r.Mode.Game)), speed: slices.Index(replaySpeeds, 1)}
}

func (s *replayScreen) Shown() { s.jump(s.playback.At()) }

func (s *replayScreen) jump(at uint32) {
	s.playback.MoveTo(at)
	s.from, s.since = s.playback.Mode.Duration(s.playback.At()), s.Now
}

func (s *replayScreen) atEnd() bool { return s.playback.At() == s.playback.Record.End }

func (s *replayScreen) Refresh() {
	if !s.paused {
		s.playback.MoveTo(s.playback.Mode.Moment(s.from + time.Duration(float64(s.Now.Sub(s.since))*replaySpeeds[s.speed])))
	}
}

func (*replayScreen) Traits() screen.Traits { return screen.Traits{Spectating: true} }

func (s *replayScreen) Handle(e term.Event) {
	s.Refresh()
	r := s.playback
	key, _ := e.(term.Key)
	d, arrow := key.Direction()
	tenth := max(1, r.Record.End/10)
	switch dx, dy := d.Delta(); {
	case key.GoesBack() || key.Code == term.Enter:
		s.Back()
	case key.Chooses() && s.atEnd(), key.Code == 'r', key.Code == term.Home:
		s.paused = false
		s.jump(0)
	case key.Chooses() || key.Code == 'p':
		s.paused = !s.paused
		s.jump(r.At())
	case arrow && dx > 0:
		s.paused = true
		s.jump(r.Next())
	case arrow && dx < 0:
		s.paused = true
		s.jump(r.Previous())
	case arrow:
		s.speed = max(0, min(s.speed-dy, len(replaySpeeds)-1))
		s.jump(r.At())
	case key.Code >= '0' && key.Code <= '9':
		s.jump(uint32(uint64(r.Record.End) * uint64(key.Code-'0') / 10))
	case key.Code == term.PageDown:
		s.jump(r.At() + tenth)
	case key.Code == term.PageUp:
		s.jump(max(r.At(), tenth) - tenth)
	case key.Code == term.End:
		s.jump(r.Record.End)
	}
}

func (s *replayScreen) Paint(p *widget.Page) {
	speed := replaySpeeds[s.speed]
	state, space := fmt.Sprintf("Playing %g×", speed), widget.Key("Space", "pause")
	switch {
	case s.atEnd():
		state, space.Does = "The end", "again"
	case s.paused:
		state, space.Does = "Paused", "play"
	default:
		ahead := s.playback.Mode.Duration(s.playback.NextChange()) - s.from
		due := s.since.Add(time.Duration(float64(ahead)/speed) + time.Microsecond)
		p.ExpireAt(s.Now.Add(max(shortestFrame, due.Sub(s.Now))))
	}
	if lasts := s.playback.Paint(p, state, !s.paused && !s.atEnd() && speed <= 1); lasts > 0 {
		p.ExpireAt(s.Now.Add(time.Duration(float64(lasts) / speed)))
	}
	p.Mouse = term.Clicks
	if !p.Wide && !s.paused && !s.atEnd() && p.Note.Text == "" {
		s.playback.PaintTimeline(widget.Strip(p.Canvas, p.H-1, p.W-8))
		widget.Right(p.Canvas, p.W, p.H-1, s.Keys.Label("q")+" back", games.Muted)
		return
	}
	p.Footer(space, widget.Key("←→", "step"), widget.Key("↑↓", "speed"), widget.Key("0-9", "seek"))
}

func (s *replayScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Replay",
		Text: "The run as it was played, at its real pace. The timeline changes colour at each split. " +
			"Where the coach knows every distance, ▲ marks the moves that led away from the goal.",
		Keys: []widget.Hint{
			widget.Key("Space", "pause, play"), widget.Key("Enter", "back"),
			widget.Key("← →", "one move back or on"), widget.Key("↑ ↓", "faster, slower"),
			widget.Key("0 to 9", "go to that tenth; also PgUp, PgDn, Home, End"),
		},
	}
}
