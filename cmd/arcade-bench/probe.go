//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"
)

// probePause is the mean time between the probe's keys.
const probePause = 30 * time.Millisecond

// timings are in milliseconds.
type timings struct{ KeyMedian, KeyP99, Connect float64 }

// probe measures the latency that one more player sees. It runs in a process of its own, so that the crowd's clients do not delay it.
func probe(s *server, lasts time.Duration) (t timings, err error) {
	cmd := child("/proc/self/exe", "--role", fmt.Sprint("probe,", s.address, ",", lasts))
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return t, fmt.Errorf("the probe: %w", err)
	}
	return t, json.Unmarshal(out, &t)
}

func runProbe(args []string) error {
	address := args[0]
	lasts, _ := time.ParseDuration(args[1]) // probe formatted this, so it parses
	c, err := connect(address, newKey(), "play fifteen")
	if err != nil {
		return err
	}
	defer c.close()
	keys, err := timeKeys(c, lasts*9/10)
	connects, failure := timeConnects(address, lasts/10)
	if err := errors.Join(err, failure); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(timings{quantile(keys, 0.5), quantile(keys, 0.99), quantile(connects, 0.5)})
}

func timeKeys(c *client, lasts time.Duration) (times []time.Duration, err error) {
	arrived := make(chan time.Time, 1000)
	go func() {
		for buffer := make([]byte, 1<<15); ; {
			if _, err := c.output.Read(buffer); err != nil {
				return
			}
			arrived <- time.Now()
		}
	}()
	c.press("\r" + up + up + up + left + left + left) // with the gap in the corner, right and left always move
	time.Sleep(lasts / 20)
	for end := time.Now().Add(lasts * 19 / 20); time.Now().Before(end); {
		time.Sleep(probePause/2 + rand.N(probePause))
		for len(arrived) > 0 {
			<-arrived
		}
		sent := time.Now()
		c.press([]string{right, left}[len(times)%2])
		select {
		case at := <-arrived:
			times = append(times, at.Sub(sent))
		case <-time.After(timeout):
			return nil, errors.New("a key changed nothing on the screen")
		}
	}
	return times, nil
}

func timeConnects(address string, lasts time.Duration) (times []time.Duration, err error) {
	for end := time.Now().Add(lasts); time.Now().Before(end) && len(times) < 200; time.Sleep(10 * time.Millisecond) {
		key := newKey()
		began := time.Now()
		c, err := connect(address, key, "")
		if err != nil {
			return nil, err
		}
		if err := c.await("quit"); err != nil { // the last word of the first frame
			return nil, err
		}
		times = append(times, time.Since(began))
		c.close()
	}
	return times, nil
}

func quantile(times []time.Duration, share float64) float64 {
	slices.Sort(times)
	return times[int(share*float64(len(times)-1))].Seconds() * 1000
}
