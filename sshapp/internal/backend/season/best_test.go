package season

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// earn gives a player a ranked result at the nth daily. A weight of 1 earns 50 points, 3 earns 75, and 9 earns 90.
func earn(t *testing.T, k *Keeper, tx *persist.Tx, id persist.PlayerID, nth, day, weight int) {
	c := k.counted(k.o.Catalogue.Dailies[nth])
	_, err := tx.PutRun(persist.Run{
		ID: tx.LastRunID() + 1, Player: id, Mode: c.Mode, Tables: c.By, Daily: true, Status: persist.Ranked,
		Began: november.AddDate(0, 0, day), Time: time.Duration(c.Standard/weight) * time.Millisecond, Score: c.Standard * weight,
	}, nil)
	succeed(t, err)
}

func TestEveryAnswerCountsTheBestFiveDailies(t *testing.T) {
	m, random := newModel(t, ByStandard, november), rand.New(rand.NewPCG(1, 0))
	today, earned := date.Of(november), map[persist.PlayerID][]int{}
	for _, n := range random.Perm(8 * 6)[:44] {
		id, kind := persist.PlayerID(1+n%8), random.IntN(3)
		succeed(t, m.o.Store.Update(func(tx *persist.Tx) error {
			earn(t, m.Keeper, tx, id, n/8, 0, []int{1, 3, 9}[kind])
			return nil
		}))
		earned[id] = append(earned[id], []int{50, 75, 90}[kind])
		want := 0
		for _, points := range slices.Sorted(slices.Values(earned[id]))[max(0, len(earned[id])-5):] {
			want += points
		}

		fresh, err := NewKeeper(m.o)
		fresh.bestSince = date.Date{}
		followed, failure := m.Standing(Month(today), nil, id, 0, 8)
		succeed(t, errors.Join(err, failure))
		recomputed, err := fresh.Standing(Month(today), nil, id, 0, 8)
		card, failure := m.Card(id, today)
		succeed(t, errors.Join(err, failure))
		diary, err := m.Diary(id, Week(today))
		succeed(t, err)
		got := []int{followed.Mine.Points, card.Points, diary.Days[len(diary.Days)-1].Points}
		if !slices.Equal(got, []int{want, want, want}) || !slices.Equal(followed.Rows, recomputed.Rows) {
			t.Fatalf("%v earn %v, not %d; the standing is %v, and afresh %v", earned[id], got, want, followed.Rows, recomputed.Rows)
		}
		if shared := strings.Join(card.Share("", words.Address{}), "\n"); strings.Count(shared, "not counted") != len(earned[id])/6 {
			t.Fatalf("%v are shared as %s", earned[id], shared)
		}
	}
}

func TestDaysOfSixDailiesBeforeTheRuleKeepTheirPoints(t *testing.T) {
	m := newModel(t, ByStandard, november)
	playSix := func(day int) {
		succeed(t, m.o.Store.Update(func(tx *persist.Tx) error {
			for nth := range 6 {
				earn(t, m.Keeper, tx, 1, nth, day, 1)
			}
			return nil
		}))
	}
	playSix(0)
	upgraded, err := NewKeeper(m.o)
	succeed(t, errors.Join(err, upgraded.Settle()))
	m.o.Clock.(*fixedClock).now = november.AddDate(0, 0, 1)
	playSix(1)
	restarted, err := NewKeeper(m.o)
	succeed(t, err)
	if month, err := restarted.Standing(Month(date.Of(november)), nil, 1, 0, 0); err != nil || month.Mine.Points != 300+250 {
		t.Fatal(month.Mine, err)
	}
}
