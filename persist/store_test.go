package persist

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/arcade/arcade/persist/date"
)

func TestCountedSetAgainstASortedSlice(t *testing.T) {
	s, _ := newStore(t)
	r := rand.New(rand.NewPCG(1, 0))
	var keys []uint64
	// Keys that reach the upper levels are too rare to leave to chance.
	var tall []uint64
	for n := uint64(0); len(tall) < 60; n++ {
		if h := height(number(n)); h == topLevel || h == 2 && len(tall) < 58 {
			tall = append(tall, n)
		}
	}
	for range 30 {
		noError(t, s.write(func(tx *bolt.Tx) error {
			b, _ := tx.CreateBucketIfNotExists([]byte("set"))
			set := newCountedSet(b)
			for range 300 {
				key := []uint64{r.Uint64N(400_000), tall[r.IntN(len(tall))]}[r.IntN(10)/9]
				if len(keys) > 0 && r.IntN(4) == 0 {
					key = keys[r.IntN(len(keys))]
				}
				if i, found := slices.BinarySearch(keys, key); found {
					keys = slices.Delete(keys, i, i+1)
					noError(t, set.remove(number(key)))
				} else {
					keys = slices.Insert(keys, i, key)
					noError(t, set.insert(number(key), []byte{1}))
				}
				compareAtRank(t, set, keys, r.IntN(len(keys)+1))
			}
			if !set.countsAgree() {
				t.Fatal("the counts are not sound")
			}
			return nil
		}))
	}
}

func compareAtRank(t *testing.T, set countedSet, keys []uint64, i int) {
	var got []uint64
	for key := range set.from(i) {
		got = append(got, toNumber(key))
		if len(got) == 3 {
			break
		}
	}
	if !slices.Equal(got, keys[i:min(i+3, len(keys))]) || i < len(keys) && set.rank(number(keys[i])) != i || set.total() != len(keys) {
		t.Fatalf("at rank %d of %d: got %v", i, len(keys), got)
	}
}

var testDay = time.Date(2026, 12, 25, 0, 0, 0, 0, time.UTC)

func populatedStore(t *testing.T) (*Store, string) {
	s, path := newStore(t)
	noError(t, s.Update(func(tx *Tx) error {
		for id := PlayerID(1); id <= 200; id++ {
			noError(t, tx.PutPlayer(playerOf(id)))
			run := Run{ID: RunID(id), Player: id, Mode: "m", Tables: ByTime, Status: Ranked, Began: testDay, Time: time.Duration(id) * time.Second}
			_, err := tx.PutRun(run, []byte("moves"))
			noError(t, err)
		}
		return nil
	}))
	return s, path
}

func TestBadFilesAreRefusedAndLeftAlone(t *testing.T) {
	s, path := populatedStore(t)
	if _, err := Open(path); !errors.Is(err, ErrLocked) {
		t.Fatal("a second opening:", err)
	}
	var used int
	noError(t, s.View(func(tx *Tx) error {
		used = int(tx.raw.Size())
		return nil
	}))
	whole, _ := os.ReadFile(path)
	refused := func(content []byte, want ...error) {
		t.Helper()
		path := filepath.Join(t.TempDir(), "arcade.db")
		noError(t, os.WriteFile(path, content, 0o600))
		noError(t, Create(path))
		_, err := Open(path)
		if after, _ := os.ReadFile(path); !slices.ContainsFunc(want, func(w error) bool { return errors.Is(err, w) }) ||
			!bytes.Equal(after, content) {
			t.Fatalf("%d bytes: %v, or the file has changed", len(content), err)
		}
	}
	for length := 0; length < used; length += 3001 {
		refused(whole[:length], ErrDamaged, ErrForeign)
	}
	changed := func(change func(*Tx)) []byte {
		noError(t, s.Update(func(tx *Tx) error {
			change(tx)
			return nil
		}))
		content, _ := os.ReadFile(path)
		return content
	}
	refused(changed(func(tx *Tx) { tx.put(metaBucket, []byte(metaSchema), number(schema+1)) }), ErrNewer)
	refused(changed(func(tx *Tx) { tx.setErr(tx.raw.DeleteBucket([]byte(metaBucket))) }), ErrForeign)
}

func TestCheckFindsChangedValues(t *testing.T) {
	table := Table{Mode: "m", By: ByTime, Period: AllTime}
	for name, damage := range map[string]func(*Tx){
		"a summary":  func(tx *Tx) { tx.put(runsBucket, number(7), []byte("nonsense")) },
		"a player":   func(tx *Tx) { tx.put(playersBucket, number(7), []byte("{")) },
		"a name":     func(tx *Tx) { tx.put(namesBucket, []byte("p7"), number(8)) },
		"a record":   func(tx *Tx) { tx.put(recordsBucket, Run{ID: 7, Player: 7}.recordKey(), []byte("other")) },
		"a history":  func(tx *Tx) { tx.remove(historyBucket, Run{ID: 7, Player: 7, Mode: "m"}.historyKey()) },
		"a lost row": func(tx *Tx) { tx.removeRow(7, table.name()) },
		"a new row":  func(tx *Tx) { tx.offer(entry{slot: slot{table, 999}}) },
		"a count":    func(tx *Tx) { tx.setErr(tx.table(table).Put(levelKey(1, nil), number(999))) },
		"a time": func(tx *Tx) {
			run := tx.indexedRun(7)
			run.Time += time.Second
			tx.writeRun(run, nil)
		},
	} {
		s, _ := populatedStore(t)
		noError(t, s.Update(func(tx *Tx) error {
			damage(tx)
			return nil
		}))
		verify := func(_ Run, record []byte) error {
			if string(record) != "moves" {
				return errors.New("wrong moves")
			}
			return nil
		}
		if _, err := (Pass{Verify: verify}).Check(s); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
		backup := filepath.Join(t.TempDir(), "backup")
		if err := (Pass{Verify: verify}).Backup(s, backup, nil); err == nil {
			t.Errorf("%s: Backup accepted a store that fails its check", name)
		}
	}
}

func TestADamagedPageIsAnErrorAndNoCrash(t *testing.T) {
	s, _ := populatedStore(t)
	path := filepath.Join(t.TempDir(), "compact")
	noError(t, acceptAll.Backup(s, path, nil))
	whole, _ := os.ReadFile(path)
	r, size, found := rand.New(rand.NewPCG(1, 0)), os.Getpagesize(), 0
	for page := 2; page < min(60, len(whole)/size); page++ {
		content := bytes.Clone(whole)
		for i := page*size + page%2*16; i < (page+1)*size; i++ { // every other page keeps its header
			content[i] = byte(r.Uint32())
		}
		path := filepath.Join(t.TempDir(), "arcade.db")
		noError(t, os.WriteFile(path, content, 0o600))
		damaged, err := Open(path)
		if err == nil {
			_, err = acceptAll.Check(damaged)
			_ = damaged.Close()
		}
		if errors.Is(err, ErrDamaged) || errors.Is(err, ErrForeign) {
			found++
		} else if err != nil {
			t.Fatal(page, err)
		}
	}
	if found < 20 {
		t.Fatalf("only %d damaged pages were noticed", found)
	}
}

func TestDeletedDataIsNotInABackup(t *testing.T) {
	s, _ := populatedStore(t)
	noError(t, s.Update(func(tx *Tx) error {
		tx.DeletePlayer(123)
		return nil
	}))
	path := filepath.Join(t.TempDir(), "backup")
	noError(t, acceptAll.Backup(s, path, nil))
	if content, _ := os.ReadFile(path); bytes.Contains(content, []byte("key of p123")) || !bytes.Contains(content, []byte("key of p124")) {
		t.Fatal("the backup has the deleted player, or lacks another")
	}
}

func TestWeeksAreISOWeeks(t *testing.T) {
	for day := testDay; day.Year() < 2029; day = day.AddDate(0, 0, 1) {
		next := day.AddDate(0, 0, 1)
		_, week := day.ISOWeek()
		_, nextWeek := next.ISOWeek()
		late := next.Add(-1).In(time.FixedZone("east", 9*3600))
		if (Week(dateInUTC(day)) == Week(dateInUTC(next))) != (week == nextWeek) || dateInUTC(late) != dateInUTC(day) {
			t.Fatal(day)
		}
	}
}

func TestWritesFailOnceTheFileIsRemovedOrReplaced(t *testing.T) {
	for name, takeAway := range map[string]func(path string, older []byte) error{
		"removed":     func(path string, _ []byte) error { return os.Remove(path) },
		"emptied":     func(path string, _ []byte) error { return os.Truncate(path, 0) },
		"overwritten": func(path string, older []byte) error { return os.WriteFile(path, older, 0o600) },
		"replaced": func(path string, older []byte) error {
			return errors.Join(os.WriteFile(path+".new", older, 0o600), os.Rename(path+".new", path))
		},
	} {
		for _, askedFirst := range []bool{false, true} {
			s, path := populatedStore(t)
			older, _ := os.ReadFile(path)
			update(t, s, func(tx *Tx) { Uptime.Set(tx, time.Hour) })
			noError(t, errors.Join(s.InPlace(), takeAway(path, older)))
			before, _ := os.ReadFile(path)
			if askedFirst && !errors.Is(s.InPlace(), ErrReplaced) {
				t.Errorf("%s: InPlace did not return ErrReplaced", name)
			}
			err := s.Update(func(tx *Tx) error { return tx.PutPlayer(playerOf(999)) })
			if after, _ := os.ReadFile(path); !errors.Is(err, ErrReplaced) || !bytes.Equal(before, after) {
				t.Errorf("%s: %v, or the new file was written to", name, err)
			}
		}
	}
}

func TestTablesThatWerePrunedTooSoonComeBack(t *testing.T) {
	for _, steps := range []int{1, 2, 100} { // so that some are half pruned
		s, _ := busyStore(t)
		update(t, s, func(tx *Tx) { tx.put(metaBucket, []byte(metaHorizon), []byte(Day(dateInUTC(testDay).AddDays(-90)))) })
		sound := dump(t, s)
		update(t, s, func(tx *Tx) {
			for range steps {
				tx.Prune(dateInUTC(testDay).AddDays(365))
			}
			tx.Unprune(dateInUTC(testDay).AddDays(-90))
		})
		if _, err := acceptAll.Check(s); err != nil || !slices.Equal(dump(t, s), sound) {
			t.Errorf("after %d steps: %v, or the store is not as it was", steps, err)
		}
	}
}

func TestUpdateBrieflyReportsOnlyTheWorkThatItsOwnChangeLeft(t *testing.T) {
	s, _ := populatedStore(t)
	update(t, s, func(tx *Tx) {
		for range 3 * batchBudget {
			_, err := tx.PutRun(Run{ID: tx.LastRunID() + 1, Player: 1, Mode: "m", Status: Abandoned}, nil)
			noError(t, err)
		}
	})
	var got []bool
	for _, change := range []func(*Tx) error{func(tx *Tx) error { return tx.Merge(2, 1) },
		func(tx *Tx) error { return tx.PutPlayer(playerOf(999)) }, nil} {
		more, err := s.UpdateBriefly(change)
		noError(t, err)
		got = append(got, more)
	}
	if !slices.Equal(got, []bool{true, false, true}) {
		t.Fatalf("more after the merge, another change and a step of the merge: %v", got)
	}
}

func TestAVoidLeavesTheOtherTablesAlone(t *testing.T) {
	s, _ := newStore(t)
	first := date.Of(time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC))
	table := func(days int) Table { return Table{Mode: "daily", By: ByTime, Period: Day(first.AddDays(days))} }
	noError(t, s.Update(func(tx *Tx) error {
		noError(t, tx.PutPlayer(playerOf(1)))
		for days := range 2 {
			_, err := tx.PutRun(Run{
				ID: RunID(1 + days), Player: 1, Mode: "daily", Tables: ByTime, Daily: true, Status: Ranked, Began: first.AddDays(days).Start(time.UTC),
			}, nil)
			noError(t, err)
		}
		before := tx.Changes(table(0))
		noError(t, tx.Void(2))
		if tx.Total(table(1)) != 0 || tx.Total(table(0)) != 1 || tx.Changes(table(0)) != before {
			t.Errorf("rows: %d and %d; changes: %d, then %d", tx.Total(table(0)), tx.Total(table(1)), before, tx.Changes(table(0)))
		}
		return nil
	}))
}

func TestAPlayerWithADamagedRunCanBeBanned(t *testing.T) {
	s, _ := populatedStore(t)
	update(t, s, func(tx *Tx) { tx.remove(runsBucket, number(RunID(7))) })
	update(t, s, func(tx *Tx) {
		tx.Ban(Ban{Target: playerOf(7).Keys[0]})
		if rows := tx.Total(Table{Mode: "m", By: ByTime, Period: AllTime}); rows != 199 {
			t.Errorf("%d rows", rows)
		}
	})
}
