// Package words writes figures in one way for screens and commands alike.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Clock writes whole seconds, as a running clock shows them.
func Clock(d time.Duration) string { return string(AppendClock(nil, d)) }

// AppendClock is Clock for those who must not allocate.
func AppendClock(text []byte, d time.Duration) []byte {
	s := int64(d / time.Second)
	if s < 3600 {
		text = strconv.AppendInt(text, s/60, 10)
	} else {
		text = append(strconv.AppendInt(text, s/3600, 10), ':', '0'+byte(s/60%60/10), '0'+byte(s/60%10))
	}
	return append(text, ':', '0'+byte(s%60/10), '0'+byte(s%10))
}

// Time writes a result to the millisecond.
func Time(d time.Duration) string {
	if d < time.Minute {
		return fmt.Sprintf("%d.%03ds", d/time.Second, d.Milliseconds()%1000)
	}
	return fmt.Sprintf("%s.%03d", Clock(d), d.Milliseconds()%1000)
}

// Count writes a number and a plural noun, which loses its s for one.
func Count(n int, plural string) string {
	if n == 1 {
		plural = strings.TrimSuffix(plural, "s")
	}
	return strconv.Itoa(n) + " " + plural
}

// Sentence starts a text with a capital.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Wait writes a span of hours, to the minute.
func Wait(d time.Duration) string { return fmt.Sprintf("%dh %02dm", d/time.Hour, d/time.Minute%60) }
