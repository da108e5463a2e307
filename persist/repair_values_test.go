package persist

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// wantRepairedOnce fails the test unless Check finds damage, one Repair mends it, and a second Repair changes nothing.
func wantRepairedOnce(t *testing.T, what string, s *Store) Repairs {
	t.Helper()
	if _, err := acceptAll.Check(s); !errors.Is(err, ErrDamaged) {
		t.Fatalf("%s: the check said %v", what, err)
	}
	done, err := acceptAll.Repair(s)
	if err != nil || len(done.Mended) == 0 {
		t.Fatalf("%s: %+v, %v", what, done, err)
	}
	if again, err := acceptAll.Repair(s); err != nil || len(again.Mended) > 0 || again.Faults != nil {
		t.Fatalf("%s, a second time: %+v, %v", what, again, err)
	}
	return done
}

// smallStore has two players, with an entry in each bucket that has a review of its values.
func smallStore(t *testing.T) *Store {
	s, _ := newStore(t)
	update(t, s, func(tx *Tx) {
		for id := PlayerID(1); id <= 2; id++ {
			noError(t, tx.PutPlayer(playerOf(id)))
			addRuns(t, tx, id, 7)
		}
		tx.Keep(beforeFirstRun+1, testDay)
		KeptBucket.Mark(tx, NoteKey(beforeFirstRun+1))
		KeptBucket.Mark(tx, append(NoteKey(beforeFirstRun+1), Key(2)...))
	})
	return s
}

// addRuns stores n runs of a player, and leaves the last run unfinished.
func addRuns(t *testing.T, tx *Tx, id PlayerID, n int) {
	for i := range n {
		run := modelModes[0]
		run.ID, run.Player, run.Status, run.Began, run.Time = tx.LastRunID()+1, id, Ranked, testDay, time.Duration(1+i%50)*time.Second
		if i == n-1 {
			run.Status = Suspended
		}
		_, err := tx.PutRun(run, []byte("moves"))
		noError(t, err)
	}
}

var nonsense = []string{"", "x", "nonsense", "{}", "null", "\xff\xff\xff\xff\xff\xff\xff\xff\xff"}

func TestADamagedValueOfAnIndexComesBackAsItWas(t *testing.T) {
	s := smallStore(t)
	sound := dump(t, s)
	for _, name := range []Bucket{historyBucket, KeptBucket, openBucket, untidyBucket, keysBucket, namesBucket} {
		var keys [][]byte
		update(t, s, func(tx *Tx) { keys = firstKeys(forwards(tx.bucket(name), nil), 4) })
		for _, key := range keys {
			for _, value := range nonsense {
				what := fmt.Sprintf("%q under %x in the %s", value, key, name)
				update(t, s, func(tx *Tx) { tx.put(name, key, []byte(value)) })
				if done := wantRepairedOnce(t, what, s); done.Faults != nil || !slices.Equal(dump(t, s), sound) {
					t.Fatalf("%s: %+v; or the store is not as it was", what, done)
				}
			}
		}
	}
	first := beforeFirstRun + 1
	since := sinceKey(number(int(testDay.Unix())), first)
	for what, harm := range map[string]func(*Tx){
		"a lost time":       func(tx *Tx) { tx.remove(KeptBucket, keptKey(first)) },
		"a lost sort key":   func(tx *Tx) { tx.remove(KeptBucket, since) },
		"both lost":         func(tx *Tx) { tx.remove(KeptBucket, keptKey(first)); tx.remove(KeptBucket, since) },
		"a second sort key": func(tx *Tx) { tx.mark(KeptBucket, sinceKey(number(5), first)) },
		"a stray key": func(tx *Tx) {
			tx.mark(KeptBucket, []byte("x"))
			tx.mark(KeptBucket, []byte("s"))
			tx.mark(pendingBucket, []byte("x"))
		},
	} {
		update(t, s, harm)
		if wantRepairedOnce(t, what, s); !slices.Equal(dump(t, s), sound) {
			t.Fatalf("%s: the store is not as it was", what)
		}
	}
}

func TestADamagedValueThatCannotBeWorkedOutIsRemoved(t *testing.T) {
	s := smallStore(t)
	sound := dump(t, s)
	for _, c := range []struct {
		bucket Bucket
		key    []byte
		values []string
	}{
		{collectionsBucket, standIns.key(PlayerID(1).text()), []string{"nonsense", "{}"}},
		{metaBucket, []byte(metaHorizon), nonsense},
		{metaBucket, []byte(Settled.key), nonsense},
		{metaBucket, []byte(Believed.key), []string{"x"}},
	} {
		for _, value := range c.values {
			what := fmt.Sprintf("%q under %q in the %s", value, c.key, c.bucket)
			update(t, s, func(tx *Tx) { tx.put(c.bucket, c.key, []byte(value)) })
			if wantRepairedOnce(t, what, s); !slices.Equal(dump(t, s), sound) {
				t.Fatalf("%s: the store is not as it was", what)
			}
		}
	}
}

func TestRepairFinishesWorkWhosePendingEntryIsDamaged(t *testing.T) {
	for what, c := range map[string]struct {
		begin func(*Tx) error
		value string
		fault string
	}{
		"a merge":                            {func(tx *Tx) error { return tx.Merge(2, 1) }, "nonsense", ""},
		"a merge with no fields":             {func(tx *Tx) error { return tx.Merge(2, 1) }, "{}", ""},
		"a merge with nobody":                {func(tx *Tx) error { return tx.Merge(2, 1) }, `{"gone":true,"heir":9}`, ""},
		"a deletion":                         {func(tx *Tx) error { tx.DeletePlayer(1); return nil }, "nonsense", "their deletion was finished"},
		"a rebuild":                          {func(tx *Tx) error { return tx.Void(beforeFirstRun + 1) }, "nonsense", ""},
		"a rebuild that reads as a deletion": {func(tx *Tx) error { return tx.Void(beforeFirstRun + 1) }, `{"gone":true}`, ""},
	} {
		begun := func() *Store {
			s := smallStore(t)
			update(t, s, func(tx *Tx) {
				tx.budget = 3
				noError(t, c.begin(tx))
			})
			return s
		}
		unharmed, s := begun(), begun()
		noError(t, unharmed.finishWork())
		update(t, s, func(tx *Tx) {
			if !tx.Busy() {
				t.Fatal(what, "has left no work")
			}
			tx.put(pendingBucket, number(1), []byte(c.value))
		})
		faults := strings.Join(wantRepairedOnce(t, what, s).Faults, "\n")
		isSecret := func(line string) bool { return strings.HasPrefix(line, fmt.Sprintf("meta %x", metaSecret)) }
		if !slices.Equal(slices.DeleteFunc(dump(t, s), isSecret), slices.DeleteFunc(dump(t, unharmed), isSecret)) {
			t.Errorf("%s: the store is not as it would have been", what)
		}
		if !strings.Contains(faults, c.fault) || (faults == "") != (c.fault == "") {
			t.Errorf("%s: the faults are %q", what, faults)
		}
	}
}
