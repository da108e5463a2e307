package term

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// Palette holds the Pen for each games.Role.
type Palette [256]Pen

// Pen is a text style, in the form in which it is sent to a terminal.
type Pen struct {
	fg, bg        string // SGR parameters
	bold, reverse bool
}

// NewPen makes a Pen from the colours, bold and reverse of a style. The colours must already be ones that the terminal can show.
func NewPen(style lipgloss.Style) Pen {
	parameters := func(s ansi.Style) string { return strings.Trim(s.String(), "\x1b[m") }
	pen := Pen{bold: style.GetBold(), reverse: style.GetReverse()}
	if fg := style.GetForeground(); fg != (lipgloss.NoColor{}) {
		pen.fg = parameters(ansi.Style{}.ForegroundColor(fg))
	}
	if bg := style.GetBackground(); bg != (lipgloss.NoColor{}) {
		pen.bg = parameters(ansi.Style{}.BackgroundColor(bg))
	}
	return pen
}

func (p Pen) showsOnBlank() bool { return p.bg != "" || p.reverse }

// after appends the escape sequence that changes the terminal's style from old to p. To switch an attribute off it mostly resets them all,
// which is the only way that monochrome terminals know.
func (p Pen) after(old Pen, out []byte) []byte {
	if p == old {
		return out
	}
	out = append(out, "\x1b["...)
	if old.bold && !p.bold || old.reverse && !p.reverse && p.fg == "" || old.fg != "" && p.fg == "" || old.bg != "" && p.bg == "" {
		out, old = append(out, "0;"...), Pen{}
	}
	if p.bold != old.bold {
		out = append(out, "1;"...)
	}
	if p.reverse && !old.reverse {
		out = append(out, "7;"...)
	} else if old.reverse && !p.reverse {
		out = append(out, "27;"...)
	}
	if p.fg != old.fg {
		out = append(append(out, p.fg...), ';')
	}
	if p.bg != old.bg {
		out = append(append(out, p.bg...), ';')
	}
	out[len(out)-1] = 'm'
	return out
}
