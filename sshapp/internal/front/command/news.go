package command

import (
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/front/api"
	"github.com/arcade/arcade/sshapp/internal/front/ui"
)

const spokenNews = 10

func (p *Player) news(_ []string, asJSON bool) error {
	items, err := p.Backend.Answers.News(p.club, p.Visitor.ID())
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(p.Out, api.NewsOf(items))
	case len(items) == 0:
		return say(p.Out, "No news yet.")
	}
	var g grid
	for _, item := range api.NewsOf(items).News {
		g.add(p.Backend.Calendar.Format(item.At, "2006-01-02 15:04"), item.Run, item.Text)
	}
	if !p.ByText {
		return g.write(p.Out)
	}
	// A listener cannot skim, so say only the latest items, without their dates and run IDs.
	told := grid{{"The latest news, newest first"}}
	for _, cells := range g[:min(len(g), spokenNews)] {
		told.add(cells[2])
	}
	return told.write(p.Out)
}

func (p *Player) challenge(args []string) error {
	id, err := parseRun(args[0])
	if err != nil {
		return err
	}
	return p.open("challenge", func(d *ui.Destination) (err error) {
		d.Challenge, err = p.Backend.Scores.Replay(id, backend.Viewer(p.Visitor))
		if err == nil {
			err = d.Challenge.Raceable()
		}
		if err == nil {
			p.Backend.Runs.Offer(id)
		}
		return err
	})
}
