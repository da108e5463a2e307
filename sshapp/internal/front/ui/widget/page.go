package widget

import (
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// These are the least sizes of the narrow layout and of the wide layout. Each layout grows to fill its window.
var (
	NarrowSize = games.Size{W: 40, H: 20}
	WideSize   = games.Size{W: 80, H: 24}
)

// Layout is the shape of a window.
type Layout struct {
	games.Size
	Wide bool
}

// NewLayout chooses between the two layouts.
func NewLayout(size games.Size) Layout {
	return Layout{Size: size, Wide: size.W >= WideSize.W && size.H >= WideSize.H}
}

// TooSmall reports whether neither layout fits.
func (l Layout) TooSmall() bool { return l.W < NarrowSize.W || l.H < NarrowSize.H }

// FieldTop is the first line under the header.
func (l Layout) FieldTop() int {
	if l.Wide {
		return 2
	}
	return 1
}

// SheetSize is the size of the canvas that Page.Sheet returns.
func (l Layout) SheetSize() games.Size {
	return games.Size{W: min(l.W, max(64, l.W*3/5)), H: l.H - 2*l.FieldTop() - 1}
}

// Page is one frame: its cells, and what the model must know about it, such as what can be clicked and when the frame expires.
type Page struct {
	games.Canvas
	Wide bool
	Note Text
	// NoteKey is what a click on the note presses, or 0.
	NoteKey rune
	// FullBoard says that a game's board may reach down to the footer, and that a note should not cover it.
	FullBoard bool
	// Standings takes the footer's place, in a race on a window that has no side panel.
	Standings string
	// Corner stands at the right end of the footer.
	Corner Text

	Mouse term.Mouse
	// FieldWidth is the width that a game would like for its field. Split narrows the side panel to provide it.
	FieldWidth int
	Keys       Keymap
	targets    []Target
	buttonsTop int // the first line of a row of buttons, or 0 if there is none
	// Expires is when the frame goes out of date without any event, or the zero time if it never does.
	Expires time.Time
	// Moving repaints the one area that changes from step to step. It is nil if the next frame must be painted whole.
	Moving term.Patcher
}

// NewPage returns a page on a blank canvas.
func NewPage(c games.Canvas) Page { return Page{Canvas: c, Wide: NewLayout(c.Size).Wide} }

// Reset starts the next frame on a blank canvas, and reuses the memory of the last frame.
func (p *Page) Reset(c games.Canvas, keys Keymap) {
	targets := p.targets[:0]
	*p = NewPage(c)
	p.Keys, p.targets = keys, targets
}

// ExpireAt asks for another frame at time t, unless an earlier frame has been asked for.
func (p *Page) ExpireAt(t time.Time) {
	if p.Expires.IsZero() || t.Before(p.Expires) {
		p.Expires = t
	}
}

// Suggest sets the note, unless the page has a note already.
func (p *Page) Suggest(text string, role games.Role) {
	if p.Note.Text == "" {
		p.Note = Text{text, role}
	}
}

// Header paints the top line and returns the room between it and the footer.
func (p *Page) Header(title, aside string) games.Canvas {
	if !p.Wide {
		Write(Strip(p.Canvas, 0, Right(p.Canvas, p.W, 0, aside, games.Strong)-1), 0, 0, title, games.Accent)
		return p.Sub(0, 1, games.Size{W: p.W, H: p.H - 2})
	}
	Write(Strip(p.Canvas, 0, Right(p.Canvas, p.W-1, 0, aside, games.Muted)-1), 1, 0, title, games.Accent)
	for hue := range games.Hues {
		p.Repeat(hue*p.W/games.Hues, 1, p.W/games.Hues+1, '─', games.Hue(hue))
	}
	return p.Sub(0, 2, games.Size{W: p.W, H: p.H - 4})
}

// Sheet paints the header of a screen of text, and returns a column to write it in.
func (p *Page) Sheet(title, aside string) games.Canvas {
	body, size := p.Header(title, aside), NewLayout(p.Size).SheetSize()
	x, _ := body.Middle(size)
	return body.Sub(x, 1, size)
}

const slimSide = 19

// SideWidth is what the wide layout gives its side panel.
func (p *Page) SideWidth() int { return max(slimSide, min(max(30, p.W/4), 44, p.W-p.FieldWidth)) }

// Split returns the field and the side panel of a game. The narrow layout has no panel.
func (p *Page) Split(body games.Canvas) (field, side games.Canvas) {
	if !p.Wide {
		p.FullBoard = true
		return body, games.Canvas{}
	}
	sideWidth := p.SideWidth()
	return body.Sub(0, 0, games.Size{W: body.W - sideWidth, H: body.H}), body.Sub(body.W-sideWidth, 0, games.Size{W: sideWidth - 1, H: body.H})
}

// FieldTop is the line on which Header's canvas starts.
func (p *Page) FieldTop() int { return NewLayout(p.Size).FieldTop() }
