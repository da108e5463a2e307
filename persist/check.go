package persist

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// Verifier returns an error unless the record gives the run's result.
type Verifier func(run Run, record []byte) error

// Counts says how much a check looked at.
type Counts struct{ Players, Runs, Records, Rows int }

// Inspect reads every page, decodes every value, verifies every record and works
// out every table anew. It returns ErrDamaged with the first fault it finds.
// No write waits for it.
func (p Pass) Inspect(s *Store) (Counts, error) {
	for {
		c := &checker{pass: p}
		err := s.finishWork()
		if err == nil {
			err = s.View(c.check)
		}
		if !errors.Is(err, errBusy) {
			return c.Counts, err
		}
	}
}

// Check is Inspect, and then holds up writes to see that every page is either used or free.
func (p Pass) Check(s *Store) (Counts, error) {
	counts, err := p.Inspect(s)
	if err != nil {
		return counts, err
	}
	// bbolt's own check runs where no fault can be caught, so it comes after
	// every page has proved readable. It must not overlap a write.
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

var errBusy = errors.New("work is pending")

type checker struct {
	*Tx
	Counts
	pass                 Pass
	keys, open, attempts int
	names, addresses     int
}

func (c *checker) require(holds bool, fault string) {
	if !holds {
		c.damaged(fault)
	}
}

func (c *checker) check(tx *Tx) error {
	c.Tx = tx
	if c.Busy() {
		return errBusy
	}
	c.checkLog()
	c.Bans()
	c.checkValues()
	for key, value := range forwards(c.bucket(inCollections), nil) {
		c.require(json.Valid(value), fmt.Sprintf("the record %q cannot be read", key))
	}
	for key := range forwards(c.bucket(inPlayers), nil) {
		player, _ := c.Player(PlayerID(toNumber(key)))
		c.checkPlayer(player)
		if c.err != nil {
			return c.err
		}
	}
	c.require(c.Counts.Players == c.Tx.Players(), "the count of players is wrong")
	for name, want := range map[bucketName]int{
		inKeys: c.keys, inNames: c.names, inRuns: c.Counts.Runs, inHistory: c.Counts.Runs,
		inRecords: c.Records, inOpen: c.open, inAttempts: c.attempts, inAddresses: c.addresses,
	} {
		c.require(count(c.bucket(name), nil) == want, fmt.Sprintf("the %s hold entries that belong to no player", name))
	}
	rows := 0
	for name := range forwards(c.bucket(inTables), nil) {
		b := c.bucket(inTables).Bucket(name)
		if n := count(b, nil); n > 0 && !c.expired(Period(name)) {
			n = count(b, at(0, nil))
			c.require(rowsIn(b).sound() && n == count(b, []byte{standingPrefix}), fmt.Sprintf("table %q counts its rows wrongly", name))
			rows += n
		}
	}
	c.require(rows == c.Counts.Rows, "a table has a row that no run accounts for")
	return nil
}

func count(b *bolt.Bucket, prefix []byte) (n int) {
	for range forwards(b, prefix) {
		n++
	}
	return n
}

func (c *checker) checkPlayer(p Player) {
	c.Counts.Players++
	c.note(c.pass.report("checking", c.Counts.Players, c.Tx.Players()))
	c.keys += len(p.Keys)
	c.names += len(p.Claims)
	for index, keys := range map[bucketName][]string{inKeys: p.Keys, inNames: p.Claims} {
		for _, key := range keys {
			c.require(c.owner(index, key) == p.ID, fmt.Sprintf("the %s have lost %q", index, p.Name))
		}
	}
	if _, known := c.Address(p); known {
		c.addresses++
	}
	best := newBestRows(func(Run) []Run { return nil })
	for run := range c.runsAt(forwards(c.bucket(inHistory), number(p.ID))) {
		c.note(c.pass.report("checking", c.Counts.Players, c.Tx.Players()))
		if c.err != nil {
			return
		}
		c.checkRun(p, run)
		best.add(run)
	}
	if c.Banned(p) {
		return
	}
	for _, claim := range best.rows {
		table := claim.table
		if c.expired(table.Period) && !claim.daily {
			continue
		}
		c.Counts.Rows++
		b := c.table(table)
		key, _ := standing(b, claim.holder)
		c.require(key == claim.key && bytes.Equal(rowsIn(b).get(key[:]), claim.value()),
			fmt.Sprintf("table %q does not show the best of %q", table.name(), p.Name))
	}
}

func (c *checker) checkRun(p Player, run Run) {
	c.Counts.Runs++
	if run.Player != p.ID || run.ID > c.LastRunID() || !c.hasSoundHint(run) ||
		run.Status.Finished() != (c.get(inOpen, number(run.ID)) == nil) {
		c.damaged(fmt.Sprintf("run %s is filed wrongly", run.ID))
	}
	if !run.Status.Finished() {
		c.open++
	}
	if run.Daily && !run.Aside {
		first, found := c.Attempt(p.ID, run.Mode, run.Date())
		c.require(run.standIn == 0 || slices.Contains(c.holders(p.ID), run.standIn), fmt.Sprintf("run %s has lost its stand-in", run.ID))
		c.require(found && (first.ID == run.ID || run.Status != Ranked || run.standIn != 0),
			fmt.Sprintf("run %s is not its day's attempt", run.ID))
		if first.ID == run.ID {
			c.attempts++
		}
	}
	if record := c.Record(run); record != nil {
		c.Records++
		if err := c.pass.Verify(run, record); err != nil {
			c.note(fmt.Errorf("%w: run %s: %w", ErrDamaged, run.ID, err))
		}
	}
}

func (c *checker) checkLog() {
	for key := range forwards(c.bucket(inAuthors), nil) {
		e, found := getJSON[LogEntry](c.Tx, inLog, key[8:])
		c.require(found && (e.Player == 0 || c.Taken(e.Player)), "the log has lost an entry, or names a player who is gone")
	}
	c.require(count(c.bucket(inLog), nil) == count(c.bucket(inAuthors), nil), "the log has an entry with no author")
}
