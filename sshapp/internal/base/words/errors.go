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

// Complain writes an error as a line for the user. It removes control characters and limits the length, since the error may quote anything
// that a client typed.
func Complain(w io.Writer, err error) {
	fmt.Fprintf(w, "arcade: %.600s\n", Printable(err.Error()))
}

// Cause returns the error inside an fs.PathError, or else err itself. That keeps paths, such as a temporary file's, out of messages.
func Cause(err error) error {
	if system := new(fs.PathError); errors.As(err, &system) {
		return system.Err
	}
	return err
}

// ForPlayer rewords an error about the database or the disk for a player, without the details that only the operator can use. It returns
// other errors as they are.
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

// Mended describes what a repair has changed, index by index.
func Mended(r persist.Repairs) string {
	var parts []string
	for _, index := range slices.Sorted(maps.Keys(r.Mended)) {
		parts = append(parts, Count(r.Mended[index], "changes")+" to the "+index)
	}
	return cmp.Or(strings.Join(parts, ", "), "no changes")
}
