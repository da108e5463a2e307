package field

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// pingOf rounds a client's round trip, so that the figure on show does not flicker. It is zero for a round trip under live.NearLine, and
// for one that has not been measured yet.
func pingOf(c *live.Client) time.Duration {
	if measured := c.RoundTrip(); measured >= live.NearLine {
		return measured.Round(10 * time.Millisecond)
	}
	return 0
}

// roundTrip describes the player's connection, given the most delay that the server makes up for. The figure is blank if the mode has no
// timer, if the server makes up for no delay, or if the round trip is too short to matter.
func roundTrip(client *live.Client, mode *games.Mode, most time.Duration) (figure widget.Text, warning string) {
	ping := pingOf(client)
	if ping == 0 || most == 0 || !mode.Stepped() {
		return widget.Blank, ""
	}
	figure = widget.Muted(fmt.Sprint(ping.Milliseconds(), "ms"))
	if ping > most {
		figure.Role, warning = games.Warning, fmt.Sprintf("Slow line: only %v is made up for", most)
	}
	return figure, warning
}

// PaintRoundTrip shows the client's round trip at the right end of the footer. If the round trip is longer than most, the most delay that
// the server makes up for, the note warns of that.
func PaintRoundTrip(p *widget.Page, client *live.Client, mode *games.Mode, most time.Duration) {
	figure, warning := roundTrip(client, mode, most)
	if p.Wide && figure.Text != "" {
		figure.Text = "ping " + figure.Text
	}
	p.Corner = figure
	if warning != "" {
		p.Suggest(warning, games.Warning)
	}
}
