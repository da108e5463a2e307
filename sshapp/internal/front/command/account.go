package command

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

func (p *Player) name(args []string) error {
	if p.Visitor.Guest() && !p.ByText { // the visit would end with this command
		return accounts.ErrGuest
	}
	if err := p.Visitor.ChooseName(strings.Join(args, " ")); err != nil {
		return fmt.Errorf("name refused: %w", err)
	}
	return say(p.Out, "You are now "+p.Visitor.Name()+".")
}

func (p *Player) keys(_ []string, asJSON bool) error {
	player, err := p.Visitor.Profile()
	if err != nil {
		return err
	}
	var list api.Keys
	var g grid
	for _, key := range player.Keys {
		current := key == p.Visitor.Fingerprint
		list.Keys = append(list.Keys, api.Key{Fingerprint: key, Current: current})
		g.add(key, map[bool]string{true: "(in use now)"}[current])
	}
	if asJSON {
		return writeJSON(p.Out, list)
	}
	return g.write(p.Out)
}

func (p *Player) unlink(args []string) error {
	if _, err := p.Backend.Accounts.Unlink(p.Visitor.Own(), args[0]); err != nil {
		return err
	}
	return say(p.Out, "Unlinked. That key now starts afresh; its runs stay yours.")
}

func (p *Player) deleteCommand() *cobra.Command {
	var sure bool
	c := newCommand("delete --yes", "remove all your data", 0, 0, func([]string) error {
		if !sure && p.Ask == nil {
			return usageError("delete removes your name, keys, runs and rows for good; add --yes if you mean it")
		}
		me, err := p.Visitor.Profile()
		if err == nil {
			err = p.confirm().unless(sure).ask(deleteQuestion(me))
		}
		if err == nil {
			_, err = p.Backend.Accounts.Delete(p.Visitor.Own())
		}
		if err != nil {
			return err
		}
		return say(p.Out, "Your data has been deleted.")
	})
	c.Flags().BoolVar(&sure, "yes", false, "really remove your name, keys, runs and rows, for good")
	return c
}

func (p *Player) export([]string, bool) error {
	me, err := p.Visitor.Profile()
	if err != nil {
		return err
	}
	return p.Backend.LongOutput.Write(p.Out, func(out *bufio.Writer) error {
		list := api.NewRunList(out, api.Export{
			Name: me.Name, Keys: me.Keys, Joined: me.Joined, Address: me.Address, Settings: me.Settings, LastSeen: me.LastSeen,
			Clubs: api.MembershipsOf(me.ID, p.Backend.Clubs.Of(me.ID)),
		})
		err := p.Backend.Scores.Archive(me.ID, func(page []persist.Run) error {
			for _, run := range page {
				record, err := p.Backend.Scores.OwnRecord(run)
				if err := cmp.Or(err, list.Add(run, record)); err != nil {
					return fmt.Errorf("run %s: %w", run.ID, err)
				}
			}
			return nil
		})
		return cmp.Or(err, list.Close())
	})
}
