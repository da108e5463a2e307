package season

import (
	"slices"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// A streak ends when fatalMisses days are missed within streakWindow days, so it survives a weekend.
const fatalMisses, streakWindow = 3, 7

// StreakRule tells players what keeps a streak going.
const StreakRule = "Missing 3 days of any 7 ends a streak."

// Streak counts the days on which a player has tried a daily, since they last missed too many.
type Streak struct {
	Days int
	grew bool // the day that was asked about is one of the Days
}

// String writes the streak's length.
func (s Streak) String() string { return words.Count(s.Days, "days") }

// Cheer returns a sentence for the day on which a streak reaches 7, 30, 100 or 365 days, and otherwise "".
func (s Streak) Cheer() string {
	if s.grew && slices.Contains([]int{7, 30, 100, 365}, s.Days) {
		return "★ A streak of " + s.String() + "! ★"
	}
	return ""
}

// streakOn returns a player's streak as it stood on a day. That day may not be over yet, so it never counts as missed.
func streakOn(tx *persist.Tx, player persist.PlayerID, day date.Date) Streak {
	var played []date.Date // latest first
	later := day
	for tried := range tx.DaysTried(player) {
		if later.DaysSince(tried) > fatalMisses { // no streak survives such a gap, so earlier days do not matter
			break
		}
		if !tried.After(day) {
			played, later = append(played, tried), tried
		}
	}
	slices.Reverse(played)
	return streakOf(played, day)
}

// streakOf works out a streak from the days that were played up to today, earliest first. The days that were missed before a
// streak began do not count against it.
func streakOf(played []date.Date, today date.Date) (s Streak) {
	if len(played) == 0 {
		return s
	}
	var missed []date.Date
	for day := played[0]; !day.After(today); day = day.AddDays(1) {
		switch {
		case len(played) > 0 && played[0] == day:
			s, played = Streak{Days: s.Days + 1, grew: day == today}, played[1:]
		case s.Days > 0 && day != today:
			missed = append(missed, day)
			if n := len(missed); n >= fatalMisses && day.DaysSince(missed[n-fatalMisses]) < streakWindow {
				s, missed = Streak{}, nil
			}
		}
	}
	return s
}
