package scores

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Plot is the data for a chart of a player's ranked runs, oldest first.
type Plot struct {
	Runs          []persist.Run
	Values, Means []float64 // seconds or scores; each mean covers a run and up to four runs before it
	Best          int       // the index of the best run
	First, Last   string    // the dates of the first and the last run
	Label         func(value float64) string
}

// PlotOf returns a plot of the latest ranked runs in newestFirst. The plot has no more than most runs.
func PlotOf(mode *games.Mode, newestFirst []persist.Run, most int) Plot {
	runs := slices.DeleteFunc(slices.Clone(newestFirst), func(run persist.Run) bool { return run.Status != persist.Ranked })
	p := Plot{Runs: runs[:max(0, min(len(runs), most))], Label: labelTime}
	slices.Reverse(p.Runs)
	for i, run := range p.Runs {
		value := run.Time.Seconds()
		if mode.Scored() {
			value, p.Label = float64(run.Score), func(v float64) string { return strconv.Itoa(int(math.Round(v))) }
		}
		p.Values = append(p.Values, value)
		sum, window := 0.0, p.Values[max(0, i-4):]
		for _, v := range window {
			sum += v
		}
		p.Means = append(p.Means, sum/float64(len(window)))
		if Beats(run, p.Runs[p.Best], mode.Tables[0]) {
			p.Best = i
		}
		p.First, p.Last = p.Runs[0].Date().Format("Jan 2"), run.Date().Format("Jan 2")
	}
	return p
}

func labelTime(seconds float64) string {
	if seconds < 60 {
		return fmt.Sprintf("%.1fs", seconds)
	}
	return words.Clock(time.Duration(seconds) * time.Second)
}
