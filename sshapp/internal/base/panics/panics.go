// Package panics recovers from panics, so that a panic ends only the game, session or background task that caused it.
package panics

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

// Describe formats a recovered value with the current stack. Call it from the deferred function, while the stack still shows the panic.
func Describe(cause any) string { return fmt.Sprintf("%v\n%s", cause, debug.Stack()) }

// Contain recovers from a panic and logs it. It works only if it is deferred directly.
func Contain(log *slog.Logger) {
	if cause := recover(); cause != nil {
		log.Error("panic", "cause", Describe(cause))
	}
}

// Catch calls do. If do panics, Catch returns the panic and its stack as an error.
func Catch(do func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New(Describe(cause))
		}
	}()
	do()
	return nil
}
