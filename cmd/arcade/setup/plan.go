package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Options are the flags of "arcade setup". An empty value leaves that matter as it is.
type Options struct {
	Host, TimeZone string
	AdminKeys      string // a file of public keys
	Backup         string // a shell command that reads a backup from its standard input
	Port, SSHDPort int
	Yes, DryRun    bool
}

// step is one change to the machine.
type step struct {
	says string
	do   func(context.Context) error
	undo func(context.Context) error // is called if this step or a later one fails; may be nil
}

// plan is a list of steps that happen together or not at all, as far as they can be undone.
type plan struct {
	*Machine
	steps   []step
	started bool // a step has started the arcade
	// oneWay is set for a plan that is not undone or interrupted once it has begun, since its start is a worse state than any on its way.
	oneWay bool
	// recover is called after a failure, once the steps have been undone. It may be nil.
	recover func(context.Context) error
	// finish is called once every step is done, or once all have been put back. It may be nil.
	finish func(context.Context) error
}

func (p *plan) add(says string, do func(context.Context) error) {
	p.steps = append(p.steps, step{says: says, do: do})
}

// command adds a step that runs a program.
func (p *plan) command(says, name string, args ...string) {
	p.add(says, func(ctx context.Context) error {
		_, err := p.Run(ctx, name, args...)
		return err
	})
}

// file adds a step that gives a file its content, unless the file has that already. It reports whether it added the step.
func (p *plan) file(says, path, content string, mode fs.FileMode) (changes bool) {
	old := p.read(path)
	if old == content {
		return false
	}
	p.steps = append(p.steps, step{
		says: says,
		do:   func(context.Context) error { return p.write(path, content, mode) },
		undo: func(context.Context) error { return p.write(path, old, mode) },
	})
	return true
}

var errDeclined = errors.New("nothing was changed")

// carryOut shows the plan, and follows it once the operator has agreed. It reports false for a dry run.
func (p *plan) carryOut(ctx context.Context, o Options) (done bool, err error) {
	if len(p.steps) == 0 {
		p.say("Nothing needs to change.")
		return !o.DryRun, nil
	}
	p.say("This will:")
	for _, s := range p.steps {
		p.say("  - " + s.says)
	}
	if o.DryRun {
		p.say("That was a dry run, so nothing was changed.")
		return false, nil
	}
	if !o.Yes && p.Ask == nil {
		return false, errors.New("there is no terminal to ask on, so nothing was changed; add --yes to go ahead")
	}
	if agreed, err := p.agrees(ctx, o, "Go ahead?"); !agreed {
		return false, cmp.Or(err, errDeclined)
	}
	p.say("Working on it.")
	if p.oneWay {
		ctx = context.WithoutCancel(ctx)
	}
	for i, s := range p.steps {
		err := s.do(ctx)
		if ctx.Err() != nil {
			err = errors.New("it was interrupted")
		}
		if err != nil && p.oneWay {
			return false, fmt.Errorf("could not %s: %w\nKeep this login open, and run: sudo arcade setup --check", s.says, err)
		}
		if err != nil {
			return false, p.rollBack(context.WithoutCancel(ctx), p.steps[:i+1], fmt.Errorf("could not %s: %w", s.says, err))
		}
	}
	err = p.finished(context.WithoutCancel(ctx))
	return err == nil, err
}

func (p *plan) finished(ctx context.Context) error {
	if p.finish == nil {
		return nil
	}
	return p.finish(ctx)
}

func (p *plan) rollBack(ctx context.Context, begun []step, cause error) error {
	var failures []error
	for _, s := range slices.Backward(begun) {
		if s.undo != nil {
			failures = append(failures, s.undo(ctx))
		}
	}
	if p.recover != nil {
		failures = append(failures, p.recover(ctx))
	}
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("%w\nPutting things back failed too: %w\nKeep this login open, and run: sudo arcade setup --check", cause, err)
	}
	return errors.Join(cause, errors.New("the settings are as they were"), p.finished(ctx))
}

// agrees asks a question whose usual answer is yes, until it gets a yes or a no. With --yes, or with no terminal, it takes the usual one.
func (m *Machine) agrees(ctx context.Context, o Options, question string) (bool, error) {
	for m.Ask != nil && !o.Yes {
		switch answer, err := m.Ask(ctx, question+" [Y/n]"); strings.ToLower(answer) {
		case "", "y", "yes":
			return err == nil, err
		case "n", "no":
			return false, err
		}
		m.say("  Please type y or n.")
	}
	return true, nil
}
