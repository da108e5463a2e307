package season

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/arcade/arcade/games/all"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

type fixedClock struct {
	clock.System
	now time.Time
}

func (c *fixedClock) Now() time.Time { return c.now }

var november = time.Date(2026, 11, 1, 0, 0, 0, 0, time.UTC)

func newKeeper(t testing.TB) *Keeper {
	path := filepath.Join(t.TempDir(), "arcade.db")
	err := persist.Create(path)
	store, failure := persist.Open(path)
	modes, refusal := catalogue.New(all.Games())
	succeed(t, errors.Join(err, failure, refusal))
	queue := writequeue.New(store, func(trouble writequeue.Trouble) { t.Error(trouble.Err) })
	t.Cleanup(func() { succeed(t, errors.Join(queue.Close(), store.Close())) })
	k, err := NewKeeper(Options{
		Store: store, Queue: queue, Catalogue: modes, Clock: &fixedClock{now: november.AddDate(0, 5, 0)}, Told: func([]persist.News) {},
	})
	succeed(t, err)
	return k
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func enrol(t testing.TB, tx *persist.Tx, id persist.PlayerID) {
	name := fmt.Sprint("p", id)
	succeed(t, tx.PutPlayer(persist.Player{ID: id, Name: name, Claims: []string{name}, Keys: []string{name}}))
}

func play(t testing.TB, tx *persist.Tx, id persist.PlayerID, mode string, day, ms int) persist.Run {
	run, err := tx.PutRun(persist.Run{
		ID: tx.LastRunID() + 1, Player: id, Mode: mode, Tables: persist.ByTime, Daily: true, Status: persist.Ranked,
		Began: november.AddDate(0, 0, day), Time: time.Duration(ms) * time.Millisecond,
	}, nil)
	succeed(t, err)
	return run
}

// plainSeason is the oracle: it goes by the rules' words, from a list of runs.
func plainSeason(runs []persist.Run, names map[persist.PlayerID]string) (rows []string) {
	type total struct {
		name                  string
		points, days, reached int
	}
	var totals []total
	for id, name := range names {
		var days [][2]int
		for day := range 30 {
			points, last := 0, 0
			for _, run := range runs {
				if run.Player != id || run.Began.Day() != day+1 {
					continue
				}
				points, last = points+plainPoints(run, runs), int(run.ID)
			}
			if last > 0 {
				days = append(days, [2]int{points, last})
			}
		}
		slices.SortFunc(days, func(a, b [2]int) int { return cmp.Or(b[0]-a[0], a[1]-b[1]) })
		sum := total{name: name}
		for _, day := range days[:min(20, len(days))] {
			sum.points, sum.days, sum.reached = sum.points+day[0], sum.days+1, max(sum.reached, day[1])
		}
		if sum.days > 0 {
			totals = append(totals, sum)
		}
	}
	slices.SortFunc(totals, func(a, b total) int { return cmp.Or(b.points-a.points, a.days-b.days, a.reached-b.reached) })
	for _, t := range totals {
		rows = append(rows, fmt.Sprint(t.name, " ", t.points, " ", t.days))
	}
	return rows
}

func TestASeasonAgainstAPlainModel(t *testing.T) {
	for seed := range uint64(6) {
		k, r := newKeeper(t), rand.New(rand.NewPCG(seed, 0))
		var runs []persist.Run
		names := map[persist.PlayerID]string{}
		change := func(what string, do func(*persist.Tx) error) {
			succeed(t, errors.Join(k.o.Store.Update(do), k.Settle(), k.Check()))
			page, err := k.Page(Month(november), 0, 0, 100)
			hall, failure := k.HallOfFame()
			succeed(t, errors.Join(err, failure))
			var got []string
			for _, row := range page.Rows {
				got = append(got, fmt.Sprint(row.Name, " ", row.Points, " ", row.Days))
			}
			if want := plainSeason(runs, names); !slices.Equal(got, want) || !slices.Equal(hall[0].Rows, page.Rows[:3]) {
				t.Fatalf("after %s: got %q, want %q, with the medals %v", what, got, want, hall)
			}
		}
		change("play", func(tx *persist.Tx) error {
			for id := persist.PlayerID(1); id <= 8; id++ {
				enrol(t, tx, id)
				names[id] = fmt.Sprint("p", id)
			}
			for n := range 30 * 8 * 2 {
				if r.IntN(int(2+3*seed)) < 2 {
					runs = append(runs, play(t, tx, persist.PlayerID(1+n/2%8), []string{"daily-hanoi", "daily-mines"}[n%2], n/16, r.IntN(5)))
				}
			}
			return nil
		})
		change("pruning", func(tx *persist.Tx) error {
			for tx.Prune(november.AddDate(0, 2, 0)) {
				continue
			}
			return nil
		})
		whole := slices.Clone(runs)
		runs = runs[1:]
		change("a void", func(tx *persist.Tx) error { return tx.Void(whole[0].ID) })
		runs = slices.DeleteFunc(slices.Clone(whole), func(run persist.Run) bool { return run.Player == 2 })
		change("an unvoid and a ban", func(tx *persist.Tx) error {
			tx.Ban(persist.Ban{Target: "p2"})
			return tx.Unvoid(whole[0].ID, nil)
		})
		runs, names[3], names[4] = whole, "", ""
		change("an unban and two deletions", func(tx *persist.Tx) error {
			tx.Unban("p2")
			tx.DeletePlayer(3)
			tx.DeletePlayer(4)
			return nil
		})
		runs = nil
		for _, run := range whole {
			if run.Player == 6 {
				run.Player = 5
			}
			if !slices.ContainsFunc(runs, func(o persist.Run) bool {
				return o.Player == run.Player && o.Mode == run.Mode && o.Began.Equal(run.Began)
			}) {
				runs = append(runs, run)
			}
		}
		change("a link", func(tx *persist.Tx) error { return tx.Merge(5, 6) })
	}
}

func TestCheckFindsAWrongMedal(t *testing.T) {
	k := newKeeper(t)
	succeed(t, k.o.Store.Update(func(tx *persist.Tx) error {
		enrol(t, tx, 1)
		play(t, tx, 1, "daily-hanoi", 0, 1)
		return nil
	}))
	succeed(t, errors.Join(k.Settle(), k.o.Store.Update(func(tx *persist.Tx) error {
		podium := tx.Podiums()[0]
		podium.Places[0].Points++
		tx.PutPodium(podium)
		return nil
	})))
	if err := k.Check(); !errors.Is(err, persist.ErrDamaged) {
		t.Fatal(err)
	}
}

// BenchmarkSettling has 100,000 players on a month's last day, and writes while that day and the month are settled.
func BenchmarkSettling(b *testing.B) {
	k := newKeeper(b)
	for batch := range 50 {
		succeed(b, k.o.Store.Update(func(tx *persist.Tx) error {
			for n := 2000*batch + 1; n <= 2000*(batch+1); n++ {
				enrol(b, tx, persist.PlayerID(n))
				play(b, tx, persist.PlayerID(n), "daily-hanoi", 29, n*7919%100_000)
			}
			return nil
		}))
	}
	began, done := time.Now(), make(chan error, 1)
	go func() { done <- k.Settle() }()
	var slowest time.Duration
	for len(done) == 0 {
		asked := time.Now()
		succeed(b, k.o.Queue.Commit(func(*persist.Tx) error { return nil }, nil))
		slowest = max(slowest, time.Since(asked))
	}
	took := time.Since(began)
	succeed(b, <-done)
	for b.Loop() {
		_, err := k.Page(Month(november), 50_000, 0, 0)
		succeed(b, err)
	}
	b.ReportMetric(took.Seconds()*1000, "ms-to-settle")
	b.ReportMetric(slowest.Seconds()*1000, "ms-slowest-write")
}

func plainPoints(run persist.Run, runs []persist.Run) int {
	n, rank := 0, 1
	for _, other := range runs {
		if other.Mode == run.Mode && other.Began.Equal(run.Began) {
			n++
			if other.Time < run.Time || other.Time == run.Time && other.ID < run.ID {
				rank++
			}
		}
	}
	return int(math.Round(100 * float64(n-rank+1) / float64(n)))
}

func TestGoingRoundTheMonthsWorksEachOutOnce(t *testing.T) {
	k := newKeeper(t)
	first := map[stretch]*standing{}
	for round := range 2 {
		for back := range 24 {
			span := stretch{november.AddDate(0, -back, 0), 28}
			got, err := k.standing(span)
			succeed(t, err)
			if round == 1 && got != first[span] {
				t.Fatal("worked out again:", span)
			}
			first[span] = got
		}
	}
}
