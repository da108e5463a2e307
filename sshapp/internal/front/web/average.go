package web

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

type averagePage struct {
	who
	Runs []averagedRun
}

type averagedRun struct {
	ID, Result string
	Dropped    bool
}

// average serves the page that lists the five or twelve runs behind an average.
func (s *site) average(r *http.Request) (reply, error) {
	var runs []persist.Run
	var name string
	var mode *games.Mode
	unknown := notFound("Those runs make no average. Each row of an ao5 or ao12 table links to its runs.")
	ids := strings.Split(r.PathValue("runs"), ",")
	by, known := map[int]games.Metric{5: games.ByAverage, 12: games.ByAverage12}[len(ids)]
	if !known {
		return reply{}, unknown
	}
	for _, id := range ids {
		run, owner, its, err := s.summary(id)
		if err != nil {
			return reply{}, err
		}
		runs, name, mode = append(runs, run), owner, its
	}
	consecutive, err := s.Scores.InARow(runs)
	if err != nil {
		return reply{}, err
	}
	mean, valid := catalogue.Metric(by).Average(runs)
	if !consecutive || !valid || !slices.Contains(mode.Tables, by) {
		return reply{}, unknown
	}
	order := slices.SortedFunc(slices.Values(runs), func(a, b persist.Run) int { return cmp.Compare(averagedTime(a), averagedTime(b)) })
	page := averagePage{who: s.who(name, runs[0].Player)}
	for _, run := range runs {
		page.Runs = append(page.Runs, averagedRun{
			run.ID.String(), resultOf(mode, run), run.ID == order[0].ID || run.ID == order[len(order)-1].ID,
		})
	}
	summary := fmt.Sprintf("%d runs that average %s without the best and the worst.", len(runs), words.Time(mean))
	return render(s, r, "average", heading{name + ": " + mode.Title() + ", " + string(by), summary}, page)
}

// averagedTime returns a run's time for ordering the runs of an average, in which an unranked run counts as the slowest.
func averagedTime(run persist.Run) time.Duration {
	if run.Status != persist.Ranked {
		return math.MaxInt64
	}
	return run.Time
}
