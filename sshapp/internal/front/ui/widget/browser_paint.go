package widget

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Room returns the size of the canvas that Frame returns in a window.
func (b *Browser) Room(l Layout) games.Size {
	size := games.Size{W: l.W, H: l.H - 2*l.FieldTop() - len(buttonLines(b.Buttons, l.W))}
	if l.Wide {
		return games.Size{W: min(l.W-2, max(78, l.W*3/4)), H: size.H - 1}
	}
	if b.Filters[0].Labels != nil {
		size.H--
	}
	return size
}

// Frame draws the header with the first filter, and the buttons. It returns the room between them.
func (b *Browser) Frame(p *Page, title, aside string) games.Canvas {
	body, size := p.HeaderWith(title, aside, b.Filters[0], b.cursor), b.Room(NewLayout(p.Size))
	p.Buttons(Below(body, body.H-len(buttonLines(b.Buttons, p.W))), b.Buttons, buttonsRow, b.cursor)
	return body.Sub((body.W-size.W)/2, 0, size)
}

// PaintFilters draws some of the filters on one line: the first on the left, and the others on the right.
func (b *Browser) PaintFilters(p *Page, line games.Canvas, left int, right ...int) {
	line = Strip(line, 0, line.W)
	for _, i := range slices.Backward(right) {
		width := b.Filters[i].Width(line.W / 2)
		b.Filters[i].Paint(p, line.Sub(line.W-width, 0, line.Size), i, b.cursor)
		line = Strip(line, 0, line.W-width-1)
	}
	b.Filters[left].Paint(p, line, left, b.cursor)
}

// CentreFilter draws a filter in the middle of a line.
func (b *Browser) CentreFilter(p *Page, line games.Canvas, i int) {
	b.Filters[i].Paint(p, line.Sub((line.W-b.Filters[i].Width(line.W))/2, 0, line.Size), i, b.cursor)
}

// PaintRows calls paint with a line and an index for each row in view. The rows lie step lines apart.
func (b *Browser) PaintRows(p *Page, area games.Canvas, step int, paint func(line games.Canvas, row int)) {
	for row := b.first; row < min(b.total, b.first+b.height); row++ {
		line := Strip(area, (row-b.first)*step, area.W-1)
		paint(line, row)
		b.MarkRow(p, line, row)
	}
	b.MarkMore(area)
}

// MarkRow makes a painted row one that can be clicked, and highlights its first line if the cursor is on it.
func (b *Browser) MarkRow(p *Page, box games.Canvas, row int) {
	spot := Spot{Row: firstRow + row}
	p.Offer(box, spot.Line(), term.Enter)
	if spot.Row == b.cursor.Row {
		Point(box, 0)
	}
}

// MarkMore shows whether there are more rows above and below those in view.
func (b *Browser) MarkMore(area games.Canvas) {
	MarkMore(area, b.first > 0, b.first+b.height < b.total)
}
