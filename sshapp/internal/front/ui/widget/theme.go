package widget

import (
	"image/color"
	"slices"
	"sync"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// theme gives colours to text only. The terminal keeps its own background, so nothing needs to ask whether that is light or dark.
type theme struct {
	name, about                                                string
	muted, accent, good, warning, wall, body, dark, pale, tray string
	rainbow                                                    [games.Hues]string
}

// themes lists the themes, the default first. The default uses mid-tones that can be read on white and on black. Where a well-known
// palette has too few hues for the rainbow, or a grey that is too faint for text, its theme adds tones in between.
var themes = []theme{
	{"classic", "Suits any background.",
		"#7d8496", "#f52a8c", "#2a9d5c", "#c77c02", "#8b6cf0", "#2a9d5c", "#808080", "#949494", "#6c6c6c", [...]string{
			"#f52a8c", "#e5534b", "#d9690d", "#a88a00", "#2a9d5c", "#0f9d8a", "#0a9cc8", "#3f86f0", "#8b6cf0", "#b95ad8"}},
	{"neon", "Bright, for a dark background.",
		"#8a93b2", "#ff5fd2", "#4cf08c", "#ffd23f", "#38e0ff", "#7dff5a", "#808080", "#949494", "#303030", [...]string{
			"#ff5fd2", "#ff6b6b", "#ff9f43", "#ffe14d", "#7dff5a", "#3dffc5", "#38e0ff", "#6aa5ff", "#b18cff", "#e57dff"}},
	{"paper", "Like ink, for a light background.",
		"#6b6660", "#a3195b", "#1d6b3a", "#9a4a00", "#4a4540", "#1d6b3a", "#6c6c6c", "#808080", "#dadada", [...]string{
			"#a3195b", "#b3261e", "#9a4a00", "#756000", "#1d6b3a", "#006b5f", "#00627a", "#1f4fb0", "#5b3cc4", "#86279e"}},
	{"dracula", "Dracula, for a dark background.",
		"#7b88b8", "#ff79c6", "#50fa7b", "#ffb86c", "#bd93f9", "#50fa7b", "#6272a4", "#7b88b8", "#44475a", [...]string{
			"#ff79c6", "#ff5555", "#ffb86c", "#f1fa8c", "#50fa7b", "#6ef2bc", "#8be9fd", "#a4befb", "#bd93f9", "#de86e0"}},
	{"gruvbox", "Gruvbox, for a dark background.",
		"#928374", "#fe8019", "#b8bb26", "#fabd2f", "#a89984", "#b8bb26", "#928374", "#a89984", "#504945", [...]string{
			"#d3869b", "#fb4934", "#fe8019", "#fabd2f", "#b8bb26", "#8ec07c", "#689d6a", "#83a598", "#458588", "#b16286"}},
	{"nord", "Nord, for a dark background.",
		"#7b88a1", "#88c0d0", "#a3be8c", "#ebcb8b", "#5e81ac", "#a3be8c", "#7b88a1", "#939fb5", "#434c5e", [...]string{
			"#c9809b", "#bf616a", "#d08770", "#ebcb8b", "#a3be8c", "#8fbcbb", "#88c0d0", "#81a1c1", "#5e81ac", "#b48ead"}},
	{"solarized", "Solarized, for any background.",
		"#788d92", "#268bd2", "#859900", "#b58900", "#2aa198", "#859900", "#657b83", "#839496", "#586e75", [...]string{
			"#d33682", "#dc322f", "#cb4b16", "#b58900", "#859900", "#589d4c", "#2aa198", "#268bd2", "#6c71c4", "#a054a3"}},
	sixteen,
}

// sixteen uses the terminal's own colours, and stands in for every theme on a terminal of 16 colours. It avoids bright black, dark blue,
// white and bright yellow, each of which vanishes on some background. That leaves no grey, so Dark and Pale are cyan.
var sixteen = theme{"terminal", "Your terminal's own sixteen colours.",
	"", "5", "2", "1", "6", "2", "6", "6", "", [...]string{"5", "1", "9", "3", "2", "10", "6", "12", "5", "13"}}

// DefaultStyles returns how the default theme shows each role, in full colour.
func DefaultStyles() map[games.Role]lipgloss.Style { return themes[0].styles(colorprofile.TrueColor) }

func (t theme) styles(profile colorprofile.Profile) map[games.Role]lipgloss.Style {
	if profile == colorprofile.ANSI {
		t = sixteen
	}
	in := func(colour string) lipgloss.Style {
		var c color.Color = lipgloss.NoColor{}
		if colour != "" && profile > colorprofile.ASCII {
			c = profile.Convert(lipgloss.Color(colour))
		}
		return lipgloss.NewStyle().Foreground(c)
	}
	styles := map[games.Role]lipgloss.Style{
		games.Strong:   in("").Bold(true),
		games.Muted:    in(t.muted),
		games.Accent:   in(t.accent).Bold(true),
		games.Good:     in(t.good).Bold(true),
		games.Warning:  in(t.warning).Bold(true),
		games.Selected: in(t.accent).Bold(true).Reverse(true),
		games.Wall:     in(t.wall),
		games.Body:     in(t.body),
		games.Head:     in(t.body).Reverse(true),
		games.Lit:      in("").Bold(true).Reverse(true),
		games.Dark:     in(t.dark).Bold(true).Reverse(true),
		games.Pale:     in(t.pale).Bold(true).Reverse(true),
		games.Tray:     in(t.tray).Reverse(true),
		games.Prize:    in(t.accent).Bold(true),
	}
	for n, colour := range t.rainbow {
		styles[games.Hue(n)] = in(colour)
		styles[games.Bold(n)] = in(colour).Bold(true)
		styles[games.Fill(n)] = in(colour).Bold(true).Reverse(true)
	}
	// With 16 colours, a terminal may show bold as another colour. A large digit is painted partly in a role and partly in the inverse of
	// that role, and the two must match, so those roles are not bold.
	if profile == colorprofile.ANSI {
		for role, style := range styles {
			styles[role] = style.Bold(style.GetBold() && !style.GetReverse() && role != games.Accent && role != games.Prize)
		}
		// Bold would also turn yellow, green and cyan into their bright forms, which cannot be read on white.
		for _, role := range []games.Role{games.Good, games.Bold(3), games.Bold(4), games.Bold(6)} {
			styles[role] = styles[role].Bold(false)
		}
		// Bright black is safe behind the terminal's own text colour, since the text can be read even where the grey vanishes.
		styles[games.Tray] = lipgloss.NewStyle().Background(lipgloss.Color("8"))
	}
	return styles
}

func (t theme) palette(profile colorprofile.Profile) *term.Palette {
	palette := new(term.Palette)
	for role, style := range t.styles(profile) {
		palette[role] = term.NewPen(style)
	}
	return palette
}

type paletteKey struct {
	theme   int
	profile colorprofile.Profile
}

var palettes = sync.OnceValue(func() map[paletteKey]*term.Palette {
	all := map[paletteKey]*term.Palette{}
	for i, t := range themes {
		for _, profile := range colourProfiles {
			all[paletteKey{i, profile}] = t.palette(profile)
		}
	}
	return all
})

// ColourSettings are the values of Settings.Colour, apart from the default.
var (
	ColourSettings = []string{"true", "256", "16", "none"}
	colourProfiles = []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256, colorprofile.ANSI, colorprofile.ASCII}
)

// StyleFor returns the palette and the look that follow from a player's settings and from what their terminal can do.
func StyleFor(s persist.Settings, can term.Abilities) (*term.Palette, games.Look) {
	key := paletteKey{themeIndex(s.Theme), can.Colours}
	if i := slices.Index(ColourSettings, s.Colour); i >= 0 {
		key.profile = colourProfiles[i]
	}
	if themes[key.theme] == sixteen {
		key.profile = min(key.profile, colorprofile.ANSI)
	}
	ascii := s.ASCII || !can.Unicode
	return palettes()[key], games.Look{
		ASCII: ascii, Emoji: s.Emoji && !ascii,
		FewColours: key.profile <= colorprofile.ANSI, PlainDigits: s.PlainDigits,
		Options: s.Options,
	}
}

// themeIndex returns the index of the theme that has the name, or else that of the default.
func themeIndex(name string) int {
	return max(0, slices.IndexFunc(themes, func(t theme) bool { return t.name == name }))
}

// AboutTheme returns a sentence that says which terminals a theme suits.
func AboutTheme(name string) string { return themes[themeIndex(name)].about }

// ThemeNames lists the themes, the default first.
func ThemeNames() (names []string) {
	for _, t := range themes {
		names = append(names, t.name)
	}
	return names
}
