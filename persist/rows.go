package persist

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/arcade/arcade/persist/date"
)

// rowKey is the key of a row, and sorts the best row first. It holds the figure that the table ranks by, the figure that
// breaks ties, and the run's id.
type rowKey [16]byte

func newRowKey(first, second uint32, run RunID) (key rowKey) {
	binary.BigEndian.PutUint32(key[0:], first)
	binary.BigEndian.PutUint32(key[4:], second)
	binary.BigEndian.PutUint64(key[8:], uint64(run))
	return key
}

func (k rowKey) beats(other rowKey) bool { return bytes.Compare(k[:], other[:]) < 0 }

// slot identifies a player's row on one table. A table has at most one row for each holder.
type slot struct {
	table  Table
	holder PlayerID
}

// entry is a candidate for a row. For an average, runs lists the runs that are averaged.
type entry struct {
	slot
	key   rowKey
	runs  []RunID
	daily bool
}

func (r Run) key(by Metric) rowKey {
	switch by {
	case ByMoves:
		return newRowKey(uint32(r.Moves), milliseconds(r.Time), r.ID)
	case ByScore:
		return newRowKey(math.MaxUint32-uint32(r.Score), uint32(r.Steps), r.ID)
	default:
		return newRowKey(milliseconds(r.Time), uint32(r.Moves), r.ID)
	}
}

// Beats reports whether the run would stand above another, on a table of single runs.
func (r Run) Beats(other Run, by Metric) bool { return r.key(by).beats(other.key(by)) }

// Compare orders two runs as a table of single runs does, the better first.
func (r Run) Compare(other Run, by Metric) int {
	mine, theirs := r.key(by), other.key(by)
	return bytes.Compare(mine[:], theirs[:])
}

// Date returns the date that the run belongs to, which is the date on which the run began.
// Every table, daily try and season files the run under this date.
func (r Run) Date() date.Date { return cmp.Or(r.Day, dateInUTC(r.Began)) }

func dateInUTC(t time.Time) date.Date { return date.Of(t.UTC()) }

func (r Run) periods() []Period {
	if r.Daily {
		return []Period{Day(r.Date())}
	}
	return []Period{AllTime, Week(r.Date()), Day(r.Date())}
}

// tables yields the tables on which the run could have a row.
func (r Run) tables(yield func(Table) bool) {
	periods := r.periods()
	for by := ByTime; by <= ByAverage12; by <<= 1 {
		if !r.hasTable(by) {
			continue
		}
		for _, period := range periods {
			if !yield(Table{Mode: r.Mode, By: by, Period: period}) {
				return
			}
		}
	}
}

// averaged reports whether the run counts towards averages.
func (r Run) averaged() bool { return r.Tables&ByAverage != 0 && !r.Aside && r.Status.Finished() }

// entries yields the run's candidate rows, at most one for each table. The window holds the latest averaged runs of the
// run's series, oldest first, and ends with the run itself.
func (r Run) entries(window []Run) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for table := range r.tables {
			if claim, valid := r.entryOn(table, window); valid && !yield(claim) {
				return
			}
		}
	}
}

func (r Run) entryOn(table Table, window []Run) (claim entry, valid bool) {
	switch n := table.By.Window(); {
	case n == 0:
		claim, valid = entry{key: r.key(table.By), daily: r.Daily}, r.Status == Ranked
	case len(window) >= n && slices.Contains(window[len(window)-n].periods(), table.Period):
		claim, valid = average(window[len(window)-n:])
	}
	claim.slot = slot{table, r.holder()}
	return claim, valid
}

// average returns the row for the mean of some runs, without the best and the worst. A run that is not ranked counts as
// the worst, and with two such runs there is no average. There is also no average if any run is void: otherwise that run
// would be dropped as the worst, and voiding it could leave the average unchanged.
func average(window []Run) (claim entry, valid bool) {
	var ranked []Run
	for _, run := range window {
		claim.runs = append(claim.runs, run.ID)
		if run.Status == Void {
			return entry{}, false
		}
		if run.Status == Ranked {
			ranked = append(ranked, run)
		}
	}
	n := len(window)
	if len(ranked) < n-1 {
		return entry{}, false
	}
	slices.SortFunc(ranked, func(a, b Run) int { return cmp.Or(cmp.Compare(a.Time, b.Time), a.Moves-b.Moves) })
	var total time.Duration
	var moves int
	for _, run := range ranked[1 : n-1] {
		total += run.Time
		moves += run.Moves
	}
	mean := (total / time.Duration(n-2)).Round(time.Millisecond)
	claim.key = newRowKey(milliseconds(mean), uint32(moves), window[n-1].ID)
	return claim, true
}

// Average returns the average that a table by m would show for the last m.Window() of the runs, which are given oldest
// first. valid is false if m is not an average, or if the runs do not give one.
func (m Metric) Average(runs []Run) (mean time.Duration, valid bool) {
	if m.Window() == 0 || len(runs) < m.Window() {
		return 0, false
	}
	claim, valid := average(runs[len(runs)-m.Window():])
	return time.Duration(binary.BigEndian.Uint32(claim.key[:])) * time.Millisecond, valid
}

// bestRows works out a player's rows from their runs, given oldest first in each mode.
type bestRows struct {
	rows    map[slot]entry
	windows map[seriesKey][]Run
	// earlier returns the runs before a given run. It is called for the first run that is added of each series.
	earlier func(Run) []Run
}

type seriesKey struct {
	player PlayerID
	mode   string
}

func newBestRows(earlier func(Run) []Run) bestRows {
	return bestRows{rows: map[slot]entry{}, windows: map[seriesKey][]Run{}, earlier: earlier}
}

func (b bestRows) add(run Run) {
	var window []Run
	if run.averaged() {
		of := seriesKey{run.series, run.Mode}
		window = b.windows[of]
		if window == nil {
			window = b.earlier(run)
		}
		window = append(window[max(0, len(window)-longestAverage+1):], run)
		b.windows[of] = window
	}
	for claim := range run.entries(window) {
		if old, found := b.rows[claim.slot]; !found || claim.key.beats(old.key) {
			b.rows[claim.slot] = claim
		}
	}
}
