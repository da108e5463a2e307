package widget

import (
	"testing"

	"github.com/arcade/arcade/sshapp/internal/base/term"
)

func TestTabsKeepTheChosenTabInView(t *testing.T) {
	tabs := Tabs{Labels: []string{"day", "week", "month", "year"}}
	for _, step := range []struct {
		event term.Event
		want  string
	}{
		{press(term.Right), "  day ▸ week       ›"},
		{press(term.Right), "  week ▸ month     ›"},
		{Pick{Line: 0}, "▸ day   week       ›"},
		{press(term.Left), "  month ▸ year"},
	} {
		if !tabs.Move(step.event) {
			t.Errorf("%v was not used", step.event)
		}
		p := blankPage(20, 1)
		tabs.Paint(p, p.Canvas)
		expectLines(t, p, step.want)
	}
	if tabs.Move(press(term.Down)) {
		t.Error("Down was used")
	}
}

func TestAClickChoosesATab(t *testing.T) {
	tabs, p := Tabs{Labels: []string{"día", "week"}}, blankPage(20, 1)
	tabs.Paint(p, p.Canvas)
	expectTarget(t, p, 5, 0, 0, term.Enter)
	expectTarget(t, p, 6, 0, 1, term.Enter)
}
