package words

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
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
