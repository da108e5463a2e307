package tui

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// roundTrip describes the player's connection, in a game on a timer. It rounds,
// so that the figure stands still, and is blank where delay is not made up for.
func (s *session) roundTrip(mode *games.Mode) (figure widget.Text, warning string) {
	measured, most := s.visitor.Client.RoundTrip(), s.runs.MaxDelay()
	if measured == 0 || most == 0 || !mode.Stepped() {
		return widget.Blank, ""
	}
	if measured < live.NearLine {
		return widget.Muted("<" + live.NearLine.String()), ""
	}
	figure = widget.Muted(fmt.Sprint(measured.Round(10*time.Millisecond).Milliseconds(), "ms"))
	if measured > most {
		figure.Role, warning = games.Warning, fmt.Sprintf("Slow line: only %v is made up for", most)
	}
	return figure, warning
}

// paintRoundTrip puts the figure at the right end of the last line, and the warning in the note.
func (s *session) paintRoundTrip(p *widget.Page, mode *games.Mode) {
	figure, warning := s.roundTrip(mode)
	if p.Wide && figure.Text != "" {
		figure.Text = "ping " + figure.Text
	}
	p.Corner = figure
	if warning != "" {
		p.Suggest(warning, games.Warning)
	}
}
