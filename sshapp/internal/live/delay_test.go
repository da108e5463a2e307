package live_test

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/snake"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// farPlayer is a live run of Snake whose player has a delay. It runs on the fake clock of package synctest.
type farPlayer struct {
	*live.Run
	client *live.Client
}

func playFrom(mode *games.Mode, roundTrip time.Duration) farPlayer {
	engine := &live.Engine{
		Clock: clock.System{}, MaxMoves: 100_000, MaxDelay: 250 * time.Millisecond,
		Log: slog.Default(), Stepped: func(time.Duration) {},
	}
	run, _ := live.NewRun(engine, mode, mode.NewRecord(games.Seed{}), live.Hooks{})
	p := farPlayer{run, live.NewClient(new(live.Feed))}
	p.client.SetRoundTrip(roundTrip)
	run.Attach(p.client)
	p.press(games.Right)
	return p
}

func (p farPlayer) press(d games.Direction) {
	_, _ = p.Handle(p.client, p.Mode.Game.NewView(), games.Input{Kind: games.Arrow, Direction: d})
}

func (p farPlayer) finish() games.Record {
	time.Sleep(time.Minute)
	record, _ := p.Record()
	return record
}

func TestStepsAndOtherChangesUseDifferentSignals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := playFrom(snake.Game().Modes[0], 0)
		stepped, changed := p.client.Stepped.Channel(), p.client.Signal.Channel()
		heard := func(what string, wait time.Duration, want <-chan struct{}) {
			time.Sleep(wait)
			synctest.Wait()
			if len(want) != 1 || len(stepped)+len(changed) != 1 {
				t.Fatalf("%s: heard %d steps and %d changes", what, len(stepped), len(changed))
			}
			<-want
		}
		heard("attaching", 0, changed)
		heard("a step", p.Mode.Step, stepped)
		p.Pause(p.client)
		heard("a pause", 0, changed)
	})
}

// The oracle is the same keys, pressed at the same moments, with no delay at all.
func TestDelayDoesNotChangeTheRecord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 600 {
		mode, roundTrip := snake.Game().Modes[random.IntN(3)], time.Duration(20+random.IntN(231))*time.Millisecond
		var waits []time.Duration
		var keys []games.Direction
		for range 30 {
			waits, keys = append(waits, time.Duration(random.IntN(900))*time.Millisecond+time.Microsecond), append(keys,
				games.Direction(random.IntN(4)))
		}
		play := func(delay time.Duration) (record games.Record) {
			synctest.Test(t, func(*testing.T) {
				p := playFrom(mode, delay)
				time.Sleep(delay)
				for i, wait := range waits {
					time.Sleep(wait)
					p.press(keys[i])
				}
				record = p.finish()
			})
			return record
		}
		near, far := play(0), play(roundTrip)
		if _, err := mode.Replay(far); err != nil || !reflect.DeepEqual(near, far) {
			t.Fatalf("%s at %v (%v):\nnear %v\nfar  %v", mode.ID, roundTrip, err, near, far)
		}
	}
}

func TestADeathIsHeldBackOnlyForThePlayersDelay(t *testing.T) {
	const lastCell, step = 13, 90 * time.Millisecond // the head reaches the wall's side in 13 steps
	for _, c := range []struct {
		roundTrip, afterLastCell time.Duration
		pause, survives          bool
	}{
		{0, step - 1, false, true}, {0, step + 1, false, false}, {19 * time.Millisecond, step + 1, false, false},
		{
			200 * time.Millisecond, 200*time.Millisecond + step - 1, false, true,
		}, {200 * time.Millisecond, 200*time.Millisecond + step + 1, false, false},
		{
			200 * time.Millisecond, 200*time.Millisecond + step - 1, true, true,
		}, {200 * time.Millisecond, 200*time.Millisecond + step + 1, true, false},
		{time.Second, 250*time.Millisecond + step - 1, false, true}, {time.Second, 250*time.Millisecond + step + 1, false, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := playFrom(snake.Game().Modes[2], c.roundTrip)
			time.Sleep(lastCell*step + c.afterLastCell)
			if c.pause {
				p.Pause(p.client)
			} else {
				p.press(games.Up)
			}
			if s := p.Snapshot(); (s.Outcome == games.Playing) != c.survives {
				t.Errorf("%+v: %+v", c, s)
			}
			p.finish()
		})
	}
}

// A turn costs the same late in a run as early in it.
func BenchmarkALateTurn(b *testing.B) {
	for _, turns := range []int{10, 100_000} {
		b.Run(fmt.Sprint("after ", turns), func(b *testing.B) {
			mode := snake.Game().Modes[1]
			play, _ := mode.Begin(mode.NewRecord(games.Seed{}))
			play.Remember(3)
			turn := func() {
				now := play.Record().End + 3
				play.Advance(now)
				play.Rewind(now - 2)
				if err := play.Apply(games.Move((len(play.Record().Events) + 2) % 4)); err != nil {
					b.Fatal(err)
				}
				play.Advance(now)
			}
			for range turns {
				turn()
			}
			for b.Loop() {
				turn()
			}
		})
	}
}
