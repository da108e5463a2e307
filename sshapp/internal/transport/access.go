package transport

import (
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/sshapp/internal/keyfile"
)

func readKeys(flag, path string) ([]string, error) {
	keys, err := keyfile.Read(flag, path, keyfile.Parse)
	slices.Sort(keys)
	return keys, err
}

func (a *Access) isAdmin(fingerprint string) bool {
	_, found := slices.BinarySearch(a.admins, fingerprint)
	return found
}

// check runs after authentication, where a refusal can come with its reason.
func (a *Access) check(fingerprint string) error {
	_, allowed := slices.BinarySearch(a.allowed, fingerprint)
	switch {
	case fingerprint == "" && (a.private || a.noGuests):
		return errors.New("this arcade takes no guests, and your client proved no key; make one with ssh-keygen, or unlock yours")
	case a.private && !allowed && !a.isAdmin(fingerprint):
		return fmt.Errorf("this arcade is private, and your key %s is not on its list; "+
			"send the operator your .pub file, or pick another key with ssh -i FILE -o IdentitiesOnly=yes", fingerprint)
	default:
		return nil
	}
}

// Access says who may come in. It never changes; a reload makes a new one.
type Access struct {
	admins, allowed []string // fingerprints, sorted
	private         bool
	noGuests        bool
}

// ReadAccess reads the key files. An empty path stands for no file.
func ReadAccess(adminKeys, allowKeys string, noGuests bool) (*Access, error) {
	admins, adminErr := readKeys("--admin-keys", adminKeys)
	allowed, allowErr := readKeys("--allow-keys", allowKeys)
	if err := errors.Join(adminErr, allowErr); err != nil {
		return nil, err
	}
	return &Access{admins: admins, allowed: allowed, private: allowKeys != "", noGuests: noGuests}, nil
}
