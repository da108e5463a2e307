package persist

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"slices"
	"testing"
)

// schema2Store returns the path of a closed store of schema 2, in which one table is miscounted and another is missing. It
// also returns a dump from before that damage.
func schema2Store(t *testing.T) (path string, sound []string) {
	s, path := busyStore(t)
	sound = dump(t, s)
	update(t, s, func(tx *Tx) {
		tx.put(metaBucket, []byte(metaSchema), number(2))
		tx.setErr(tx.table(Table{Mode: "daily", By: ByTime, Period: Day(dateInUTC(testDay))}).Put(levelKey(topLevel, nil), number(-7)))
		tx.setErr(tx.bucket(tablesBucket).DeleteBucket(Table{Mode: "puzzle", By: ByAverage12, Period: AllTime}.name()))
	})
	noError(t, s.Close())
	return path, sound
}

func schemaOf(t *testing.T, path string) (found uint64) {
	s, err := openReadOnly(path)
	noError(t, err)
	defer s.Close()
	noError(t, s.View(func(tx *Tx) error {
		found = tx.schema()
		return nil
	}))
	return found
}

func TestAnUpgradeMendsTheTablesEvenIfItIsCutShort(t *testing.T) {
	path, sound := schema2Store(t)
	stopped := errors.New("stopped")
	if _, err := (Pass{Progress: func(string, int, int) error { return stopped }}).Open(path); !errors.Is(err, stopped) {
		t.Fatal(err)
	}
	s, err := Open(path)
	noError(t, err)
	upgrade, _ := s.Upgraded()
	if want := (Upgrade{From: 2, To: schema, Copy: path + ".schema-2"}); upgrade != want || schemaOf(t, upgrade.Copy) != 2 {
		t.Errorf("got %+v, want %+v and a copy in schema 2", upgrade, want)
	}
	if !slices.Equal(dump(t, s), sound) {
		t.Error("the store is not as it was before the harm")
	}
	noError(t, s.Close())
	s, err = Open(path)
	noError(t, err)
	defer s.Close()
	if _, again := s.Upgraded(); again {
		t.Error("it was upgraded twice")
	}
}

func TestWithoutACopyAnUpgradeChangesNothing(t *testing.T) {
	path, _ := schema2Store(t)
	noError(t, os.Mkdir(path+".schema-2", 0o700))
	before, _ := os.ReadFile(path)
	_, err := Open(path)
	if after, _ := os.ReadFile(path); !errors.Is(err, ErrNoCopy) || !bytes.Equal(before, after) {
		t.Fatalf("%v, or the file has changed", err)
	}
}

func TestAnUpgradeMarksTheLogEntriesOfPlayersWhomSchema2Deleted(t *testing.T) {
	entries := []struct{ before, after string }{
		{`{"action":"ban","keys":["SHA256:gone"]}`, `{"action":"ban","blanked":true,"keys":["SHA256:gone"]}`},
		{before: `{"action":"ban","target":"ada","keys":["SHA256:here"]}`},
		{before: `{"action":"ban","keys":["192.0.2.0/24"]}`},
	}
	s, path := newStore(t)
	update(t, s, func(tx *Tx) {
		for n, e := range entries {
			LogBucket.Put(tx, number(n), []byte(e.before))
			AuthorsBucket.Mark(tx, Key(0, uint64(n)))
		}
		tx.put(metaBucket, []byte(metaSchema), number(2))
	})
	noError(t, s.Close())
	s, err := Open(path)
	noError(t, err)
	defer s.Close()
	update(t, s, func(tx *Tx) {
		for n, e := range entries {
			if got, want := string(LogBucket.Get(tx, number(n))), cmp.Or(e.after, e.before); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	})
}
