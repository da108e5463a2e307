package solver

import (
	"flag"
	"testing"
)

// TestMain gives the property tests a fixed seed. Pass -rapid.seed=0 for a random seed.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
