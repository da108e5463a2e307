package command

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

// inClub adds the flag --club to a command. The flag sets p.club before the command runs.
func (p *Player) inClub(c *cobra.Command) *cobra.Command {
	name := c.Flags().String("club", "", "only the members of this `CLUB` of yours")
	c.PreRunE = func(*cobra.Command, []string) (err error) {
		if c.Flags().Changed("club") {
			p.club, err = p.Backend.Clubs.Named(p.Visitor.ID(), *name)
		}
		return err
	}
	return c
}

// clubSuffix returns the words that end a heading if the command is about a club, such as ", in Office".
func (p *Player) clubSuffix() string {
	if p.club == nil {
		return ""
	}
	return ", in " + p.club.Name
}

func (p *Player) clubCommand() *cobra.Command {
	registry, v := p.Backend.Clubs, p.Visitor
	return withSubcommands(newJSONCommand("club [COMMAND]", "list your clubs; make, join or run one", 0, 0, p.myClubs),
		newJSONCommand("create CLUB [--json]", "make a club, and get the line with which friends join", 1, many, p.createClub),
		newCommand("join CODE", "join a club", 1, many, func(args []string) error {
			c, err := registry.Join(v, strings.Join(args, " "))
			if err != nil {
				return err
			}
			return say(p.Out, c.Welcome(v.Name())+"\n"+p.firstSteps(c))
		}),
		newCommand("leave CLUB", "leave a club", 1, 1, func(args []string) error {
			return p.changedClub("You have left %s.")(registry.Leave(v, args[0]))
		}),
		newJSONCommand("members CLUB [--json]", "list its members", 1, 1, p.members),
		p.codeCommand(), p.pageCommand(),
		newCommand("remove CLUB NAME", "remove a member, and replace the code and the page's address", 2, 2, func(args []string) error {
			return p.changedClub("Removed. %s has a new code, and a new address if its page is on.")(registry.Remove(v, args[0], args[1]))
		}),
		newCommand("owner CLUB NAME", "hand it over to a member", 2, 2, func(args []string) error {
			return p.changedClub("%s has a new owner.")(registry.HandOver(v, args[0], args[1]))
		}),
		p.deleteClubCommand(),
	)
}

// changedClub returns a function that reports the result of a change to a club: its error, or else format with the club's name filled in.
func (p *Player) changedClub(format string) func(*clubs.Club, error) error {
	return func(c *clubs.Club, err error) error {
		if err != nil {
			return err
		}
		return say(p.Out, fmt.Sprintf(format, c.Name))
	}
}

func (p *Player) myClubs(_ []string, asJSON bool) error {
	mine := p.Backend.Clubs.Of(p.Visitor.ID())
	if mine == nil && !asJSON {
		return say(p.Out, "You are in no club. To make one: "+p.toRun("club create CLUB"))
	}
	return writeClubs(p.Out, p.Backend.Clubs, mine, asJSON)
}

func writeClubs(out io.Writer, registry *clubs.Registry, all []*clubs.Club, asJSON bool) error {
	list, g := api.Clubs{Clubs: []api.Club{}}, newTable(labelled("club"), labelled("members"), labelled("owner"))
	for _, c := range all {
		roll, err := registry.Roll(c, 0)
		if err != nil {
			return err
		}
		list.Clubs = append(list.Clubs, api.Club{Name: c.Name, Members: len(roll.People), Owner: roll.OwnerName})
		g.add(c.Name, strconv.Itoa(len(roll.People)), roll.OwnerName)
	}
	if asJSON {
		return writeJSON(out, list)
	}
	return g.write(out)
}

func (p *Player) createClub(args []string, asJSON bool) error {
	c, err := p.Backend.Clubs.Create(p.Visitor, strings.Join(args, " "))
	if err != nil {
		return err
	}
	if err := p.writeCode(c, asJSON); err != nil || asJSON || !p.Visitor.Unnamed() {
		return err
	}
	return say(p.Out, "\nThey will see you as "+p.Visitor.Name()+".\n"+p.firstSteps(c))
}

// firstSteps returns the commands that a new member of a club needs, one on each line.
func (p *Player) firstSteps(c *clubs.Club) (text string) {
	if p.Visitor.Unnamed() {
		text = "\nTo choose a name that the others know:  " + p.toRun("name YOUR-NAME")
	}
	if !p.ByText {
		text += "\nTo play:                                " + p.Connect
	}
	return text + "\nTo see how everyone did today:          " + p.toRun("today --club "+c.Name)
}

func (p *Player) writeCode(c *clubs.Club, asJSON bool) error {
	if asJSON {
		return writeJSON(p.Out, api.ClubCode{Name: c.Name, Code: c.Code})
	}
	return say(p.Out, "Friends join "+c.Name+" with:\n\n  "+c.Invitation(p.Address))
}

func (p *Player) roll(name string) (clubs.Roll, error) {
	c, err := p.Backend.Clubs.Named(p.Visitor.ID(), name)
	if err != nil {
		return clubs.Roll{}, err
	}
	return p.Backend.Clubs.Roll(c, p.Visitor.ID())
}

func (p *Player) members(args []string, asJSON bool) error {
	roll, err := p.roll(args[0])
	list, g := api.Members{}, newTable(bare("name"), labelled("joined"))
	for _, person := range roll.People {
		list.Members = append(list.Members, api.Member(person))
		g.add(person.Name, p.Backend.Calendar.Format(person.Joined, time.DateOnly),
			map[bool]string{true: "(owner)"}[person.Name == roll.OwnerName])
	}
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(p.Out, list)
	default:
		return g.write(p.Out)
	}
}

func (p *Player) codeCommand() *cobra.Command {
	var fresh bool
	c := newJSONCommand("code CLUB [--new]", "show the line with which friends join", 1, 1, func(args []string, asJSON bool) error {
		c, err := p.Backend.Clubs.Named(p.Visitor.ID(), args[0])
		if fresh {
			c, err = p.Backend.Clubs.NewCode(p.Visitor, args[0])
		}
		if err != nil {
			return err
		}
		return p.writeCode(c, asJSON)
	})
	c.Flags().BoolVar(&fresh, "new", false, "replace the code")
	return c
}

func (p *Player) pageCommand() *cobra.Command {
	var fresh, off bool
	c := newCommand("page CLUB [--new | --off]", "show its page's secret address; for the owner, turn it on", 1, 1, func(args []string) error {
		roll, err := p.roll(args[0])
		switch {
		case fresh && off:
			return usageError("--new and --off do not go together")
		case err == nil && (fresh || off || roll.Token == "" && roll.Owned):
			roll.Club, err = p.Backend.Clubs.SetPage(p.Visitor, args[0], !off)
		}
		switch {
		case err != nil:
			return err
		case roll.Token == "":
			return say(p.Out, "The page of "+roll.Name+" is off. Its owner can turn it on.")
		}
		return say(p.Out, "Whoever has this address can see the members of "+roll.Name+" and their results:\n\n  "+p.Site+roll.Path()+
			"\n\n"+roll.PageAdvice(p.Address))
	})
	c.Flags().BoolVar(&fresh, "new", false, "replace the address")
	c.Flags().BoolVar(&off, "off", false, "turn the page off")
	return c
}

func (p *Player) deleteClubCommand() *cobra.Command {
	var sure bool
	c := newCommand("delete CLUB --yes", "end a club; its members' runs stay", 1, 1, func(args []string) error {
		if !sure && p.Ask == nil {
			return usageError("club delete ends a club for all its members; add --yes if you mean it")
		}
		roll, err := p.roll(args[0])
		if err == nil && roll.Owned {
			err = p.confirm().unless(sure).ask(fmt.Sprintf("Delete %s, with %s, for good?", roll.Name, words.Count(len(roll.People), "members")))
		}
		if err != nil {
			return err
		}
		return p.changedClub("%s has been deleted.")(p.Backend.Clubs.Delete(p.Visitor, args[0]))
	})
	c.Flags().BoolVar(&sure, "yes", false, "really end it")
	return c
}

func (a Admin) clubCommands() []*cobra.Command {
	list := func(_ []string, asJSON bool) error {
		return writeClubs(a.Out, a.Backend.Clubs, a.Backend.Clubs.All(), asJSON)
	}
	return []*cobra.Command{
		newJSONCommand("clubs [--json]", "list the clubs", 0, 0, list),
		withSubcommands(newCommand("club rename|delete CLUB", "rename or delete a club", 1, 0, nil),
			a.changing("rename CLUB NEW", "change a club's name", 2, 2, func(actor audit.Actor, args []string) error {
				_, err := a.Backend.Clubs.Rename(actor, args[0], args[1])
				return a.report(err, "Renamed the club.")
			}),
			a.asking("delete CLUB", "end a club", 1, 1, func(actor audit.Actor, confirm Confirm, args []string) error {
				err := confirm.ask("Delete the club " + words.Quote(args[0]) + ", for good?")
				if err == nil {
					_, err = a.Backend.Clubs.Disband(actor, args[0])
				}
				return a.report(err, "Deleted the club.")
			}),
		),
	}
}
