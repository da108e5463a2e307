package widget

import (
	"cmp"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// SlimPanel is the least width of an ordinary side panel. A panel is narrower only when it has made room for a wide field.
const SlimPanel = 22

// Pointer says what to highlight on a board: it returns a goal with the Piece to light and the Place to mark. Either may be 0.
type Pointer func(games.LightingView, games.State) games.Goal

// At returns a Pointer that always returns the same goal.
func At(goal games.Goal) Pointer {
	return func(games.LightingView, games.State) games.Goal { return goal }
}

type litView struct {
	games.LightingView
	point Pointer
}

func (v litView) Paint(c games.Canvas, s games.State) {
	v.LightingView.Paint(c, s)
	goal := v.point(v.LightingView, s)
	if goal.Piece > 0 {
		v.Light(c, s, goal.Piece)
	}
	if marking, marks := v.LightingView.(games.MarkingView); marks && goal.Place > 0 {
		marking.Mark(c, s, goal.Piece, goal.Place)
	}
}

// Lit returns a view that also highlights what the Pointer returns. The Pointer may be nil.
func Lit(view games.View, point Pointer) games.View {
	if lighting, can := view.(games.LightingView); can && point != nil {
		return litView{lighting, point}
	}
	return view
}

// Figures draws the header, and a game's figures where the layout has
// room for them. It returns what is left of the side panel.
func (p *Page) Figures(side games.Canvas, title, aside string, mode *games.Mode, r games.Result) games.Canvas {
	clock := words.Clock(r.Time)
	label, count := "Moves", strconv.Itoa(r.Moves)
	if mode.Game.MoveUnit != "" {
		label = words.Sentence(mode.Game.MoveUnit)
	}
	own := mode.Game.FiguresIn(games.InPlay)
	if mode.Scored() {
		label, count = "Score", strconv.Itoa(r.Score)
	} else if r.Par > 0 {
		count += "/" + strconv.Itoa(r.Par)
	}
	if !p.Wide {
		if len(own) > 0 && !mode.Scored() {
			label, count = words.Sentence(own[0].Name), own[0].Of(r)
		}
		p.Header(title, label+" "+count+"  "+clock)
		return side
	}
	p.Header(title, aside)
	side = Panel(side, "", games.Wall)
	if side.H >= 30 {
		large := clock
		if mode.Scored() {
			large = count
		}
		side.Sub(0, 1, games.Size{W: side.W, H: 5}).Figure(large, games.Accent)
		side = Below(side, 7)
	}
	Pair(side, 0, "Time", clock, games.Strong)
	Pair(side, 1, label, count, games.Strong)
	for _, f := range own {
		side = Below(side, 1)
		Pair(side, 1, words.Sentence(f.Name), f.Of(r), games.Strong)
	}
	if r.Goal > 0 {
		Bar(Strip(side, 2, side.W), r.Done, r.Goal, games.Good)
	}
	return Below(side, 4)
}

// PaintPreview draws a mode's picture, as large as the canvas allows.
func PaintPreview(c games.Canvas, mode *games.Mode) {
	c = c.WithFocus(nil)
	if mode.Preview != nil {
		mode.Preview(c)
		return
	}
	x, y := c.Middle(games.PreviewSize())
	mode.Game.Preview(c.Sub(x, y, games.PreviewSize()))
}

// PaintIcon draws the largest of a game's pictures that fits on a canvas.
func PaintIcon(c games.Canvas, game *games.Game) {
	size, paint := games.PreviewSize(), game.Preview
	if c.W < size.W || c.H < size.H {
		size, paint = games.IconSize(), game.Icon
	}
	if x, y := c.Middle(size); paint != nil {
		paint(c.Sub(max(0, x), y, size).WithFocus(nil))
	}
}

// Blurb returns the sentence that introduces a mode.
func Blurb(mode *games.Mode) string { return cmp.Or(mode.Blurb, mode.Game.Blurb) }

// FinishSide lists some keys under whatever a game's side panel holds, as far as there is room. It then closes the panel's frame, so that
// the panel is no taller than its contents.
func (p *Page) FinishSide(keys []Hint) {
	_, box := p.Split(p.Sub(0, p.FieldTop(), games.Size{W: p.W, H: p.H - 2*p.FieldTop()}))
	inside := box.Sub(2, 1, games.Size{W: box.W - 4, H: box.H - 2})
	used := inside.H
	for used > 0 && IsBlank(inside, 0, used-1, inside.W) {
		used--
	}
	if keys = keys[:max(0, min(len(keys), inside.H-used-1))]; len(keys) > 0 {
		p.ListKeys(Below(inside, used+1), keys)
		used += 1 + len(keys)
	}
	for y := used + 1; y < box.H; y++ {
		clear(box.Row(y))
	}
	box.Sub(0, 0, games.Size{W: box.W, H: used + 2}).Outline(games.Wall)
}
