package replay

import (
	"iter"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// longestPause is the longest time for which a cast or a web page shows a run standing still. Longer pauses are cut to this length.
const longestPause = 3 * time.Second

// moments moves the playback from its start to its end, stopping at each moment that next returns. At each stop it yields the time at
// which to show that frame.
func (r *Playback) moments(next func() uint32) iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		r.MoveTo(0)
		for shown := time.Duration(0); yield(shown) && r.At() < r.Record.End; {
			from, to := r.At(), next()
			if r.Mode.Duration(r.Next()-from) > longestPause {
				to = r.Next()
			}
			r.MoveTo(to)
			shown += min(longestPause, r.Mode.Duration(to-from))
		}
	}
}

// Frame is the field of a replay at one moment. The cells of its Field are overwritten by the next frame.
type Frame struct {
	Shown  time.Duration // when to show the frame, counted from the first frame, with long pauses shortened
	At     uint32        // a moment of the record
	Result games.Result
	Field  games.Canvas
}

// Frames yields the field as a terminal of 80×24 shows it. It yields the first and last frames, and skips others evenly so that there
// are no more than about most.
func Frames(r *scores.Replay, most int) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		page := widget.Page{Canvas: games.Canvas{Size: widget.WideSize}, Wide: true, FieldWidth: r.Mode.Width}
		size := games.Size{W: widget.WideSize.W - page.SideWidth(), H: widget.WideSize.H - 2*page.FieldTop()}
		cells, playback := make([]games.Cell, size.W*size.H), &Playback{Replay: r, view: r.Mode.Game.NewView()}
		playback.rewind()
		every, n := 1+max(len(r.Record.Events), r.Run.Steps)/max(1, most), 0
		for shown := range playback.moments(playback.Next) {
			n++
			if (n-1)%every != 0 && playback.At() < r.Record.End {
				continue
			}
			clear(cells)
			field := games.NewCanvas(cells, size, games.Look{})
			playback.view.Paint(field, playback.play.State())
			if !yield(Frame{shown, playback.At(), playback.play.Result(), field}) {
				return
			}
		}
	}
}
