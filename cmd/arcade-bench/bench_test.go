//go:build linux

package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/arcade/arcade/games/all"
)

// This test shows that the benchmark can still drive the arcade, and that it has a row for each command and route. It does not judge the
// figures.
func TestATinyRun(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "bench")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatal(string(out))
	}
	cmd := exec.Command(binary, "--only", "store,idle,visits", "--match", "versus", "--scale", "0.002", "--window", "1s", "--json")
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	var r report
	if err != nil || json.Unmarshal(out, &r) != nil || len(r.Features) != 4 {
		t.Fatal(err, string(out))
	}
	compared := slices.DeleteFunc(r.Rows, func(row row) bool { return row.Against == "" })
	if len(compared) == 0 || slices.ContainsFunc(compared, func(row row) bool { return row.Arcade <= 0 || row.Baseline <= 0 }) ||
		slices.ContainsFunc(r.Features, func(f feature) bool { return f.Wait <= 0 || f.Bytes == 0 }) {
		t.Error(string(out))
	}
}

func TestEveryGameHasAScript(t *testing.T) {
	for _, game := range all.Games() {
		if scripts[game.ID].keys == nil {
			t.Errorf("%s has none", game.ID)
		}
	}
}
