package e2e

import (
	"regexp"
	"strconv"
	"testing"
)

func TestSessionsFitTheMemoryThatTheServerHas(t *testing.T) {
	t.Parallel()
	small := spawn(t, dataFolder(t), "GOMEMLIMIT=400MiB")
	contains(t, small.log.String(), "memory_limit_mb=400 max_sessions=1024")
	chosen := spawn(t, dataFolder(t), "GOMEMLIMIT=400MiB", "ARCADE_MAX_SESSIONS=3000")
	contains(t, chosen.log.String(), "max_sessions=3000")

	found := regexp.MustCompile(`memory_limit_mb=(\d+)`).FindStringSubmatch(spawn(t, dataFolder(t)).log.String())
	if megabytes := must(strconv.Atoi(found[1])); megabytes < 100 || megabytes > 1<<24 {
		t.Fatalf("a limit of %d MB is not this machine's", megabytes)
	}
}
