package web

import (
	"fmt"
	"html"
	"html/template"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"charm.land/lipgloss/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// blocks gives a CSS class for each character that the style sheet draws as a shape, since no font fills a cell exactly.
var blocks = map[rune]string{'█': "full", '▀': "upper", '▄': "lower", '▌': "west", '▐': "east"}

// The style sheet draws box-drawing characters too, so that their lines meet. A character's index in these lists has a bit for each edge
// of the cell that its line reaches, and edges names the CSS class for each bit.
var (
	lightLines = []rune(" ╵╶╰╷│╭├╴╯─┴╮┤┬┼")
	heavyLines = []rune(" ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋")
	edges      = [...]string{"n", "e", "s", "w"}
)

// shapeOf returns the CSS classes that draw a character, or "" if it is left to the font.
func shapeOf(r rune) string {
	classes, bits := "light", slices.Index(lightLines, r)
	if bits < 0 {
		classes, bits = "heavy", slices.Index(heavyLines, r)
	}
	if bits <= 0 {
		return blocks[r]
	}
	for bit, edge := range edges {
		if bits&(1<<bit) != 0 {
			classes += " " + edge
		}
	}
	return classes
}

// look is a cell as a page shows it: its CSS classes, and its text.
type look [2]string

func lookOf(cell games.Cell) look {
	class, r := "", cell.Rune()
	if cell.Role() != games.Plain {
		class = "r" + strconv.Itoa(int(cell.Role()))
	}
	switch shape := shapeOf(r); {
	case shape != "":
		return look{strings.TrimSpace(class + " " + shape)}
	case r == ' ' || term.Width(r) == 0:
		return look{class}
	default:
		return look{class, string(term.AppendCell(nil, r))}
	}
}

// grid renders a canvas as HTML, with one element for each cell.
func grid(c games.Canvas) template.HTML {
	var out strings.Builder
	for y := range c.H {
		out.WriteString("<div>")
		for _, cell := range c.Row(y) {
			if l := lookOf(cell); l[0] == "" {
				out.WriteString("<i>" + html.EscapeString(l[1]) + "</i>")
			} else {
				out.WriteString(`<i class="` + l[0] + `">` + html.EscapeString(l[1]) + "</i>")
			}
		}
		out.WriteString("</div>")
	}
	return template.HTML(out.String())
}

// logo returns the arcade's title in large letters, or "" if the title cannot be drawn in them.
func logo(title string) template.HTML {
	size := games.Size{W: 50, H: widget.LogoHeight}
	cells := make([]games.Cell, size.W*size.H)
	c := games.NewCanvas(cells, size, games.Look{})
	widget.PaintLogo(c, title)
	if !slices.ContainsFunc(cells, func(cell games.Cell) bool { return blocks[cell.Rune()] != "" }) {
		return ""
	}
	return grid(c)
}

func picture(size games.Size, paint func(games.Canvas)) template.HTML {
	c := games.NewCanvas(make([]games.Cell, size.W*size.H), size, games.Look{})
	paint(c)
	return grid(c)
}

var styleSheet = sync.OnceValue(func() []byte {
	var css []byte
	styles := widget.DefaultStyles()
	for _, role := range slices.Sorted(maps.Keys(styles)) {
		style, colour := styles[role], "var(--text)"
		if fg := style.GetForeground(); fg != (lipgloss.NoColor{}) {
			r, g, b, _ := fg.RGBA()
			colour = fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
		}
		rule := "color:" + colour
		if style.GetReverse() {
			rule = "color:var(--page);background-color:" + colour
		}
		if style.GetBold() {
			rule += ";font-weight:700"
		}
		css = fmt.Appendf(css, ".cells .r%d{%s}\n", role, rule)
	}
	return css
})

// cellStyles serves the style sheet that gives each role the colours that it has in a terminal.
func cellStyles(*http.Request) (reply, error) {
	return reply{"text/css; charset=utf-8", styleSheet(), 10 * time.Minute}, nil
}
