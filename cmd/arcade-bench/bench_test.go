//go:build linux

package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"
)

// This test shows that the benchmark can still drive the arcade. It does not judge the figures.
func TestATinyRun(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "bench")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatal(string(out))
	}
	cmd := exec.Command(binary, "--only", "store,idle", "--scale", "0.002", "--window", "1s", "--json")
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	var r report
	if err != nil || json.Unmarshal(out, &r) != nil || len(r.Rows) < 9 {
		t.Fatal(err, string(out))
	}
	for _, row := range r.Rows[2:5] { // the store's, after those of the idle lobbies
		if row.Arcade <= 0 || row.Baseline <= 0 {
			t.Errorf("%+v", row)
		}
	}
}
