package persist

import (
	"math/rand/v2"
	"testing"
)

// BenchmarkAResult measures the store's work for one run on a full server, which commits about twenty runs at a time.
// Allocations matter here, because garbage collection delays the response to players' keys.
func BenchmarkAResult(b *testing.B) {
	const players, together = 2000, 20
	s, _ := newStore(b)
	update(b, s, func(tx *Tx) {
		for id := range PlayerID(players) {
			noError(b, tx.PutPlayer(playerOf(id+1)))
		}
	})
	table, r := Table{Mode: "snake", By: ByScore, Period: AllTime}, rand.New(rand.NewPCG(1, 0))
	put := func(tx *Tx, run Run) {
		_, err := tx.PutRun(run, make([]byte, 100))
		tx.setErr(err)
	}
	var runs []Run
	b.ReportAllocs()
	for id := RunID(1); b.Loop(); id++ {
		run := Run{ID: id, Player: PlayerID(r.IntN(players) + 1), Mode: table.Mode, Tables: table.By, Status: Unfinished, Began: testDay}
		noError(b, s.View(func(tx *Tx) error {
			tx.Total(table)
			tx.Rows(table, 0, 1)
			tx.Standing(table, run.Player)
			return nil
		}))
		if runs = append(runs, run); len(runs) < together {
			continue
		}
		update(b, s, func(tx *Tx) {
			for _, run := range runs {
				put(tx, run)
				run.Status, run.Score = Ranked, r.IntN(50)
				put(tx, run)
				tx.Standing(table, run.Player)
			}
		})
		runs = runs[:0]
	}
}
