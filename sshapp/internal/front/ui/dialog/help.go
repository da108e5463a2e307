package dialog

import (
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

var keysEverywhere = []widget.Hint{
	widget.Key("q Esc", "one screen back; a run is kept"), widget.Key("Ctrl+L", "redraw"), widget.Key("Ctrl+C", "leave the arcade"),
}

const keyColumn = 11

type helpScreen struct {
	*Opener
	screen.Base
	topic screen.Topic
	first int

	width, keysFrom int
	lines           []string
}

func (s *helpScreen) layOut(width int) {
	s.width, s.lines = width, slices.Concat(widget.Wrap(s.topic.Text, width), []string{""})
	s.keysFrom = len(s.lines)
	steering := widget.Key(widget.SteeringName(s.player.Settings.Steering), "work as arrows do")
	for _, h := range slices.Concat(s.topic.Keys, []widget.Hint{steering}, keysEverywhere) {
		if h.Key != "" {
			key := s.Keys.Label(h.Key)
			for _, line := range widget.Wrap(h.Does, width-keyColumn) {
				s.lines, key = append(s.lines, fmt.Sprintf("%-*s%s", keyColumn, key, line)), ""
			}
		}
	}
}

func (*helpScreen) Traits() screen.Traits { return screen.Traits{TakesHelpKey: true} }

func (s *helpScreen) Handle(e term.Event) {
	key, _ := e.(term.Key)
	d, arrow := key.Direction()
	wheel, _ := e.(term.Wheel)
	s.first += int(wheel)
	switch _, dy := d.Delta(); {
	case key.GoesBack() || key.Chooses() || screen.IsHelpKey(key):
		s.Back()
	case arrow:
		s.first += dy
	case key.Code == term.PageDown:
		s.first += widget.PageStep
	case key.Code == term.PageUp:
		s.first -= widget.PageStep
	}
}

func (s *helpScreen) Paint(p *widget.Page) {
	c := p.Sheet(s.topic.Title, "help")
	for y := range min(c.H, len(s.lines)) {
		text := s.lines[s.first+y]
		widget.Write(c, 0, y, text, games.Plain)
		if s.first+y >= s.keysFrom {
			widget.Write(c, 0, y, string([]rune(text)[:keyColumn]), games.Accent)
		}
	}
	p.Mouse = term.Clicks
	p.Footer(widget.Key("↓", "more").When(s.first+c.H < len(s.lines)), widget.Key("↑", "up").When(s.first > 0))
}

func (s *helpScreen) Help() screen.Topic { return s.topic }

func (s *helpScreen) Refresh() {
	size := s.Layout.SheetSize()
	if size.W != s.width && !s.Layout.TooSmall() {
		s.layOut(size.W)
	}
	s.first = max(0, min(s.first, len(s.lines)-size.H))
}

// Help shows the help for a screen, followed by the keys that work everywhere.
func (o *Opener) Help(topic screen.Topic) { o.Push(&helpScreen{Opener: o, topic: topic}) }
