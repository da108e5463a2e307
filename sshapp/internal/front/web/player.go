package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

const chartRuns = 100

type playerPage struct {
	answers.Player
	Months []pastMonth
	Rows   []best
	Modes  []link
	Chart  *chart
}

type pastMonth struct {
	answers.PastMonth
	URL string
}

type best struct {
	scores.Placing
	Figure, Table, Result string
}

func (s *site) player(r *http.Request) (reply, error) {
	id, name, err := s.Scores.Find(r.PathValue("name"))
	if err == nil && id == 0 {
		err = notFound("There is no player named " + words.Quote(r.PathValue("name")) + ". They may have changed their name.")
	}
	player, failure := s.Answers.Player(id)
	months, unread := s.Answers.PastMonths(id)
	if err := cmp.Or(err, failure, unread); err != nil {
		return reply{}, err
	}
	mode, err := s.chartMode(r, player.Bests)
	if err != nil {
		return reply{}, err
	}
	page, firsts := playerPage{Player: player}, 0
	for _, m := range months {
		page.Months = append(page.Months, pastMonth{m, standingAt(m.Month).rowOf(name)})
	}
	for _, b := range player.Bests {
		page.Rows = append(page.Rows, best{b, results.Figure(b.By, b.Row), tableAt(b.Query).rowOf(name), resultAt(b.Row)})
		if b.By == b.Mode.Tables[0] {
			page.Modes = append(page.Modes, link{b.Mode.Title(), "?mode=" + url.QueryEscape(b.Mode.ID) + "#chart", b.Mode == mode})
		}
		if b.Rank == 1 {
			firsts++
		}
	}
	if mode != nil {
		runs, err := s.Scores.Ranked(id, mode, chartRuns)
		replayable, failure := s.Scores.Replayable(runs)
		if err := cmp.Or(err, failure); err != nil {
			return reply{}, err
		}
		page.Chart = chartOf(mode, runs, replayable)
	}
	summary := fmt.Sprintf("On %s, and first on %d.", words.Count(len(player.Bests), "tables"), firsts)
	if player.Bests == nil && player.InSeason() {
		summary = "Plays the dailies."
	}
	if page.Medals != nil {
		summary += " Has " + words.Count(len(page.Medals), "medals") + "."
	}
	return render(s, r, "player", heading{name, summary}, page)
}

// chartMode returns the mode to chart: the one that the request asks for, or else the mode of the player's latest personal best.
func (s *site) chartMode(r *http.Request, bests []scores.Placing) (*games.Mode, error) {
	if name := r.URL.Query().Get("mode"); name != "" {
		mode, err := s.Catalogue.Mode(name)
		if err != nil {
			return nil, badRequest(fmt.Errorf("mode: %w", err))
		}
		return mode, nil
	}
	if len(bests) == 0 {
		return nil, nil
	}
	return slices.MaxFunc(bests, func(a, b scores.Placing) int { return cmp.Compare(a.Run.ID, b.Run.ID) }).Mode, nil
}

// chart is the plot of a player's runs, in the coordinates of an SVG image of 600 by 220.
type chart struct {
	Title, High, Low, First, Last string
	Average                       string // the points of the line that shows the moving average
	Dots                          []dot
}

// dot is a run on a chart. Dots may overlap, so what takes a click is the dot's column, which begins at Left.
type dot struct {
	X, Y, Left, Width int
	Run, Text         string
	Best, Replayable  bool
}

// chartOf plots a player's runs in a mode. It returns nil if none of them is ranked.
func chartOf(mode *games.Mode, newestFirst []persist.Run, replayable map[persist.RunID]bool) *chart {
	plot := scores.PlotOf(mode, newestFirst, chartRuns)
	if len(plot.Runs) == 0 {
		return nil
	}
	const left, width, top, height = 80, 500, 15, 170
	low, high := slices.Min(plot.Values), slices.Max(plot.Values)
	y := func(v float64) int { return top + int(height*(high-v+0.0005)/(high-low+0.001)) }
	c := &chart{Title: mode.Title(), High: plot.Label(high), Low: plot.Label(low), First: plot.First, Last: plot.Last}
	for i, run := range plot.Runs {
		from, to := left+i*width/len(plot.Runs), left+(i+1)*width/len(plot.Runs)
		x := (from + to) / 2
		c.Dots = append(c.Dots, dot{
			X: x, Y: y(plot.Values[i]), Left: from, Width: to - from,
			Run: run.ID.String(), Text: results.Text(mode, run), Best: i == plot.Best, Replayable: replayable[run.ID],
		})
		c.Average += fmt.Sprintf("%d,%d ", x, y(plot.Means[i]))
	}
	return c
}
