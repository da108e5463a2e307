package words

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/arcade/arcade/persist"
)

// UsageError is a mistake in how a command was typed.
type UsageError struct{ Message string }

func (e UsageError) Error() string { return e.Message }

// Complain writes an error, which may hold anything that a client typed.
func Complain(w io.Writer, err error) {
	fmt.Fprintf(w, "arcade: %.600s\n", Printable(err.Error()))
}

// Cause strips an error of the temporary name that it may carry.
func Cause(err error) error {
	if system := new(fs.PathError); errors.As(err, &system) {
		return system.Err
	}
	return err
}

// ForPlayer replaces what only the operator can use, who finds it in the log.
func ForPlayer(err error) error {
	if errors.Is(err, persist.ErrDamaged) {
		return errors.New("the arcade's database has a fault, and the operator has been told")
	}
	if errors.Is(err, persist.ErrReplaced) {
		return errors.New("the arcade cannot save anything at the moment, and the operator has been told")
	}
	if cause := Cause(err); !errors.Is(cause, err) {
		return fmt.Errorf("the server cannot write to its disk (%w), so nothing was changed", cause)
	}
	return err
}

// MendDamage tells an operator what to do about a damaged store.
const MendDamage = "run arcade admin repair, and if that fails, stop the server and restore a backup"

// Mended says what a repair has changed.
func Mended(r persist.Repairs) string {
	var parts []string
	for _, index := range slices.Sorted(maps.Keys(r.Mended)) {
		parts = append(parts, Count(r.Mended[index], "changes")+" to the "+index)
	}
	return cmp.Or(strings.Join(parts, ", "), "no changes")
}
