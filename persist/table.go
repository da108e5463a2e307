package persist

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/arcade/arcade/persist/date"
)

// Metric is what a table is sorted by. Metrics are bits, so that one value can hold a set.
type Metric uint8

// The metrics. Their numbers are stored.
const (
	ByTime    Metric = 1 << iota // fastest first, then by fewer moves
	ByMoves                      // fewest moves first, then by time
	ByAverage                    // the average time of five runs in a row
	ByScore                      // highest first, then by fewer steps
	// ByAverage12 is the average of twelve runs in a row. It applies to every run that has ByAverage, since earlier releases
	// did not store this bit.
	ByAverage12
)

// Window returns how many runs make up an average, or 0 for a table of single runs.
func (m Metric) Window() int {
	switch m {
	case ByAverage:
		return 5
	case ByAverage12:
		return longestAverage
	default:
		return 0
	}
}

const longestAverage = 12

// Period is the time that a table covers. Periods sort by their first day.
type Period string

// AllTime is the period that covers every date.
const AllTime Period = "all"

// Day returns the period of one date.
func Day(day date.Date) Period { return Period(day.String() + "d") }

// Week returns the period of the week, from Monday to Sunday, in which a date lies.
func Week(day date.Date) Period { return Period(day.FirstOfWeek().String() + "w") }

// First returns the first date of the period, or the zero date for AllTime.
func (p Period) First() date.Date {
	first, _ := date.Parse(strings.TrimRight(string(p), "dw"))
	return first
}

// Has reports whether a date lies in the period.
func (p Period) Has(day date.Date) bool { return p == AllTime || p == Day(day) || p == Week(day) }

// Table names a high score table. A table has one row for each player, which holds their best result.
type Table struct {
	Mode   string
	By     Metric
	Period Period
}

func (t Table) name() []byte { return t.dailyName()[len(dailyPrefix):] }

// dailyPrefix starts the name of a daily's table. The prefix sorts after every dated period, so the table never expires.
const dailyPrefix = "daily/"

func (t Table) dailyName() []byte {
	return []byte(dailyPrefix + string(t.Period) + "/" + t.Mode + "/" + strconv.Itoa(int(t.By)))
}

// Row is a line of a table. If a merge has left a player with two rows in one daily, the worse row has no name and no player.
type Row struct {
	Rank int
	Name string
	// Run is the run that earned the row. For an average, it is the last ranked run of those averaged.
	Run Run
	// Average and Runs are set only on a table of averages. Runs lists the averaged runs, oldest first.
	Average time.Duration
	Runs    []RunID
}

// standingPrefix starts the keys under which a table's bucket stores each player's row key. The same bucket holds the
// countedSet of rows, where a row's value is its holder followed by any averaged runs. The bucket's sequence counts the
// table's changes.
const standingPrefix = 'p'

func standingKey(player PlayerID) []byte { return append([]byte{standingPrefix}, number(player)...) }

// expired reports whether a period, or the name of a table, is before the horizon of Prune.
func (tx *Tx) expired(p Period) bool {
	return string(p) < string(tx.get(metaBucket, []byte(metaHorizon)))
}

// table returns the bucket of a table, or nil if the table has expired or has never had a row.
func (tx *Tx) table(t Table) *bolt.Bucket {
	// No daily has an all-time table, and an all-time table never expires.
	if t.Period != AllTime {
		if b := tx.bucket(tablesBucket).Bucket(t.dailyName()); b != nil || tx.expired(t.Period) {
			return b
		}
	}
	return tx.bucket(tablesBucket).Bucket(t.name())
}

func standing(b *bolt.Bucket, player PlayerID) (key rowKey, found bool) {
	if b == nil {
		return key, false
	}
	return key, copy(key[:], b.Get(standingKey(player))) > 0
}

func (e entry) value() []byte {
	value := number(e.holder)
	for _, id := range e.runs {
		value = append(value, number(id)...)
	}
	return value
}

func (e entry) tableName() []byte {
	if e.daily {
		return e.table.dailyName()
	}
	return e.table.name()
}

// improves reports whether a claim would be a player's first row on its table, or a better one.
func (tx *Tx) improves(claim entry) bool {
	name := claim.tableName()
	old, stands := standing(tx.bucket(tablesBucket).Bucket(name), claim.holder)
	return !tx.expired(Period(name)) && (!stands || claim.key.beats(old))
}

// offer stores a candidate as its holder's row, if it improves on the row that is there.
func (tx *Tx) offer(claim entry) {
	if !tx.improves(claim) {
		return
	}
	b, err := tx.bucket(tablesBucket).CreateBucketIfNotExists(claim.tableName())
	if err != nil {
		tx.setErr(err)
		return
	}
	rows := newCountedSet(b)
	if old, stands := standing(b, claim.holder); stands {
		tx.setErr(rows.remove(old[:]))
	}
	tx.setErr(rows.insert(claim.key[:], claim.value()))
	tx.setErr(b.Put(standingKey(claim.holder), claim.key[:]))
	tx.setErr(countChange(b))
}

func countChange(table *bolt.Bucket) error { return table.SetSequence(table.Sequence() + 1) }

// removeRow removes a player's row from a table, even from one that has expired and is not yet pruned.
func (tx *Tx) removeRow(player PlayerID, table []byte) {
	b := tx.bucket(tablesBucket).Bucket(table)
	if key, stands := standing(b, player); stands {
		tx.setErr(newCountedSet(b).remove(key[:]))
		tx.setErr(b.Delete(standingKey(player)))
		tx.setErr(countChange(b))
	}
}

// Total returns the number of rows of a table.
func (tx *Tx) Total(t Table) int {
	if b := tx.table(t); b != nil {
		return newCountedSet(b).total()
	}
	return 0
}

// Rows returns up to limit rows of a table, best first, leaving out the first skip rows.
func (tx *Tx) Rows(t Table, skip, limit int) (rows []Row) {
	b := tx.table(t)
	if b == nil {
		return nil
	}
	for key, value := range newCountedSet(b).from(skip) {
		if len(rows) >= limit {
			break
		}
		rows = append(rows, tx.row(b, skip+len(rows)+1, key, value))
	}
	return rows
}

// Standing returns a player's row on a table, and reports whether they have one.
func (tx *Tx) Standing(t Table, player PlayerID) (Row, bool) {
	b := tx.table(t)
	key, stands := tx.bestRow(b, player)
	if !stands {
		return Row{}, false
	}
	rows := newCountedSet(b)
	return tx.row(b, rows.rank(key[:])+1, key[:], rows.get(key[:])), true
}

func (tx *Tx) row(table *bolt.Bucket, rank int, key, value []byte) Row {
	row := Row{Rank: rank, Run: tx.indexedRun(RunID(toNumber(key))), Runs: averagedRuns(value)}
	name, found := tx.NameOf(row.Run.Player)
	row.Name = name
	if row.Run.Daily {
		if best, _ := tx.bestRow(table, row.Run.Player); !found || !bytes.Equal(best[:], key) {
			row.Name, row.Run.Player = "", 0
		}
	}
	if row.Runs != nil {
		// At most one run of an average is not ranked, so the run before is ranked.
		if row.Run.Status != Ranked {
			row.Run = tx.indexedRun(row.Runs[len(row.Runs)-2])
		}
		row.Average = time.Duration(binary.BigEndian.Uint32(key)) * time.Millisecond
	}
	return row
}

func averagedRuns(value []byte) (runs []RunID) {
	for id := range slices.Chunk(value[8:], 8) {
		runs = append(runs, RunID(toNumber(id)))
	}
	return runs
}

// isOnTable reports whether the run is part of a row in a period that has not expired. A daily's table is kept for good,
// but counts here only until its day is before the horizon.
func (tx *Tx) isOnTable(run Run) bool {
	for t := range run.tables {
		b := tx.table(t)
		if key, found := standing(b, run.holder()); found && !tx.expired(t.Period) &&
			(bytes.HasSuffix(key[:], number(run.ID)) || slices.Contains(averagedRuns(newCountedSet(b).get(key[:])), run.ID)) {
			return true
		}
	}
	return false
}

// Ranking returns those of the given players who have a row on the table, best first.
func (tx *Tx) Ranking(t Table, players []PlayerID) (ranked []PlayerID) {
	for _, row := range tx.rowsOf(tx.table(t), players) {
		ranked = append(ranked, row.player)
	}
	return ranked
}

type playersRow struct {
	player PlayerID
	key    rowKey
}

func (tx *Tx) rowsOf(table *bolt.Bucket, players []PlayerID) (rows []playersRow) {
	for _, player := range players {
		if key, stands := tx.bestRow(table, player); stands {
			rows = append(rows, playersRow{player, key})
		}
	}
	slices.SortFunc(rows, func(a, b playersRow) int { return bytes.Compare(a.key[:], b.key[:]) })
	return rows
}

// Above returns the run of a player's row, and the runs of up to limit rows above that row, nearest first. It suits tables
// of single runs. If among is not nil, only the rows of those players count. A player without a row has no rows above.
func (tx *Tx) Above(t Table, player PlayerID, among []PlayerID, limit int) (own Run, above []Run) {
	b := tx.table(t)
	mine, found := standing(b, player)
	if !found {
		return own, nil
	}
	var keys [][]byte
	if among == nil {
		keys = firstKeys(before(b, levelKey(0, nil), levelKey(0, mine[:])), limit)
	}
	for _, row := range slices.Backward(tx.rowsOf(b, among)) {
		if row.key.beats(mine) && len(keys) < limit {
			keys = append(keys, row.key[:])
		}
	}
	for _, key := range keys {
		above = append(above, tx.indexedRun(RunID(toNumber(key))))
	}
	return tx.indexedRun(RunID(toNumber(mine[:]))), above
}
