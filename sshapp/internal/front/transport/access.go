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
	admins, allowed keyList
	private         bool
	noGuests        bool
}

// keyList has the lines of a key file, by fingerprint.
type keyList map[string][]keyfile.Key

// ReadAccess reads the key files, and logs the lines that admit nobody. An empty path stands for no file.
func ReadAccess(adminKeys, allowKeys string, noGuests bool, log *slog.Logger) (*Access, error) {
	admins, adminErr := readKeys("--admin-keys", adminKeys, log)
	allowed, allowErr := readKeys("--allow-keys", allowKeys, log)
	if err := errors.Join(adminErr, allowErr); err != nil {
		return nil, err
	}
	return &Access{admins: admins, allowed: allowed, private: allowKeys != "", noGuests: noGuests}, nil
}

func readKeys(flag, path string, log *slog.Logger) (keyList, error) {
	keys, err := keyfile.Read(flag, path, keyfile.Parse)
	list := keyList{}
	for _, key := range keys {
		list[key.Fingerprint] = append(list[key.Fingerprint], key)
		for _, warning := range key.Warnings {
			log.Warn(warning, "file", path, "line", key.Line)
		}
	}
	return list, err
}

// usable counts the keys that some line may let in.
func (l keyList) usable() (n int) {
	for _, lines := range l {
		if slices.ContainsFunc(lines, func(key keyfile.Key) bool { return !key.Unusable }) {
			n++
		}
	}
	return n
}

// refusal returns nil if any line lets the key in.
func (l keyList) refusal(fingerprint string, use keyfile.Use) error {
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
	return a.admins[fingerprint] != nil && a.admins.refusal(fingerprint, use) == nil
}

// check runs after authentication, where a refusal can come with its reason.
func (a *Access) check(fingerprint string, use keyfile.Use) error {
	if fingerprint == "" && (a.private || a.noGuests) {
		return errors.New("this arcade takes no guests, and your client proved no key; make one with ssh-keygen, or unlock yours")
	}
	if !a.private || a.isAdmin(fingerprint, use) {
		return nil
	}
	if err := a.allowed.refusal(fingerprint, use); err != nil {
		return fmt.Errorf("this arcade is private, and your key %s %w; "+
			"send the operator your .pub file, or pick another key with ssh -i FILE -o IdentitiesOnly=yes", fingerprint, err)
	}
	return nil
}

// String says who may get in.
func (a *Access) String() string {
	who := "anyone, with or without a key"
	if a.private {
		who = "only the " + words.Count(a.allowed.usable(), "listed keys")
	} else if a.noGuests {
		who = "anyone with a key"
	}
	return who + "; " + words.Count(a.admins.usable(), "admin keys")
}
