//go:build linux

package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"
)

// It shows that the benchmark still drives the arcade, and judges no figure.
func TestATinyRun(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "bench")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatal(string(out))
	}
	cmd := exec.Command(binary, "--only", "churn,store", "--scale", "0.002", "--json")
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	var r report
	if err != nil || json.Unmarshal(out, &r) != nil || len(r.Rows) < 10 {
		t.Fatal(err, string(out))
	}
	for _, row := range r.Rows[:3] {
		if row.Arcade <= 0 || row.Baseline <= 0 {
			t.Errorf("%+v", row)
		}
	}
}
