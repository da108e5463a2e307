package command

import (
	"errors"
	"strconv"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

func (p *Player) versus(args []string, asJSON bool) error {
	if p.Visitor.Guest() {
		return accounts.ErrGuest
	}
	v, err := p.Backend.Season.Versus(p.Visitor.ID(), args[0])
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(p.Out, api.VersusOf(v))
	}
	dailies := spacedTable(bare("daily"), labelled("won"), labelled("lost"), labelled("drawn"))
	for _, d := range v.Dailies {
		if d.Record != (season.Record{}) {
			dailies.add(d.Mode.Game.Title, strconv.Itoa(d.Won), strconv.Itoa(d.Lost), strconv.Itoa(d.Drawn))
		}
	}
	return errors.Join(say(p.Out, v.Month.Title()+": "+v.Verdict()), dailies.writeUnlessEmpty(p.Out))
}
