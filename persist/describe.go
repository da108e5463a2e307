package persist

import (
	"fmt"
	"strconv"
	"strings"
)

// describeEntry names an entry of a bucket in words for the operator. The key may be damaged, and so of any length.
func describeEntry(bucket Bucket, key string) string {
	last := toNumber([]byte(key))
	switch bucket {
	case metaBucket:
		return fmt.Sprintf("the stored value %q", key)
	case playersBucket:
		return fmt.Sprintf("the player with the id %d", last)
	case keysBucket:
		return fmt.Sprintf("the owner of the key %q in the index of keys", key)
	case namesBucket:
		return fmt.Sprintf("the owner of the name %q in the index of names", key)
	case bansBucket:
		return fmt.Sprintf("the ban on %q", key)
	case recordsBucket:
		return fmt.Sprintf("the entry for the moves of run %s", RunID(last))
	case historyBucket:
		return fmt.Sprintf("the entry for run %s in its player's history", RunID(last))
	case openBucket:
		return fmt.Sprintf("the entry for run %s in the list of unfinished runs", RunID(last))
	case attemptsBucket:
		day, mode := splitAttemptKey(key)
		return fmt.Sprintf("the entry for a player's first try at %q on %s", mode, day)
	case untidyBucket:
		return "an entry in the list of players whose old moves may need pruning"
	case pendingBucket:
		return "the note of an unfinished merge, deletion or rebuild of a player's rows"
	case collectionsBucket:
		collection, name, _ := strings.Cut(key, "\x00")
		return fmt.Sprintf("the record %q in the collection %q", name, collection)
	case KeptBucket:
		return "an entry in the list of runs whose moves are kept for news or a challenge"
	case LogBucket:
		return fmt.Sprintf("entry %d of the log", last)
	case AuthorsBucket:
		return fmt.Sprintf("the author of entry %d in the index of the log", last)
	case AddressesBucket:
		return fmt.Sprintf("the address of the player with the id %d", last)
	case NewsBucket:
		return fmt.Sprintf("item %d of the news", last)
	case MedalsBucket:
		return fmt.Sprintf("the list of medals for %q", key)
	default:
		return fmt.Sprintf("entry %x of the %s", key, bucket)
	}
}

// describeTable names a table in words for the operator, given the name of the table's bucket.
func describeTable(name []byte) string {
	parts := strings.Split(strings.TrimPrefix(string(name), dailyPrefix), "/") // as Table.dailyName joins them
	if len(parts) != 3 {
		return fmt.Sprintf("the table %q", name)
	}
	period, when := Period(parts[0]), "all time"
	if first := period.First(); period == Week(first) {
		when = "the week of " + first.String()
	} else if period != AllTime {
		when = first.String()
	}
	by, _ := strconv.Atoi(parts[2])
	metrics := map[Metric]string{ByTime: "time", ByMoves: "moves", ByAverage: "ao5", ByScore: "score", ByAverage12: "ao12"}
	return fmt.Sprintf("the table of %q by %s for %s", parts[1], metrics[Metric(by)], when)
}
