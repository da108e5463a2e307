package persist

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func newStore(t testing.TB) (*Store, string) {
	path := filepath.Join(t.TempDir(), "arcade.db")
	noError(t, Create(path))
	s, err := Open(path)
	noError(t, err)
	s.db.NoSync = true
	t.Cleanup(func() { _ = s.Close() })
	return s, path
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func update(t testing.TB, s *Store, change func(*Tx)) {
	t.Helper()
	noError(t, s.Update(func(tx *Tx) error {
		change(tx)
		return nil
	}))
}

// acceptAll is a pass that accepts every record without replaying it.
var acceptAll = Pass{Verify: func(Run, []byte) error { return nil }}

func playerOf(id PlayerID) Player {
	name := fmt.Sprint("p", id)
	return Player{ID: id, Name: name, Claims: []string{name}, Keys: []string{"key of " + name}}
}

// model is a simple stand-in for the store, which keeps the runs in a list. It works out each table from scratch, without the store's code.
type model struct {
	runs     []Run
	playedBy map[RunID]PlayerID
	banned   map[PlayerID]bool

	beforeVoid map[RunID]Status
}

type modelRow struct {
	first, second int
	run           RunID
	player        PlayerID
}

func compareRows(a, b modelRow) int {
	return cmp.Or(a.first-b.first, a.second-b.second, cmp.Compare(a.run, b.run))
}

func (m *model) candidate(i int, t Table, within func(time.Time) bool) (row modelRow, ok bool) {
	run := m.runs[i]
	row = modelRow{run: run.ID, player: run.Player}
	ms := int(run.Time.Milliseconds())
	switch t.By {
	case ByTime:
		row.first, row.second = ms, run.Moves
	case ByMoves:
		row.first, row.second = run.Moves, ms
	case ByScore:
		row.first, row.second = -run.Score, run.Steps
	case ByAverage, ByAverage12:
		n := map[Metric]int{ByAverage: 5, ByAverage12: 12}[t.By]
		last := slices.DeleteFunc(slices.Clone(m.runs[:i+1]), func(r Run) bool {
			return r.Mode != run.Mode || r.Aside || !r.Status.Finished() || r.Player != run.Player || m.playedBy[r.ID] != m.playedBy[run.ID]
		})
		if len(last) < n || last[len(last)-1].ID != run.ID || !within(last[len(last)-n].Began) {
			return row, false
		}
		last = last[len(last)-n:]
		if slices.ContainsFunc(last, func(r Run) bool { return r.Status == Void }) {
			return row, false
		}
		for i := range last {
			if last[i].Status != Ranked {
				last[i].Time = time.Hour
			}
		}
		slices.SortFunc(last, func(a, b Run) int { return cmp.Or(cmp.Compare(a.Time, b.Time), a.Moves-b.Moves) })
		for _, r := range last[1 : n-1] {
			row.first, row.second = row.first+int(r.Time.Milliseconds()), row.second+r.Moves
		}
		row.first = (row.first + (n-2)/2) / (n - 2)
		return row, last[n-2].Status == Ranked
	}
	earlier := slices.ContainsFunc(m.runs[:i], func(r Run) bool {
		return r.Daily && r.Mode == run.Mode && r.Player == run.Player && !r.Aside && r.Began.YearDay() == run.Began.YearDay()
	})
	return row, run.Status == Ranked && !earlier
}

func (m *model) table(t Table, within func(time.Time) bool) (ids []RunID) {
	var rows []modelRow
	for i, run := range m.runs {
		if run.Mode == t.Mode && within(run.Began) && !m.banned[run.Player] {
			if row, ok := m.candidate(i, t, within); ok {
				rows = append(rows, row)
			}
		}
	}
	slices.SortFunc(rows, compareRows)
	seen := map[PlayerID]bool{}
	for _, row := range rows {
		if !seen[row.player] {
			seen[row.player], ids = true, append(ids, row.run)
		}
	}
	return ids
}

var modelModes = []Run{
	{Mode: "puzzle", Tables: ByTime | ByMoves | ByAverage},
	{Mode: "chase", Tables: ByScore}, {Mode: "daily", Tables: ByTime, Daily: true},
}

func (m *model) compare(t *testing.T, tx *Tx, now time.Time) {
	_, week := now.ISOWeek()
	for period, within := range map[Period]func(time.Time) bool{
		AllTime:              func(time.Time) bool { return true },
		Week(dateInUTC(now)): func(at time.Time) bool { _, w := at.ISOWeek(); return w == week },
		Day(dateInUTC(now)):  func(at time.Time) bool { return at.YearDay() == now.YearDay() },
	} {
		for _, mode := range modelModes {
			for by := ByTime; by <= ByAverage12; by <<= 1 {
				if mode.Tables&by == 0 && (by != ByAverage12 || mode.Mode != "puzzle") || mode.Daily && period != Day(dateInUTC(now)) {
					continue
				}
				table := Table{Mode: mode.Mode, By: by, Period: period}
				got := rowsOf(t, tx, table)
				if want := m.table(table, within); !slices.Equal(got, want) || tx.Total(table) != len(want) {
					t.Fatalf("%v: got %v, want %v", table, got, want)
				}
			}
		}
	}
}

func (m *model) play(tx *Tx, r *rand.Rand, player PlayerID, now time.Time) error {
	run := modelModes[max(0, r.IntN(5)-2)]
	if open := slices.IndexFunc(m.runs, func(o Run) bool { return !o.Status.Finished() }); open >= 0 && r.IntN(4) == 0 {
		run = m.runs[open]
		m.runs = slices.Delete(m.runs, open, open+1)
	} else {
		run.ID, run.Player, run.Began, run.Aside = tx.LastRunID()+1, player, now, r.IntN(10) == 0
		m.playedBy[run.ID] = player
	}
	run.Status = []Status{Unfinished, Unranked, Abandoned, Ranked}[min(3, r.IntN(20))]
	if run.Aside && run.Status == Ranked {
		run.Status = Unranked
	}
	// Few values, so that there are many ties.
	run.Time, run.Moves, run.Score, run.Steps = time.Duration(r.IntN(9))*time.Millisecond, r.IntN(3), r.IntN(4), r.IntN(3)
	m.runs = append(m.runs, run)
	slices.SortFunc(m.runs, func(a, b Run) int { return cmp.Compare(a.ID, b.ID) })
	_, err := tx.PutRun(run, []byte("moves"))
	return err
}

func TestRandomOperationsAgainstAPlainModel(t *testing.T) {
	for seed := range uint64(8) {
		s, _ := newStore(t)
		r, now := rand.New(rand.NewPCG(seed, 0)), time.Date(2026, 12, 30, 0, 0, 0, 0, time.UTC)
		m := &model{beforeVoid: map[RunID]Status{}, playedBy: map[RunID]PlayerID{}, banned: map[PlayerID]bool{}}
		players, next := []PlayerID{0, 0, 0, 0}, PlayerID(0)
		for step := range 400 {
			now = now.Add(time.Duration(r.IntN(60)) * time.Minute)
			noError(t, s.Update(func(tx *Tx) error {
				for i := range players {
					if players[i] == 0 {
						next++
						players[i] = next
						noError(t, tx.PutPlayer(playerOf(next)))
					}
				}
				i := r.IntN(len(players))
				if seed%2 == 1 { // work is left pending, and other changes come between
					tx.budget = 3
					tx.continueWork()
					tx.budget = 2
				}
				m.change(t, tx, r, &players[i], players[(i+1)%len(players)], now)
				if step%5 == 0 && seed%2 == 0 || step%40 == 0 {
					tx.budget = math.MaxInt
					tx.continueWork()
					m.compare(t, tx, now)
				}
				return nil
			}))
			if step%50 == 49 {
				_, err := acceptAll.Check(s)
				noError(t, err)
			}
		}
	}
}

// Whole stretches of a table go and come back in one transaction, which empties some of bbolt's leaves.
func TestTablesOfManyLeavesAgainstAPlainModel(t *testing.T) {
	const players = 700
	s, _ := newStore(t)
	r := rand.New(rand.NewPCG(1, 0))
	m := &model{banned: map[PlayerID]bool{}}
	update(t, s, func(tx *Tx) {
		for id := PlayerID(1); id <= players; id++ {
			noError(t, tx.PutPlayer(playerOf(id)))
			for _, run := range modelModes[1:] {
				run.ID, run.Player, run.Status, run.Began = tx.LastRunID()+1, id, Ranked, testDay
				run.Time, run.Score = time.Duration(id)*time.Second, int(id)
				_, err := tx.PutRun(run, nil)
				noError(t, err)
				m.runs = append(m.runs, run)
			}
		}
	})
	for round := range 8 {
		update(t, s, func(tx *Tx) {
			first, banned := PlayerID(1+round%2*r.IntN(players/2)), round%4 < 2
			for id := first; id < first+players/2; id++ {
				m.banned[id] = banned
				if banned {
					tx.Ban(Ban{Target: playerOf(id).Keys[0]})
				} else {
					tx.Unban(playerOf(id).Keys[0])
				}
			}
			m.compare(t, tx, testDay)
		})
		_, err := acceptAll.Check(s)
		noError(t, err)
	}
}

func (m *model) change(t *testing.T, tx *Tx, r *rand.Rand, player *PlayerID, other PlayerID, now time.Time) {
	stored, _ := tx.Player(*player)
	switch op := r.IntN(150); {
	case op < 5 && len(m.runs) > 0:
		if run := &m.runs[r.IntN(len(m.runs))]; tx.Void(run.ID) == nil && run.Status != Void {
			m.beforeVoid[run.ID], run.Status = run.Status, Void
		}
	case op > 146:
		if i := slices.IndexFunc(m.runs, func(run Run) bool { return run.Status == Void }); i >= 0 {
			noError(t, tx.Unvoid(m.runs[i].ID, nil))
			m.runs[i].Status = m.beforeVoid[m.runs[i].ID]
		}
	case op < 8:
		tx.Ban(Ban{Target: stored.Keys[0]})
		m.banned[*player] = true
	case op < 18:
		for _, key := range stored.Keys {
			tx.Unban(key)
		}
		m.banned[*player] = false
	case op < 19:
		tx.DeletePlayer(*player)
		m.runs = slices.DeleteFunc(m.runs, func(run Run) bool { return run.Player == *player })
		*player = 0
	case op < 21:
		noError(t, tx.Merge(other, *player))
		for i := range m.runs {
			if m.runs[i].Player == *player {
				m.runs[i].Player = other
			}
		}
		m.banned[other], *player = m.banned[other] || m.banned[*player], 0
	case op < 30:
		tx.Prune(dateInUTC(now).AddDays(-7))
	default:
		noError(t, m.play(tx, r, *player, now))
	}
}

// rowsOf returns the id of the last run in each row of a table, and checks that each row agrees with its player's Standing.
func rowsOf(t *testing.T, tx *Tx, table Table) (ids []RunID) {
	for _, row := range tx.Rows(table, 0, math.MaxInt) {
		if mine, _ := tx.Standing(table, row.Run.Player); mine.Rank != row.Rank || row.Run.Status != Ranked {
			t.Fatalf("%v: %+v is not ranked, or has the standing %+v", table, row, mine)
		}
		ids = append(ids, slices.Max(append(row.Runs, row.Run.ID)))
	}
	return ids
}
