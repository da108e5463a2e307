package command

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/words"
)

func (p *Player) name(args []string) error {
	if _, err := p.Backend.Accounts.Rename(p.Visitor.Find, strings.Join(args, " ")); err != nil {
		return fmt.Errorf("name refused: %w", err)
	}
	return say(p.Out, "You are now "+p.Visitor.Name()+".")
}

type (
	codeJSON struct {
		Code    string    `json:"code"`
		Expires time.Time `json:"expires"`
	}
	linkedJSON struct {
		Name string `json:"name"`
	}
	keysJSON struct {
		Keys []keyJSON `json:"keys"`
	}
	keyJSON struct {
		Fingerprint string `json:"fingerprint"`
		Current     bool   `json:"current"`
	}
)

func (p *Player) link(args []string, asJSON bool) error {
	if len(args) == 0 {
		return p.newCode(asJSON)
	}
	player, err := p.Visitor.Redeem(args[0])
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(p.Out, linkedJSON{player.Name})
	default:
		return say(p.Out, "This key now plays as "+player.Name+".")
	}
}

func (p *Player) newCode(asJSON bool) error {
	code, expires, err := p.Visitor.NewLinkCode()
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(p.Out, codeJSON{code, expires.UTC().Truncate(time.Second)})
	default:
		return say(p.Out, fmt.Sprintf("Within ten minutes, run this with your other key:\n\n  %s link %s\n\nWhoever uses the code becomes you, so keep it to yourself.", p.Connect, code))
	}
}

func (p *Player) keys(_ []string, asJSON bool) error {
	player, err := p.Visitor.Player()
	if err != nil {
		return err
	}
	var list keysJSON
	var g grid
	for _, key := range player.Keys {
		current := key == p.Visitor.Fingerprint
		list.Keys = append(list.Keys, keyJSON{key, current})
		g.add(key, map[bool]string{true: "(in use now)"}[current])
	}
	if asJSON {
		return writeJSON(p.Out, list)
	}
	return g.write(p.Out)
}

func (p *Player) unlink(args []string) error {
	if _, err := p.Backend.Accounts.Unlink(p.Visitor.Find, args[0], p.Visitor); err != nil {
		return err
	}
	return say(p.Out, "Unlinked. That key now starts afresh; its runs stay yours.")
}

func (p *Player) defineDelete(flags *pflag.FlagSet) action {
	sure := flags.Bool("yes", false, "really remove your name, keys, runs and rows, for good")
	return func([]string) error {
		if !*sure {
			return words.UsageError{Message: "delete removes your name, keys, runs and rows for good; add --yes if you mean it"}
		}
		if _, err := p.Backend.Accounts.Delete(p.Visitor.Find, p.Visitor); err != nil {
			return err
		}
		return say(p.Out, "Your data has been deleted.")
	}
}

type (
	exportJSON struct {
		Name     string           `json:"name"`
		Keys     []string         `json:"keys"`
		Joined   time.Time        `json:"joined,omitzero"`
		Settings persist.Settings `json:"settings"`
		Runs     []runJSON        `json:"runs"`
	}
	runJSON struct {
		Mode   string `json:"mode"`
		Status string `json:"status"`
		Reason string `json:"reason,omitzero"`
		figuresJSON
		Record *recordJSON `json:"record,omitzero"`
	}
	recordJSON struct {
		Rules    uint8       `json:"rules"`
		Position []int       `json:"position"`
		Seed     string      `json:"seed"`
		Events   [][2]uint32 `json:"events"` // a moment and a move
		End      uint32      `json:"end"`
	}
)

func runOf(run persist.Run) runJSON {
	return runJSON{Mode: run.Mode, Status: run.Status.String(), Reason: run.Reason, figuresJSON: figuresOf(persist.Row{Run: run})}
}

func recordOf(data []byte) (*recordJSON, error) {
	var r games.Record
	if err := r.UnmarshalBinary(data); err != nil {
		return nil, err
	}
	record := &recordJSON{Rules: r.Version, Seed: fmt.Sprintf("%x", r.Seed), Events: [][2]uint32{}, End: r.End}
	for _, b := range r.Position {
		record.Position = append(record.Position, int(b))
	}
	for _, e := range r.Events {
		record.Events = append(record.Events, [2]uint32{e.At, uint32(e.Move)})
	}
	return record, nil
}

func (p *Player) export([]string, bool) error {
	player, err := p.Visitor.Player()
	if err != nil {
		return err
	}
	archive, err := p.Backend.Scores.Archive(player.ID)
	if err != nil {
		return err
	}
	all := exportJSON{Name: player.Name, Keys: player.Keys, Joined: player.Joined, Settings: player.Settings, Runs: []runJSON{}}
	for _, stored := range archive.Runs {
		run := runOf(stored)
		if data := archive.Records[stored.ID]; data != nil {
			if run.Record, err = recordOf(data); err != nil {
				return fmt.Errorf("run %s: %w", stored.ID, err)
			}
		}
		all.Runs = append(all.Runs, run)
	}
	return writeJSON(p.Out, all)
}
