package persist

import (
	"reflect"
	"slices"
	"time"
)

// ownEntries is how many of a player's own changes the log keeps.
const ownEntries = 100

// LogEntry says who changed what.
type LogEntry struct {
	Number uint64    `json:"-"`
	At     time.Time `json:"at"`
	By     string    `json:"by"` // a fingerprint, or a word for someone without one
	Action string    `json:"action"`
	Reason string    `json:"reason,omitzero"`
	// Target and Detail say what was hit. They go when its player is deleted.
	Target string `json:"target,omitzero"`
	Detail string `json:"detail,omitzero"`

	// Player is whom it is about, and Own is set if they did it themselves.
	Player PlayerID `json:"player,omitzero"`
	Own    bool     `json:"own,omitzero"`
	Run    RunID    `json:"run,omitzero"`
	Keys   []string `json:"keys,omitzero"` // that it banned or unbanned
	// Blanked is set once its player has been deleted. Each of its keys then goes when its ban does.
	Blanked bool `json:"blanked,omitzero"`
}

// operator is the author of every entry that is not a player's own.
const operator PlayerID = 0

func (e LogEntry) author() PlayerID {
	if e.Own {
		return e.Player
	}
	return operator
}

func authorKey(author PlayerID, n uint64) []byte { return append(number(author), number(n)...) }

// Log adds an entry.
func (tx *Tx) Log(e LogEntry) {
	n, err := tx.bucket(inLog).NextSequence()
	tx.note(err)
	putJSON(tx, inLog, number(n), e)
	tx.mark(inAuthors, authorKey(e.author(), n))
	if e.Own {
		tx.trimLog(e.Player, ownEntries)
	}
}

func (tx *Tx) trimLog(author PlayerID, keep int) {
	keys := keysOf(forwards(tx.bucket(inAuthors), number(author)))
	for _, key := range keys[:max(0, len(keys)-keep)] {
		tx.remove(inAuthors, key)
		tx.remove(inLog, key[8:])
	}
}

// LogBefore returns up to limit entries with lower numbers, newest first.
func (tx *Tx) LogBefore(n uint64, limit int) (entries []LogEntry) {
	for _, key := range firstKeys(before(tx.bucket(inLog), nil, number(n)), limit) {
		e, _ := getJSON[LogEntry](tx, inLog, key)
		e.Number = toNumber(key)
		entries = append(entries, e)
	}
	return entries
}

// editLog rewrites those of an author's entries that edit changes.
func (tx *Tx) editLog(author PlayerID, edit func(*LogEntry)) {
	for _, key := range keysOf(forwards(tx.bucket(inAuthors), number(author))) {
		e, _ := getJSON[LogEntry](tx, inLog, key[8:])
		edited := e
		edit(&edited)
		if !reflect.DeepEqual(edited, e) {
			putJSON(tx, inLog, key[8:], edited)
		}
	}
}

func (tx *Tx) mergeInLog(into, other PlayerID) {
	for _, author := range []PlayerID{operator, other} {
		tx.editLog(author, func(e *LogEntry) {
			if e.Player == other {
				e.Player = into
			}
		})
	}
	for _, key := range keysOf(forwards(tx.bucket(inAuthors), number(other))) {
		tx.remove(inAuthors, key)
		tx.mark(inAuthors, authorKey(into, toNumber(key)))
	}
	tx.trimLog(into, ownEntries)
}

// forgetInLog removes a player's own entries and blanks them in the operator's,
// apart from the keys that stay banned. A reason goes too, since it may name them.
func (tx *Tx) forgetInLog(p Player) {
	tx.trimLog(p.ID, 0)
	theirs := func(key string) bool { return slices.Contains(p.Keys, key) }
	for _, key := range p.Keys {
		if ban, banned := getJSON[Ban](tx, inBans, []byte(key)); banned {
			ban.Name, ban.Message = "", ""
			putJSON(tx, inBans, []byte(key), ban)
		}
	}
	tx.editLog(operator, func(e *LogEntry) {
		if theirs(e.By) {
			e.By = ""
		}
		if e.Player == p.ID || theirs(e.Target) || slices.ContainsFunc(e.Keys, theirs) {
			e.Player, e.Target, e.Detail, e.Reason = 0, "", "", ""
			e.Blanked = true
			e.Keys = slices.DeleteFunc(slices.Clone(e.Keys), func(key string) bool { return tx.get(inBans, []byte(key)) == nil })
		}
	})
}

// forgetKeyInLog ends the deletion of a player who was banned, as the ban on one of their keys is lifted.
func (tx *Tx) forgetKeyInLog(key string) {
	tx.editLog(operator, func(e *LogEntry) {
		if e.Blanked {
			e.Keys = slices.DeleteFunc(slices.Clone(e.Keys), func(other string) bool { return other == key })
		}
	})
}

// OfDeletedPlayer reports whether a banned key is all that is left of a player.
func (tx *Tx) OfDeletedPlayer(key string) (is bool) {
	tx.editLog(operator, func(e *LogEntry) { is = is || e.Blanked && slices.Contains(e.Keys, key) })
	return is
}
