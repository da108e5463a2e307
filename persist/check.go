package persist

import (
	"encoding/json"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// Verifier replays a run's record, and returns an error if the replay does not give the run's stored result.
type Verifier func(run Run, record []byte) error

// Counts says how much a store holds.
type Counts struct{ Players, Runs, Records, Rows int }

// Inspect checks the store, and returns ErrDamaged for the first entry that Repair would mend. It then verifies what no
// repair can mend (bans, collections and records of moves), and reads every page. Inspect changes nothing, apart from
// finishing pending work, and its reading holds up no write.
func (p Pass) Inspect(s *Store) (counts Counts, err error) {
	r := newRepairer(s, p, "checking", 7)
	r.dryRun = true
	r.mendAll()
	r.sweep(inBucket(bansBucket), nil, func(v *review, target []byte) { v.BanOn(string(target)) })
	r.sweep(inBucket(collectionsBucket), nil, (*review).verifyJSON)
	r.sweep(inBucket(recordsBucket), nil, r.verifyRecord)
	if r.err != nil {
		return counts, s.guard(func() error { return r.err }) // so that Damage reports it
	}
	err = s.View(func(tx *Tx) error {
		counts = tx.readEveryPage()
		return nil
	})
	return counts, err
}

// Check runs Inspect, and then verifies that every page of the file is either used or free. Writes wait during that last step.
func (p Pass) Check(s *Store) (Counts, error) {
	counts, err := p.Inspect(s)
	if err != nil {
		return counts, err
	}
	// bbolt's own check runs in a goroutine where a memory fault cannot be caught, so it runs only after every page has proved
	// readable. That check must not overlap a write.
	return counts, s.guard(func() error {
		raw, err := s.db.Begin(!s.db.IsReadOnly())
		if err != nil {
			return err
		}
		defer func() { _ = raw.Rollback() }()
		for fault := range raw.Check() {
			if err == nil {
				err = fmt.Errorf("%w: %w", ErrDamaged, fault)
			}
		}
		return err
	})
}

func (v *review) verifyJSON(key []byte) {
	if !json.Valid(v.get(collectionsBucket, key)) {
		v.damaged(describeEntry(collectionsBucket, string(key)) + " cannot be read")
	}
}

func (r *repairer) verifyRecord(v *review, key []byte) {
	run := v.indexedRun(RunID(toNumber(key)))
	record := v.Record(run)
	v.budget -= len(record) / recordBytesPerRun
	if err := r.pass.Verify(run, record); err != nil {
		v.damaged(fmt.Sprintf("run %s: %v", run.ID, err))
	}
	r.report() // Even a short record can take long to replay.
}

// readEveryPage walks every bucket, including those that no review looks at, and counts what the store holds.
func (tx *Tx) readEveryPage() (c Counts) {
	entries := map[Bucket]int{}
	for _, name := range bucketsOf(schema) {
		entries[name] = count(tx.bucket(name), nil)
	}
	c.Players, c.Runs, c.Records = entries[playersBucket], entries[runsBucket], entries[recordsBucket]
	for name := range forwards(tx.bucket(tablesBucket), nil) {
		if b := tx.bucket(tablesBucket).Bucket(name); count(b, nil) > 0 && !tx.expired(Period(name)) {
			c.Rows += count(b, levelKey(0, nil))
		}
	}
	return c
}

func count(b *bolt.Bucket, prefix []byte) (n int) {
	for range forwards(b, prefix) {
		n++
	}
	return n
}
