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
	// Problems says why the arcade is not healthy.
	Problems   []string  `json:"problems"`
	LastBackup time.Time `json:"last_backup,omitzero"`
	BackupAgeS *int64    `json:"backup_age_s,omitzero"`
	// LastSentBackup is when "backup --to" last succeeded, and SentBackupError is why its latest try failed.
	LastSentBackup  time.Time `json:"last_sent_backup,omitzero"`
	SentBackupError string    `json:"sent_backup_error,omitzero"`
}

// Sessions lists the open sessions.
type Sessions struct {
	Sessions []Session `json:"sessions"`
}

// Session is an open session, as the operator sees it.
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

// Runs is the start of the operator's list of a player's runs. RunList adds the runs themselves.
type Runs struct {
	Name string   `json:"name"`
	Keys []string `json:"keys"`
}

// Log lists the changes that operators have made, newest first.
type Log struct {
	Log []LogEntry `json:"log"`
}

// LogEntry says who changed what. Where it concerned a player who has since been deleted, the texts are empty.
type LogEntry struct {
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	Action string    `json:"action"`
	Target string    `json:"target"`
	Detail string    `json:"detail,omitzero"`
	Keys   []string  `json:"keys,omitzero"`
	Reason string    `json:"reason,omitzero"`
}

// Players lists the players, those who joined last first.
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

// Suspects lists the runs that seem to have been played by a program.
type Suspects struct {
	Suspects []Suspect `json:"suspects"`
}

// Suspect is a run that seems to have been played by a program.
type Suspect struct {
	Name  string   `json:"name"`
	Run   string   `json:"run"`
	Mode  string   `json:"mode"`
	Signs []string `json:"signs"`
}
