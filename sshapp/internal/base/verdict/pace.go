package verdict

import (
	"time"

	"github.com/arcade/arcade/sshapp/internal/base/timing"
)

// Pace judges whether a person can have made the strokes of a run without a timer.
func (r Rules) Pace(strokes []timing.Stroke, took time.Duration) (v Verdict) {
	if time.Duration(len(strokes))*time.Second > took*time.Duration(r.MaxPace) {
		v |= TooFast
	}
	if r.MaxTogether > 0 && 100*timing.Together(strokes) > r.MaxTogether*len(strokes) {
		v |= AllAtOnce
	}
	return v
}
