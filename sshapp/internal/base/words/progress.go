package words

import (
	"fmt"
	"time"
)

// progressInterval is how often a long step says how far it has come.
const progressInterval = 200 * time.Millisecond

// Progress returns a persist.Pass's Progress that calls show a few times a second. Show may be nil.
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
