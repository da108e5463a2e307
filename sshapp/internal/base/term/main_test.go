package term

import (
	"flag"
	"testing"
)

// TestMain fixes the properties' seed; -rapid.seed=0 draws a fresh one.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
