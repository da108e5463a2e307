package verdict

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
)

// person simulates a human's run of about five seconds or more, as the server receives it. The strokes are uneven, and some come in quick
// succession. They arrive on OpenSSH's 20 ms grid, and the connection stalls once for the given time.
func person(random *rand.Rand, stall time.Duration) (record games.Record) {
	pace, lasts := 2+18*random.Float64(), time.Duration(5000+random.IntN(20_000))*time.Millisecond
	stalls := time.Duration(random.Int64N(int64(lasts)))
	for at := 300 * time.Millisecond; at < lasts; {
		gap := time.Duration(float64(time.Second) / pace * math.Exp(0.5*random.NormFloat64()))
		if random.IntN(4) == 0 {
			gap = time.Duration(random.IntN(25)) * time.Millisecond
		}
		at += gap
		arrives := at.Truncate(20*time.Millisecond) + 20*time.Millisecond
		if arrives > stalls && arrives < stalls+stall {
			arrives = stalls + stall
		}
		record.End = uint32(arrives.Milliseconds())
		record.Events = append(record.Events, games.Event{At: record.End, Move: games.Move(len(record.Events) % 4)})
	}
	return record
}

func reasonFor(game *games.Game, record games.Record) string {
	rules := Rules{MaxPace: 30, MaxTogether: 75}
	return rules.Stored(rules.Pace(timing.Strokes(game, record), time.Duration(record.End)*time.Millisecond))
}

func TestPeopleAreRankedOnAGridAndThroughAStall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for i := range 5000 {
		record := person(random, time.Duration(i%2)*time.Second)
		if reason := reasonFor(new(games.Game), record); reason != "" || timing.Even(record) {
			t.Fatalf("%q, or too even: %v", reason, record.Events)
		}
	}
}

func TestMovesOneWayInARowAreOneStrokeWhereTilesSlideInLine(t *testing.T) {
	var record games.Record
	for stroke := range 100 { // twenty strokes a second, of five tiles each
		record.End += 50
		record.Events = append(record.Events, slices.Repeat([]games.Event{{At: record.End, Move: games.Move(stroke % 4)}}, 5)...)
	}
	if got := reasonFor(&games.Game{SlidesInLine: true}, record) + "," +
		reasonFor(new(games.Game), record); got != ",faster than 30 strokes a second" {
		t.Fatal(got)
	}
}

// inBursts returns a run that has bursts of moves of the given sizes, a second apart.
func inBursts(sizes ...int) (record games.Record) {
	for _, size := range sizes {
		record.End += 1000
		for range size {
			record.End += 4
			record.Events = append(record.Events, games.Event{At: record.End})
		}
	}
	return record
}

func TestWhichBurstsUnrankARun(t *testing.T) {
	alone := func(n int) []int { return slices.Repeat([]int{1}, n) }
	for _, c := range []struct {
		sizes  []int
		ranked bool
	}{
		{[]int{7}, false}, {[]int{1, 6}, false}, {[]int{3, 4}, true}, {[]int{3, 9}, false}, {[]int{3, 3, 1}, true}, {alone(2), true},
		{[]int{15, 15, 15}, true}, {[]int{16, 16, 16}, false}, {append(alone(25), 75), true}, {append(alone(24), 76), false},
	} {
		if got := reasonFor(new(games.Game), inBursts(c.sizes...)); (got == "") != c.ranked {
			t.Errorf("%v: %q", c.sizes, got)
		}
	}
}

// steady returns a run whose moves are gap milliseconds apart, with each gap varied by the fraction that jitter returns. The times are
// rounded up to multiples of grid, as on a connection that delivers keys at intervals.
func steady(moves int, gap, grid float64, jitter func() float64) (record games.Record) {
	at := 1000 + 1000*math.Abs(jitter())
	for range moves {
		at += gap * (1 + jitter())
		record.End = uint32(math.Ceil(at/grid) * grid)
		record.Events = append(record.Events, games.Event{At: record.End})
	}
	return record
}

func suspect(record games.Record) bool {
	return timing.Even(record) || timing.Pasted(timing.Strokes(new(games.Game), record))
}

func TestSteadyHandsAreRankedAndSeldomSuspect(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for name, jitter := range map[string]func() float64{
		"normal":  func() float64 { return 0.12 * random.NormFloat64() },
		"uniform": func() float64 { return 0.12 * (2*random.Float64() - 1) },
	} {
		for _, hand := range []struct {
			moves     int
			gap, grid float64
		}{
			{7, 125, 1}, {15, 125, 1}, {31, 125, 1}, {127, 125, 1}, {31, 125, 20}, {63, 170, 20},
			{600, 1000.0 / 15, 300}, {31, 250, 300}, {63, 250, 300},
		} {
			listed := 0
			for range 1000 {
				record := steady(hand.moves, hand.gap, hand.grid, jitter)
				if reason := reasonFor(new(games.Game), record); reason != "" {
					t.Fatalf("%v: %s", hand, reason)
				}
				if suspect(record) {
					listed++
				}
			}
			t.Logf("%s %v: %d of 1000", name, hand, listed)
			if listed > 50 {
				t.Fail()
			}
		}
	}
}

func TestScriptsAreSuspect(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	within := func(share float64) func() float64 { return func() float64 { return share * (2*random.Float64() - 1) } }
	for name, record := range map[string]games.Record{
		"a metronome":            steady(7, 200, 1, within(0)),
		"a little jitter":        steady(60, 100, 1, within(0.05)),
		"through OpenSSH":        steady(60, 150, 20, within(0)),
		"jitter through OpenSSH": steady(60, 300, 20, within(0.05)),
		"six keys at a time":     inBursts(6, 6, 6, 6, 6, 6, 2),
		"a paste among singles":  inBursts(1, 1, 1, 1, 1, 1, 1, 1, 20),
	} {
		if !suspect(record) {
			t.Error(name)
		}
	}
}

func TestOneLongWaitDoesNotHideEvenMoves(t *testing.T) {
	record := games.Record{Events: []games.Event{{At: 0}}}
	for i := range uint32(254) {
		record.Events = append(record.Events, games.Event{At: 7100 + 6*i + i%2})
	}
	if !timing.Even(record) {
		t.Fatal("it was taken for a person's")
	}
}
