//go:build linux

package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"
)

// feature is a row of the table that has the cost of everything that a user does.
type feature struct {
	What        string  `json:"what"`
	Case        string  `json:"case"`
	CPU         float64 `json:"cpu_ms"` // the median, as are Wait and Bytes
	Wait        float64 `json:"wait_ms"`
	LongestWait float64 `json:"longest_wait_ms"`
	Bytes       int     `json:"bytes"`
	MostBytes   int     `json:"most_bytes"`
	Target      string  `json:"target,omitzero"`
	Met         *bool   `json:"met,omitzero"`
}

func summary(what, where string, samples []sample) feature {
	if len(samples) == 0 {
		return feature{What: what, Case: where}
	}
	var cpu, waits []time.Duration
	var sizes []int
	for _, s := range samples {
		cpu, waits, sizes = append(cpu, s.cpu), append(waits, s.wait), append(sizes, s.bytes)
	}
	slices.Sort(sizes)
	return feature{
		What: what, Case: where, CPU: quantile(cpu, 0.5), Wait: quantile(waits, 0.5), LongestWait: 1000 * slices.Max(waits).Seconds(),
		Bytes: sizes[len(sizes)/2], MostBytes: slices.Max(sizes),
	}
}

// withinBytes gives a row a target that even its largest sample must meet.
func (f feature) withinBytes(most int) feature {
	f.Target, f.Met = fmt.Sprintf("≤ %d B", most), new(f.MostBytes <= most)
	return f
}

// withinWait gives a row a target for its median wait, in milliseconds.
func (f feature) withinWait(most float64) feature {
	f.Target, f.Met = fmt.Sprintf("≤ %g ms", most), new(f.Wait <= most)
	return f
}

func writeFeatures(w io.Writer, features []feature) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "what\tcase\tCPU, ms\twait, ms\tlongest\tbytes\tmost\ttarget\t")
	for _, f := range features {
		fmt.Fprintf(table, "%s\t%s\t%.2f\t%.2f\t%.2f\t%d\t%d\t%s\t%s\n",
			f.What, f.Case, f.CPU, f.Wait, f.LongestWait, f.Bytes, f.MostBytes, f.Target, verdict(f.Met))
	}
	return table.Flush()
}
