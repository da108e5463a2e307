package persist

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"time"
)

const averageOf = 5

// rowKey sorts best first: what the table ranks by, what breaks ties, the run.
type rowKey [16]byte

func newRowKey(first, second uint32, run RunID) (key rowKey) {
	binary.BigEndian.PutUint32(key[0:], first)
	binary.BigEndian.PutUint32(key[4:], second)
	binary.BigEndian.PutUint64(key[8:], uint64(run))
	return key
}

func (k rowKey) beats(other rowKey) bool { return bytes.Compare(k[:], other[:]) < 0 }

// entry is a claim to a row: its key, and for an average the five runs.
type entry struct {
	table Table
	key   rowKey
	runs  []RunID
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

func (r Run) periods() []Period {
	if r.Daily {
		return []Period{Day(r.Began)}
	}
	return []Period{AllTime, Week(r.Began), Day(r.Began)}
}

// tables lists where the run could stand.
func (r Run) tables() (tables []Table) {
	for by := ByTime; by <= ByScore; by <<= 1 {
		if r.Tables&by == 0 {
			continue
		}
		for _, period := range r.periods() {
			tables = append(tables, Table{Mode: r.Mode, By: by, Period: period})
		}
	}
	return tables
}

func (r Run) averaged() bool { return r.Tables&ByAverage != 0 && !r.Aside && r.Status.Finished() }

// entries returns the rows that the run lays claim to. The window holds the
// latest averaged runs of its series, oldest first, ending in the run itself.
func (r Run) entries(window []Run) (claims []entry) {
	for _, table := range r.tables() {
		switch {
		case table.By != ByAverage && r.Status == Ranked:
			claims = append(claims, entry{table: table, key: r.key(table.By)})
		case table.By == ByAverage && len(window) == averageOf && slices.Contains(window[0].periods(), table.Period):
			if claim, valid := average(window); valid {
				claim.table = table
				claims = append(claims, claim)
			}
		}
	}
	return claims
}

// average drops the best and the worst run. One that is not ranked counts as
// the worst, and a second leaves no average.
func average(window []Run) (claim entry, valid bool) {
	var ranked []Run
	for _, run := range window {
		claim.runs = append(claim.runs, run.ID)
		if run.Status == Ranked {
			ranked = append(ranked, run)
		}
	}
	if len(ranked) < averageOf-1 {
		return entry{}, false
	}
	slices.SortFunc(ranked, func(a, b Run) int { return cmp.Or(cmp.Compare(a.Time, b.Time), a.Moves-b.Moves) })
	var total time.Duration
	var moves int
	for _, run := range ranked[1 : averageOf-1] {
		total += run.Time
		moves += run.Moves
	}
	mean := (total / (averageOf - 2)).Round(time.Millisecond)
	claim.key = newRowKey(milliseconds(mean), uint32(moves), window[averageOf-1].ID)
	return claim, true
}

// bestEntries works out a player's rows from all their runs, oldest first.
func bestEntries(runs []Run) map[Table]entry {
	type series struct {
		player PlayerID
		mode   string
	}
	windows := map[series][]Run{}
	best := map[Table]entry{}
	for _, run := range runs {
		var window []Run
		if run.averaged() {
			of := series{run.series, run.Mode}
			windows[of] = append(windows[of][max(0, len(windows[of])-averageOf+1):], run)
			window = windows[of]
		}
		for _, claim := range run.entries(window) {
			if old, found := best[claim.table]; !found || claim.key.beats(old.key) {
				best[claim.table] = claim
			}
		}
	}
	return best
}
