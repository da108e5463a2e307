//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// churn has people come, start a run, give it up and drop the line.
func (b *bench) churn() error {
	s, err := b.start(arcade)
	if err != nil {
		return err
	}
	defer s.stop()
	visit := func(int) error {
		c, err := connect(s.address, newKey(), playSnake)
		if err != nil {
			return err
		}
		defer c.close()
		c.press(up + "rq")
		return c.await("quit")
	}
	warmUp, visits := b.count(500), b.count(20_000)
	err = inParallel(warmUp, 16, visit)
	before, failure := settled(s)
	if err := errors.Join(err, failure, inParallel(visits, 16, visit)); err != nil {
		return err
	}
	after, err := settled(s)
	for end := time.Now().Add(patience); after["go_goroutines"] > before["go_goroutines"] && time.Now().Before(end); {
		after, err = settled(s) // the day's backup may be under way
	}
	if profile, err := s.get("/debug/pprof/heap"); err == nil && b.profiles != "" {
		_ = os.WriteFile(filepath.Join(b.profiles, "churn.heap"), profile, 0o600) // it is only an aid
	}
	if saved := after[`arcade_results_total{mode="snake-normal",status="ranked"}`]; err != nil || int(saved) != warmUp+visits {
		return fmt.Errorf("%g of %d results were saved (%w)", saved, warmUp+visits, err)
	}
	b.report.versus("after 20,000 visits: goroutines", "", after["go_goroutines"], "before", before["go_goroutines"], 1)
	b.report.versus("after 20,000 visits: descriptors", "", after["process_open_fds"], "before", before["process_open_fds"], 1)
	b.report.versus("after 20,000 visits: live heap", "MB", after["heap"], "before", before["heap"], 1.25)
	b.report.versus("after 20,000 visits: resident, apart from the file", "MB", after["resident"], "before", before["resident"], 0)
	return nil
}

// settled reads the metrics once all have left and the garbage is collected.
func settled(s *server) (samples, error) {
	time.Sleep(2 * time.Second)
	all, err := s.scrape()
	var profile []byte
	for i := 0; i < 3 && err == nil; i++ { // pools take two rounds to empty
		profile, err = s.get("/debug/pprof/heap?gc=1&debug=1")
	}
	_, rest, _ := strings.Cut(string(profile), "# HeapAlloc =")
	var bytes float64
	_, failure := fmt.Sscan(rest, &bytes)
	all["heap"], all["resident"] = bytes/1e6, s.kilobytes("RssAnon")/1024
	return all, errors.Join(err, failure)
}
