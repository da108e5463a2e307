package widget

import (
	"math"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
)

const (
	confettiLife  = 1500 * time.Millisecond
	confettiFrame = 75 * time.Millisecond
)

// Confetti draws a burst of confetti from the middle of a canvas, on blank cells only, as it looks at the time since it began. It returns
// how long this picture lasts, or 0 once the burst is over.
func Confetti(c games.Canvas, since time.Duration) (lasts time.Duration) {
	if since < 0 || since >= confettiLife || c.H == 0 {
		return 0
	}
	t := float64(since/confettiFrame+1) / float64(confettiLife/confettiFrame)
	for i := range c.W * c.H / 25 {
		// Multiples of the golden angle and of the square root of 2 spread the pieces evenly, with no pattern and no random numbers.
		angle, speed := float64(i)*2.39996, 0.25+0.75*math.Mod(float64(i)*math.Sqrt2, 1)
		reach := speed * (1 - (1-t)*(1-t)*(1-t))
		x := int(float64(c.W) * (0.5 + 0.55*reach*math.Cos(angle)))
		y := int(float64(c.H) * (0.3 + 0.5*reach*math.Sin(angle) + 0.6*t*t))
		if IsBlank(c, x-1, y, 3) {
			c.Set(x, y, [...]rune{'★', '•', '+', '▄', '*'}[i%5], games.Hue(i*3))
		}
	}
	return confettiFrame - since%confettiFrame
}

// IsBlank reports whether some cells of a line are on the canvas, and unpainted.
func IsBlank(c games.Canvas, x, y, width int) bool {
	return x >= 0 && x+width <= c.W && y >= 0 && y < c.H &&
		!slices.ContainsFunc(c.Row(y)[x:x+width], func(cell games.Cell) bool { return cell != 0 })
}
