package audit

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
)

// maxOwnEntries is how many of a player's own changes the log keeps.
const maxOwnEntries = 100

// Entry says who changed what.
type Entry struct {
	Number uint64    `json:"-"`
	At     time.Time `json:"at"`
	By     string    `json:"by"` // a fingerprint, or a word for someone without one
	Action string    `json:"action"`
	Reason string    `json:"reason,omitzero"`
	// Target and Detail say what was changed, and how. They are cleared when the entry's player is deleted.
	Target string `json:"target,omitzero"`
	Detail string `json:"detail,omitzero"`

	// Player is the player whom the entry is about. Own is set if that player made the change.
	Player persist.PlayerID `json:"player,omitzero"`
	Own    bool             `json:"own,omitzero"`
	Run    persist.RunID    `json:"run,omitzero"`
	Keys   []string         `json:"keys,omitzero"` // the keys or address ranges that were banned or unbanned
	// Blanked is set once the entry's player has been deleted. Each of Keys is then removed when its ban is lifted.
	Blanked bool `json:"blanked,omitzero"`
}

// operator is the author of every entry that is not a player's own.
const operator persist.PlayerID = 0

func (e Entry) author() persist.PlayerID {
	if e.Own {
		return e.Player
	}
	return operator
}

// The entries are stored under their numbers. The authors bucket is an index of the numbers of each author's entries.
const entries, authors = persist.LogBucket, persist.AuthorsBucket

func authorKey(author persist.PlayerID, n uint64) []byte { return persist.Key(uint64(author), n) }

// numbersOf returns the numbers of an author's entries, oldest first.
func numbersOf(tx *persist.Tx, author persist.PlayerID) (numbers []uint64) {
	for _, key := range authors.Keys(tx, persist.Key(uint64(author))) {
		numbers = append(numbers, persist.LastNumber(key))
	}
	return numbers
}

func read(tx *persist.Tx, n uint64) (e Entry, found bool) {
	e, found = persist.GetJSON[Entry](tx, entries, persist.Key(n))
	e.Number = n
	return e, found
}

func add(tx *persist.Tx, e Entry) {
	n := entries.NextNumber(tx)
	persist.PutJSON(tx, entries, persist.Key(n), e)
	authors.Mark(tx, authorKey(e.author(), n))
	if e.Own {
		keepLatest(tx, e.Player, maxOwnEntries)
	}
}

func keepLatest(tx *persist.Tx, author persist.PlayerID, keep int) {
	numbers := numbersOf(tx, author)
	for _, n := range numbers[:max(0, len(numbers)-keep)] {
		authors.Delete(tx, authorKey(author, n))
		entries.Delete(tx, persist.Key(n))
	}
}

// Before returns up to limit entries whose numbers are lower than n, newest first.
func Before(tx *persist.Tx, n uint64, limit int) (found []Entry) {
	for key := range entries.Before(tx, nil, persist.Key(n)) {
		if len(found) >= limit {
			break
		}
		e, _ := read(tx, persist.LastNumber(key))
		found = append(found, e)
	}
	return found
}

// edit calls change on each of an author's entries, and stores the entries that it has altered.
func edit(tx *persist.Tx, author persist.PlayerID, change func(*Entry)) {
	for _, n := range numbersOf(tx, author) {
		e, _ := read(tx, n)
		edited := e
		change(&edited)
		if !reflect.DeepEqual(edited, e) {
			persist.PutJSON(tx, entries, persist.Key(n), edited)
		}
	}
}

// MergePlayers reassigns the entries by and about the player other to the player into. Call it when other is merged into that player.
func MergePlayers(tx *persist.Tx, into, other persist.PlayerID) {
	for _, author := range []persist.PlayerID{operator, other} {
		edit(tx, author, func(e *Entry) {
			if e.Player == other {
				e.Player = into
			}
		})
	}
	for _, n := range numbersOf(tx, other) {
		authors.Delete(tx, authorKey(other, n))
		authors.Mark(tx, authorKey(into, n))
	}
	keepLatest(tx, into, maxOwnEntries)
}

// ForgetPlayer removes a player who is being deleted from the log. It deletes the entries of the player's own changes. In the operator's
// entries about the player, it clears the target, the detail, the keys that are not banned, and the reason, which may name the player.
func ForgetPlayer(tx *persist.Tx, p persist.Player) {
	keepLatest(tx, p.ID, 0)
	theirs := func(key string) bool { return slices.Contains(p.Keys, key) }
	notBanned := func(key string) bool {
		_, banned := tx.BanOn(key)
		return !banned
	}
	edit(tx, operator, func(e *Entry) {
		if theirs(e.By) {
			e.By = ""
		}
		if e.Player == p.ID || theirs(e.Target) || slices.ContainsFunc(e.Keys, theirs) {
			e.Player, e.Target, e.Detail, e.Reason = 0, "", "", ""
			e.Blanked = true
			e.Keys = slices.DeleteFunc(slices.Clone(e.Keys), notBanned)
		}
	})
}

// ForgetKey removes a key from the entries about deleted players. Call it when the ban on the key is lifted.
func ForgetKey(tx *persist.Tx, key string) {
	edit(tx, operator, func(e *Entry) {
		if e.Blanked {
			e.Keys = slices.DeleteFunc(slices.Clone(e.Keys), func(other string) bool { return other == key })
		}
	})
}

// OfDeletedPlayer reports whether a banned key belonged to a player who has been deleted.
func OfDeletedPlayer(tx *persist.Tx, key string) bool {
	return slices.ContainsFunc(numbersOf(tx, operator), func(n uint64) bool {
		e, _ := read(tx, n)
		return e.Blanked && slices.Contains(e.Keys, key)
	})
}

// Reviews returns the steps of a repair that make the index of authors agree with the entries.
func Reviews() []persist.Review {
	return []persist.Review{
		authors.RemoveUnless(func(tx *persist.Tx, key, _ []byte) bool {
			e, found := read(tx, persist.LastNumber(key))
			return found && bytes.Equal(key, authorKey(e.author(), e.Number))
		}),
		{Bucket: entries, Look: reviewEntry},
	}
}

func reviewEntry(tx *persist.Tx, key []byte) ([]persist.Mend, error) {
	e, found := read(tx, persist.LastNumber(key))
	index := authorKey(e.author(), e.Number)
	switch {
	case !found:
		return nil, fmt.Errorf("the log has an entry under the wrong key %x", key)
	case e.Player != 0 && !tx.Taken(e.Player):
		return nil, errors.New("the log names a player who is gone")
	case string(authors.Get(tx, index)) != persist.Marked:
		return []persist.Mend{{Bucket: authors, Key: index, Value: []byte(persist.Marked)}}, nil
	default:
		return nil, nil
	}
}
