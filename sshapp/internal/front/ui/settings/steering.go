package settings

import (
	"errors"
	"slices"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

var steeringSetting = setting{
	label: "Steering keys", about: "Arrows always steer. Press Enter to choose your own keys. A command whose letter steers moves to another.",
	value: func(s *Services) string { return widget.SteeringName(s.Player.Settings.Steering) },
	turn: func(shown, to *persist.Settings, step int) {
		to.Steering = widget.Steerings[widget.Cycle(max(0, slices.Index(widget.Steerings, shown.Steering)), step, len(widget.Steerings))]
	},
	open: func(s *Services) { s.Push(&steeringScreen{Services: s}) },
}

// steeringScreen asks for the player's own keys, one by one.
type steeringScreen struct {
	*Services
	screen.Base
	chosen []rune
}

var steeringOrder = []string{"up", "left", "down", "right"}

func (*steeringScreen) Traits() screen.Traits { return screen.Traits{TakesText: true} }

func (s *steeringScreen) Handle(e term.Event) {
	switch key, pressed := e.(term.Key); {
	case !pressed:
	case key.Code == term.Escape || key.Code == term.Enter:
		s.Back()
	case !widget.CanSteer(key):
		s.Complain(errors.New("choose a letter or a sign, but no digit, space or ?"))
	case slices.Contains(s.chosen, key.Code):
		s.Complain(errors.New("that key is taken"))
	default:
		s.chosen = append(s.chosen, key.Code)
	}
	if len(s.chosen) == len(steeringOrder) {
		s.Player.ChangeSettings(func(to *persist.Settings) { to.Steering = string(s.chosen) })
		s.Back()
	}
}

func (s *steeringScreen) Paint(p *widget.Page) {
	widget.Dialog(p.Header("Settings", s.Player.Name), "Steering keys",
		widget.Accent("Press the key for "+steeringOrder[len(s.chosen)]), widget.Blank, widget.Plain(strings.ToUpper(string(s.chosen))+"_"))
	p.FooterWith([]widget.Hint{widget.Key("Esc", "cancel")})
}

func (*steeringScreen) Help() screen.Topic { return screen.Topic{} }
