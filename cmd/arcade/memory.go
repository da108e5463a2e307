package main

import "github.com/KimMachineGun/automemlimit/memlimit"

const (
	// memoryShare leaves the rest of the machine's memory to the system and to the database's pages.
	memoryShare = 0.8
	// baseMemory is for the coach, replays and the site, however few are playing.
	baseMemory = 100 << 20
	// sessionMemory is twice what a player in an 80×24 window takes, which leaves room for large windows and for garbage.
	sessionMemory  = 300 << 10
	fewestSessions = 20
)

// limitMemory has Go keep within the memory of its cgroup, or else of the machine, unless GOMEMLIMIT is set.
// It returns the limit in bytes.
func limitMemory() (int64, error) {
	available := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)
	return memlimit.Set(memlimit.WithRatio(memoryShare), memlimit.WithProvider(available))
}

// sessionsThatFit returns how many sessions a limit on memory holds, up to most.
func sessionsThatFit(limit int64, most int) int {
	return int(min(int64(most), max(fewestSessions, (limit-baseMemory)/sessionMemory)))
}
