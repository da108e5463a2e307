package words

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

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
	if cause := Cause(err); !errors.Is(cause, err) {
		return fmt.Errorf("the server cannot write to its disk (%w), so nothing was changed", cause)
	}
	return err
}
