package api

import (
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
)

// Clubs is a list of clubs.
type Clubs struct {
	Clubs []Club `json:"clubs"`
}

// Club is a row of a list of clubs.
type Club struct {
	Name    string `json:"name"`
	Members int    `json:"members"`
	Owner   string `json:"owner"`
}

// ClubCode is what a friend needs to join a club.
type ClubCode struct {
	Name string `json:"name"`
	Code string `json:"code"`
}

// Members lists the members of a club, the longest-standing first.
type Members struct {
	Members []Member `json:"members"`
}

// Member is a player in a club.
type Member struct {
	Name   string    `json:"name"`
	Joined time.Time `json:"joined"`
}

// Membership is a club in a player's export.
type Membership struct {
	Name   string    `json:"name"`
	Joined time.Time `json:"joined"`
	Owner  bool      `json:"owner"`
}

// MembershipsOf describes a player's membership of each of their clubs.
func MembershipsOf(player persist.PlayerID, all []*clubs.Club) []Membership {
	list := []Membership{}
	for _, c := range all {
		list = append(list, Membership{c.Name, c.Members[slices.Index(c.Players(), player)].Joined, c.Owner == player})
	}
	return list
}
