package command

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/api"
	"github.com/arcade/arcade/sshapp/internal/keyfile"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const maxAnnouncement = 160

var errNoServer = errors.New("no server is running on this data folder")

func (a Admin) status(_ []string, asJSON bool) error {
	s, err := a.Backend.Status()
	if err != nil {
		return err
	}
	if asJSON {
		return writeJSON(a.Out, api.Status{Running: a.Running, Healthy: s.Healthy, Online: s.Online, Sessions: s.Sessions, Players: s.Players, Unfinished: s.Unfinished, Bans: s.Bans})
	}
	server := "running"
	if !a.Running {
		server = "not running"
	} else if !s.Healthy {
		server = "running, but writes are failing; see the log"
	}
	return grid{
		{"server", server}, {"online", strconv.Itoa(s.Online)}, {"sessions", strconv.Itoa(s.Sessions)},
		{"players", strconv.Itoa(s.Players)}, {"unfinished runs", strconv.Itoa(s.Unfinished)}, {"bans", strconv.Itoa(s.Bans)},
	}.write(a.Out)
}

func (a Admin) who(_ []string, asJSON bool) error {
	list := api.Sessions{Sessions: []api.Session{}}
	g := grid{{"name", "address", "mode", "since", "key"}}
	for _, s := range a.Backend.Accounts.Sessions() {
		since := s.Since.UTC().Truncate(time.Second)
		list.Sessions = append(list.Sessions, api.Session{Name: s.Name, Fingerprint: s.Fingerprint, Address: s.Address.String(), Mode: modeID(s.Mode), Since: since})
		g.add(s.Name, s.Address.String(), modeID(s.Mode), since.Format(time.RFC3339), s.Fingerprint)
	}
	if asJSON {
		return writeJSON(a.Out, list)
	}
	return g.write(a.Out)
}

func (a Admin) announce(args []string) error {
	text := strings.TrimSpace(words.Printable(strings.Join(args, " ")))
	if width := term.TextWidth(text); width == 0 || width > maxAnnouncement {
		return words.UsageError{Message: fmt.Sprintf("an announcement takes 1 to %d columns, not %d", maxAnnouncement, width)}
	}
	if !a.Running {
		return errNoServer
	}
	return say(a.Out, "Announced to "+words.Count(a.Backend.Moderation.Announce(text), "players")+".")
}

func (a Admin) kick(args []string) error {
	if !a.Running {
		return errNoServer
	}
	target := strings.Join(args, " ") // a guest's name is two words
	sessions := a.Backend.Moderation.Kick(target)
	if sessions == 0 {
		return fmt.Errorf("no session matches %s; who lists them", words.Quote(target))
	}
	return say(a.Out, "Ended "+words.Count(sessions, "sessions")+".")
}

func (a Admin) ban(args []string) error {
	return a.reportBans("Banned")(a.Backend.Moderation.Ban(args[0]))
}

func (a Admin) unban(args []string) error {
	return a.reportBans("Unbanned")(a.Backend.Moderation.Unban(args[0]))
}

func (a Admin) reportBans(verb string) func([]persist.Ban, error) error {
	return func(bans []persist.Ban, err error) error {
		if err != nil {
			return err
		}
		var g grid
		for _, ban := range bans {
			g.add(verb+" "+ban.Target, ban.Name)
		}
		return g.write(a.Out)
	}
}

func (a Admin) bans(_ []string, asJSON bool) error {
	bans, err := a.Backend.Moderation.Bans()
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(a.Out, api.Bans{Bans: bans})
	case len(bans) == 0:
		return say(a.Out, "Nobody is banned.")
	}
	g := grid{{"target", "name", "since"}}
	for _, ban := range bans {
		g.add(ban.Target, ban.Name, ban.At.Format(time.DateOnly))
	}
	return g.write(a.Out)
}

func (a Admin) runs(args []string, asJSON bool) error {
	player, runs, err := a.Backend.Moderation.RunsOf(args[0])
	if err != nil {
		return err
	}
	list := api.Runs{Name: player.Name, Keys: player.Keys, Runs: []api.Run{}}
	g := grid{{"run", "mode", "began", "result", "status"}}
	for _, run := range runs {
		result := ""
		if mode, err := a.Backend.Catalogue.Mode(run.Mode); err == nil {
			result = words.Result(mode, run)
		}
		list.Runs = append(list.Runs, api.RunOf(run))
		g.add(run.ID.String(), run.Mode, run.Began.Format(time.RFC3339), result, run.Status.String(), run.Reason)
	}
	if asJSON {
		return writeJSON(a.Out, list)
	}
	return errors.Join(say(a.Out, player.Name+"  "+strings.Join(player.Keys, " ")), g.write(a.Out))
}

func (a Admin) void(args []string) error {
	id, err := parseRun(args[0])
	if err == nil {
		err = a.Backend.Moderation.Void(id)
	}
	return a.confirm(err, "Run "+id.String()+" is void.")
}

func (a Admin) rename(args []string) error {
	name, err := a.Backend.Moderation.Rename(args[0], args[1])
	return a.confirm(err, "Renamed to "+name+".")
}

func (a Admin) link(args []string) error {
	fingerprint := strings.Join(args[1:], " ")
	if !keyfile.IsFingerprint(fingerprint) {
		keys, err := keyfile.Parse([]byte(fingerprint))
		if err != nil || len(keys) != 1 {
			return words.UsageError{Message: "the key must be a fingerprint (SHA256: and 43 characters), or the text of one .pub file"}
		}
		fingerprint = keys[0]
	}
	return a.confirm(a.Backend.Moderation.Link(args[0], fingerprint), "Linked "+fingerprint+".")
}

func (a Admin) deleteCommand() *cobra.Command {
	c := newCommand("delete PLAYER", "remove a player and all their data", 1, 1, func(args []string) error {
		return a.confirm(a.Backend.Moderation.Delete(args[0]), "Deleted.")
	})
	c.Flags().Bool("yes", false, "accepted as on a player's delete; nothing is asked either way")
	return c
}

func (a Admin) check([]string) error {
	c, err := a.Backend.Check()
	if err != nil {
		return fmt.Errorf("arcade.db failed the check: %w; stop the server and run arcade admin restore FILE with a backup", err)
	}
	return say(a.Out, fmt.Sprintf("ok: %s, %s, %s and %s agree", words.Count(c.Players, "players"), words.Count(c.Runs, "runs"),
		words.Count(c.Records, "records"), words.Count(c.Rows, "rows")))
}

func (a Admin) confirm(err error, done string) error {
	if err != nil {
		return err
	}
	return say(a.Out, done)
}
