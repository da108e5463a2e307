// Package events stores the events behind the news, each either public or for one reader. Package news puts the events into words.
package events

import (
	"bytes"
	"encoding/json"
	"math"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

// Event is something that happened. It refers to runs and players by id and holds no names, so the news stays correct after a rename, a
// link, a ban or a deletion.
type Event struct {
	Number uint64        `json:"-"`
	At     time.Time     `json:"at"`
	Kind   string        `json:"kind"`
	Run    persist.RunID `json:"run,omitzero"`
	// Answer is the run that answered a challenge to Run, or 0 if a guest answered. Result is the answer's result, as text.
	Answer persist.RunID `json:"answer,omitzero"`
	Result string        `json:"result,omitzero"`
	Won    bool          `json:"won,omitzero"`
	Drawn  bool          `json:"drawn,omitzero"` // neither won
	// Month and Place name a medal.
	Month date.Date `json:"month,omitzero"`
	Place int       `json:"place,omitzero"`
	// Corrected is set if a medal or a day's win has changed hands since it was first announced.
	Corrected bool `json:"corrected,omitzero"`
	// Match is set for the end of a match, in which case Place is the reader's place in it, or 0 in a public event.
	Match *Match `json:"match,omitzero"`
}

// Match is the outcome of a race of several rounds.
type Match struct {
	Rounds  int          `json:"rounds"`
	Players int          `json:"players"`
	Podium  []MatchPlace `json:"podium"`
}

// MatchPlace is one player's result in a match. Player is 0 for a guest.
type MatchPlace struct {
	Player persist.PlayerID `json:"player"`
	Stars  int              `json:"stars"`
	// Guest is the name of a guest. Nothing of a guest's is stored, so only the post that is made at once has that name.
	Guest string `json:"-"`
}

// Everyone is the reader of public events.
const Everyone persist.PlayerID = 0

// maxPerReader is how many events are kept for each reader. Older events are removed.
const maxPerReader = 100

const bucket = persist.NewsBucket

// Add stores an event for a reader, and returns the event with its number. The moves of the event's runs are kept for a while.
func Add(tx *persist.Tx, reader persist.PlayerID, e Event) Event {
	e.Number = bucket.NextNumber(tx)
	persist.PutJSON(tx, bucket, persist.Key(uint64(reader), e.Number), e)
	keepLatest(tx, reader, maxPerReader)
	tx.Keep(e.Run, e.At)
	tx.Keep(e.Answer, e.At)
	return e
}

func keepLatest(tx *persist.Tx, reader persist.PlayerID, n int) {
	keys := bucket.Keys(tx, persist.Key(uint64(reader)))
	for _, key := range keys[:max(0, len(keys)-n)] {
		bucket.Delete(tx, key)
	}
}

// For returns up to limit of a reader's events whose numbers are higher than after, newest first.
func For(tx *persist.Tx, reader persist.PlayerID, after uint64, limit int) (found []Event) {
	for key := range bucket.Before(tx, persist.Key(uint64(reader)), persist.Key(uint64(reader), math.MaxUint64)) {
		if persist.LastNumber(key) <= after || len(found) == limit {
			break
		}
		e, _ := persist.GetJSON[Event](tx, bucket, key)
		e.Number = persist.LastNumber(key)
		found = append(found, e)
	}
	return found
}

// Retract removes the public events that have turned out to be untrue.
func Retract(tx *persist.Tx, untrue func(Event) bool) {
	for _, e := range For(tx, Everyone, 0, maxPerReader) {
		if untrue(e) {
			bucket.Delete(tx, persist.Key(uint64(Everyone), e.Number))
		}
	}
}

// MergePlayers moves the events of the player other to the player into. Call it when other is merged into that player.
func MergePlayers(tx *persist.Tx, into, other persist.PlayerID) {
	for _, key := range bucket.Keys(tx, persist.Key(uint64(other))) {
		bucket.Put(tx, persist.Key(uint64(into), persist.LastNumber(key)), bytes.Clone(bucket.Get(tx, key)))
		bucket.Delete(tx, key)
	}
	keepLatest(tx, into, maxPerReader)
}

// ForgetPlayer removes the events of a player who is being deleted.
func ForgetPlayer(tx *persist.Tx, player persist.PlayerID) { keepLatest(tx, player, 0) }

// Review returns the step of a repair that removes the events that cannot be read.
func Review() persist.Review {
	return bucket.RemoveUnless(func(_ *persist.Tx, _, value []byte) bool { return json.Unmarshal(value, new(Event)) == nil })
}
