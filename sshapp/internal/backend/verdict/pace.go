package verdict

import (
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
)

// Pace judges whether a person could have made a run's strokes in the time that the run took. It returns TooFast, AllAtOnce, both or
// neither. It is for modes that do not advance on a timer.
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
	whole := len(bursts) <= 2 && len(strokes) > len(bursts) && !timing.TypedAsLines(bursts)
	if r.MaxTogether > 0 && (whole || 100*inLongOnes > r.MaxTogether*len(strokes)) {
		v |= AllAtOnce
	}
	return v
}

// Fairness recomputes the Unfair parts of the verdict on a stored run. The store keeps only a run's first reason, so those parts cannot
// be read from there.
func (r Rules) Fairness(mode *games.Mode, record games.Record, result games.Result) (v Verdict) {
	if result.Tips > 0 {
		v |= Helped
	}
	if result.Pauses > r.MaxPauses+1 { // One extra pause is allowed, since the last pause may have ended the run.
		v |= TooManyPauses
	}
	if !mode.Stepped() {
		v |= r.Pace(timing.Strokes(mode.Game, record), result.Time)
	}
	return v
}
