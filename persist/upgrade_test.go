package persist

import (
	"testing"
	"time"
)

func TestAnUpgradeFillsTheAveragesOfTwelve(t *testing.T) {
	s, path := newStore(t)
	table := Table{Mode: "puzzle", By: ByAverage12, Period: AllTime}
	succeed(t, s.Update(func(tx *Tx) error {
		succeed(t, tx.PutPlayer(playerOf(1)))
		for i := range 12 {
			_, err := tx.PutRun(Run{ID: RunID(i + 1), Player: 1, Mode: "puzzle", Tables: ByTime | ByAverage, Status: Ranked, Time: time.Duration(i+1) * time.Second}, nil)
			succeed(t, err)
		}
		tx.put(inMeta, []byte(metaSchema), number(uint64(1)))
		return tx.bucket(inTables).DeleteBucket(table.name())
	}))
	succeed(t, s.Close())
	s, err := Open(path)
	succeed(t, err)
	defer s.Close()
	succeed(t, s.View(func(tx *Tx) error {
		if row, _ := tx.Standing(table, 1); row.Average != 6500*time.Millisecond {
			t.Errorf("got %+v", row)
		}
		return nil
	}))
}
