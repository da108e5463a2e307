package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/typed"
)

const maxAnnouncement = 160

var errNoServer = errors.New("no server is running on this data folder")

func (a Admin) announce(actor audit.Actor, args []string) error {
	text := strings.TrimSpace(words.Printable(strings.Join(args, " ")))
	if width := term.TextWidth(text); width == 0 || width > maxAnnouncement {
		return usageError("an announcement takes 1 to %d columns, not %d", maxAnnouncement, width)
	}
	if !a.Running {
		return errNoServer
	}
	return say(a.Out, "Announced to "+words.Count(a.Backend.Moderation.Announce(actor, text), "players")+".")
}

const messageHelp = "a `TEXT` that they are told"

func (a Admin) kickCommand() *cobra.Command {
	var message *freeText
	c := a.changing("kick TARGET [--message TEXT]", "end someone's sessions", 1, 2, func(actor audit.Actor, args []string) error {
		if !a.Running {
			return errNoServer
		}
		target := strings.Join(args, " ") // a guest's name is two words
		kicked := a.Backend.Moderation.Kick(actor, target, message.String())
		if len(kicked) == 0 {
			return fmt.Errorf("no session matches %s; who lists them", words.Quote(target))
		}
		return say(a.Out, "Ended "+words.Count(len(kicked), "sessions")+", of "+strings.Join(slices.Compact(kicked), ", ")+".")
	})
	message = addTextFlag(c, "message", messageHelp)
	return c
}

func (a Admin) banCommand() *cobra.Command {
	var c *cobra.Command
	var message *freeText
	var lasts time.Duration
	c = a.changing("ban TARGET... [flags]", "shut someone out and hide their rows", 1, many, func(actor audit.Actor, targets []string) error {
		if c.Flags().Changed("for") && lasts < time.Minute {
			return usageError("--for takes a minute or more; leave it out for a ban with no end")
		}
		for _, target := range targets {
			if _, err := typed.Duration(target); err == nil && c.ArgsLenAtDash() < 0 {
				return usageError("%s could be a name or a duration; write --for %s, or put -- before the names", words.Quote(target), target)
			}
		}
		return each(a.findTarget, func(actor audit.Actor, target string) error {
			bans, err := a.Backend.Moderation.Ban(actor, target, lasts, message.String())
			return cmp.Or(err, a.reportBans("Banned", bans))
		})(actor, targets)
	})
	c.Flags().DurationVar(&lasts, "for", 0, "lift it after this `DURATION`, such as 12h or 7d (default: never)")
	c.Flags().Lookup("for").DefValue = "" // otherwise the help would show a default of "0s"
	message = addTextFlag(c, "message", messageHelp)
	return c
}

func (a Admin) findTarget(target string) error { return a.Backend.Moderation.FindTarget(target) }

func (a Admin) findRun(run string) error {
	id, err := parseRun(run)
	if err != nil {
		return err
	}
	return a.Backend.Moderation.FindRun(id)
}

func (a Admin) unban(actor audit.Actor, target string) error {
	bans, err := a.Backend.Moderation.Unban(actor, target)
	return cmp.Or(err, a.reportBans("Unbanned", bans))
}

func (a Admin) reportBans(verb string, bans []persist.Ban) error {
	var g grid
	for _, ban := range bans {
		g.add(verb+" "+ban.Target, ban.Name, map[bool]string{false: "until " + a.Backend.Calendar.Moment(ban.Until)}[ban.Until.IsZero()])
	}
	return g.write(a.Out)
}

func (a Admin) void(actor audit.Actor, run string) error {
	return a.changeRun(actor, run, "is void", a.Backend.Moderation.Void)
}

func (a Admin) unvoid(actor audit.Actor, run string) error {
	return a.changeRun(actor, run, "counts again", a.Backend.Moderation.Unvoid)
}

func (a Admin) changeRun(actor audit.Actor, run, now string, change func(audit.Actor, persist.RunID) (string, error)) error {
	id, err := parseRun(run)
	if err != nil {
		return err
	}
	hit, err := change(actor, id)
	return a.report(err, fmt.Sprintf("Run %s %s: %s.", id, now, hit))
}

func (a Admin) renameCommand() *cobra.Command {
	var set, unset bool
	c := a.changing("rename PLAYER NEW [--lock | --unlock]", "change a player's name", 2, 2, func(actor audit.Actor, args []string) error {
		lock := accounts.KeepLock
		switch {
		case set && unset:
			return usageError("--lock and --unlock do not go together")
		case set:
			lock = accounts.SetLock
		case unset:
			lock = accounts.ClearLock
		}
		before, _ := a.Backend.Moderation.Player(args[0]) // Rename reports an unknown player
		change, err := a.Backend.Accounts.Rename(accounts.About(args[0], actor), args[1], lock)
		return a.report(err, "Renamed "+before.Name+" "+change.Detail+".")
	})
	c.Flags().BoolVar(&set, "lock", false, "keep the player from changing it")
	c.Flags().BoolVar(&unset, "unlock", false, "let the player change it again")
	return c
}

func (a Admin) link(actor audit.Actor, confirm Confirm, args []string) error {
	fingerprint, err := parseKey(strings.Join(args[1:], " "))
	if err != nil {
		return err
	}
	keeper, err := a.Backend.Moderation.Player(args[0])
	if err != nil {
		return err
	}
	if leaver, err := a.Backend.Moderation.Player(fingerprint); err == nil && leaver.ID != keeper.ID {
		if err := confirm.ask(mergeQuestion(leaver, keeper.Name)); err != nil {
			return err
		}
	}
	change, err := a.Backend.Accounts.Link(accounts.About(args[0], actor), fingerprint)
	return a.report(err, change.Player.Name+" now has the key "+change.Detail+".")
}

func parseKey(text string) (fingerprint string, err error) {
	if keyfile.IsFingerprint(text) {
		return text, nil
	}
	keys, err := keyfile.Parse([]byte(text))
	if err != nil || len(keys) != 1 {
		return "", usageError("the key must be a fingerprint (SHA256: and 43 characters), or the text of one .pub file")
	}
	return keys[0].Fingerprint, nil
}

func mergeQuestion(leaver accounts.Profile, keeper string) string {
	return fmt.Sprintf("That key plays as %s, with %s. Merge them into %s, for good?", leaver.Name, words.Count(leaver.Runs, "runs"), keeper)
}

func deleteQuestion(p accounts.Profile) string {
	return fmt.Sprintf("Delete %s, with %s and %s, for good?", p.Name, words.Count(len(p.Keys), "keys"), words.Count(p.Runs, "runs"))
}

func (a Admin) unlink(actor audit.Actor, args []string) error {
	if !keyfile.IsFingerprint(args[0]) {
		return usageError("unlink takes a fingerprint (SHA256: and 43 characters); runs PLAYER shows a player's")
	}
	change, err := a.Backend.Accounts.Unlink(accounts.About(args[0], actor), args[0])
	return a.report(err, "Unlinked "+args[0]+" from "+change.Player.Name+".")
}

func (a Admin) delete(actor audit.Actor, confirm Confirm, args []string) error {
	player, err := a.Backend.Moderation.Player(args[0])
	if err != nil {
		return err
	}
	if err := confirm.ask(deleteQuestion(player)); err != nil {
		return err
	}
	// Delete by key, since another player may have taken the name while the question was open.
	change, err := a.Backend.Accounts.Delete(accounts.About(player.Keys[0], actor))
	return a.report(err, "Deleted "+change.Player.Name+", with "+change.Detail+".")
}

func (a Admin) report(err error, done string) error {
	if err != nil {
		return err
	}
	return say(a.Out, done)
}
