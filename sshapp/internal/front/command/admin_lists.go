package command

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/base/version"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
	"github.com/arcade/arcade/sshapp/typed"
)

func (a Admin) status(_ []string, asJSON bool) error {
	s, err := a.Backend.Status()
	if err != nil && len(s.Problems) == 0 {
		return err
	}
	status := api.Status{
		Version: version.Number(), Running: a.Running, Healthy: len(s.Problems) == 0,
		Problems: s.Problems, LastBackup: s.LastBackup.UTC().Truncate(time.Second),
		Online: s.Online, Sessions: s.Sessions, Players: s.Players, Unfinished: s.Unfinished, Bans: s.Bans,
		LastSentBackup: s.LastSent.UTC(), SentBackupError: s.SendFailure,
	}
	backup := "none yet"
	if !s.LastBackup.IsZero() {
		age := max(0, a.Backend.Clock.Now().Sub(s.LastBackup))
		status.BackupAgeS, backup = new(int64(age/time.Second)), words.Wait(age)+" ago"
	}
	if asJSON {
		return writeJSON(a.Out, status)
	}
	sent := "none yet"
	if !s.LastSent.IsZero() {
		sent = words.Wait(max(0, a.Backend.Clock.Now().Sub(s.LastSent))) + " ago"
	}
	if s.SendFailure != "" {
		sent += "; the latest try FAILED: " + s.SendFailure
	}
	g := grid{{"server", map[bool]string{true: "running", false: "not running"}[a.Running]}, {"version", status.Version}}
	for _, problem := range s.Problems {
		g.add("NOT HEALTHY", problem)
	}
	return append(g, grid{
		{"online", strconv.Itoa(s.Online)}, {"sessions", strconv.Itoa(s.Sessions)}, {"players", strconv.Itoa(s.Players)},
		{"unfinished runs", strconv.Itoa(s.Unfinished)}, {"bans", strconv.Itoa(s.Bans)}, {"last good backup", backup},
		{"last sent backup", sent}, {"a day begins at", a.Backend.Calendar.DayBegins()},
	}...).write(a.Out)
}

func (a Admin) who(_ []string, asJSON bool) error {
	list := api.Sessions{Sessions: []api.Session{}}
	g := grid{{"name", "address", "mode", "since", "key"}}
	for _, s := range a.Backend.Accounts.Sessions() {
		since := s.Since.UTC().Truncate(time.Second)
		list.Sessions = append(list.Sessions, api.Session{
			Name: s.Name, Fingerprint: s.Fingerprint, Address: s.Address.String(), Mode: modeID(s.Mode), Since: since,
		})
		g.add(s.Name, s.Address.String(), modeID(s.Mode), a.Backend.Calendar.Format(since, time.RFC3339), s.Fingerprint)
	}
	if asJSON {
		return writeJSON(a.Out, list)
	}
	return g.write(a.Out)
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
	g := grid{{"target", "name", "since", "until", "reason"}}
	for _, ban := range bans {
		until := "for good"
		if !ban.Until.IsZero() {
			until = a.Backend.Calendar.Moment(ban.Until)
		}
		g.add(ban.Target, ban.Name, a.Backend.Calendar.Format(ban.At, time.DateOnly), until, ban.Reason)
	}
	return g.write(a.Out)
}

func (a Admin) runs(args []string, asJSON bool) error {
	player, err := a.Backend.Moderation.Player(args[0])
	if err != nil {
		return err
	}
	return a.Backend.LongOutput.Write(a.Out, func(out *bufio.Writer) error {
		if !asJSON {
			return a.writeRuns(out, player)
		}
		list := api.NewRunList(out, api.Runs{Name: player.Name, Keys: player.Keys})
		err := a.Backend.Scores.Archive(player.ID, func(page []persist.Run) (err error) {
			for _, run := range page {
				err = list.Add(run, nil)
			}
			return err
		})
		return cmp.Or(err, list.Close())
	})
}

func (a Admin) writeRuns(out io.Writer, player accounts.Profile) error {
	fmt.Fprintln(out, player.Name+"  "+strings.Join(player.Keys, " "))
	return a.Backend.Scores.Archive(player.ID, func(page []persist.Run) error {
		g := grid{{"run", "mode", "began", "result", "status"}}
		for _, run := range page {
			g.add(run.ID.String(), run.Mode, a.Backend.Calendar.Format(run.Began, time.RFC3339),
				a.Backend.Catalogue.Result(run), run.Status.String(), run.Reason)
		}
		return g.write(out)
	})
}

func (a Admin) playersCommand() *cobra.Command {
	var from, since string
	var namesOnly bool
	c := newJSONCommand("players [NAME] [flags]", "list or find players, with when they came and from where",
		0, 1, func(args []string, asJSON bool) error {
			network, ok := accounts.ParseRange(from)
			if from != "" && !ok {
				return usageError("--from takes an address or a range such as 192.0.2.0/24, not %s", words.Quote(from))
			}
			start, err := a.parseSince(since)
			if err != nil {
				return err
			}
			players, err := a.Backend.Moderation.Players(network, start, strings.Join(args, ""))
			if err != nil {
				return err
			}
			return a.writePlayers(players, asJSON, namesOnly)
		})
	c.Flags().StringVar(&from, "from", "", "only from this address or `CIDR` range")
	c.Flags().StringVar(&since, "since", "", "only in the last `DURATION`, such as 90m or 7d")
	c.Flags().BoolVar(&namesOnly, "names", false, "write the names alone, to hand to ban")
	return c
}

func (a Admin) parseSince(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	span, err := typed.Duration(text)
	if errors.Is(err, typed.ErrMonthsOrMinutes) {
		return time.Time{}, usageError("--since: %v", err)
	}
	if err != nil || span < 0 {
		return time.Time{}, usageError("--since takes a duration such as 90m, 12h or 7d, not %s", words.Quote(text))
	}
	return a.Backend.Clock.Now().Add(-span).Truncate(time.Second), nil
}

func (a Admin) writePlayers(players []accounts.Profile, asJSON, namesOnly bool) error {
	list, g := api.Players{Players: []api.Player{}}, grid{{"name", "joined", "address", "runs", "last seen"}}
	if namesOnly {
		g = nil
	}
	for _, p := range players {
		address, _ := p.Address.MarshalText()
		switch {
		case asJSON:
			list.Players = append(list.Players, api.Player{
				Name: p.Name, Joined: p.Joined, Address: p.Address, Runs: p.Runs, Locked: p.Locked, Banned: p.Banned, LastSeen: p.LastSeen,
			})
		case namesOnly:
			g.add(p.Name)
		default:
			g.add(p.Name, a.Backend.Calendar.Format(p.Joined, time.RFC3339), string(address), strconv.Itoa(p.Runs),
				a.Backend.Calendar.Format(p.LastSeen, time.DateOnly),
				strings.TrimSpace(map[bool]string{true: "(banned) "}[p.Banned]+map[bool]string{true: "(name locked)"}[p.Locked]))
		}
	}
	if asJSON {
		return writeJSON(a.Out, list)
	}
	if len(players) == 0 && !namesOnly {
		return say(a.Out, "No player matches.")
	}
	return g.write(a.Out)
}

func (a Admin) suspects(_ []string, asJSON bool) error {
	suspects, err := a.Backend.Moderation.Suspects()
	list, g := api.Suspects{Suspects: []api.Suspect{}}, grid{{"run", "name", "mode", "result", "signs"}}
	for _, s := range suspects {
		list.Suspects = append(list.Suspects, api.Suspect{Name: s.Name, Run: s.Run.ID.String(), Mode: s.Run.Mode, Signs: s.Signs})
		g.add(s.Run.ID.String(), s.Name, s.Run.Mode, a.Backend.Catalogue.Result(s.Run), strings.Join(s.Signs, "; "))
	}
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(a.Out, list)
	case len(suspects) == 0:
		return say(a.Out, "No ranked run looks like a program's.")
	default:
		return errors.Join(g.write(a.Out), say(a.Out, "\nA sign is no proof. Watch the replay before you void or ban."))
	}
}

func (a Admin) logCommand() *cobra.Command {
	const most = 100_000
	var limit int
	c := newJSONCommand("log [--limit N] [--json]", "list who changed what, newest first", 0, 0, func(_ []string, asJSON bool) error {
		if limit < 1 || limit > most {
			return usageError("--limit takes 1 to %d, not %d", most, limit)
		}
		entries, err := a.Backend.Moderation.Log(limit)
		if err != nil {
			return err
		}
		list, g := api.Log{Log: []api.LogEntry{}}, grid{{"at", "by", "action", "target", "detail", "reason"}}
		for _, e := range entries {
			list.Log = append(list.Log, api.LogEntry{
				At: e.At, By: e.By, Action: e.Action, Target: audit.Target(e), Detail: e.Detail, Keys: e.Keys, Reason: e.Reason,
			})
			g.add(a.Backend.Calendar.Format(e.At, time.RFC3339), cmp.Or(e.By, "(deleted)"), e.Action,
				cmp.Or(audit.Target(e), "(deleted)"), e.Detail, e.Reason)
		}
		if asJSON {
			return writeJSON(a.Out, list)
		}
		return g.write(a.Out)
	})
	c.Flags().IntVar(&limit, "limit", 1000, "show `N` entries")
	return c
}
