package api

import (
	"time"

	"github.com/arcade/arcade/persist"
)

// Status is the arcade in a few numbers.
type Status struct {
	Running    bool `json:"running"`
	Healthy    bool `json:"healthy"`
	Online     int  `json:"online"`
	Sessions   int  `json:"sessions"`
	Players    int  `json:"players"`
	Unfinished int  `json:"unfinished"`
	Bans       int  `json:"bans"`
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
	Bans []persist.Ban `json:"bans"`
}

// Runs lists a player's runs for the operator.
type Runs struct {
	Name string   `json:"name"`
	Keys []string `json:"keys"`
	Runs []Run    `json:"runs"`
}
