package transport

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Access holds the operator's rules for who may connect. An Access is never changed: reloading the key files makes a new one.
type Access struct {
	Admins, Allowed KeyList
	Private         bool // only the keys in Admins and Allowed get in
	NoGuests        bool
}

// KeyList holds the entries of a key file by fingerprint. A key that is listed on several lines has several entries.
type KeyList map[string][]keyfile.Key

// ReadKeys reads the key file at path, and logs the warnings about its lines, such as an option that cannot be enforced. Errors name the
// flag that gave the path. An empty path gives an empty list.
func ReadKeys(flag, path string, log *slog.Logger) (KeyList, error) {
	keys, err := keyfile.Read(flag, path, keyfile.Parse)
	list := KeyList{}
	for _, key := range keys {
		list[key.Fingerprint] = append(list[key.Fingerprint], key)
		for _, warning := range key.Warnings {
			log.Warn(warning, "file", path, "line", key.Line)
		}
	}
	return list, err
}

// usable counts the keys that have at least one line whose options can be enforced.
func (l KeyList) usable() (n int) {
	for _, lines := range l {
		if slices.ContainsFunc(lines, func(key keyfile.Key) bool { return !key.Unusable }) {
			n++
		}
	}
	return n
}

// refusal returns why the list does not allow this use of a key, as the end of a sentence about the key. It returns nil if any of the key's
// lines allows the use.
func (l KeyList) refusal(fingerprint string, use keyfile.Use) error {
	err := errors.New("is not on its list")
	for _, key := range l[fingerprint] {
		err = key.Refusal(use)
		if err == nil {
			break
		}
	}
	return err
}

func (a *Access) isAdmin(fingerprint string, use keyfile.Use) bool {
	return a.Admins[fingerprint] != nil && a.Admins.refusal(fingerprint, use) == nil
}

// check returns an error, worded for the visitor, if the key may not come in. A guest has an empty fingerprint.
func (a *Access) check(fingerprint string, use keyfile.Use) error {
	if fingerprint == "" && (a.Private || a.NoGuests) {
		return errors.New("this arcade takes no guests, and your client proved no key; unlock yours, or make one: " + words.HowToMakeKey)
	}
	if !a.Private || a.isAdmin(fingerprint, use) {
		return nil
	}
	if err := a.Allowed.refusal(fingerprint, use); err != nil {
		return fmt.Errorf("this arcade is private, and your key %s %w; "+
			"send the operator your .pub file, or pick another key with ssh -i FILE -o IdentitiesOnly=yes", fingerprint, err)
	}
	return nil
}

// String describes in a few words who may get in, and how many admins there are.
func (a *Access) String() string {
	who := "anyone, with or without a key"
	if a.Private {
		who = "only the " + words.Count(a.Allowed.usable(), "listed keys")
	} else if a.NoGuests {
		who = "anyone with a key"
	}
	return who + "; " + words.Count(a.Admins.usable(), "admin keys")
}
