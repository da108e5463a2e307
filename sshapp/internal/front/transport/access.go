package transport

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Access says who may come in. It never changes; a reload makes a new one.
type Access struct {
	Admins, Allowed KeyList
	Private         bool // only the keys of the two lists get in
	NoGuests        bool
}

// KeyList has the lines of a key file, by fingerprint.
type KeyList map[string][]keyfile.Key

// ReadKeys reads the key file that a flag names, and logs the lines that admit nobody. An empty path stands for no file.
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

// usable counts the keys that some line may let in.
func (l KeyList) usable() (n int) {
	for _, lines := range l {
		if slices.ContainsFunc(lines, func(key keyfile.Key) bool { return !key.Unusable }) {
			n++
		}
	}
	return n
}

// refusal returns nil if any line lets the key in.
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

// check runs after authentication, where a refusal can come with its reason.
func (a *Access) check(fingerprint string, use keyfile.Use) error {
	if fingerprint == "" && (a.Private || a.NoGuests) {
		return errors.New("this arcade takes no guests, and your client proved no key; make one with ssh-keygen, or unlock yours")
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

// String says who may get in.
func (a *Access) String() string {
	who := "anyone, with or without a key"
	if a.Private {
		who = "only the " + words.Count(a.Allowed.usable(), "listed keys")
	} else if a.NoGuests {
		who = "anyone with a key"
	}
	return who + "; " + words.Count(a.Admins.usable(), "admin keys")
}
