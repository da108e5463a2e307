package persist

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// This file holds all that the store knows about what earlier releases wrote. The rest of the package sees today's formats.

// bucketsOf lists the buckets that a store of a schema has.
func bucketsOf(schema uint64) []Bucket {
	all := []Bucket{
		metaBucket, playersBucket, keysBucket, namesBucket, bansBucket, runsBucket, recordsBucket,
		historyBucket, openBucket, attemptsBucket, tablesBucket, untidyBucket,
	}
	if schema >= 2 {
		all = append(all, pendingBucket, LogBucket, AuthorsBucket, AddressesBucket, NewsBucket, KeptBucket, MedalsBucket)
	}
	if schema >= 3 {
		all = append(all, collectionsBucket)
	}
	return all
}

// markBlanked marks the entries of deleted players in a log of schema 2, which had no "blanked" field. A ban on a key
// that was never a player's looks the same there, so that key also leaves the log when its ban is lifted.
func (tx *Tx) markBlanked() {
	type entry struct {
		Target string
		Keys   []string
	}
	isFingerprint := func(key string) bool { return strings.HasPrefix(key, "SHA256:") }
	for _, byOperator := range AuthorsBucket.Keys(tx, Key(0)) {
		key := Key(LastNumber(byOperator))
		if e, _ := GetJSON[entry](tx, LogBucket, key); e.Target == "" && slices.ContainsFunc(e.Keys, isFingerprint) {
			fields, _ := GetJSON[map[string]json.RawMessage](tx, LogBucket, key)
			fields["blanked"] = json.RawMessage("true")
			PutJSON(tx, LogBucket, key, fields)
		}
	}
}

// Order returns a number that sorts runs by when they finished. Schema 1 did not store that order, so its runs sort by when they began.
func (r Run) Order() uint64 { return cmp.Or(r.result, uint64(r.ID)) }

// HasHeardOf reports whether a run had finished when the player was last told who had passed them.
// Schema 1 stored only the newest run at the time when the player left.
func (p Player) HasHeardOf(run Run) bool {
	return run.Order() <= p.Told || p.Told == 0 && run.ID <= p.Seen
}

// hasTable reports whether the run's mode has a table by a metric. Earlier releases did not store ByAverage12, so ByAverage implies it.
func (r Run) hasTable(by Metric) bool {
	return r.Tables&by != 0 || by == ByAverage12 && r.Tables&ByAverage != 0
}

// hasValidHint reports whether a run's entry in the history has the right value. Schema 1 stored Marked there, which is also accepted.
func (tx *Tx) hasValidHint(run Run) bool {
	value := tx.get(historyBucket, run.historyKey())
	return bytes.Equal(value, run.historyHint()) || string(value) == Marked
}

// hintRulesOut reports whether the value of a history entry shows that its run is not in a series. Schema 1's value, Marked, shows nothing.
func hintRulesOut(hint []byte, series PlayerID) bool {
	return len(hint) == numberSize && PlayerID(toNumber(hint)) != series
}

// statusBeforeVoid returns the status that a void run had. Schema 1 did not store that status, so judge has to work it out.
func (r Run) statusBeforeVoid(judge func(Run) (Status, error)) (Status, error) {
	if r.beforeVoid == 0 {
		return judge(r)
	}
	return r.beforeVoid, nil
}
