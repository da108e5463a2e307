package season

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/all"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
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
	machine := &fixedClock{now: november.AddDate(0, 5, 0)}
	calendar, err := calendar.Open(store, clock.NewGuard(machine, machine.now, slog.New(slog.DiscardHandler)))
	succeed(t, err)
	k, err := NewKeeper(Options{
		Store: store, Queue: queue, Catalogue: modes, Calendar: calendar, Clock: machine, Told: func([]events.Event) {},
		Closed: func(date.Date) {}, NewcomerKeys: func(persist.PlayerID) []string { return nil },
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

// plainSeason is the oracle. It computes a month's standing from a list of runs, following the rules as directly as it can.
func plainSeason(rule Rule, runs []persist.Run, names map[persist.PlayerID]string) (rows []string) {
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
				if run.Player == id && run.Began.Day() == day+1 {
					points, last = points+plainPoints(rule, run, runs), int(run.ID)
				}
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
	slices.SortFunc(totals, func(a, b total) int {
		return cmp.Or(b.points-a.points, map[Rule]int{ByPlace: a.days - b.days}[rule], a.reached-b.reached)
	})
	named := map[string]bool{}
	for _, t := range totals {
		if named[t.name] {
			t.name = ""
		}
		named[t.name], rows = true, append(rows, fmt.Sprint(t.name, " ", t.points, " ", t.days))
	}
	return rows
}

// model does the same things to a store and to a list of runs.
type model struct {
	*Keeper
	t     *testing.T
	rule  Rule
	runs  []persist.Run
	names map[persist.PlayerID]string
}

func newModel(t *testing.T, rule Rule, now time.Time) *model {
	m := &model{Keeper: newKeeper(t), t: t, rule: rule, names: map[persist.PlayerID]string{}}
	m.o.Clock.(*fixedClock).now = now
	if rule == ByPlace {
		m.standardsSince = date.Of(november).MonthsLater(1)
	}
	succeed(t, m.o.Store.Update(func(tx *persist.Tx) error {
		for id := persist.PlayerID(1); id <= 8; id++ {
			enrol(t, tx, id)
			m.names[id] = fmt.Sprint("p", id)
		}
		return nil
	}))
	return m
}

func (m *model) change(what string, do func(*persist.Tx) error) {
	m.t.Helper()
	succeed(m.t, errors.Join(m.o.Store.Update(do), m.Settle(), m.Check()))
	standing, err := m.Standing(Month(date.Of(november)), nil, 1, 0, 100)
	hall, failure := m.HallOfFame()
	succeed(m.t, errors.Join(err, failure))
	var got []string
	for _, row := range standing.Rows {
		got = append(got, fmt.Sprint(row.Name, " ", row.Points, " ", row.Days))
		if row.Player == 1 && row != standing.Mine {
			m.t.Fatalf("after %s: %v is not %v", what, standing.Mine, row)
		}
	}
	if want := plainSeason(m.rule, m.runs, m.names); !slices.Equal(got, want) ||
		!standing.Provisional && !slices.Equal(hall[0].Rows, standing.Rows[:3]) {
		m.t.Fatalf("after %s: got %q, want %q, with the medals %v", what, got, want, hall)
	}
}

// mayPlay plays a run with a probability of 2 in odds. As n counts up, it goes through every daily, player and day.
func (m *model) mayPlay(tx *persist.Tx, r *rand.Rand, n, odds int) {
	if r.IntN(odds) < 2 {
		m.runs = append(m.runs, play(m.t, tx, persist.PlayerID(1+n/2%8), []string{"daily-hanoi", "daily-mines"}[n%2], n/16, 40_000*r.IntN(5)))
	}
}

func (m *model) drop(gone func(persist.Run) bool) {
	m.runs = slices.DeleteFunc(slices.Clone(m.runs), gone)
}

func TestAMonthThatIsOverAgainstAPlainModel(t *testing.T) {
	for seed := range uint64(8) {
		m, r := newModel(t, Rule(seed%2), november.AddDate(0, 5, 0)), rand.New(rand.NewPCG(seed, 0))
		m.change("play", func(tx *persist.Tx) error {
			for n := range 30 * 8 * 2 {
				m.mayPlay(tx, r, n, int(2+2*seed))
			}
			return nil
		})
		m.change("pruning", func(tx *persist.Tx) error {
			for tx.Prune(date.Of(november).MonthsLater(2)) {
				continue
			}
			return nil
		})
		m.names[6], m.names[7] = "p5", "p5"
		m.change("two links", func(tx *persist.Tx) error { return errors.Join(tx.Merge(6, 7), tx.Merge(5, 6)) })
		pass := persist.Pass{Verify: func(persist.Run, []byte) error { return nil }, Reviews: []persist.Review{Review()}}
		if done, err := pass.Repair(m.o.Store); err != nil || len(done.Mended)+len(done.Faults) > 0 {
			t.Fatal("a repair after links:", done, err)
		}
		whole := m.runs
		struck := whole[slices.IndexFunc(whole, func(run persist.Run) bool { return run.Player == 7 })]
		m.drop(func(run persist.Run) bool { return run == struck })
		m.change("a void", func(tx *persist.Tx) error { return tx.Void(struck.ID) })
		m.runs = whole
		m.drop(func(run persist.Run) bool { return m.names[run.Player] == "p5" })
		m.change("an unvoid and a ban", func(tx *persist.Tx) error {
			tx.Ban(persist.Ban{Target: "p6"})
			return tx.Unvoid(struck.ID, nil)
		})
		m.runs = whole
		m.change("an unban", func(tx *persist.Tx) error {
			tx.Unban("p6")
			return nil
		})
		m.names[3], m.names[5], m.names[6], m.names[7] = "", "", "", ""
		m.drop(func(run persist.Run) bool { return m.rule == ByStandard && m.names[run.Player] == "" })
		m.change("two deletions", func(tx *persist.Tx) error {
			ForgetPlayer(tx, 3, tx.DeletePlayer(3))
			ForgetPlayer(tx, 5, tx.DeletePlayer(5))
			return nil
		})
		_, err := pass.Check(m.o.Store)
		succeed(t, err)
	}
}

func TestAnOpenMonthFollowsEachResultWithoutStartingOver(t *testing.T) {
	m, r := newModel(t, ByStandard, november.AddDate(0, 0, 29)), rand.New(rand.NewPCG(1, 0))
	m.change("nothing", func(*persist.Tx) error { return nil })
	m.recomputing.Lock() // so that the test hangs if the standing is recomputed from scratch
	for n := 0; n < 30*8*2; n += 5 {
		m.change("results", func(tx *persist.Tx) error {
			for i := range 5 {
				m.mayPlay(tx, r, n+i, 3)
			}
			return nil
		})
	}
	m.recomputing.Unlock()
	diary, err := m.Diary(1, Month(date.Of(november)))
	standing, failure := m.Standing(Month(date.Of(november)), nil, 1, 0, 0)
	succeed(t, errors.Join(err, failure))
	for _, day := range diary.Days {
		if day.Counts {
			standing.Mine.Points -= day.Points
		}
	}
	if standing.Mine.Points != 0 || diary.Needed == 0 {
		t.Fatalf("the days that count are off by %d: %v", standing.Mine.Points, diary)
	}
	var pooled []persist.Run
	for _, run := range m.runs {
		if run.Player == 6 {
			run.Player = 5
		}
		if !slices.ContainsFunc(pooled, func(o persist.Run) bool {
			return o.Player == run.Player && o.Mode == run.Mode && o.Began.Equal(run.Began)
		}) {
			pooled = append(pooled, run)
		}
	}
	m.runs = pooled
	m.change("a link", func(tx *persist.Tx) error { return tx.Merge(5, 6) })
}

func TestPoints(t *testing.T) {
	modes := newKeeper(t).o.Catalogue
	for _, c := range []struct {
		mode            string
		ms, score, want int
	}{
		{"fifteen", 90_000, 0, 50}, {"fifteen", 45_000, 0, 67}, {"hanoi", 840_000, 0, 13}, {"hanoi", 840_001, 0, 12}, {"mines", 150_000, 0, 50},
		{"snake", 9, 0, 0}, {"snake", 9, 25, 50}, {"snake", 9, 15, 38}, {"2048", 9, 24_000, 75},
	} {
		mode, err := modes.Mode("daily-" + c.mode)
		succeed(t, err)
		run := persist.Run{Status: persist.Ranked, Time: time.Duration(c.ms) * time.Millisecond, Score: c.score}
		plain := *mode
		plain.Standard = games.Standard{}
		got := [3]int{Points(mode, run), Points(&plain, run)}
		run.Status = persist.Unranked
		if got[2] = Points(mode, run); got != [3]int{c.want, 50, 0} {
			t.Errorf("%v: got %v with a standard, without one and unranked", c, got)
		}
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
		medals := awards(tx)[0]
		medals.Places[0].Points++
		putAward(tx, medals)
		return nil
	})))
	if err := k.Check(); !errors.Is(err, persist.ErrDamaged) {
		t.Fatal(err)
	}
}

// BenchmarkSettling measures how long it takes to settle a month whose last day had 100,000 players, and the slowest write in the
// meantime.
func BenchmarkSettling(b *testing.B) {
	k := newKeeper(b)
	fillDay(b, k, 100_000)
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
		_, err := k.Standing(Month(date.Of(november)), nil, 50_000, 0, 0)
		succeed(b, err)
	}
	b.ReportMetric(took.Seconds()*1000, "ms-to-settle")
	b.ReportMetric(slowest.Seconds()*1000, "ms-slowest-write")
}

func plainPoints(rule Rule, run persist.Run, runs []persist.Run) int {
	if rule == ByStandard {
		standard := map[string]float64{"daily-hanoi": 120, "daily-mines": 150}[run.Mode]
		return int(math.Round(100 * standard / (standard + run.Time.Seconds())))
	}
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
	first := map[Span]*standing{}
	for round := range 2 {
		for back := range 24 {
			span := Month(date.Of(november)).Add(-back)
			got := k.standing(span)
			if round == 1 && got != first[span] {
				t.Fatal("worked out again:", span)
			}
			first[span] = got
		}
	}
}

// fillDay enrols players, and stores a daily for each on the last day of November. The number of players must be a multiple of 2000.
func fillDay(b *testing.B, k *Keeper, players int) {
	for batch := range players / 2000 {
		succeed(b, k.o.Store.Update(func(tx *persist.Tx) error {
			for n := 2000*batch + 1; n <= 2000*(batch+1); n++ {
				enrol(b, tx, persist.PlayerID(n))
				play(b, tx, persist.PlayerID(n), "daily-hanoi", 29, n*7919%100_000)
			}
			return nil
		}))
	}
}

// BenchmarkMyPlaceAfterAResult measures finding one player's place among 100,000, in the day and in the month, just after another
// player's result is saved. A fifth of the players have an unfinished daily.
func BenchmarkMyPlaceAfterAResult(b *testing.B) {
	k := newKeeper(b)
	k.o.Clock.(*fixedClock).now = november.AddDate(0, 0, 29)
	fillDay(b, k, 100_000)
	succeed(b, k.o.Store.Update(func(tx *persist.Tx) (err error) {
		for n := persist.PlayerID(1); n <= 20_000 && err == nil; n++ {
			_, err = tx.PutRun(persist.Run{ID: tx.LastRunID() + 1, Player: n, Mode: "daily-2048", Daily: true, Status: persist.Unfinished}, nil)
		}
		return err
	}))
	look := func() {
		_, err := k.Standing(Day(k.o.Calendar.Today()), nil, 50_000, 0, 0)
		_, failure := k.Standing(Month(date.Of(november)), nil, 50_000, 0, 0)
		succeed(b, errors.Join(err, failure))
	}
	look()
	for n := 0; b.Loop(); n++ {
		b.StopTimer()
		succeed(b, k.o.Store.Update(func(tx *persist.Tx) error {
			play(b, tx, persist.PlayerID(1+n%100_000), "daily-mines", 29, n*7919%100_000)
			return nil
		}))
		b.StartTimer()
		look()
	}
}

func TestATieGoesToWhoFinishedFirst(t *testing.T) {
	m := newModel(t, ByStandard, november)
	var early persist.Run
	m.change("an early deal", func(tx *persist.Tx) (err error) {
		early, err = tx.PutRun(persist.Run{
			ID: tx.LastRunID() + 1, Player: 1, Mode: "daily-hanoi", Tables: persist.ByTime, Daily: true, Status: persist.Unfinished, Began: november,
		}, nil)
		return err
	})
	succeed(t, m.o.Store.Update(func(tx *persist.Tx) error {
		play(t, tx, 1, "daily-mines", 0, 0)
		play(t, tx, 2, "daily-mines", 0, 0)
		play(t, tx, 2, "daily-hanoi", 0, 0)
		early.Status = persist.Ranked
		_, err := tx.PutRun(early, nil)
		return err
	}))
	for _, span := range []Span{Month(date.Of(november)), Day(date.Of(november))} { // the month is cached; the day is computed from scratch
		if standing, err := m.Standing(span, nil, 2, 0, 0); err != nil || standing.Mine.Rank != 1 {
			t.Error(span, standing, err)
		}
	}
}

// BenchmarkAClubAmongAMillion measures reading a daily's table and a month's standing for a full club among a million players, each
// just after a new result is saved.
func BenchmarkAClubAmongAMillion(b *testing.B) {
	const players = 1_000_000
	k, club := newKeeper(b), new(clubs.Club)
	now := november.AddDate(0, 0, 29)
	k.o.Clock.(*fixedClock).now = now
	fillDay(b, k, players)
	for n := range clubs.MaxMembers {
		club.Members = append(club.Members, clubs.Member{Player: persist.PlayerID(1 + n*players/clubs.MaxMembers)})
	}
	mode, err := k.o.Catalogue.Mode("daily-hanoi")
	succeed(b, err)
	tables, result := scores.NewReader(k.o.Store, k.o.Catalogue, k.o.Calendar), 0
	for name, look := range map[string]func() (int, error){
		"table": func() (int, error) {
			standing, err := tables.Excerpt(scores.MainTable(mode, date.Of(now)).In(club), 1, 0, 25)
			return standing.Total, err
		},
		"grid": func() (int, error) {
			grid, err := k.Grid(date.Of(now), club, 1, "")
			return grid.Played, err
		},
		"month": func() (int, error) {
			standing, err := k.Standing(Month(date.Of(november)), club, 1, 0, 25)
			return standing.Total, err
		},
	} {
		if total, err := look(); err != nil || total != clubs.MaxMembers {
			b.Fatal(total, err)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				result++
				succeed(b, k.o.Store.Update(func(tx *persist.Tx) error {
					play(b, tx, persist.PlayerID(result), "daily-mines", 29, result)
					return nil
				}))
				b.StartTimer()
				_, err := look()
				succeed(b, err)
			}
		})
	}
}

func TestAMedalForNoPointsStaysInAMonthThatWasOverBeforeTheRule(t *testing.T) {
	k := newKeeper(t)
	succeed(t, k.o.Store.Update(func(tx *persist.Tx) error {
		enrol(t, tx, 1)
		play(t, tx, 1, "daily-hanoi", 0, 100_000_000)
		firstMonths.Put(tx, "standards", date.Date{})
		return nil
	}))
	upgraded, err := NewKeeper(k.o)
	succeed(t, err)
	succeed(t, errors.Join(upgraded.Settle(), upgraded.Check()))
	if upgraded.BestMedal(1) != 1 {
		t.Error("the medal is gone")
	}
}
