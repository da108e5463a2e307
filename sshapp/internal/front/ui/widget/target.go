package widget

import (
	"image"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Target is a part of a frame that can be clicked. A click chooses the target's Line, unless that is NoLine, and
// then presses the target's Key, unless that is 0.
type Target struct {
	area image.Rectangle
	Line int
	Key  rune
}

// NoLine is the Line of a target outside any list.
const NoLine = -1

// Pick is the event of a click that chooses a line. Cursor.Move takes it.
type Pick struct {
	term.Click
	Line int
}

// Offer makes a part of the page a Target. Where targets overlap, the one that was offered last wins.
func (p *Page) Offer(c games.Canvas, line int, key rune) {
	x, y := c.Corner()
	p.Mouse = max(p.Mouse, term.Clicks)
	p.targets = append(p.targets, Target{image.Rect(x, y, x+c.W, y+c.H), line, key})
}

// Withdraw removes every target that has been offered so far.
func (p *Page) Withdraw() { p.targets = p.targets[:0] }

// TargetAt finds what a click hits.
func (p *Page) TargetAt(click term.Click) (Target, bool) {
	for _, t := range slices.Backward(p.targets) {
		if image.Pt(click.X, click.Y).In(t.area) {
			return t, true
		}
	}
	return Target{}, false
}
