package term

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

// A cell holds one rune. A letter with its vowel signs is several, so it gets a
// stand-in from a private plane, which the screen spells out as it sends it.
const (
	firstStandIn = 0x100000
	standInSlots = 1 << 14 // reused in turn; each has two stand-ins, for one column and for two
	maxMarks     = 4
	leftToRight  = '\u200e'
)

var standIns = struct {
	sync.Mutex
	of    map[string]rune
	texts [standInSlots]string
	next  int
}{of: map[string]rune{}}

func isStandIn(r rune) bool { return r >= firstStandIn && r < firstStandIn+2*standInSlots }

func standInFor(cluster string, width int) rune {
	standIns.Lock()
	defer standIns.Unlock()
	r, known := standIns.of[cluster]
	if !known {
		slot := standIns.next % standInSlots
		delete(standIns.of, standIns.texts[slot])
		r = rune(firstStandIn + 2*slot + width - 1)
		standIns.of[cluster], standIns.texts[slot] = r, cluster
		standIns.next++
	}
	return r
}

// AppendCell appends the text of a cell's rune.
func AppendCell(out []byte, r rune) []byte {
	if !isStandIn(r) {
		return utf8.AppendRune(out, r)
	}
	standIns.Lock()
	defer standIns.Unlock()
	return append(out, standIns.texts[(r-firstStandIn)/2]...)
}

// isSimple covers Latin without marks, punctuation, arrows and drawing.
func isSimple(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= '\u0300' && (r < '\u2100' || r > '\u2bff') && (r < '‐' || r > '⁞') })
}

func isRightToLeft(r rune) bool {
	p, _ := bidi.LookupRune(r)
	return p.Class() == bidi.R || p.Class() == bidi.AL
}

// Isolate ends each right-to-left word with a mark, without which a terminal
// would swap it with a figure that follows.
func Isolate(text string) string {
	if isSimple(text) {
		return text
	}
	words := strings.Split(text, " ")
	for i, word := range words {
		if end := len(strings.TrimRight(word, ",:;!?)")); strings.ContainsFunc(word, isRightToLeft) && !strings.ContainsRune(word, leftToRight) {
			words[i] = word[:end] + string(leftToRight) + word[end:]
		}
	}
	return strings.Join(words, " ")
}

// Pack returns a text with one rune for each cell that it paints.
func Pack(text string) string {
	if isSimple(text) {
		return text
	}
	var packed []rune
	for rest := []rune(Isolate(text)); len(rest) > 0; {
		n, width := firstCluster(rest)
		if width > 0 && (n > 1 || isSpacingMark(rest[0])) {
			packed = append(packed, standInFor(string(rest[:n]), width))
		} else if width > 0 {
			packed = append(packed, rest[0])
		}
		rest = rest[n:]
	}
	return string(packed)
}

// isSpacingMark is true of a vowel sign that takes a column, as wcwidth has it.
func isSpacingMark(r rune) bool { return unicode.Is(unicode.Mc, r) }

func firstCluster(text []rune) (n, width int) {
	width = lookUpWidth(text[0])
	if isSpacingMark(text[0]) {
		width = 1
	}
	for n = 1; n < len(text) && n <= maxMarks; n++ {
		switch r := text[n]; {
		case isSpacingMark(r) && width == 1:
			width++
		case r == leftToRight, unicode.Is(unicode.Mn, r) && !unicode.Is(unicode.Variation_Selector, r):
		default:
			return n, width
		}
	}
	return n, width
}
