// Package clubs knows who belongs together. A club has no tables of its own: it is a filter on everyone's.
package clubs

import (
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// The limits.
const (
	MaxMembers        = 500
	maxClubsPerPlayer = 8
	maxNewClubsPerDay = 20 // from one address
	codeLength        = 12 // 60 bits
	tokenLength       = 24 // 120 bits
)

// Club never changes once others can see it; a changed copy replaces it.
type Club struct {
	ID   string `json:"-"`
	Name string `json:"name"`
	Code string `json:"code"`
	// Token is the secret in the address of its page, or empty while that is off.
	Token   string           `json:"token,omitzero"`
	Owner   persist.PlayerID `json:"owner"`
	Members []Member         `json:"members"` // the longest-standing first
}

// Member is a player's place in a club.
type Member struct {
	Player persist.PlayerID `json:"player"`
	Joined time.Time        `json:"joined"`
}

// stored has the clubs by their ids. All else is worked out from it at a start.
const stored persist.Collection[Club] = "clubs"

// LooksLikeCode reports whether a text is as long as a club's code.
func LooksLikeCode(text string) bool { return len(random.Typed(text)) == codeLength }

// Has reports whether a player is a member. A nil club is everyone.
func (c *Club) Has(player persist.PlayerID) bool {
	return c == nil || slices.ContainsFunc(c.Members, func(m Member) bool { return m.Player == player })
}

// Players returns the members, or nil for a nil club.
func (c *Club) Players() (players []persist.PlayerID) {
	if c != nil {
		for _, m := range c.Members {
			players = append(players, m.Player)
		}
	}
	return players
}

// Path returns the club's page on the site, or "".
func (c *Club) Path() string {
	if c.Token == "" {
		return ""
	}
	return "/club/" + c.Token
}

func (c *Club) clone() *Club {
	changed := *c
	changed.Members = slices.Clone(c.Members)
	return &changed
}

// drop leaves the club to its longest-standing member, if the owner goes.
func (c *Club) drop(player persist.PlayerID) {
	c.Members = slices.DeleteFunc(c.Members, func(m Member) bool { return m.Player == player })
	if c.Owner == player && len(c.Members) > 0 {
		c.Owner = c.Members[0].Player
	}
}

// actingOwner is the owner, or while they are banned the longest-standing member who is not.
func (c *Club) actingOwner(tx *persist.Tx) persist.Player {
	for _, id := range append([]persist.PlayerID{c.Owner}, c.Players()...) {
		if p, found := tx.Player(id); found && !tx.Banned(p) {
			return p
		}
	}
	return persist.Player{}
}

// Roll is a club with its names. Banned members are left out.
type Roll struct {
	*Club
	OwnerName string
	Owned     bool // by whoever asked
	People    []Person
}

// Person is a member by name.
type Person struct {
	Name   string
	Joined time.Time
}

// Roll reads a club's names, for a player or with 0 for the operator.
func (r *Registry) Roll(c *Club, asker persist.PlayerID) (Roll, error) {
	roll := Roll{Club: c}
	err := r.o.Store.View(func(tx *persist.Tx) error {
		owner := c.actingOwner(tx)
		roll.OwnerName, roll.Owned = owner.Name, owner.ID == asker
		for _, m := range c.Members {
			if p, found := tx.Player(m.Player); found && !tx.Banned(p) {
				roll.People = append(roll.People, Person{p.Name, m.Joined})
			}
		}
		return nil
	})
	return roll, err
}

// Invitation returns the line with which a friend joins.
func (c *Club) Invitation(address words.Address) string {
	return address.Connect + " club join " + c.Code
}

// Welcome returns what someone who has joined is told.
func (c *Club) Welcome() string {
	text := "You are in " + c.Name + ". What you have played so far counts there."
	if c.Token != "" {
		text += " Its page is on: whoever has its secret address can see the members' names and results."
	}
	return text
}
