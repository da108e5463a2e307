package settings

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

const (
	themeLabel = "Theme"
	// previewHeight is the least height of the preview.
	previewHeight = 13
)

// previewsBelow reports whether the preview takes the lower part of the list's room. The narrow layout has no room beside the list, so
// it shows the preview only while the cursor is on the theme.
func (s *settingsScreen) previewsBelow() bool {
	return !s.Layout.Wide && s.chosen().label == themeLabel
}

// paintPreview shows what the settings do to a game's board, to each kind of text and to the rainbow.
func (s *settingsScreen) paintPreview(c games.Canvas) {
	aboutHeight := 1
	if s.Layout.Wide {
		aboutHeight = 3
	}
	board := c.Sub(0, 0, games.Size{W: c.W, H: c.H - 3 - aboutHeight})
	widget.PaintPreview(board, s.Catalogue.Games[0].Modes[0])
	c = widget.Below(c, board.H+1)
	const width = 26
	samples := c.Sub((c.W-width)/2, 0, games.Size{W: width, H: 2})
	x := 0
	for _, sample := range []widget.Text{widget.Selected(" chosen "), widget.Good("you"), widget.Warning("★ best"), widget.Muted("others")} {
		x = widget.Write(samples, x, 0, sample.Text, sample.Role) + 1
	}
	for x := range width {
		samples.Set(x, 1, '▄', games.Hue(x*games.Hues/width))
	}
	widget.Flow(widget.Below(c, 2+aboutHeight/2), c.W, []widget.Text{widget.Muted(widget.AboutTheme(s.Player.Settings.Theme))})
}
