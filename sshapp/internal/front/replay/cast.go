package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/charmbracelet/colorprofile"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

type castHeader struct {
	Version   int               `json:"version"`
	Width     int               `json:"width"`
	Height    int               `json:"height"`
	Timestamp int64             `json:"timestamp"`
	Title     string            `json:"title"`
	Env       map[string]string `json:"env"`
}

type castFrame struct{ *Playback }

func (f castFrame) Paint(c games.Canvas) {
	p := widget.NewPage(c)
	f.Playback.Paint(&p, "", false)
	widget.Centre(c, c.H-1, p.Note.Text, p.Note.Role)
}

// WriteCast writes a replay as asciicast v2, with the frames that the replay screen shows.
func WriteCast(w io.Writer, r *scores.Replay, coach games.Coach) error {
	header := castHeader{
		2, widget.WideSize.W, widget.WideSize.H, r.Run.Began.Unix(),
		r.Mode.Title() + " by " + r.Name, map[string]string{"TERM": "xterm-256color"},
	}
	if err := json.NewEncoder(w).Encode(header); err != nil {
		return err
	}
	var frame bytes.Buffer
	emit := func(at time.Duration) error {
		text, err := json.Marshal(frame.String())
		frame.Reset()
		if err == nil && len(text) > len(`""`) {
			_, err = fmt.Fprintf(w, "[%.3f, \"o\", %s]\n", at.Seconds(), text)
		}
		return err
	}
	screen := term.NewScreen(&frame, widget.WideSize)
	screen.Style(widget.StyleFor(persist.Settings{}, term.Abilities{Colours: colorprofile.ANSI256, Unicode: true}))
	screen.Inline()
	playback := New(r, coach)
	var shown time.Duration
	for shown = range playback.moments(playback.NextChange) {
		_ = screen.Draw(castFrame{playback}) // Writing to a buffer cannot fail.
		if err := emit(shown); err != nil {
			return err
		}
	}
	_ = screen.Leave()
	return emit(shown + longestPause)
}
