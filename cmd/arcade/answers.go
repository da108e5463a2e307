package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/arcade/arcade/games"
)

// solveAhead is how many later positions may be started while an earlier one is still being solved.
const solveAhead = 256

// task is one position, or an error in the input. Its answer may be read once done is closed.
type task struct {
	position []byte
	fault    error
	answer   games.Answer
	done     chan struct{}
}

// startAnswers solves the input's positions in parallel, on every core. It sends their tasks in the input's order.
func startAnswers(solver games.Solver, input io.Reader) <-chan *task {
	inOrder, toSolve := make(chan *task, solveAhead), make(chan *task, solveAhead)
	progress := func(text string) { fmt.Fprintln(os.Stderr, text) }
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for t := range toSolve {
				if t.fault == nil {
					t.answer = solver.Answer(context.Background(), t.position, progress)
				}
				close(t.done)
			}
		}()
	}
	start := func(position []byte, fault error) {
		t := &task{position: position, fault: fault, done: make(chan struct{})}
		inOrder <- t
		toSolve <- t
	}
	go func() {
		defer close(inOrder)
		defer close(toSolve)
		for position, fault := range solver.Read(readLines(input, func(fault error) { start(nil, fault) })) {
			start(position, fault)
		}
	}()
	return inOrder
}

// awaitFlushing receives from a channel. While it waits, it flushes the output at each tick. Flushing before every wait would cost a
// system call for each quick answer.
func awaitFlushing[T any](from <-chan T, out *bufio.Writer, ticks *time.Ticker) (value T) {
	for {
		select {
		case value = <-from:
			return value
		case <-ticks.C:
			_ = out.Flush() // a bufio.Writer remembers its error, and the next write reports it
		}
	}
}

func writeAnswers(tasks <-chan *task, asJSON bool) error {
	out, ticks := bufio.NewWriterSize(os.Stdout, 64<<10), time.NewTicker(20*time.Millisecond)
	defer ticks.Stop()
	failure := errors.New("the input holds no position; see arcade solve --help")
	for encoder, err := json.NewEncoder(out), error(nil); err == nil; {
		t := awaitFlushing(tasks, out, ticks)
		if t == nil {
			break
		}
		if awaitFlushing(t.done, out, ticks); !errors.Is(failure, errReported) {
			failure = nil
		}
		switch {
		case t.fault != nil:
			err, failure = out.Flush(), errReported
			complain(t.fault)
		case asJSON:
			err = encoder.Encode(t.answer)
		default:
			_, err = fmt.Fprintln(out, t.answer)
		}
	}
	if err := out.Flush(); err != nil {
		return fmt.Errorf("cannot write the answers: %w", err)
	}
	return failure
}
