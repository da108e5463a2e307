package e2e

import (
	"fmt"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// relay simulates a bad network between one client and the server. It keeps the data in order, as TCP does.
type relay struct {
	delay, jitter time.Duration // each way
	stalled       sync.RWMutex  // nothing passes while it is locked
	downstream    atomic.Int64  // bytes that the server has sent
}

func (u user) through(r *relay) user {
	direct := u.dial
	u.dial = func() net.Conn {
		listener := loopback()
		defer listener.Close()
		client := must(net.Dial("tcp", listener.Addr().String()))
		near, far := must(listener.Accept()), direct()
		go r.carry(near, far, new(atomic.Int64), 1)
		go r.carry(far, near, &r.downstream, 2)
		return client
	}
	return u
}

func (r *relay) carry(from, to net.Conn, count *atomic.Int64, seed uint64) {
	type packet struct {
		data []byte
		due  time.Time
	}
	queue := make(chan packet, 10_000)
	go func() {
		defer to.Close()
		for p := range queue {
			time.Sleep(time.Until(p.due))
			r.stalled.RLock()
			_, _ = to.Write(p.data)
			r.stalled.RUnlock()
		}
	}()
	defer close(queue)
	for random := rand.New(rand.NewPCG(seed, 0)); ; {
		data := make([]byte, 4096)
		n, err := from.Read(data)
		if err != nil {
			return
		}
		count.Add(int64(n))
		queue <- packet{data[:n], time.Now().Add(r.delay + time.Duration(random.Int64N(int64(r.jitter)+1)))}
	}
}

func TestNoKeyIsLostOrReorderedFarAway(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada").through(&relay{delay: 25 * time.Millisecond, jitter: 75 * time.Millisecond})
	term := ada.open("play fifteen-3x3")
	keys := solution(term.press(enter).board())
	a.clock.advance(10 * time.Second)
	for _, b := range []byte(strings.Join(keys, "")) { // every arrow arrives in three pieces
		term.send(string(b))
	}
	term.see("perfect!").saved()

	snake := ada.open("play snake").send(up).send(left).step(down)
	for _, want := range []spot{{4, 7}, {3, 7}, {3, 8}} {
		equal(t, "head", snake.head(), want)
		snake.step("")
	}
}

func TestASlowLineSkipsFramesAndHoldsUpNobody(t *testing.T) {
	t.Parallel()
	a := start(t, realTime)
	line := new(relay)
	slow := a.player("slow").through(line).open("play arena").see("Press Enter").press(enter)
	other := a.player("other").open("play arena").see("Press Enter").press(enter)
	slow.see("other")
	line.stalled.Lock()
	frames := func(n int) {
		for range n {
			seen := len(other.output())
			other.until("a frame", func() bool { return len(other.output()) > seen })
		}
	}
	eventually(t, "the server holding frames back", func() bool {
		sent := line.downstream.Load()
		frames(5)
		return line.downstream.Load() == sent
	})
	other.quit()
	line.stalled.Unlock()
	slow.until("the present", func() bool { return !strings.Contains(slow.screen(), "other") })
}

func TestOnASilentDropSnakePlaysOnAndThePuzzleIsKept(t *testing.T) {
	t.Parallel()
	// The snake must reach the wall before the server hangs up, which would pause it.
	a := start(t, realTime, func(c *sshapp.Config) { c.Limits.Stall = 4 * time.Second })
	line, ada := new(relay), a.player("ada")
	ada.through(line).open("play hanoi").press(enter + "13")
	ada.through(line).open("play snake-fast").press(up)
	line.stalled.Lock()
	defer line.stalled.Unlock()
	eventually(t, "the snake's result", func() bool { return len(ada.top("snake-fast")) == 1 })
	eventually(t, "the keepalive giving up", func() bool {
		return !strings.Contains(a.admin("who"), "hanoi") && strings.Count(a.admin("who"), "ada") < 2
	})
	ada.open("play hanoi").see("1/31")
}

func makesUpForDelay(c *sshapp.Config) { c.Limits.Delay = sshapp.DefaultConfig().Limits.Delay }

// The relay's delay is real and the game's clock is the test's, so each key arrives just when the test says.
func TestATurnCountsAtTheStepThatWasOnTheScreen(t *testing.T) {
	t.Parallel()
	a := start(t, makesUpForDelay)
	ada := a.player("ada").through(&relay{delay: 150 * time.Millisecond})
	term := ada.open("play snake").see("ping 3").press(right).see("only 250ms is made up for")
	a.clock.advance(15 * snakeStep) // two past the last cell
	equal(t, "the head, while its death is held back", term.press("").head(), spot{17, 8})
	a.clock.advance(snakeStep / 2)
	equal(t, "the head after a late turn", term.step(up).head(), spot{17, 5})
	run := term.crash().saved()
	equal(t, "the turn", fmt.Sprint(ada.runs()[0].Record.Events), "[[0 1] [13 0]]")
	a.guest().ok("replay --cast " + run)
}
