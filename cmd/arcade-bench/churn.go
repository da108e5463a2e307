//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
	if saved := after[`arcade_results_total{mode="snake-normal",status="ranked"}`]; err != nil || int(saved) != warmUp+visits {
		return fmt.Errorf("%g of %d results were saved (%w)", saved, warmUp+visits, err)
	}
	if b.profiles != "" {
		profile, err := s.get("/debug/pprof/heap")
		if err := errors.Join(err, os.WriteFile(filepath.Join(b.profiles, "churn.heap"), profile, 0o600)); err != nil {
			return err
		}
	}
	const heap = "go_memstats_heap_alloc_bytes"
	b.report.versus("after 20,000 visits: goroutines", "", after["go_goroutines"], "before", before["go_goroutines"], 1)
	b.report.versus("after 20,000 visits: descriptors", "", after["process_open_fds"], "before", before["process_open_fds"], 1)
	b.report.versus("after 20,000 visits: live heap", "MB", after[heap]/1e6, "before", before[heap]/1e6, 1.25)
	b.report.versus("after 20,000 visits: resident, apart from the file", "MB", after["resident"], "before", before["resident"], 0)
	return nil
}

// settled reads the metrics once all have left and the garbage is collected.
func settled(s *server) (samples, error) {
	time.Sleep(2 * time.Second)
	for range 2 { // pools take two rounds to empty
		if _, err := s.get("/debug/pprof/heap?gc=1"); err != nil {
			return nil, err
		}
	}
	all, err := s.scrape()
	all["resident"] = s.kilobytes("RssAnon") / 1024
	return all, err
}
