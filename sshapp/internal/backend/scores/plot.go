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

// Plot is some ranked runs from old to new, as a chart shows them.
type Plot struct {
	Runs          []persist.Run
	Values, Means []float64 // a mean is of a run and the four before it
	Best          int       // an index
	First, Last   string    // their days
	Label         func(value float64) string
}

// PlotOf takes up to so many of the latest ranked runs.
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
