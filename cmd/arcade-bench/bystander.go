//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

// slowestAnswer returns the longest that a bystander had to wait. For the given time, new players from a separate address each save a
// result, take a name, start a daily and read a web page.
func slowestAnswer(s *server, lasts time.Duration) (slowest time.Duration, err error) {
	for end := time.Now().Add(lasts); time.Now().Before(end); time.Sleep(300 * time.Millisecond) {
		key := neighbour{newKey()}
		for _, errand := range []func(*server, neighbour) (time.Duration, error){timeSave, timeRename, timeDeal, timePage} {
			took, err := errand(s, key)
			if err != nil {
				return 0, err
			}
			slowest = max(slowest, took)
		}
	}
	return slowest, nil
}

func timeSave(s *server, key neighbour) (time.Duration, error) {
	c, err := connect(s.address, key, "play hanoi-3")
	if err != nil {
		return 0, err
	}
	defer c.close()
	c.press("\r131232132123")
	err = c.await("6")
	began := time.Now()
	c.press("13")
	err = cmp.Or(err, c.await("Saved"))
	return time.Since(began), err
}

func timeRename(s *server, key neighbour) (time.Duration, error) {
	began := time.Now()
	_, err := runCommand(s.address, key, fmt.Sprint("name n", began.UnixMicro()%1e12))
	return time.Since(began), err
}

func timeDeal(s *server, key neighbour) (time.Duration, error) {
	c, err := connect(s.address, key, "play daily-hanoi")
	if err != nil {
		return 0, err
	}
	defer c.close()
	began := time.Now()
	c.press("\r")
	err = c.await("Moves")
	return time.Since(began), err
}

func timePage(s *server, _ neighbour) (time.Duration, error) {
	dialer := net.Dialer{LocalAddr: neighbourAddress}
	web := http.Client{Timeout: timeout, Transport: &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}}
	began := time.Now()
	response, err := web.Get("http://" + s.web + "/top/hanoi-3")
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return 0, errors.New("a bystander's page: " + response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return time.Since(began), err
}
