package verdict

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/timing"
)

// person returns a run of at least five seconds as the server gets it: uneven
// strokes with rolls of two or three, on OpenSSH's 20 ms grid, perhaps through a stall.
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

func TestThreeQuartersMayArriveTogether(t *testing.T) {
	for together, ranked := range map[int]bool{75: true, 76: false} {
		record := games.Record{End: 5000}
		for i := range 100 {
			if record.End += 4; i > together {
				record.End++
			}
			record.Events = append(record.Events, games.Event{At: record.End})
		}
		if got := reasonFor(new(games.Game), record); (got == "") != ranked {
			t.Errorf("%d together: %q", together, got)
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
