// Package panics keeps a panic to the one game, session or chore that caused it.
package panics

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

// Describe returns a recovered value with the stack that led to it.
func Describe(cause any) string { return fmt.Sprintf("%v\n%s", cause, debug.Stack()) }

// Contain must be deferred. It stops a panic, and logs it.
func Contain(log *slog.Logger) {
	if cause := recover(); cause != nil {
		log.Error("panic", "cause", Describe(cause))
	}
}

// Catch calls do, and returns a panic in it as an error, with the stack.
func Catch(do func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New(Describe(cause))
		}
	}()
	do()
	return nil
}
