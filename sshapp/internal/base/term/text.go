package term

import (
	"unicode"

	"github.com/clipperhouse/displaywidth"
)

// Width returns the columns that a character takes, whatever the server's
// locale. It is 0 for all that must not reach a terminal by itself.
func Width(r rune) int {
	if plainlyNarrow(r) {
		return 1
	}
	if isStandIn(r) {
		return 1 + int(r&1)
	}
	return lookUpWidth(r)
}

// plainlyNarrow covers ASCII, lines, blocks and the snake's eyes, which are nearly all of a frame.
func plainlyNarrow(r rune) bool {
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
	case '╭', '╮', '╰', '╯', '┻', '├', '┤', '┏', '┓', '┗', '┛', '┴', '└':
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
	case '●', '★':
		return '*'
	default:
		return '?'
	}
}
