package persist

import (
	"bytes"
	"time"

	"github.com/arcade/arcade/persist/date"
)

// News is something that happened. It holds no name, so it follows a rename, a link, a ban and a deletion.
type News struct {
	Number uint64    `json:"-"`
	At     time.Time `json:"at"`
	Kind   string    `json:"kind"`
	Run    RunID     `json:"run,omitzero"`
	// Answer is the run that answered a challenge to Run, unless it was a guest's. Result is what it came to.
	Answer RunID  `json:"answer,omitzero"`
	Result string `json:"result,omitzero"`
	Won    bool   `json:"won,omitzero"`
	Drawn  bool   `json:"drawn,omitzero"` // neither won
	// Month and Place name a medal.
	Month date.Date `json:"month,omitzero"`
	Place int       `json:"place,omitzero"`
	// Corrected is set if a medal or a day's win has changed hands since it was first told.
	Corrected bool `json:"corrected,omitzero"`
	// Match is one in which the reader came in Place.
	Match *Match `json:"match,omitzero"`
}

// Match is how some rounds of a race ended.
type Match struct {
	Rounds  int          `json:"rounds"`
	Players int          `json:"players"`
	Podium  []MatchPlace `json:"podium"`
}

// MatchPlace has the Player 0 for a guest.
type MatchPlace struct {
	Player PlayerID `json:"player"`
	Stars  int      `json:"stars"`
}

// Everyone is the reader of public news.
const Everyone PlayerID = 0

// newsKept is how many items each reader has.
const newsKept = 100

func newsKey(reader PlayerID, n uint64) []byte { return append(number(reader), number(n)...) }

// AddNews returns the item with its number, and keeps the moves of its runs.
func (tx *Tx) AddNews(reader PlayerID, n News) News {
	var err error
	n.Number, err = tx.bucket(inNews).NextSequence()
	tx.note(err)
	putJSON(tx, inNews, newsKey(reader, n.Number), n)
	tx.trimNews(reader)
	tx.keep(n.Run, n.At)
	tx.keep(n.Answer, n.At)
	return n
}

func (tx *Tx) trimNews(reader PlayerID) {
	keys := keysOf(forwards(tx.bucket(inNews), number(reader)))
	for _, key := range keys[:max(0, len(keys)-newsKept)] {
		tx.remove(inNews, key)
	}
}

// NewsFor returns up to limit of a reader's items with higher numbers, newest first.
func (tx *Tx) NewsFor(reader PlayerID, after uint64, limit int) (items []News) {
	for key := range backwards(tx.bucket(inNews), number(reader)) {
		if toNumber(key) <= after || len(items) == limit {
			break
		}
		n, _ := getJSON[News](tx, inNews, key)
		n.Number = toNumber(key)
		items = append(items, n)
	}
	return items
}

func (tx *Tx) mergeNews(into, other PlayerID) {
	for _, key := range keysOf(forwards(tx.bucket(inNews), number(other))) {
		tx.put(inNews, append(number(into), key[8:]...), bytes.Clone(tx.get(inNews, key)))
		tx.remove(inNews, key)
	}
	tx.trimNews(into)
}
