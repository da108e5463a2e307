package persist

import (
	"errors"
	"maps"
	"testing"
)

func TestCollectionsAreSeparateAndSurviveABackup(t *testing.T) {
	const ages, agesOfPets Collection[int] = "ages", "ages-of-pets"
	s, path := populatedStore(t)
	backup, restored := path+".backup", path+".restored"
	err := s.Update(func(tx *Tx) error {
		for age, name := range []string{"bob", "ada", "al", "amy"} {
			ages.Put(tx, name, age)
		}
		agesOfPets.Put(tx, "alf", 9)
		for name := range ages.All(tx, "am") {
			ages.Delete(tx, name)
		}
		return nil
	})
	err = errors.Join(err, acceptAll.Backup(s, backup, nil))
	_, failure := acceptAll.Restore(backup, restored)
	copied, refusal := Open(restored)
	if err := errors.Join(err, failure, refusal); err != nil {
		t.Fatal(err)
	}
	defer copied.Close()
	_ = copied.View(func(tx *Tx) error {
		if got := maps.Collect(ages.All(tx, "a")); !maps.Equal(got, map[string]int{"ada": 1, "al": 2}) {
			t.Error(got)
		}
		if _, found := ages.Get(tx, "alf"); found {
			t.Error("another collection's record was found")
		}
		return nil
	})

	_ = s.Update(func(tx *Tx) error {
		tx.put(collectionsBucket, ages.key("ada"), []byte("{"))
		return nil
	})
	if _, err := acceptAll.Check(s); !errors.Is(err, ErrDamaged) {
		t.Error("a record that cannot be read:", err)
	}
}
