package command

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

func (a Admin) health([]string) error {
	if problems := a.Backend.Problems(); len(problems) > 0 {
		return errors.New("not healthy: " + strings.Join(problems, "; "))
	}
	return say(a.Out, "ok")
}

func (a Admin) reload([]string) error {
	if a.Reload == nil {
		return errNotOnHost
	}
	access, err := a.Reload()
	if err != nil {
		return fmt.Errorf("%w; what that said before stays, and any other files were applied", err)
	}
	return say(a.Out, "The files were read again. The arcade is open to "+access+".")
}

func (a Admin) check(args []string) error {
	switch {
	case len(args) > 0 && a.CheckBackup == nil:
		return errNotOnHost
	case len(args) > 0:
		return a.CheckBackup(args[0])
	case a.Elsewhere != nil:
		return a.Elsewhere()
	}
	c, err := a.Backend.Check(a.Progress)
	if errors.Is(err, persist.ErrDamaged) {
		return fmt.Errorf("%s failed the check: %w; %s", a.Backend.StorePath(), err, words.MendDamage)
	}
	return a.report(err, fmt.Sprintf("ok: %s, %s, %s and %s agree in %s", words.Count(c.Players, "players"), words.Count(c.Runs, "runs"),
		words.Count(c.Records, "records"), words.Count(c.Rows, "rows"), a.Backend.StorePath()))
}

func (a Admin) repair(actor audit.Actor, _ []string) error {
	done, err := a.Backend.Repair(actor, a.Progress)
	lines := []string{"The repair made " + words.Mended(done) + "."}
	for _, fault := range done.Faults {
		lines = append(lines, "Cannot be mended: "+words.Printable(fault)+".")
	}
	if err == nil {
		lines = append(lines, "arcade.db passes the check.")
	} else if errors.Is(err, persist.ErrDamaged) {
		err = fmt.Errorf("arcade.db still fails the check: %w; stop the server, and run arcade admin restore FILE with a backup", err)
	}
	return cmp.Or(say(a.Out, strings.Join(lines, "\n")), err)
}
