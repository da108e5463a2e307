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
	r.sweep(named(inTables), nil, func(v *review, name []byte) {
		b := v.bucket(inTables).Bucket(name)
		if v.expired(Period(name)) { // Prune is taking it apart
			return
		}
		if !v.raw.Writable() {
			names = append(names, name)
		}
		v.allowance -= count(b, at(0, nil)) / rowsPerRun
		if !rowsIn(b).sound() {
			v.mend(inTables, describeTable(name)+" counts its rows wrongly", func() { v.note(errors.Join(rowsIn(b).recount(), noteChange(b))) })
		}
	})
	for _, name := range names {
		table := func(tx *Tx) *bolt.Bucket {
			if tx.expired(Period(name)) {
				return nil
			}
			return tx.bucket(inTables).Bucket(name)
		}
		r.sweep(table, at(0, nil), func(v *review, key []byte) { v.strayRow(name, key[1:]) })
		r.sweep(table, []byte{standingPrefix}, func(v *review, key []byte) { v.strayStanding(name, key) })
	}
	r.sweep(named(inPlayers), nil, (*review).enterBests)
}

// rowsPerRun is how many rows can be counted in the time that it takes to read a run.
const rowsPerRun = 4

func (v *review) strayRow(table, key []byte) {
	b := v.bucket(inTables).Bucket(table)
	run, found := v.Run(RunID(toNumber(key)))
	eligible := found && v.get(inPlayers, number(run.Player)) != nil && !v.bannedID(run.Player)
	own, _ := standing(b, run.holder())
	if eligible && bytes.Equal(own[:], key) && v.claims(run, table, own, rowsIn(b).get(key)) {
		return
	}
	problem := fmt.Sprintf("%s has a wrong row for run %s", describeTable(table), RunID(toNumber(key)))
	v.mend(inTables, problem, func() { v.note(errors.Join(rowsIn(b).remove(key), noteChange(b))) })
}

// claims reports whether a run gives just this row.
func (v *review) claims(run Run, table []byte, key rowKey, value []byte) bool {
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

func (v *review) strayStanding(table, key []byte) {
	b := v.bucket(inTables).Bucket(table)
	if row := rowsIn(b).get(b.Get(key)); !bytes.HasPrefix(row, key[1:]) {
		v.mend(inTables, describeTable(table)+" points a player to a row that is not theirs", func() { v.note(b.Delete(key)) })
	}
}

func (v *review) enterBests(id []byte) {
	p, _ := v.Player(PlayerID(toNumber(id)))
	if v.Banned(p) {
		return
	}
	best := newBestRows(func(Run) []Run { return nil })
	for run := range v.runsAt(forwards(v.bucket(inHistory), id)) {
		v.allowance--
		best.add(run)
	}
	for _, claim := range best.rows {
		if v.improves(claim) {
			problem := fmt.Sprintf("%s lacks the best result of %q", describeTable(claim.tableName()), p.Name)
			v.mend(inTables, problem, func() { v.offer(claim) })
		}
	}
}
