package term

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

// A cell holds one rune, but a letter with its combining marks is a cluster of several runes. So a cluster is given a stand-in, which is a
// rune from one of Unicode's private-use planes, and AppendCell turns the stand-in back into the cluster.
const (
	firstStandIn = 0x100000
	standInSlots = 1 << 14 // slots are reused in turn; each has one stand-in for a narrow cluster and one for a wide cluster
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

// AppendCell appends the text for a cell's rune: the rune itself, or the cluster that Pack replaced with the rune.
func AppendCell(out []byte, r rune) []byte {
	if !isStandIn(r) {
		return utf8.AppendRune(out, r)
	}
	standIns.Lock()
	defer standIns.Unlock()
	return append(out, standIns.texts[(r-firstStandIn)/2]...)
}

// isSimple reports whether a text has only Latin letters without combining marks, punctuation, arrows and drawing characters. Such a text
// has no clusters, and nothing that runs from right to left.
func isSimple(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= '\u0300' && (r < '\u2100' || r > '\u2bff') && (r < '‐' || r > '⁞') })
}

func isRightToLeft(r rune) bool {
	p, _ := bidi.LookupRune(r)
	return p.Class() == bidi.R || p.Class() == bidi.AL
}

// Isolate ends each right-to-left word with a left-to-right mark. Without the mark, a terminal would swap the word with a number that
// follows it.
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

// Pack prepares a text for painting on cells, each of which holds one rune. It replaces each letter and its combining marks with a single
// stand-in rune, and drops the characters that have no width.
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

// isSpacingMark reports whether r is a combining mark that takes a column of its own according to wcwidth, such as a Hindi vowel sign.
func isSpacingMark(r rune) bool { return unicode.Is(unicode.Mc, r) }

// firstCluster returns how many runes make up the first character of a text with its marks, and how many columns they take.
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
