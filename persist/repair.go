package persist

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// maxFaults limits the length of Repairs.Faults, since one bad page can spoil thousands of entries.
const maxFaults = 20

// Repairs is the outcome of Repair.
type Repairs struct {
	// Mended counts the entries that were added, changed or removed, by the name of their index.
	Mended map[string]int
	// Faults describes the first few problems that could not be mended, such as a lost run or an unreadable player.
	Faults []string
}

// Repair makes every index agree with the players, runs and bans, and then
// runs Check. If that passes, Damage returns nil again. It works in short
// transactions, so the store may stay in use.
func (p Pass) Repair(s *Store) (Repairs, error) {
	r := newRepairer(s, p, "repairing", 6)
	r.mendAll()
	if r.err != nil {
		return r.Repairs, r.err
	}
	_, err := p.Check(s)
	if err == nil {
		s.damage.clear()
	}
	return r.Repairs, err
}

// mendAll reviews every entry that can be worked out from the players, runs and bans. Each step relies on the mends of the steps before it.
func (r *repairer) mendAll() {
	r.mendValues()
	r.sweep(inBucket(pendingBucket), nil, r.mendWork)
	if r.err == nil {
		if err := r.store.finishWork(); !errors.Is(err, ErrDamaged) { // A damaged index may be what stops the work.
			r.err = err
		}
	}
	r.mendIndexes()
	r.mendTables()
	for _, owners := range r.pass.Reviews {
		r.sweep(inBucket(owners.Bucket), nil, owners.look)
	}
}

// repairer holds the state of one repair, check or upgrade. Once err is set, its remaining steps do nothing. Damage sets
// err only in a dry run.
type repairer struct {
	Repairs
	store *Store
	pass  Pass
	step  string
	err   error
	// dryRun makes no mend, and treats the first fault or needed mend as a failure.
	dryRun bool

	// done and total are rough counts of entries, for reports of progress.
	done, total int
}

func newRepairer(s *Store, p Pass, step string, entriesPerRun int) *repairer {
	r := &repairer{Repairs: Repairs{Mended: map[string]int{}}, store: s, pass: p, step: step}
	_ = s.View(func(tx *Tx) error { // the sweeps meet any damage again
		r.total = 1 + entriesPerRun*int(tx.LastRunID()-beforeFirstRun)
		return nil
	})
	return r
}

// fault records a problem that is not being mended. In a dry run, the first fault ends the pass.
func (r *repairer) fault(text string) {
	text = strings.TrimPrefix(text, ErrDamaged.Error()+": ")
	if r.dryRun && r.err == nil {
		r.err = fmt.Errorf("%w: %s", ErrDamaged, text)
	}
	if len(r.Faults) < maxFaults && !slices.Contains(r.Faults, text) {
		r.Faults = append(r.Faults, text)
	}
}

// review collects the mends that one entry needs. The mends are applied only if the review met no damage while reading.
type review struct {
	*Tx
	mends []mend
}

type mend struct {
	index   Bucket
	problem string // what is wrong, in words for the operator
	apply   func()
}

func (v *review) mend(index Bucket, problem string, apply func()) {
	v.mends = append(v.mends, mend{index, problem, apply})
}

func (v *review) set(index Bucket, key, value []byte) {
	problem := " is wrong"
	if v.get(index, key) == nil {
		problem = " is missing"
	}
	v.mend(index, describeEntry(index, string(key))+problem, func() { v.put(index, key, value) })
}

func (v *review) drop(index Bucket, key []byte) {
	v.mend(index, describeEntry(index, string(key))+" is wrong", func() { v.remove(index, key) })
}

type (
	reviewer func(v *review, key []byte)
	// source finds a bucket in a transaction. It returns nil if the bucket is gone.
	source func(*Tx) *bolt.Bucket
)

func inBucket(name Bucket) source { return func(tx *Tx) *bolt.Bucket { return tx.bucket(name) } }

// errBusy makes a dry run finish the pending work before it reviews a batch. Pending work leaves indexes incomplete, which
// would look like damage.
var errBusy = errors.New("work is pending")

// sweep reviews every key of a bucket that has the prefix, in batches. Each batch is first reviewed in a read transaction,
// and is repeated in a write transaction only if it needs mending.
func (r *repairer) sweep(bucket source, prefix []byte, look reviewer) {
	for start, more := prefix, true; more && r.err == nil; {
		var next []byte
		var mended map[string]int
		batch := func(tx *Tx) error {
			if r.dryRun && tx.Busy() {
				return errBusy
			}
			if b := bucket(tx); b != nil {
				next, mended = r.reviewBatch(tx, firstKeys(from(b, prefix, start), batchBudget+1), look)
			}
			if !tx.raw.Writable() {
				r.done += batchBudget - min(batchBudget, tx.budget)
			}
			return nil
		}
		err := r.store.View(batch)
		switch {
		case r.err != nil:
			return
		case errors.Is(err, errBusy):
			r.err = r.store.finishWork()
			continue
		case err == nil && len(mended) > 0:
			err = r.store.Update(batch)
		}
		if errors.Is(err, ErrDamaged) {
			r.fault(err.Error())
			return
		}
		if r.err = err; err == nil {
			for index, n := range mended {
				r.Mended[index] += n
			}
			r.report()
		}
		start, more = next, next != nil
	}
}

// reportEvery is how much of a batch's allowance a dry run uses between reports of its progress. A check runs while people play,
// and each report lets the caller yield to their games. Yielding costs more than reviewing a small entry does.
const reportEvery = 64

// report tells the pass how far the step has come. An error from the pass stops the repairer.
func (r *repairer) report() {
	if r.err == nil {
		r.err = r.pass.report(r.step, r.done, r.total)
	}
}

// reviewBatch reviews keys until the budget is spent, and returns the first key that it did not reach, if any. In a read
// transaction it counts the mends without applying them.
func (r *repairer) reviewBatch(tx *Tx, keys [][]byte, look reviewer) (next []byte, mended map[string]int) {
	mended, tx.budget = map[string]int{}, batchBudget
	v, reportAt := &review{Tx: tx}, batchBudget
	for _, key := range keys {
		if tx.budget <= 0 {
			return bytes.Clone(key), mended
		}
		if r.dryRun && tx.budget <= reportAt {
			r.report()
			reportAt = tx.budget - reportEvery
		}
		if r.err != nil {
			break
		}
		tx.budget--
		v.mends = nil
		if err := catchFaults(func() error { look(v, key); return tx.err }); err != nil {
			r.fault(err.Error())
			tx.err = nil
			continue
		}
		if r.dryRun && v.mends != nil {
			r.fault(v.mends[0].problem)
		}
		for _, m := range v.mends {
			mended[string(m.index)]++
			if tx.raw.Writable() {
				m.apply()
			}
		}
		if tx.err != nil {
			break
		}
	}
	return nil, mended
}

// once runs a review that is not about any particular key.
func (r *repairer) once(look func(*review)) {
	r.sweep(inBucket(metaBucket), []byte(metaSchema), func(v *review, _ []byte) { look(v) })
}
