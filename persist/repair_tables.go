package persist

import (
	"bytes"
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// mendTables puts each table's counts right, removes the rows that no run
// accounts for, and then enters every player's best.
func (r *repairer) mendTables() {
	var names [][]byte
	r.sweep(inBucket(tablesBucket), nil, func(v *review, name []byte) {
		b := v.bucket(tablesBucket).Bucket(name)
		// Prune may have removed part of an expired table already.
		if v.expired(Period(name)) {
			return
		}
		if !v.raw.Writable() {
			names = append(names, name)
		}
		v.budget -= count(b, levelKey(0, nil)) / rowsPerRun
		if !newCountedSet(b).countsAgree() {
			problem := describeTable(name) + " counts its rows wrongly"
			v.mend(tablesBucket, problem, func() { v.setErr(errors.Join(newCountedSet(b).recount(), countChange(b))) })
		}
	})
	for _, name := range names {
		table := func(tx *Tx) *bolt.Bucket {
			if tx.expired(Period(name)) {
				return nil
			}
			return tx.bucket(tablesBucket).Bucket(name)
		}
		r.sweep(table, levelKey(0, nil), func(v *review, key []byte) { v.dropStrayRow(name, key[1:]) })
		r.sweep(table, []byte{standingPrefix}, func(v *review, key []byte) { v.dropStrayStanding(name, key) })
	}
	r.sweep(inBucket(playersBucket), nil, (*review).addBestRows)
}

// rowsPerRun is how many rows can be counted in the time that it takes to read a run.
const rowsPerRun = 4

func (v *review) dropStrayRow(table, key []byte) {
	b := v.bucket(tablesBucket).Bucket(table)
	run, found := v.Run(RunID(toNumber(key)))
	eligible := found && v.get(playersBucket, number(run.Player)) != nil && !v.bannedID(run.Player)
	own, _ := standing(b, run.holder())
	if eligible && bytes.Equal(own[:], key) && v.givesRow(run, table, own, newCountedSet(b).get(key)) {
		return
	}
	problem := fmt.Sprintf("%s has a wrong row for run %s", describeTable(table), RunID(toNumber(key)))
	v.mend(tablesBucket, problem, func() { v.setErr(errors.Join(newCountedSet(b).remove(key), countChange(b))) })
}

// givesRow reports whether a run accounts for exactly this key and value on the table.
func (v *review) givesRow(run Run, table []byte, key rowKey, value []byte) bool {
	var window []Run
	if run.averaged() && len(value) > len(number(run.Player)) {
		window = append(v.windowBefore(run), run)
	}
	for claim := range run.entries(window) {
		if claim.key == key && bytes.Equal(claim.tableName(), table) && bytes.Equal(claim.value(), value) {
			return true
		}
	}
	return false
}

// dropStrayStanding removes a player's pointer to their row, if the row is missing or is somebody else's.
func (v *review) dropStrayStanding(table, key []byte) {
	b := v.bucket(tablesBucket).Bucket(table)
	if row := newCountedSet(b).get(b.Get(key)); !bytes.HasPrefix(row, key[1:]) {
		v.mend(tablesBucket, describeTable(table)+" points a player to a row that is not theirs", func() { v.setErr(b.Delete(key)) })
	}
}

// addBestRows works out a player's best result for each table, and adds those that the tables lack.
func (v *review) addBestRows(id []byte) {
	p, _ := v.Player(PlayerID(toNumber(id)))
	if v.Banned(p) {
		return
	}
	best := newBestRows(func(Run) []Run { return nil })
	for run := range v.runsAt(forwards(v.bucket(historyBucket), id)) {
		v.budget--
		best.add(run)
	}
	for _, claim := range best.rows {
		if v.improves(claim) {
			problem := fmt.Sprintf("%s lacks the best result of %q", describeTable(claim.tableName()), p.Name)
			v.mend(tablesBucket, problem, func() { v.offer(claim) })
		}
	}
}
