package api

import (
	"net/netip"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
)

// Who lists who is online.
type Who struct {
	Online  int      `json:"online"`
	Players []Person `json:"players"`
}

// Person is someone who is online.
type Person struct {
	Name      string `json:"name"`
	Guest     bool   `json:"guest"`
	Mode      string `json:"mode,omitzero"`
	Watchable bool   `json:"watchable"`
}

// Me is a player's own summary.
type Me struct {
	Guest       bool    `json:"guest"`
	Name        string  `json:"name"`
	Fingerprint string  `json:"fingerprint,omitzero"`
	Streak      int     `json:"streak"`
	Bests       []Best  `json:"bests"`
	Medals      []Medal `json:"medals,omitzero"`
	Month       Month   `json:"month,omitzero"`
}

// Best is a player's row on a table.
type Best struct {
	Mode string       `json:"mode"`
	By   games.Metric `json:"by"`
	Rank int          `json:"rank"`
	Figures
}

// Code is a new code for linking another key to a player.
type Code struct {
	Code    string    `json:"code"`
	Expires time.Time `json:"expires"`
}

// Linked names the player to whom a key has just been linked.
type Linked struct {
	Name string `json:"name"`
}

// Keys lists a player's keys.
type Keys struct {
	Keys []Key `json:"keys"`
}

// Key is one of a player's keys.
type Key struct {
	Fingerprint string `json:"fingerprint"`
	Current     bool   `json:"current"`
}

// Export is a player's data. RunList adds their runs.
type Export struct {
	Name     string           `json:"name"`
	Keys     []string         `json:"keys"`
	Joined   time.Time        `json:"joined,omitzero"`
	Address  netip.Addr       `json:"address,omitzero"`
	Settings persist.Settings `json:"settings"`
	Clubs    []Membership     `json:"clubs"`
	LastSeen time.Time        `json:"last_seen,omitzero"`
}

// Run is a run without its moves.
type Run struct {
	Mode   string `json:"mode"`
	Status string `json:"status"`
	Reason string `json:"reason,omitzero"`
	Figures
}

// RunOf describes a run, without its moves.
func RunOf(run persist.Run) Run {
	return Run{Mode: run.Mode, Status: run.Status.String(), Reason: run.Reason, Figures: FiguresOf(persist.Row{Run: run})}
}
