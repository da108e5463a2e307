package clubs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// change commits the club that do returns, and then updates the registry's copy in memory.
func (r *Registry) change(v *accounts.Visitor, do func(*persist.Tx, persist.Player) (*Club, error)) (c *Club, err error) {
	defer r.o.Changed()
	err = v.Commit(func(tx *persist.Tx, p persist.Player) (err error) {
		c, err = do(tx, p)
		if err == nil {
			write(tx, c)
		}
		return err
	}, func() { r.publish(c) })
	return c, err
}

func (r *Registry) newMember(p persist.Player) Member {
	return Member{p.ID, r.o.Clock.Now().UTC().Truncate(time.Second)}
}

func (r *Registry) mayJoinOneMore(p persist.Player) error {
	if len(r.Of(p.ID)) >= maxClubsPerPlayer {
		return fmt.Errorf("a player is in at most %d clubs; leave one first", maxClubsPerPlayer)
	}
	return nil
}

// MayMerge returns an error if merging the player other into the player one would put them in too many clubs.
func (r *Registry) MayMerge(one, other persist.PlayerID) error {
	own := r.Of(one)
	gained := slices.DeleteFunc(r.Of(other), func(c *Club) bool { return c.Has(one) })
	if total := len(own) + len(gained); total > maxClubsPerPlayer && len(gained) > 0 {
		return fmt.Errorf("the two players are in %d clubs between them, and a player is in at most %d; leave some first",
			total, maxClubsPerPlayer)
	}
	return nil
}

// setName validates a typed name and gives it to the club. The rules are those for players' names, and no other club may have a name that
// looks the same.
func (r *Registry) setName(c *Club, typed string) error {
	name, err := names.Clean(typed)
	if err := cmp.Or(err, r.o.Allowed(name)); err != nil {
		return err
	}
	for _, claim := range names.Claims(name) {
		if other := r.find("claim", claim); other != nil && other.ID != c.ID {
			return errors.New("a club has that name, or one that looks like it; try another")
		}
	}
	c.Name = name
	return nil
}

// Create makes the visitor the owner of a new club.
func (r *Registry) Create(v *accounts.Visitor, name string) (*Club, error) {
	return r.change(v, func(_ *persist.Tx, p persist.Player) (*Club, error) {
		now := r.o.Clock.Now()
		if r.newClubs.Spent(v.Address, now) {
			return nil, fmt.Errorf("your address has made %d clubs today; try again tomorrow", maxNewClubsPerDay)
		}
		c := &Club{ID: r.o.Random.Code(codeLength), Code: r.o.Random.Code(codeLength), Owner: p.ID, Members: []Member{r.newMember(p)}}
		if err := cmp.Or(r.mayJoinOneMore(p), r.setName(c, name)); err != nil {
			return nil, err
		}
		r.newClubs.Add(v.Address, 1, now)
		return c, nil
	})
}

// Join adds the visitor to the club that has the given code, which may lie in a pasted line. Joining twice is harmless. Wrong codes are
// not rate limited, since a code is too long to guess.
func (r *Registry) Join(v *accounts.Visitor, code string) (*Club, error) {
	return r.change(v, func(_ *persist.Tx, p persist.Player) (*Club, error) {
		c := r.find("code", random.Typed(code))
		for word := range strings.FieldsSeq(code) {
			c = cmp.Or(c, r.find("code", random.Typed(word)))
		}
		switch {
		case c == nil:
			return nil, errors.New("no club has that code; it may have been replaced, so ask a member for the new one")
		case c.Has(p.ID):
			return c, nil
		case len(c.Members) >= MaxMembers:
			return nil, fmt.Errorf("that club is full: it has %d members", MaxMembers)
		}
		c = c.clone()
		c.Members = append(c.Members, r.newMember(p))
		return c, r.mayJoinOneMore(p)
	})
}

// Leave removes the visitor from the named club. The club is deleted when its last member leaves.
func (r *Registry) Leave(v *accounts.Visitor, name string) (*Club, error) {
	return r.change(v, func(_ *persist.Tx, p persist.Player) (*Club, error) {
		c, err := r.Named(p.ID, name)
		if err == nil {
			c = c.clone()
			c.drop(p.ID)
		}
		return c, err
	})
}

// asOwner applies do to a copy of the named club, and commits the copy. It fails unless the visitor is the club's acting owner.
func (r *Registry) asOwner(v *accounts.Visitor, name string, do func(*persist.Tx, *Club) error) (*Club, error) {
	return r.change(v, func(tx *persist.Tx, p persist.Player) (*Club, error) {
		c, err := r.Named(p.ID, name)
		if err != nil {
			return nil, err
		}
		if owner := c.actingOwner(tx); owner.ID != p.ID {
			return nil, fmt.Errorf("only the owner of %s can do that, and that is %s", c.Name, owner.Name)
		}
		c = c.clone()
		return c, do(tx, c)
	})
}

func (r *Registry) newToken() string { return strings.ToLower(r.o.Random.Code(tokenLength)) }

// NewCode replaces the code for joining a club, so that the old code stops working. Only the owner may do this.
func (r *Registry) NewCode(v *accounts.Visitor, name string) (*Club, error) {
	return r.asOwner(v, name, func(_ *persist.Tx, c *Club) error {
		c.Code = r.o.Random.Code(codeLength)
		return nil
	})
}

// SetPage turns a club's web page on, at a new secret address, or turns it off. Only the owner may do this.
func (r *Registry) SetPage(v *accounts.Visitor, name string, on bool) (*Club, error) {
	return r.asOwner(v, name, func(_ *persist.Tx, c *Club) error {
		c.Token = ""
		if on {
			c.Token = r.newToken()
		}
		return nil
	})
}

func memberNamed(tx *persist.Tx, c *Club, name string) (persist.Player, error) {
	if p, err := names.Find(tx, name); err == nil && c.Has(p.ID) {
		return p, nil
	}
	return persist.Player{}, fmt.Errorf("%s has no member named %s", c.Name, words.Quote(name))
}

// Remove expels a member from a club. It also replaces the club's code and the address of its page, since the member knows both. Only the
// owner may do this.
func (r *Registry) Remove(v *accounts.Visitor, name, member string) (*Club, error) {
	return r.asOwner(v, name, func(tx *persist.Tx, c *Club) error {
		p, err := memberNamed(tx, c, member)
		if p.ID == v.ID() {
			return errors.New("that is you; use club leave")
		}
		c.drop(p.ID)
		c.Code = r.o.Random.Code(codeLength)
		if c.Token != "" {
			c.Token = r.newToken()
		}
		return err
	})
}

// HandOver makes another member the owner of a club. Only the owner may do this.
func (r *Registry) HandOver(v *accounts.Visitor, name, member string) (*Club, error) {
	return r.asOwner(v, name, func(tx *persist.Tx, c *Club) error {
		p, err := memberNamed(tx, c, member)
		if err == nil && tx.Banned(p) {
			return errors.New(p.Name + " is banned")
		}
		c.Owner = p.ID
		return err
	})
}

// Delete deletes a club, which does not affect its members' runs. Only the owner may do this.
func (r *Registry) Delete(v *accounts.Visitor, name string) (*Club, error) {
	return r.asOwner(v, name, func(_ *persist.Tx, c *Club) error {
		c.Members = nil
		return nil
	})
}

// Retire transfers a player's memberships to heir, or ends them if heir is 0. Call it in the transaction that merges or deletes the
// player, and call the returned function after the commit.
func (r *Registry) Retire(tx *persist.Tx, player, heir persist.PlayerID) (committed func()) {
	changed := r.Of(player)
	for i, c := range changed {
		c = c.clone()
		c.replaceMember(player, heir)
		write(tx, c)
		changed[i] = c
	}
	return func() {
		for _, c := range changed {
			r.publish(c)
		}
	}
}

// replaceMember gives a player's membership, and any ownership, to heir, or just removes the player if heir is 0. If both are members,
// heir keeps the earlier of the two dates of joining.
func (c *Club) replaceMember(player, heir persist.PlayerID) {
	if heir != 0 {
		if c.Owner == player {
			c.Owner = heir
		}
		first := slices.IndexFunc(c.Members, func(m Member) bool { return m.Player == player || m.Player == heir })
		for i, m := range c.Members {
			if m.Player == heir {
				c.Members[i].Player = player
			}
		}
		c.Members[first].Player = heir
	}
	c.drop(player)
}
