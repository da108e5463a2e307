package command

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

func (p *Player) linkCommand() *cobra.Command {
	var sure bool
	var word string
	c := newJSONCommand("link [CODE] [--json]", "get a code on one key, and use it on another", 0, 1, func(args []string, asJSON bool) error {
		if len(args) == 0 {
			return p.newCode(asJSON)
		}
		var err error
		if word == "" {
			word, err = p.consent(args[0], sure)
		}
		if err != nil {
			return err
		}
		return p.link(args[0], word, asJSON)
	})
	c.Flags().BoolVar(&sure, "yes", false, "do not ask, if this key has nothing but settings to lose")
	c.Flags().StringVar(&word, "confirm", "", "the `WORD` that link CODE gave this key")
	return c
}

// consent makes sure that the player means to use a link code, and returns the confirmation word if one is needed. A player with something
// to lose must type that word, because a line that an attacker gets them to paste could bring its own "yes".
func (p *Player) consent(code string, sure bool) (word string, err error) {
	m, err := p.Visitor.Merger(code)
	switch {
	case err != nil, m.Word == "" && m.Leaver.Joined.IsZero():
		return "", err
	case m.Word == "":
		return "", p.confirm().unless(sure).ask(mergeQuestion(m.Leaver, m.Keeper))
	}
	warning := []string{
		fmt.Sprintf("this key plays as %s, with %s and %s.", m.Leaver.Name, words.Count(m.Leaver.Runs, "runs"), words.Count(m.Clubs, "clubs")),
		fmt.Sprintf("With this code, %s would become %s, for good.", m.Leaver.Name, m.Keeper),
		"Whoever made the code would own all that, and could lock this key out.",
		"If somebody sent it to you, stop here.",
	}
	if p.Ask == nil {
		second := p.toRun("link " + random.Typed(code) + " --confirm " + m.Word)
		return "", fmt.Errorf("%s If you made it yourself, run: %s", strings.Join(warning, " "), second)
	}
	if err := say(p.Out, words.Sentence(strings.Join(warning, "\n"))); err != nil {
		return "", err
	}
	if word = p.ask("If you made it yourself, type " + m.Word + ":"); word == "" {
		return "", errDeclined
	}
	return word, nil
}

func (p *Player) link(code, word string, asJSON bool) error {
	change, err := p.Visitor.Redeem(code, word)
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(p.Out, api.Linked{Name: change.Player.Name})
	default:
		return say(p.Out, "This key now plays as "+change.Player.Name+".")
	}
}

func (p *Player) newCode(asJSON bool) error {
	code, expires, err := p.Visitor.NewLinkCode()
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(p.Out, api.Code{Code: code, Expires: expires.UTC().Truncate(time.Second)})
	default:
		return say(p.Out, fmt.Sprintf("Within ten minutes, run this with your other key:\n\n  %s link %s\n"+
			"\nWhoever uses the code becomes you, so keep it to yourself.", p.Connect, code))
	}
}
