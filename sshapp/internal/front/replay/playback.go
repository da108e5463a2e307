// Package replay turns a record into frames: for a screen, a cast or a web page.
package replay

import (
	"fmt"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// Playback shows any moment of a record that is known to replay.
type Playback struct {
	*scores.Replay
	play   *games.Play
	view   games.View
	splits []timing.Split
	astray []uint32 // the moments of the moves that led away from the goal
}

// New returns a playback at the start of the run. If coach is not nil and knows distances without a search, the playback marks the
// moves that led away from the goal.
func New(r *scores.Replay, coach games.Coach) *Playback {
	playback := &Playback{Replay: r, view: r.Mode.Game.NewView(), splits: timing.BreakDown(r.Mode, r.Record).Splits}
	playback.rewind()
	if coach == nil {
		return playback
	}
	before, known := coach.Distance(r.Record.Position)
	for _, e := range r.Record.Events {
		if !known {
			break
		}
		_ = playback.play.Apply(e.Move)
		after, _ := coach.Distance(playback.play.State().(games.Puzzle).Position())
		if r.Mode.Game.IsCounted(e.Move) && after >= before {
			playback.astray = append(playback.astray, e.At)
		}
		before = after
	}
	playback.rewind()
	return playback
}

func (r *Playback) rewind() { r.play, _ = r.Mode.Begin(r.Record) }

// At returns the moment of the record that is on show.
func (r *Playback) At() uint32 { return r.play.Record().End }

// MoveTo moves the playback forwards or backwards to a moment of the record.
func (r *Playback) MoveTo(at uint32) {
	if at < r.At() {
		r.rewind()
	}
	_ = r.play.Follow(r.Record, at)
}

// Next returns the moment of the next move or step, or the end.
func (r *Playback) Next() uint32 {
	if r.Mode.Stepped() {
		return min(r.At()+1, r.Record.End)
	}
	if made := len(r.play.Record().Events); made < len(r.Record.Events) {
		return r.Record.Events[made].At
	}
	return r.Record.End
}

// Previous returns the moment of the move or step before the latest.
func (r *Playback) Previous() uint32 {
	if r.Mode.Stepped() {
		return max(r.At(), 1) - 1
	}
	made := r.play.Record().Events
	for _, e := range slices.Backward(made) {
		if e.At < made[len(made)-1].At {
			return e.At
		}
	}
	return 0
}

// NextChange returns the next moment at which the picture changes: the next move or step, or the next whole second on the clock.
func (r *Playback) NextChange() uint32 {
	if r.Mode.Stepped() {
		return r.Next()
	}
	return min(r.Next(), r.Mode.Moment(r.Mode.Duration(r.At()).Truncate(time.Second)+time.Second))
}

// Paint draws the whole page, with state as the label above the timeline. If the picture is a frame of an animation, Paint returns how
// long the frame lasts, in the run's own time.
func (r *Playback) Paint(p *widget.Page, state string, animate bool) (lasts time.Duration) {
	p.FieldWidth = r.Mode.Width
	area, side := p.Split(p.Sub(0, p.FieldTop(), games.Size{W: p.W, H: p.H - 2*p.FieldTop()}))
	if view, animates := r.view.(games.AnimatedView); animates && animate && len(r.play.Record().Events) > 0 {
		made := r.play.Record().Events
		lasts = view.Animate(area, r.play.State(), r.Mode.Duration(r.At()-made[len(made)-1].At))
	} else {
		r.view.Paint(area, r.play.State())
	}
	if adviser, advises := r.play.State().(games.Adviser); advises && r.play.Result().Outcome == games.Lost {
		advice := adviser.Advice()
		widget.Lit(r.view, widget.At(advice)).Paint(area, adviser)
		p.Suggest(advice.Text, games.Accent)
	}
	title := r.Name
	if p.Wide {
		title = "Replay: " + r.Mode.Title()
	} else if r.Run.ID == 0 {
		title = "Solution"
	}
	side = p.Figures(side, title, "by "+r.Name, r.Mode, r.play.Result())
	if made := r.play.Record().Events; len(made) > 0 {
		if _, found := slices.BinarySearch(r.astray, made[len(made)-1].At); found {
			p.Suggest("That move led away from the goal", games.Warning)
		}
	}
	r.paintPanel(side, state)
	return lasts
}

func (r *Playback) paintPanel(side games.Canvas, state string) {
	r.PaintTimeline(widget.Strip(side, 1, side.W))
	for _, at := range r.astray {
		side.Set(r.column(at, side.W), 2, '▲', games.Warning)
	}
	if side.W < widget.SlimPanel {
		widget.Write(side, 0, 0, state, games.Muted)
		return
	}
	widget.Pair(side, 0, state, words.Clock(r.Mode.Duration(r.Record.End)), games.Muted)
	if r.Run.ID != 0 {
		widget.Pair(side, 3, "Run "+r.Run.ID.String(), results.Status(r.Run), games.Plain)
		widget.Right(side, side.W, 4, results.Text(r.Mode, r.Run), games.Strong)
	}
	if len(r.astray) > 0 {
		widget.Pair(side, 5, "▲ Moves astray", fmt.Sprint(len(r.astray)), games.Warning)
	}
	now := slices.IndexFunc(r.splits, func(s timing.Split) bool { return s.End >= r.At() })
	list := widget.Below(side, 7)
	first := max(0, now+1-list.H)
	for y, split := range r.splits[first:] {
		widget.Pair(list.Sub(2, 0, list.Size), y, split.Name, words.Time(split.Time), games.Plain)
		if first+y == now {
			list.Set(0, y, '▸', splitHue(now))
		} else {
			list.Set(0, y, '•', splitHue(first+y))
		}
	}
}

func splitHue(i int) games.Role { return games.Hue(2 * i) }

func (r *Playback) column(at uint32, width int) int {
	return min(width-1, int(uint64(at)*uint64(width)/uint64(max(1, r.Record.End))))
}

// PaintTimeline draws the run as a bar that is filled up to the moment on show. Each split has its own colour, with a tick between
// splits.
func (r *Playback) PaintTimeline(c games.Canvas) {
	from, now := 0, r.column(r.At(), c.W)
	for i, split := range r.splits {
		end := r.column(split.End, c.W)
		c.Repeat(from, 0, end+1-from, '─', splitHue(i))
		c.Repeat(from, 0, min(end, now)+1-from, '▇', splitHue(i))
		if i < len(r.splits)-1 {
			c.Set(end, 0, '┃', games.Strong)
		}
		from = end + 1
	}
}
