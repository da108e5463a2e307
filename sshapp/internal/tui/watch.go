package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/runs"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// watchScreen has no way to hand a key to the run that it shows.
type watchScreen struct {
	*model
	watch *runs.Watch
	field field
	board []live.Score
	title string
}

func (s *watchScreen) shown()  { s.title = "Watching " + s.watch.Name }
func (s *watchScreen) hidden() {}
func (s *watchScreen) closed() { s.watch.Stop() }

func (s *watchScreen) update(msg tea.Msg) tea.Cmd {
	if key, _ := msg.(term.Key); key.GoesBack() {
		s.back()
	}
	return nil
}

func (s *watchScreen) paint(p page) {
	show, err := s.watch.Activity()
	switch {
	case err != nil:
		dialog(p.header(s.title, ""), "", line{err.Error(), games.Plain})
	case show.Seat != nil:
		s.board = paintRoom(p, s.title, show.Seat, s.board[:0], hint{})
		return
	default:
		s.field.follow(show.Run)
		g, area, _ := s.field.paint(s.model, p, s.title, show.Mode.Title())
		switch {
		case g.Hidden():
			dialog(area, "", line{"Paused", games.Accent})
		case g.Outcome == games.Won:
			p.suggest("Done in "+words.Time(g.Time), games.Good)
		case g.Phase == live.Over:
			p.suggest("The run is over", games.Warning)
		}
		s.field.allowPatches(s.model, p)
	}
	p.footer()
}

func (s *watchScreen) help() topic {
	return topic{title: s.title, text: "You see their game as they play it, and follow them into their next run. Your keys never reach it."}
}
