// Package clubs manages clubs, which are private groups of players. A club has no tables of its own: its tables are the public ones,
// filtered to its members.
package clubs

import (
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// These are the limits on clubs, and the lengths of their secrets.
const (
	MaxMembers        = 500
	maxClubsPerPlayer = 8
	maxNewClubsPerDay = 20 // from one address
	codeLength        = 12 // 60 bits
	tokenLength       = 24 // 120 bits
)

// Club is a named group of players, which others join by typing its Code. A Club that the registry has returned is never modified; a
// change replaces it with a copy.
type Club struct {
	ID   string `json:"-"`
	Name string `json:"name"`
	Code string `json:"code"`
	// Token is the secret part of the address of the club's web page. It is empty while the page is off.
	Token   string           `json:"token,omitzero"`
	Owner   persist.PlayerID `json:"owner"`
	Members []Member         `json:"members"` // the longest-standing first
}

// Member is a player's place in a club.
type Member struct {
	Player persist.PlayerID `json:"player"`
	Joined time.Time        `json:"joined"`
}

// stored holds the clubs by their ids. The registry builds its indexes from this collection at startup.
const stored persist.Collection[Club] = "clubs"

// LooksLikeCode reports whether a text is as long as a club's code.
func LooksLikeCode(text string) bool { return len(random.Typed(text)) == codeLength }

// Has reports whether a player is a member. A nil club stands for no filter, and so has every player.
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

// Path returns the URL path of the club's web page, or "" if the page is off.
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

// drop removes a member. If that is the owner, the longest-standing member becomes the owner.
func (c *Club) drop(player persist.PlayerID) {
	c.Members = slices.DeleteFunc(c.Members, func(m Member) bool { return m.Player == player })
	if c.Owner == player && len(c.Members) > 0 {
		c.Owner = c.Members[0].Player
	}
}

// actingOwner returns the owner or, while the owner is banned, the longest-standing member who is not banned.
func (c *Club) actingOwner(tx *persist.Tx) persist.Player {
	for _, id := range append([]persist.PlayerID{c.Owner}, c.Players()...) {
		if p, found := tx.Player(id); found && !tx.Banned(p) {
			return p
		}
	}
	return persist.Player{}
}

// Roll is a club with the names of its owner and members. Banned members are left out.
type Roll struct {
	*Club
	OwnerName string
	Owned     bool // whether the player who asked is the acting owner
	People    []Person
}

// Person is a member as a Roll lists them.
type Person struct {
	Name   string
	Joined time.Time
}

// Roll looks up the names of a club's owner and members. The asker is the player who will see them, or 0 for the operator.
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

// Invitation returns the command with which a friend can join the club.
func (c *Club) Invitation(address words.Address) string {
	return address.Connect + " club join " + c.Code
}

// Welcome returns the message for a player who has just joined the club under a name.
func (c *Club) Welcome(name string) string {
	text := "You are in " + c.Name + ", as " + name + ". What you have played so far counts there."
	if c.Token != "" {
		text += " Its page is on: whoever has its secret address can see the members' names and results."
	}
	return text
}

// PageAdvice says what to do with the address of the club's page.
func (c *Club) PageAdvice(address words.Address) string {
	text := "Add /feed to it for a feed of each day's standing, which a chat can follow."
	if address.Site == "" {
		text += " It goes after the address of this arcade's web site. The operator has named none, so ask them whether there is one."
	}
	return text
}
