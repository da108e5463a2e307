//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"runtime"
	"strconv"
	"text/tabwriter"
)

type report struct {
	Features []feature `json:"features,omitzero"`
	Cores    int       `json:"cores"`
	Go       string    `json:"go"`
	Rows     []row     `json:"rows"`
}

type row struct {
	Measure string  `json:"measure"`
	Unit    string  `json:"unit"`
	Arcade  float64 `json:"arcade"`
	// Against names what Baseline was measured on.
	Against  string  `json:"against,omitzero"`
	Baseline float64 `json:"baseline,omitzero"`
	Target   string  `json:"target,omitzero"`
	Met      *bool   `json:"met,omitzero"`
}

func (r *report) note(measure, unit string, value float64) {
	r.Rows = append(r.Rows, row{Measure: measure, Unit: unit, Arcade: value})
}

func (r *report) atMost(measure, unit string, value, limit float64) {
	r.Rows = append(r.Rows, row{Measure: measure, Unit: unit, Arcade: value, Target: "≤ " + figure(limit), Met: new(value <= limit)})
}

// versus adds a row that compares a value with a baseline. The target is factor times the baseline, or none if factor is 0.
func (r *report) versus(measure, unit string, value float64, against string, baseline, factor float64) {
	added := row{Measure: measure, Unit: unit, Arcade: value, Against: against, Baseline: baseline}
	if factor > 0 {
		added.Target, added.Met = fmt.Sprintf("≤ %g×", factor), new(value <= factor*baseline)
	}
	r.Rows = append(r.Rows, added)
}

func verdict(met *bool) string {
	switch {
	case met == nil:
		return ""
	case *met:
		return "met"
	default:
		return "MISSED"
	}
}

func figure(v float64) string {
	if math.Abs(v) >= 100 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}

func (r *report) write(w io.Writer, asJSON bool) error {
	r.Cores, r.Go = runtime.NumCPU(), runtime.Version()
	if asJSON {
		return json.NewEncoder(w).Encode(r)
	}
	if r.Features != nil {
		if err := writeFeatures(w, r.Features); err != nil || r.Rows == nil {
			return err
		}
		fmt.Fprintln(w)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "measure\tarcade\tbaseline\tratio\ttarget\t")
	for _, row := range r.Rows {
		baseline, ratio := "", ""
		if row.Against != "" {
			baseline, ratio = row.Against+" "+figure(row.Baseline), figure(row.Arcade/row.Baseline)
		}
		fmt.Fprintf(table, "%s\t%s %s\t%s\t%s\t%s\t%s\n", row.Measure, figure(row.Arcade), row.Unit, baseline, ratio,
			row.Target, verdict(row.Met))
	}
	return table.Flush()
}
