package term

import (
	"unicode"

	"github.com/clipperhouse/displaywidth"
)

// Width returns the columns that a character takes, whatever the server's
// locale. It is 0 for all that must not reach a terminal by itself.
func Width(r rune) int {
	switch {
	case r < 0x7f:
		return min(1, int(r/' '))
	case r >= '─' && r <= '▟':
		return 1
	case !unicode.IsGraphic(r), unicode.IsMark(r):
		return 0
	default:
		return displaywidth.Rune(r)
	}
}

// TextWidth returns the columns that a text takes.
func TextWidth(text string) (columns int) {
	for _, r := range text {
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
	case '╭', '╮', '╰', '╯', '┻', '├', '┤':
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
	case '↓':
		return 'v'
	case '←', '‹':
		return '<'
	case '→', '›', '▸':
		return '>'
	case '●', '★':
		return '*'
	default:
		return '?'
	}
}
