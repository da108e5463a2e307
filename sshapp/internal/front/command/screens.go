package command

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/replay"
	"github.com/arcade/arcade/sshapp/internal/front/ui"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// notByText is the annotation of a command that the text mode leaves out of its list.
const notByText = "not by text"

func unlistedByText(c *cobra.Command) *cobra.Command {
	c.Annotations = map[string]string{notByText: "yes"}
	return c
}

// opensScreen marks a command that needs a terminal, and says so in its summary.
func opensScreen(c *cobra.Command) *cobra.Command {
	c.Short += " (needs -t)"
	return unlistedByText(c)
}

// opensGame is like opensScreen, for a command that also works in the text mode.
func (p *Player) opensGame(c *cobra.Command) *cobra.Command {
	if p.ByText {
		return c
	}
	return opensScreen(c)
}

// open sends the session to the screen that find chooses, for the command of that name. It calls find only if there is a
// terminal, because find may take a seat in a race.
func (p *Player) open(name string, find func(*ui.Destination) error) error {
	isGame := slices.Contains([]string{"play", "play --day", "challenge"}, name)
	if isGame && name != "play" && p.Visitor.Settings().Text { // a friend's line asks for the screen, which this player does not use
		p.ByText = true
	}
	switch {
	case p.ByText && isGame:
	case p.ByText && slices.Contains([]string{"race", "join", "screen"}, name):
		return errors.New("a race needs a clock that speech cannot follow")
	case p.ByText:
		return fmt.Errorf("%s needs the full screen", name)
	case !p.Terminal && isGame:
		return usageError("%s needs a terminal; add -t: %s. By text, type the same after %s", name, p.WithTerminal(p.line), p.Address.ByText())
	case !p.Terminal:
		return words.UsageError{Message: name + " needs a terminal; add -t: " + p.WithTerminal(p.line)}
	}
	var d ui.Destination
	if err := find(&d); err != nil {
		return err
	}
	p.destination = &d
	return nil
}

func (p *Player) playCommand() *cobra.Command {
	var c *cobra.Command
	var day string
	c = newCommand("play [MODE] [--day DATE]", "go straight to a mode", 0, 1, func(args []string) error {
		if c.Flags().Changed("day") {
			return p.playPast(args, day)
		}
		return p.play(args)
	})
	c.Flags().StringVar(&day, "day", "", "practise a daily's deal of this `DATE`, once the day has closed")
	return p.opensGame(c)
}

func (p *Player) playPast(args []string, typedDay string) error {
	day, err := date.Parse(typedDay)
	if err != nil || day.IsZero() || len(args) == 0 {
		return usageError("--day takes a daily and a date; modes lists the dailies, and the latest date is %s", p.Backend.Calendar.LatestClosed())
	}
	mode, err := p.Backend.Catalogue.Mode(args[0])
	if err != nil {
		return asUsageError(err)
	}
	i := slices.IndexFunc(mode.Game.Modes, func(m *games.Mode) bool { return m.Daily })
	if i >= 0 && strings.EqualFold(args[0], mode.Game.ID) { // with a day, a game's name stands for its daily
		mode = mode.Game.Modes[i]
	}
	return p.open("play --day", func(d *ui.Destination) error {
		club := p.Backend.Clubs.Nearest(p.Visitor.ID(), p.Visitor.Settings().Club)
		past, err := p.Backend.Scores.PastDaily(mode, day, club, backend.Viewer(p.Visitor))
		d.PastDaily = &past
		return err
	})
}

func (p *Player) play(args []string) error {
	var to ui.Destination
	for _, name := range args {
		var err error
		to.Mode, err = p.Backend.Catalogue.Mode(name)
		if err != nil {
			return asUsageError(err)
		}
	}
	return p.open("play", func(d *ui.Destination) error {
		*d = to
		return nil
	})
}

func (p *Player) text(args []string) error {
	word := strings.ToLower(strings.Join(args, ""))
	if word != "on" && word != "off" {
		p.ByText = true
		return p.play(args)
	}
	if p.Visitor.Guest() {
		return accounts.ErrGuest
	}
	p.Visitor.ChangeSettings(func(s *persist.Settings) { s.Text = word == "on" })
	if word == "on" {
		return say(p.Out, "From now on, a visit with no command is by text. The command text off ends that.")
	}
	return say(p.Out, "From now on, a visit with no command opens the full screen, if your terminal can draw it.")
}

func (p *Player) watch(args []string) error {
	return p.open("watch", func(d *ui.Destination) (err error) {
		d.Watch, err = p.Backend.Runs.Watch(p.Visitor, strings.Join(args, " ")) // a guest's name is two words
		return err
	})
}

func (p *Player) raceCommand() *cobra.Command {
	var rounds int
	c := newCommand("race MODE [flags]", "open a race", 1, 1, func(args []string) error {
		mode, err := p.Backend.Catalogue.Mode(args[0])
		if err != nil {
			return asUsageError(err)
		}
		if rounds < 0 || rounds > race.MaxRounds {
			return usageError("--rounds takes 1 to %d, not %d", race.MaxRounds, rounds)
		}
		return p.open("race", func(d *ui.Destination) (err error) {
			d.Racer, err = p.Backend.Runs.OpenRace(p.Visitor, race.Settings{
				Next: mode, Rounds: rounds, Club: runs.MembersOf(p.Backend.Clubs, p.club),
			})
			return err
		})
	})
	c.Flags().IntVar(&rounds, "rounds", 0, "the match ends after `N` rounds (default: when the host ends it)")
	return opensScreen(p.inClub(c))
}

func (p *Player) joinCommand() *cobra.Command {
	var seat, name string
	c := newCommand("join CODE [flags]", "join a race", 1, 1, func(args []string) error {
		return p.open("join", func(d *ui.Destination) (err error) {
			if name != "" && p.Visitor.Guest() && seat == "" { // a seat keeps the name that it has
				if err := p.Visitor.ChooseName(name); err != nil {
					return fmt.Errorf("name refused: %w", err)
				}
			}
			d.Racer, err = p.Backend.Runs.JoinRace(p.Visitor, args[0], seat)
			if err != nil && clubs.LooksLikeCode(args[0]) {
				return fmt.Errorf("no race has that code; if it is a club's: %s", p.toRun("club join "+random.Typed(args[0])))
			}
			return err
		})
	})
	c.Flags().StringVar(&name, "name", "", "for a guest: your `NAME` for this visit")
	c.Flags().StringVar(&seat, "seat", "", "for a guest who has dropped: the `SEAT` that their screen showed")
	return opensScreen(c)
}

func (p *Player) screen(args []string) error {
	return p.open("screen", func(d *ui.Destination) (err error) {
		d.Wall, err = p.Backend.Runs.ShowRace(p.Visitor, args[0])
		return err
	})
}

func parseRun(text string) (persist.RunID, error) {
	id, ok := persist.ParseRunID(text)
	if !ok {
		return 0, words.UsageError{Message: words.Quote(text) + " is not a run; top shows each row's, such as 1k3f"}
	}
	return id, nil
}

func (p *Player) replayCommand() *cobra.Command {
	var cast bool
	c := newCommand("replay RUN [--cast]", "show a run (needs -t), or write it as asciicast", 1, 1, func(args []string) error {
		id, err := parseRun(args[0])
		if err != nil {
			return err
		}
		shown, err := p.Backend.Scores.Replay(id, backend.Viewer(p.Visitor))
		switch {
		case err != nil:
			return err
		case !cast:
			return p.open("replay", func(d *ui.Destination) error {
				d.Replay = shown
				return nil
			})
		case p.Terminal:
			return words.UsageError{Message: "a terminal would change the cast's line ends; leave out -t, and send it to a file"}
		}
		return p.Backend.LongOutput.Write(p.Out, func(out *bufio.Writer) error {
			return replay.WriteCast(out, shown, p.Backend.Coaches.Of(shown.Mode.Game))
		})
	})
	c.Flags().BoolVar(&cast, "cast", false, "write asciicast v2, for asciinema")
	return unlistedByText(c)
}
