//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"
)

// fetch has some clients ask for pages as fast as they can, and returns how many they got.
func fetch(address string, clients int, lasts time.Duration, path func() string) (pages int, err error) {
	var got atomic.Int64
	end, web := time.Now().Add(lasts), http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	defer web.CloseIdleConnections()
	err = inParallel(clients, clients, func(int) error {
		for time.Now().Before(end) {
			response, err := web.Get("http://" + address + path())
			if err != nil {
				return err
			}
			_, err = io.Copy(io.Discard, response.Body)
			if err := errors.Join(err, response.Body.Close()); err != nil || response.StatusCode != http.StatusOK {
				return errors.Join(err, errors.New(response.Status))
			}
			got.Add(1)
		}
		return nil
	})
	return int(got.Load()), err
}

// tablePages returns how many pages, drawn from the whole of a table, the site makes in a second of processor time.
func (b *bench) tablePages(data string, players int) (float64, error) {
	s, err := b.startOn(arcade, data)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	before := s.cpu()
	pages, err := fetch(s.web, 4, b.window/3, func() string {
		return fmt.Sprint("/top/", storeMode, "?page=", 1+rand.IntN(max(1, players/25)))
	})
	return float64(pages) / (s.cpu() - before).Seconds(), err
}

func (b *bench) flood() error {
	var pages int
	flooded := b.snakes(arcade, 200, b.window)
	flooded.beside = func(s *server) (err error) {
		pages, err = fetch(s.web, b.count(100), b.window*9/10, func() string {
			return []string{"/", "/top/snake", "/season", "/api/news"}[rand.IntN(4)]
		})
		return err
	}
	c, err := b.measure(flooded)
	if err != nil {
		return err
	}
	b.report.note("the site flooded: pages a second", "", float64(pages)/(b.window*9/10).Seconds())
	b.report.atMost("the site flooded: 99% of steps late by at most", "ms", c.lateP99, 10)
	b.report.atMost("the site flooded: results not saved within 0.8 s", "%", 100-c.shownSaved, 0.001)
	return nil
}
