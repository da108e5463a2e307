package command

import (
	"errors"
	"strconv"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

func (p *Player) stats(args []string, asJSON bool) error {
	mode, err := p.Backend.Scores.LatestMode(p.Visitor.ID())
	if err != nil {
		return err
	}
	if len(args) > 0 || mode == nil {
		mode, err = p.Backend.Catalogue.Mode(append(args, p.Backend.Catalogue.Games[0].ID)[0])
		if err != nil {
			return asUsageError(err)
		}
	}
	if mode.Shared() {
		return usageError("%s keeps no runs", mode.ID)
	}
	s, err := p.Backend.Scores.Stats(p.Visitor.ID(), mode)
	switch {
	case err != nil:
		return err
	case asJSON:
		return writeJSON(p.Out, api.StatsOf(mode, s))
	case p.Visitor.Guest():
		return say(p.Out, words.Sentence(accounts.ErrGuest.Error())+".")
	}
	figures := grid{{"mode", mode.ID}, {"runs", strconv.Itoa(s.Runs)}}
	if by := mode.Tables[0]; s.Best.Rank > 0 {
		figures.add("best", results.Figure(by, s.Best))
		figures.add("mean", results.Figure(by, persist.Row{Run: persist.Run{Time: s.MeanTime, Score: s.MeanScore}}))
	}
	if s.Ao5 > 0 {
		figures.add("ao5", words.Time(s.Ao5))
	}
	if s.Ao12 > 0 {
		figures.add("ao12", words.Time(s.Ao12))
	}
	for _, line := range s.Tally.Lines(mode) {
		figures.add(line.Heading, line.Text)
	}
	if s.Runs == 0 {
		return errors.Join(figures.write(p.Out), say(p.Out, "\nTo play it: "+p.toPlay(mode.ID)))
	}
	recent := spacedTable(labelled("run"), labelled("began"), bare("status"), bare("result"))
	for _, run := range s.Recent {
		recent.add(run.ID.String(), p.Backend.Calendar.Format(run.Began, "2006-01-02 15:04"), results.Status(run), results.Text(mode, run))
	}
	return errors.Join(figures.write(p.Out), recent.write(p.Out))
}
