package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

func (p *Player) modes(_ []string, asJSON bool) error {
	g := newTable(bare("mode"), labelled("title"), labelled("tables"), labelled("short name"))
	for _, m := range p.Backend.Catalogue.Modes {
		short := ""
		if m.ID == m.Game.Default {
			short = m.Game.ID
		}
		g.add(m.ID, m.Title(), api.TableNames(m), short)
	}
	if asJSON {
		return writeJSON(p.Out, api.ModesOf(p.Backend.Catalogue.Modes))
	}
	return g.write(p.Out)
}

func modeID(mode *games.Mode) string {
	if mode == nil {
		return ""
	}
	return mode.ID
}

func (p *Player) who(_ []string, asJSON bool) error {
	who := slices.DeleteFunc(p.Backend.Accounts.Who(), func(person accounts.Person) bool { return !p.club.Has(person.ID) })
	list := api.Who{Online: len(who), Players: []api.Person{}}
	var g grid
	for _, person := range who {
		list.Players = append(list.Players, api.Person{
			Name: person.Name, Guest: person.Guest, Mode: modeID(person.Mode), Watchable: person.Watchable,
		})
		if person.Mode == nil {
			g.add(person.Name, "in the lobby")
		} else {
			g.add(person.Name, person.Mode.ID)
		}
	}
	if asJSON {
		return writeJSON(p.Out, list)
	}
	return errors.Join(say(p.Out, fmt.Sprint(len(who), " online")), g.write(p.Out))
}

func (p *Player) me(_ []string, asJSON bool) error {
	v := p.Visitor
	page, err := p.Backend.Answers.Player(v.ID())
	if err != nil {
		return err
	}
	me := api.Me{
		Guest: v.Guest(), Name: v.Name(), Fingerprint: v.Fingerprint,
		Streak: page.Streak.Days, Bests: []api.Best{}, Medals: api.MedalsOf(page.Medals),
	}
	if !v.Guest() {
		me.Month = api.MonthOf(page)
	}
	g := spacedTable(bare("mode"), labelled("by"), labelled("best"), bare("rank"), labelled("run"))
	for _, b := range page.Bests {
		me.Bests = append(me.Bests, api.Best{Mode: b.Mode.ID, By: b.By, Rank: b.Rank, Figures: api.FiguresOf(b.Row)})
		g.add(b.Mode.ID, string(b.By), results.Figure(b.By, b.Row), words.Rank(b.Rank, b.Total), b.Run.ID.String())
	}
	switch {
	case asJSON:
		return writeJSON(p.Out, me)
	case v.Fingerprint == "":
		return say(p.Out, "You are a guest: your client proved no key, so nothing is kept.\n"+
			"Unlock yours, or make one: "+words.HowToMakeKey+".")
	case v.Guest():
		return say(p.Out, "You are a guest for today: your address has made too many new players.")
	}
	about := grid{{"name", me.Name}, {"key", me.Fingerprint}, {"streak", streakText(page.Streak)}}
	if p.ByText { // leave out the key, which would be spelt out letter by letter
		about = slices.Delete(about, 1, 2)
	}
	inSeason, days := seasonOf(page)
	err = append(about, inSeason...).write(p.Out)
	if len(page.Bests) == 0 && !page.InSeason() {
		err = errors.Join(err, say(p.Out, "\nNo results yet."))
	}
	return errors.Join(err, g.writeUnlessEmpty(p.Out), days.writeUnlessEmpty(p.Out))
}
