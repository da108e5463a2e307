package persist

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

// busyStore returns a store with an entry in every index.
func busyStore(t *testing.T) (*Store, string) {
	s, path := newStore(t)
	update(t, s, func(tx *Tx) {
		for id := PlayerID(1); id <= 120; id++ {
			noError(t, tx.PutPlayer(playerOf(id)))
			for i := range 18 {
				run := modelModes[max(0, i-14)%3]
				run.ID, run.Player, run.Status, run.Began = tx.LastRunID()+1, id, Ranked, testDay
				run.Time, run.Score = time.Duration(int(id)*(i+7)%101)*time.Second, int(id)
				if i == 17 {
					run.Status = Suspended
				}
				_, err := tx.PutRun(run, []byte("moves"))
				noError(t, err)
			}
		}
		tx.Ban(Ban{Target: playerOf(9).Keys[0]})
	})
	return s, path
}

// dump lists the entries of a store, so that two states can be compared. It leaves out untidyBucket, which only says whose
// runs to prune next.
func dump(t *testing.T, s *Store) (lines []string) {
	var walk func(path string, b *bolt.Bucket)
	walk = func(path string, b *bolt.Bucket) {
		for key, value := range forwards(b, nil) {
			if value == nil {
				walk(path+"/"+string(key), b.Bucket(key))
			} else {
				lines = append(lines, fmt.Sprintf("%s %x %x", path, key, value))
			}
		}
	}
	noError(t, s.View(func(tx *Tx) error {
		for _, name := range slices.DeleteFunc(bucketsOf(schema), func(name Bucket) bool { return name == untidyBucket }) {
			walk(string(name), tx.bucket(name))
		}
		lines = append(lines, fmt.Sprint(tx.Players(), tx.LastRunID()))
		return nil
	}))
	return lines
}

func TestRepairBringsBackEveryIndexAsItWas(t *testing.T) {
	table := Table{Mode: "puzzle", By: ByAverage, Period: AllTime}
	first := beforeFirstRun + 1
	harms := map[string]func(*Tx){
		"a wrong count":      func(tx *Tx) { tx.setErr(tx.table(table).Put(levelKey(1, nil), number(999))) },
		"a stray count":      func(tx *Tx) { tx.setErr(tx.table(table).Put(levelKey(2, []byte("x")), number(1))) },
		"a lost row":         func(tx *Tx) { tx.removeRow(7, table.name()) },
		"a lost standing":    func(tx *Tx) { tx.setErr(tx.table(table).Delete(standingKey(7))) },
		"a stray standing":   func(tx *Tx) { tx.setErr(tx.table(table).Put(standingKey(999), tx.table(table).Get(standingKey(7)))) },
		"a row of nobody":    func(tx *Tx) { tx.offer(entry{slot: slot{table, 999}}) },
		"a row too good":     func(tx *Tx) { tx.offer(entry{slot: slot{table, 1}, key: newRowKey(0, 0, first+6)}) },
		"a banned row":       func(tx *Tx) { tx.addToTables(tx.RunsAfter(9, 0, 16)[15]) },
		"a wrong name":       func(tx *Tx) { tx.put(namesBucket, []byte("p7"), number(8)) },
		"a stray key":        func(tx *Tx) { tx.put(keysBucket, []byte("other"), number(8)) },
		"a stray open run":   func(tx *Tx) { tx.mark(openBucket, number(first)) },
		"a stray attempt":    func(tx *Tx) { tx.put(attemptsBucket, attemptKey(1, dateInUTC(testDay), "daily"), number(first)) },
		"a misfiled run":     func(tx *Tx) { tx.mark(historyBucket, Run{ID: first, Player: 2, Mode: "puzzle"}.historyKey()) },
		"the players' count": func(tx *Tx) { tx.countPlayers(3) },
		"the last run's id":  func(tx *Tx) { tx.setErr(tx.bucket(runsBucket).SetSequence(0)) },
		"all indexes": func(tx *Tx) {
			for _, name := range []Bucket{keysBucket, namesBucket, historyBucket, openBucket, attemptsBucket, tablesBucket} {
				tx.setErr(tx.raw.DeleteBucket([]byte(name)))
				_, err := tx.raw.CreateBucket([]byte(name))
				tx.setErr(err)
			}
		},
	}
	s, _ := busyStore(t)
	sound := dump(t, s)
	for name, harm := range harms {
		update(t, s, harm)
		if _, err := acceptAll.Check(s); !errors.Is(err, ErrDamaged) {
			t.Fatalf("%s: the check said %v", name, err)
		}
		done, err := acceptAll.Repair(s)
		if err != nil || s.Damage() != nil || len(done.Mended) == 0 || done.Faults != nil || !slices.Equal(dump(t, s), sound) {
			t.Fatalf("%s: %+v, %v; or the store is not as it was", name, done, err)
		}
	}
	if done, err := acceptAll.Repair(s); err != nil || len(done.Mended) > 0 {
		t.Fatalf("a sound store: %+v, %v", done, err)
	}
}

func TestCheckSaysInWordsWhatIsWrong(t *testing.T) {
	first := Run{ID: beforeFirstRun + 1, Player: 1, Mode: "puzzle"}
	table := Table{Mode: "puzzle", By: ByTime, Period: AllTime}
	for want, harm := range map[string]func(*Tx){
		`the owner of the name "p2" in the index of names is wrong`:   func(tx *Tx) { tx.put(namesBucket, []byte("p2"), number(1)) },
		`the entry for run 1000 in its player's history is missing`:   func(tx *Tx) { tx.remove(historyBucket, first.historyKey()) },
		`"puzzle" by time for all time lacks the best result of "p2"`: func(tx *Tx) { tx.removeRow(2, table.name()) },
		`by time for the week of 2026-12-21 counts its rows wrongly`: func(tx *Tx) {
			tx.setErr(tx.table(Table{Mode: "puzzle", By: ByTime, Period: Week(dateInUTC(testDay))}).Put(levelKey(1, nil), number(9)))
		},
		`a player's first try at "daily" on 2026-12-25 is wrong`: func(tx *Tx) {
			tx.mark(attemptsBucket, attemptKey(1, dateInUTC(testDay), "daily"))
		},
	} {
		s := smallStore(t)
		update(t, s, harm)
		if _, err := acceptAll.Check(s); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRepairNamesWhatItCannotMendAndMendsTheRest(t *testing.T) {
	first := beforeFirstRun + 1
	for fault, c := range map[string]struct {
		harm       func(*Tx)
		soundAfter bool
	}{
		"run 1000 is lost":               {func(tx *Tx) { tx.remove(runsBucket, number(first)) }, true},
		"run 1000 cannot be read":        {func(tx *Tx) { tx.put(runsBucket, number(first), []byte("nonsense")) }, false},
		"the id 1 cannot be read":        {func(tx *Tx) { tx.put(playersBucket, number(1), []byte("{")) }, false},
		"the player of run 1000 is lost": {func(tx *Tx) { tx.remove(playersBucket, number(1)) }, false},
	} {
		s, _ := busyStore(t)
		update(t, s, c.harm)
		update(t, s, func(tx *Tx) { tx.remove(namesBucket, []byte("p7")) })
		done, err := acceptAll.Repair(s)
		if !strings.Contains(strings.Join(done.Faults, "\n"), fault) || done.Mended["names"] == 0 || (err == nil) != c.soundAfter {
			t.Errorf("%s: %+v, %v", fault, done, err)
		}
	}
}

func TestACheckWritesNothingAndToleratesChangesBetweenItsSteps(t *testing.T) {
	s, _ := busyStore(t)
	commits := func() (id int) {
		noError(t, s.View(func(tx *Tx) error {
			id = tx.raw.ID()
			return nil
		}))
		return id
	}
	before := commits()
	if _, err := acceptAll.Check(s); err != nil || commits() != before {
		t.Fatalf("%v, or the check has written to the store", err)
	}
	reports, leaver := 0, PlayerID(20)
	meddling := acceptAll
	meddling.Progress = func(string, int, int) error {
		if reports++; reports%40 != 0 || leaver == 120 {
			return nil
		}
		leaver++
		return s.Update(func(tx *Tx) error {
			tx.budget = 3 // so that most of the merge is left pending
			return tx.Merge(1+leaver%8, leaver)
		})
	}
	if _, err := meddling.Inspect(s); err != nil || leaver < 30 {
		t.Fatalf("%v, after the merge of player %d", err, leaver)
	}
}
