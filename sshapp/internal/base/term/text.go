package term

import (
	"unicode"

	"github.com/clipperhouse/displaywidth"
)

// Width returns how many columns a character takes, whatever the server's locale. It returns 0 for a character that must not be sent to a
// terminal by itself, such as a control character or a combining mark.
func Width(r rune) int {
	if isCommonNarrow(r) {
		return 1
	}
	if isStandIn(r) {
		return 1 + int(r&1)
	}
	return lookUpWidth(r)
}

// isCommonNarrow is the fast path of Width. It reports whether r is printable ASCII, a box-drawing or block character, or a bullet, which
// together make up nearly all of a frame.
func isCommonNarrow(r rune) bool {
	return uint32(r-' ') <= '~'-' ' || uint32(r-'─') <= '▟'-'─' || r == '•'
}

func lookUpWidth(r rune) int {
	if !unicode.IsGraphic(r) || unicode.IsMark(r) {
		return 0
	}
	return displaywidth.Rune(r)
}

// TextWidth returns the columns that a text takes.
func TextWidth(text string) (columns int) {
	for _, r := range Pack(text) {
		columns += Width(r)
	}
	return columns
}

func nearestASCII(r rune) byte {
	if r < 0x7f {
		return byte(r)
	}
	switch r {
	case '─', '━', '·', '–', '−':
		return '-'
	case '│', '┃', '▌', '▐':
		return '|'
	case '╭', '╮', '╰', '╯', '┻', '├', '┤', '┏', '┓', '┗', '┛', '┴', '└', '┳', '┣', '┫', '╋':
		return '+'
	case '█', '▀', '▄', '▓', '▇':
		return '#'
	case '▒', '▅', '▆':
		return '='
	case '░', '…', '▂':
		return '.'
	case '▃':
		return ':'
	case '▁':
		return '_'
	case '×':
		return 'x'
	case '↑', '▲':
		return '^'
	case '↓', '▼':
		return 'v'
	case '⚑':
		return 'F'
	case '•':
		return 'o'
	case '←', '‹', '◂':
		return '<'
	case '→', '›', '▸':
		return '>'
	case '●', '★', '✓':
		return '*'
	default:
		return '?'
	}
}
