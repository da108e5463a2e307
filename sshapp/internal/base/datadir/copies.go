package datadir

import (
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"os"
	"regexp"
	"time"
)

// An upgrade and a restore each leave a copy of what they replaced, so that the operator can go back. Such a copy still holds deleted
// players and old host keys, so the server deletes it after copyLife.

const (
	copyLife = 30 * 24 * time.Hour
	// copyFate is how the operator is told of copyLife when a copy is made.
	copyFate = "the server deletes it after 30 days, so move it elsewhere to keep it"
	// implausibleAge is the greatest age, past or future, that a copy is believed to have. Beyond it a clock was most likely wrong, then or
	// now, so the copy's age is counted from zero again.
	implausibleAge = 365 * 24 * time.Hour
	// copiesFile holds a sighting for each copy, as JSON. The sightings are not in the database, because a restore replaces the database.
	copiesFile = "copies.json"
)

var copyName = regexp.MustCompile(`^(arcade\.db\.schema-\d+|replaced-\d{4}-\d\d-\d\d-\d+)$`)

// sighting records when the server first saw a copy, from which the copy's age is counted. The file's own time would not do: a wrong clock
// may have set it, and earlier releases made their copies without warning that they would be deleted.
type sighting struct {
	Since int64 `json:"since"` // in Unix seconds
	// Modified is the file's time, in Unix nanoseconds. It tells a new copy from an earlier one of the same name.
	Modified int64 `json:"modified"`
}

// noteCopies records a sighting of each new copy, and returns the names of the copies that have expired. The caller makes sure that the
// clock is steady.
func (d Dir) noteCopies(now time.Time) (expired []string, err error) {
	var before map[string]sighting
	if content, err := os.ReadFile(d.path(copiesFile)); err != nil || json.Unmarshal(content, &before) != nil {
		before = nil // so every copy counts as new
	}
	entries, err := os.ReadDir(string(d))
	if err != nil {
		return nil, err
	}
	seen := map[string]sighting{}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !copyName.MatchString(entry.Name()) {
			continue
		}
		s, known := before[entry.Name()]
		switch age, modified := now.Sub(time.Unix(s.Since, 0)), info.ModTime().UnixNano(); {
		case !known || s.Modified != modified || age.Abs() > implausibleAge:
			s = sighting{Since: now.Unix(), Modified: modified}
		case age >= copyLife:
			expired = append(expired, entry.Name())
		}
		seen[entry.Name()] = s
	}
	switch {
	case maps.Equal(seen, before):
		return expired, nil
	case len(seen) == 0:
		return nil, os.Remove(d.path(copiesFile))
	}
	content, _ := json.Marshal(seen) // strings and numbers always encode
	return expired, errors.Join(writeFile(d.path(copiesFile), content), d.giveToOwner())
}

// removeOldCopies deletes the copies that have expired. The caller makes sure that the clock is steady.
func (d Dir) removeOldCopies(now time.Time, log *slog.Logger) {
	expired, err := d.noteCopies(now)
	for _, name := range expired {
		log.Info("deleting a copy that an upgrade or a restore left over 30 days ago", "path", d.path(name))
		err = errors.Join(err, os.RemoveAll(d.path(name)))
	}
	if err != nil {
		log.Warn("the copies that upgrades and restores have left could not be checked or deleted; will retry in an hour", "error", err)
	}
}
