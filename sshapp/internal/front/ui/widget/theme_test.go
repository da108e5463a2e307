package widget

import (
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/arcade/arcade/games"
)

func TestSixteenColoursSuitALightTerminal(t *testing.T) {
	styles := themes[0].styles(colorprofile.ANSI)
	for _, role := range []games.Role{games.Dark, games.Pale, games.Tray} {
		if style := styles[role]; style.GetReverse() && style.GetForeground() == (lipgloss.NoColor{}) {
			t.Errorf("role %d is solid black on a light terminal", role)
		}
	}
	for role, style := range styles {
		if style.GetBold() && style.GetForeground() == lipgloss.Color("2") {
			t.Errorf("role %d is bold green, which a terminal may show as bright green", role)
		}
	}
}
