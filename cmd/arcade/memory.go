package main

import "github.com/KimMachineGun/automemlimit/memlimit"

const (
	// memoryShare is the part of the available memory that Go may use. The rest is for the system and the database's mapped pages.
	memoryShare = 0.8
	// baseMemory is how many bytes to reserve for the coach, replays and the site, however few people are playing.
	baseMemory = 100 << 20
	// sessionMemory is twice what a player in an 80×24 window takes, which leaves room for large windows and for garbage.
	sessionMemory  = 300 << 10
	fewestSessions = 20
)

// limitMemory sets Go's memory limit from the cgroup's limit, or else from the machine's memory, unless GOMEMLIMIT is set. It returns the
// limit in bytes.
func limitMemory() (int64, error) {
	available := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)
	return memlimit.Set(memlimit.WithRatio(memoryShare), memlimit.WithProvider(available))
}

// sessionsThatFit returns how many sessions fit in a memory limit, up to most.
func sessionsThatFit(limit int64, most int) int {
	return int(min(int64(most), max(fewestSessions, (limit-baseMemory)/sessionMemory)))
}
