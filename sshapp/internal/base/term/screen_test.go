package term

import (
	"bytes"
	"image/color"
	"regexp"
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"

	"github.com/arcade/arcade/games"
)

type painterFunc func(games.Canvas)

func (f painterFunc) Paint(c games.Canvas) { f(c) }

func (f painterFunc) Patch(c games.Canvas) bool {
	f(c)
	return true
}

func testStyles(profile colorprofile.Profile) []lipgloss.Style {
	in := func(hex string) color.Color {
		if profile == colorprofile.ASCII {
			return lipgloss.NoColor{}
		}
		return profile.Convert(lipgloss.Color(hex))
	}
	plain, red := lipgloss.NewStyle(), lipgloss.NewStyle().Foreground(in("#e02020"))
	return []lipgloss.Style{
		plain, plain.Bold(true), red, red.Reverse(true), red.Bold(true).Reverse(true),
		plain.Foreground(in("#2040f0")), plain.Background(in("#20c040")), red.Background(in("#f0f020")),
	}
}

func sameColour(got, want color.Color) bool {
	if want == (lipgloss.NoColor{}) || got == nil {
		return got == nil && want == lipgloss.NoColor{}
	}
	return color.RGBAModel.Convert(got) == color.RGBAModel.Convert(want)
}

func shows(got *uv.Cell, r rune, style lipgloss.Style) bool {
	reverse, bold := got.Style.Attrs&uv.AttrReverse != 0, got.Style.Attrs&uv.AttrBold != 0
	if got.Content != string(r) || reverse != style.GetReverse() || !sameColour(got.Style.Bg, style.GetBackground()) {
		return false
	}
	return r == ' ' && !reverse || bold == style.GetBold() && sameColour(got.Style.Fg, style.GetForeground())
}

var (
	anySequence = regexp.MustCompile(`\x1b(\[[^A-Za-z]*[A-Za-z]|.)|[\x00-\x07\x09-\x1a]`)
	oldSequence = regexp.MustCompile(`^\x1b\[([\d;]*[mHBCX]|2J|\?(7|25|1000|1006|1049|2004)[hl])$`)
)

func TestRandomFramesReachAnEmulatorExactly(t *testing.T) {
	profiles := []colorprofile.Profile{colorprofile.ASCII, colorprofile.ANSI, colorprofile.ANSI256, colorprofile.TrueColor}
	rapid.Check(t, func(t *rapid.T) {
		styles, palette := testStyles(rapid.SampledFrom(profiles).Draw(t, "profile")), new(Palette)
		for role, style := range styles {
			palette[role] = NewPen(style)
		}
		window := games.Size{
			W: rapid.SampledFrom([]int{1, 2, 7, 12, 84}).Draw(t, "width"), H: rapid.SampledFrom([]int{1, 4, 26}).Draw(t, "height"),
		}
		var sent bytes.Buffer
		emulator, screen := vt.NewEmulator(window.W, window.H), NewScreen(&sent, window)
		screen.Style(palette, games.Look{FewColours: rapid.Bool().Draw(t, "few colours")})
		size := screen.Size()
		model := games.NewCanvas(make([]games.Cell, size.W*size.H), size, games.Look{})
		paint := painterFunc(func(c games.Canvas) {
			for y := range c.H {
				copy(c.Row(y), model.Row(y))
			}
		})
		for range 12 {
			scribble(t, model, len(styles))
			patched := drawOrPatch(t, screen, model, paint)
			for _, sequence := range anySequence.FindAllString(sent.String(), -1) {
				if !oldSequence.MatchString(sequence) {
					t.Fatalf("sent %q", sequence)
				}
			}
			_, _ = sent.WriteTo(emulator)
			compareFrame(t, emulator, model, styles)
			if !patched && (screen.Draw(paint) != nil || sent.Len() > 0) {
				t.Fatalf("the same frame again sent %q", sent.String())
			}
		}
	})
}

// drawOrPatch sends the model to the screen, by Patch or by Draw at random. Every change to the model must lie in the first four rows.
func drawOrPatch(t *rapid.T, screen *Screen, model games.Canvas, paint painterFunc) (patched bool) {
	p := patcher{painterFunc: paint, size: games.Size{W: model.W, H: min(4, model.H)}}
	if rapid.Bool().Draw(t, "patch") {
		patched, _ = screen.Patch(p)
	}
	if !patched {
		_ = screen.Draw(paint)
	}
	return patched
}

// flood paints the first four rows with cells that all differ.
func flood(c games.Canvas, roles, from int) {
	for i := range 4 * c.W {
		c.Set(i%c.W, i/c.W, 'А'+rune((from+i)/roles%64), games.Role((from+i)%roles))
	}
}

func scribble(t *rapid.T, c games.Canvas, roles int) {
	if from := rapid.IntRange(-2000, 500).Draw(t, "flood"); from > 0 {
		flood(c, roles, from)
	}
	for range rapid.IntRange(0, 3).Draw(t, "stretches") {
		x, y := rapid.IntRange(0, c.W-1).Draw(t, "x"), rapid.IntRange(0, min(3, c.H-1)).Draw(t, "y")
		c.Repeat(x, y, rapid.IntRange(1, 20).Draw(t, "length"), ' ', games.Role(rapid.IntRange(0, roles-1).Draw(t, "role")))
	}
	for range rapid.IntRange(0, 15).Draw(t, "changes") {
		x, y := rapid.IntRange(0, c.W-1).Draw(t, "x"), rapid.IntRange(0, min(3, c.H-1)).Draw(t, "y")
		r, role := rapid.SampledFrom([]rune("  aZ█─я猫ー🐰\x1b\u202e\u0301")).Draw(t, "rune"), games.Role(rapid.IntRange(0, roles-1).Draw(t, "role"))
		if Width(r) == 2 {
			c.SetWide(x, y, r, role)
		} else {
			c.Set(x, y, r, role)
		}
	}
}

func compareFrame(t *rapid.T, emulator *vt.Emulator, model games.Canvas, styles []lipgloss.Style) {
	left, top := (emulator.Width()-model.W)/2, (emulator.Height()-model.H)/2
	for y := range model.H {
		row := model.Row(y)
		for x := 0; x < len(row); x++ {
			want, style, got := row[x].Rune(), styles[row[x].Role()], emulator.CellAt(left+x, top+y)
			if Width(want) == 2 && x+1 < len(row) && row[x+1].Rune() == 0 {
				x++
			} else if Width(want) != 1 { // half of a wide character, or nothing printable
				want = ' '
			}
			if !shows(got, want, style) {
				t.Fatalf("at %d,%d: got %+v, want %q in role %d", x, y, got, want, row[x].Role())
			}
		}
	}
}

type patcher struct {
	painterFunc
	top  int
	size games.Size
}

func (p patcher) Area() (int, games.Size) { return p.top, p.size }
