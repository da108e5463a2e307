package persist

import "slices"

// upgradeStep is how many players one transaction of an upgrade goes through.
const upgradeStep = 2000

func (tx *Tx) schema() uint64 { return toNumber(tx.get(inMeta, []byte(metaSchema))) }

// upgrade brings schema 1 to schema 2. The facts stay as they are, and the rows
// of averages and dailies are worked out anew. If it is cut short, the next Open goes on.
func (s *Store) upgrade() error {
	var current bool
	err := s.View(func(tx *Tx) error {
		current = tx.schema() == schema && tx.get(inMeta, []byte(metaUpgrade)) == nil
		return nil
	})
	for err == nil && !current {
		err = s.Update(func(tx *Tx) error {
			if tx.schema() < schema {
				tx.beginUpgrade()
			}
			current = tx.upgradePlayers()
			return nil
		})
	}
	return err
}

func (tx *Tx) beginUpgrade() {
	for _, name := range bucketsOf(schema) {
		_, err := tx.raw.CreateBucketIfNotExists([]byte(name))
		tx.note(err)
	}
	tx.put(inMeta, []byte(metaSchema), number(schema))
	tx.put(inMeta, []byte(metaUpgrade), number(0))
}

func (tx *Tx) upgradePlayers() (done bool) {
	keys := firstKeys(from(tx.bucket(inPlayers), nil, tx.get(inMeta, []byte(metaUpgrade))), upgradeStep+1)
	for _, key := range keys[:min(len(keys), upgradeStep)] {
		tx.upgradePlayer(PlayerID(toNumber(key)))
	}
	if len(keys) > upgradeStep {
		tx.put(inMeta, []byte(metaUpgrade), keys[upgradeStep])
		return false
	}
	tx.remove(inMeta, []byte(metaUpgrade))
	return true
}

// upgradePlayer adds the averages of twelve, drops those with a void run in them,
// which schema 1 kept, and moves the rows of dailies to tables that last.
func (tx *Tx) upgradePlayer(id PlayerID) {
	averaged := slices.DeleteFunc(tx.Runs(id), func(run Run) bool { return !run.averaged() })
	dailies := firstKeys(forwards(tx.bucket(inAttempts), number(id)), 1)
	if dailies != nil || len(averaged) >= longestAverage || slices.ContainsFunc(averaged, func(run Run) bool { return run.Status == Void }) {
		tx.reindex(id)
	}
}
