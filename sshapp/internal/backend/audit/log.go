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
	// Target and Detail say what was hit. They go when its player is deleted.
	Target string `json:"target,omitzero"`
	Detail string `json:"detail,omitzero"`

	// Player is whom it is about, and Own is set if they did it themselves.
	Player persist.PlayerID `json:"player,omitzero"`
	Own    bool             `json:"own,omitzero"`
	Run    persist.RunID    `json:"run,omitzero"`
	Keys   []string         `json:"keys,omitzero"` // that it banned or unbanned
	// Blanked is set once its player has been deleted. Each of its keys then goes when its ban does.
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

// The entries lie under their numbers. An index lists the numbers of each author's entries.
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

// edit rewrites those of an author's entries that change alters.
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

// MergePlayers makes the entries by and about the other player those of the player into whom they are merged.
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

// ForgetPlayer removes the own entries of a player who is being deleted. It blanks the player in the operator's entries,
// apart from the keys that stay banned. Such an entry's reason goes too, since it may name the player.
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

// OfDeletedPlayer reports whether a banned key is all that is left of a player.
func OfDeletedPlayer(tx *persist.Tx, key string) bool {
	return slices.ContainsFunc(numbersOf(tx, operator), func(n uint64) bool {
		e, _ := read(tx, n)
		return e.Blanked && slices.Contains(e.Keys, key)
	})
}

// Reviews have a repair make the index of authors agree with the entries.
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
