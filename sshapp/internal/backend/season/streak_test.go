package season

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

// streakAfter stores a try for each x in days, and returns the streak on the last of the days.
func streakAfter(t *testing.T, k *Keeper, player persist.PlayerID, days string) (s Streak) {
	succeed(t, k.o.Store.Update(func(tx *persist.Tx) error {
		enrol(t, tx, player)
		for day, mark := range days + "x" { // a later try must make no difference
			if mark == 'x' {
				play(t, tx, player, "daily-hanoi", day, 1000)
				play(t, tx, player, "daily-mines", day, 1000)
			}
		}
		s = streakOn(tx, player, date.Of(november).AddDays(len(days)-1))
		return nil
	}))
	return s
}

func TestAStreakSurvivesWeekends(t *testing.T) {
	k, player := newKeeper(t), persist.PlayerID(0)
	for days, want := range map[string]int{
		".": 0, "x": 1, "xxxxx..xxxxx": 10, "xxxxx...": 5, "xxxxx....": 0, "xxxxx...x": 1,
		"xxxxx..xxxx.x": 1, "xxxxx..xxxxx.x": 11, "x.x.x.x": 1, "x...x..x": 2,
	} {
		player++
		if got := streakAfter(t, k, player, days); got.Days != want {
			t.Errorf("%s: got %d, want %d", days, got.Days, want)
		}
	}
	for days, cheers := range map[string]bool{"xxxxx..xx": true, "xxxxx..xx.": false, "xxxxxxxx": false, strings.Repeat("x", 30): true} {
		player++
		if got := streakAfter(t, k, player, days).Cheer(); (got != "") != cheers {
			t.Errorf("%s: got the cheer %q", days, got)
		}
	}
}

func TestStreaksAgainstAPlainModel(t *testing.T) {
	k, random := newKeeper(t), rand.New(rand.NewPCG(3, 4))
	for player := persist.PlayerID(1); player <= 100; player++ {
		var days, since string // since is the part of days that belongs to the present streak
		for range 1 + random.IntN(40) {
			if strings.Count(since[max(0, len(since)-7):], ".") >= 3 {
				since = ""
			}
			mark := string("xxx."[random.IntN(4)])
			days, since = days+mark, strings.TrimLeft(since+mark, ".")
		}
		if got, want := streakAfter(t, k, player, days).Days, strings.Count(since, "x"); got != want {
			t.Errorf("%s: got %d, want %d", days, got, want)
		}
	}
}
