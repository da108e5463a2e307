package verdict

import (
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
)

// Pace judges whether a person can have made the strokes of a run without a timer.
func (r Rules) Pace(strokes []timing.Stroke, took time.Duration) (v Verdict) {
	if time.Duration(len(strokes))*time.Second > took*time.Duration(r.MaxPace) {
		v |= TooFast
	}
	bursts, inLongOnes := timing.Bursts(strokes), 0
	for _, b := range bursts {
		if b.Strokes > timing.LongestBatch {
			inLongOnes += b.Strokes
		}
	}
	whole := len(bursts) <= 2 && len(strokes) > len(bursts)
	if r.MaxTogether > 0 && (whole || 100*inLongOnes > r.MaxTogether*len(strokes)) {
		v |= AllAtOnce
	}
	return v
}

// Fairness returns the Unfair parts of the verdict on a stored run, whose one reason may hide them.
func (r Rules) Fairness(mode *games.Mode, record games.Record, result games.Result) (v Verdict) {
	if result.Tips > 0 {
		v |= Helped
	}
	if result.Pauses > r.MaxPauses+1 { // the last may have ended the run
		v |= TooManyPauses
	}
	if !mode.Stepped() {
		v |= r.Pace(timing.Strokes(mode.Game, record), result.Time)
	}
	return v
}
