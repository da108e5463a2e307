package timing

import (
	"math"
	"slices"

	"github.com/arcade/arcade/games"
)

// Even reports whether the moves of a run without a timer are spaced more evenly than a practised player could manage. It ignores a
// few unusual gaps, so a program cannot hide by waiting now and then. A short run can be even by chance, so the test is stricter
// there.
func Even(record games.Record) bool {
	var gaps []float64
	for i := 1; i < len(record.Events); i++ {
		gaps = append(gaps, float64(record.Events[i].At-record.Events[i-1].At))
	}
	if len(gaps) < 6 {
		return false
	}
	median := slices.Sorted(slices.Values(gaps))[len(gaps)/2]
	usual := slices.DeleteFunc(slices.Clone(gaps), func(gap float64) bool { return math.Abs(gap-median) > max(2, 0.3*median) })
	strays := len(gaps) - len(usual)
	switch {
	case median == 0 || strays > len(gaps)/6:
		return false
	// Every gap is a multiple of the usual gap, which is the rhythm of a connection that delivers keys in batches.
	case strays > 0 && median > 3*grid && multiples(gaps, median) == len(gaps):
		return false
	case len(gaps) < 20:
		return strays == 0 && deviation(usual, 1) <= max(1.5, 0.02*median)
	case median > 3*grid && multiples(usual, grid) > len(usual)*9/10:
		// OpenSSH's timing makes even a program's gaps vary. Unlike a person's variation, that does not add up over several gaps, so the
		// test looks at sums of gaps.
		const n = 3
		return deviation(usual, n) <= math.Hypot(steadiestHand*median*math.Sqrt(n), grid/math.Sqrt(6))
	default:
		return deviation(usual, 1) <= max(1.5, steadiestHand*median)
	}
}

const (
	grid          = 20   // OpenSSH sends keys at intervals of this many milliseconds
	steadiestHand = 0.04 // the steadiest player's standard deviation, as a fraction of the gap
)

// multiples counts the gaps that are a whole number of periods, or nearly.
func multiples(gaps []float64, period float64) (n int) {
	for _, gap := range gaps {
		if math.Abs(math.Remainder(gap, period)) <= max(2, 0.05*period) {
			n++
		}
	}
	return n
}

// deviation returns the standard deviation of the sums of n gaps in a row.
func deviation(gaps []float64, n int) float64 {
	var sum, squares, count float64
	for i := n; i <= len(gaps); i++ {
		var span float64
		for _, gap := range gaps[i-n : i] {
			span += gap
		}
		sum, squares, count = sum+span, squares+span*span, count+1
	}
	return math.Sqrt(max(0, squares-sum*sum/count) / (count - 1))
}
