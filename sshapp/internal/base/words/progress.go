package words

import (
	"fmt"
	"time"
)

// progressInterval is the shortest time between two reports of progress.
const progressInterval = 200 * time.Millisecond

// Progress returns a function for persist.Pass.Progress, which passes a line such as "reading: 12 MB" to show a few times a second. It
// returns nil if show is nil.
func Progress(show func(text string) error) func(step string, done, total int) error {
	if show == nil {
		return nil
	}
	var last time.Time
	return func(step string, done, total int) error {
		if time.Since(last) < progressInterval {
			return nil
		}
		last = time.Now()
		if total == 0 {
			return show(fmt.Sprintf("%s: %d MB", step, done>>20))
		}
		return show(fmt.Sprintf("%s: %d%%", step, min(100, 100*done/total)))
	}
}
