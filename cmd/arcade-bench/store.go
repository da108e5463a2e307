//go:build linux

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

// storeTimes are medians, in milliseconds.
type storeTimes struct{ page, rank, rankAgain, save, startUp, megabytes float64 }

const storeMode = "hanoi-3"

func (b *bench) store() error {
	few, err := b.storeOf(b.count(10_000))
	many, failure := b.storeOf(b.count(1_000_000))
	growth, another := b.growth()
	if err := errors.Join(err, failure, another); err != nil {
		return err
	}
	b.report.versus("1,000,000 ranked: a table's first page", "ms", many.page, "10,000", few.page, 3)
	b.report.versus("1,000,000 ranked: my rank, first time", "ms", many.rank, "10,000", few.rank, 0)
	b.report.versus("1,000,000 ranked: my rank, again", "ms", many.rankAgain, "10,000", few.rankAgain, 3)
	b.report.versus("1,000,000 ranked: saving a result", "ms", many.save, "10,000", few.save, 3)
	b.report.versus("1,000,000 ranked: start-up", "ms", many.startUp, "10,000", few.startUp, 0)
	b.report.note("1,000,000 ranked: the file", "MB", many.megabytes)
	b.report.note("the file grows, for 1,000 runs by regulars", "KB", growth)
	return nil
}

func (b *bench) newStore() (store *persist.Store, path string, err error) {
	dir, err := os.MkdirTemp(b.dir, "store")
	path = filepath.Join(dir, "arcade.db")
	if err := errors.Join(err, persist.Create(path)); err != nil {
		return nil, "", err
	}
	store, err = persist.Open(path)
	return store, path, err
}

func enrol(tx *persist.Tx, id persist.PlayerID) error { return tx.PutPlayer(numbered(id)) }

func numbered(id persist.PlayerID) persist.Player {
	name := fmt.Sprintf("player%07d", id)
	return persist.Player{ID: id, Name: name, Claims: []string{name}, Keys: []string{fmt.Sprintf("SHA256:%043d", id)}}
}

func kilobytesOf(path string) float64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return float64(info.Size()) / 1024
}

// storeOf builds a store with the given number of players on the day's, the week's and the all-time table, and times its operations.
func (b *bench) storeOf(players int) (t storeTimes, err error) {
	store, path, err := b.newStore()
	if err != nil {
		return t, err
	}
	now, record := time.Now(), make([]byte, 100)
	finish := func(tx *persist.Tx, player persist.PlayerID, took int) error {
		_, err := tx.PutRun(persist.Run{
			ID: tx.LastRunID() + 1, Player: player, Mode: storeMode, Tables: persist.ByTime, Status: persist.Ranked,
			Began: now, Time: time.Duration(took) * time.Millisecond,
		}, record)
		return err
	}
	for done := 0; done < players && err == nil; {
		err = store.Update(func(tx *persist.Tx) (err error) {
			for end := min(done+2000, players); done < end && err == nil; {
				done++
				err = errors.Join(enrol(tx, persist.PlayerID(done)), finish(tx, persist.PlayerID(done), done))
			}
			return err
		})
	}
	for more := true; more && err == nil; { // prune, as a running server would have done
		err = store.Update(func(tx *persist.Tx) error {
			for i := 0; more && i < 20; i++ {
				more = tx.Prune(date.Of(now).AddDays(-90))
			}
			return nil
		})
	}
	table, random := persist.Table{Mode: storeMode, By: persist.ByTime, Period: persist.AllTime}, rand.New(rand.NewPCG(1, 0))
	median := func(within func(func(*persist.Tx) error) error, do func(tx *persist.Tx, player int) error) float64 {
		times, sample := make([]time.Duration, 500), rand.New(rand.NewPCG(2, 0))
		for i := range times {
			player, began := 1+sample.IntN(players), time.Now()
			err = errors.Join(err, within(func(tx *persist.Tx) error { return do(tx, player) }))
			times[i] = time.Since(began)
		}
		return quantile(times, 0.5)
	}
	t.page = median(store.View, func(tx *persist.Tx, _ int) error {
		return expect(len(tx.Rows(table, 0, 15)) == min(15, players) && tx.Total(table) == players)
	})
	rank := func(tx *persist.Tx, player int) error {
		row, _ := tx.Standing(table, persist.PlayerID(player))
		return expect(row.Rank == player)
	}
	t.rank = median(store.View, rank) // this first pass also faults each player's pages into memory
	t.rankAgain = median(store.View, rank)
	t.save = median(store.Update, func(tx *persist.Tx, player int) error {
		return finish(tx, persist.PlayerID(player), random.IntN(player))
	})
	if err := errors.Join(err, store.Close()); err != nil {
		return t, err
	}
	t.megabytes = kilobytesOf(path) / 1024
	t.startUp, err = b.timeStartUp(filepath.Dir(path))
	return t, err
}

func expect(holds bool) error {
	if !holds {
		return errors.New("the store gave a wrong answer")
	}
	return nil
}

func (b *bench) timeStartUp(data string) (milliseconds float64, err error) {
	times := make([]time.Duration, 6) // the first also makes the host keys
	for i := range times {
		s, err := b.startOn(arcade, data)
		if err != nil {
			return 0, err
		}
		times[i] = s.startUp
		s.stop()
	}
	return quantile(times[1:], 0.5), nil
}

// growth returns by how many kilobytes the file grows for each 1,000 runs, when 20 regulars play 4×4 Fifteen. It starts measuring once the
// store holds as many records for each of them as it keeps.
func (b *bench) growth() (kilobytes float64, err error) {
	const regulars, settling = 20, 5000
	store, path, err := b.newStore()
	if err != nil {
		return 0, err
	}
	runs := b.count(50_000)
	random := rand.New(rand.NewPCG(1, 0))
	now := time.Now()
	record := make([]byte, 600)
	for done := 0; done < settling+runs && err == nil; done += 100 {
		if done == settling {
			kilobytes = kilobytesOf(path)
		}
		err = store.Update(func(tx *persist.Tx) (err error) {
			for i := 0; i < 100 && err == nil; i++ {
				player := persist.PlayerID(1 + i%regulars)
				err = enrol(tx, player)
				if err == nil {
					_, err = tx.PutRun(persist.Run{
						ID: tx.LastRunID() + 1, Player: player, Mode: "fifteen-4x4", Tables: persist.ByTime | persist.ByMoves | persist.ByAverage,
						Status: persist.Ranked, Began: now, Time: time.Duration(30+random.IntN(60)) * time.Second, Moves: 100 + random.IntN(150),
					}, record)
				}
			}
			for tx.Prune(date.Of(now).AddDays(-90)) {
			}
			return err
		})
	}
	return (kilobytesOf(path) - kilobytes) * 1000 / float64(runs), errors.Join(err, store.Close())
}
