package api

import (
	"net/netip"
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/moderation"
)

// Status is the arcade in a few numbers.
type Status struct {
	Version    string `json:"version"`
	Running    bool   `json:"running"`
	Healthy    bool   `json:"healthy"`
	Online     int    `json:"online"`
	Sessions   int    `json:"sessions"`
	Players    int    `json:"players"`
	Unfinished int    `json:"unfinished"`
	Bans       int    `json:"bans"`
	// Problems says why it is not healthy.
	Problems   []string  `json:"problems"`
	LastBackup time.Time `json:"last_backup,omitzero"`
	BackupAgeS *int64    `json:"backup_age_s,omitzero"`
}

// Sessions lists every visit.
type Sessions struct {
	Sessions []Session `json:"sessions"`
}

// Session is a visit as the operator sees it.
type Session struct {
	Name        string    `json:"name"`
	Fingerprint string    `json:"fingerprint,omitzero"`
	Address     string    `json:"address"`
	Mode        string    `json:"mode,omitzero"`
	Since       time.Time `json:"since"`
}

// Bans lists the bans.
type Bans struct {
	Bans []moderation.Ban `json:"bans"`
}

// Runs names a player for the operator. RunList adds their runs.
type Runs struct {
	Name string   `json:"name"`
	Keys []string `json:"keys"`
}

// Log lists changes, newest first.
type Log struct {
	Log []LogEntry `json:"log"`
}

// LogEntry says who changed what. A deleted player leaves empty texts.
type LogEntry struct {
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	Action string    `json:"action"`
	Target string    `json:"target"`
	Detail string    `json:"detail,omitzero"`
	Keys   []string  `json:"keys,omitzero"`
	Reason string    `json:"reason,omitzero"`
}

// Players lists who joined, the latest first.
type Players struct {
	Players []Player `json:"players"`
}

// Player is a row of the operator's list of players.
type Player struct {
	Name     string     `json:"name"`
	Joined   time.Time  `json:"joined"`
	Address  netip.Addr `json:"address,omitzero"`
	Runs     int        `json:"runs"`
	Locked   bool       `json:"locked,omitzero"`
	Banned   bool       `json:"banned,omitzero"`
	LastSeen time.Time  `json:"last_seen,omitzero"`
}

// Suspects lists the runs that look like a program's.
type Suspects struct {
	Suspects []Suspect `json:"suspects"`
}

// Suspect is a run that looks like a program's.
type Suspect struct {
	Name  string   `json:"name"`
	Run   string   `json:"run"`
	Mode  string   `json:"mode"`
	Signs []string `json:"signs"`
}
