// Package words formats times, counts, addresses and errors, so that the screens, the commands and the site all write them the same way.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Clock formats a duration in whole seconds, as a running clock shows it: "1:05" or "1:02:03".
func Clock(d time.Duration) string {
	s := int64(d / time.Second)
	if s < 3600 {
		return fmt.Sprintf("%d:%02d", s/60, s%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
}

// Time formats a run's time to the millisecond: "12.345s" or "1:02.345".
func Time(d time.Duration) string {
	if d < time.Minute {
		return fmt.Sprintf("%d.%03ds", d/time.Second, d.Milliseconds()%1000)
	}
	return fmt.Sprintf("%s.%03d", Clock(d), d.Milliseconds()%1000)
}

// Count formats a number with a plural noun, and drops the noun's final s if the number is 1: "3 runs", "1 run".
func Count(n int, plural string) string {
	if n == 1 {
		plural = strings.TrimSuffix(plural, "s")
	}
	return strconv.Itoa(n) + " " + plural
}

// Sentence returns text with its first letter in upper case.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Wait formats a duration in hours and minutes: "3h 05m".
func Wait(d time.Duration) string { return fmt.Sprintf("%dh %02dm", d/time.Hour, d/time.Minute%60) }

// Ordinal writes a rank as "1st", "2nd" or "11th".
func Ordinal(rank int) string {
	if last := rank % 10; last >= 1 && last <= 3 && rank%100/10 != 1 {
		return strconv.Itoa(rank) + [...]string{1: "st", 2: "nd", 3: "rd"}[last]
	}
	return strconv.Itoa(rank) + "th"
}

// Rank says where someone stands among a number of players: "2nd of 12".
func Rank(rank, total int) string { return Ordinal(rank) + " of " + strconv.Itoa(total) }
