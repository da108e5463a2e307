package clubs

import (
	"fmt"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

func (r *Registry) asOperator(actor audit.Actor, action, name string, do func(*Club) (detail string, err error)) (c *Club, err error) {
	defer r.o.Changed()
	var entry audit.Entry
	err = r.o.Queue.Commit(func(tx *persist.Tx) (err error) {
		c = r.find("name", names.Fold(name))
		if c == nil {
			return fmt.Errorf("there is no club named %s; clubs lists them", words.Quote(name))
		}
		c, entry = c.clone(), audit.Entry{Action: action, Target: c.Name}
		entry.Detail, err = do(c)
		if err == nil {
			write(tx, c)
			entry = r.o.Trail.Store(tx, actor, entry)
		}
		return err
	}, func() {
		r.publish(c)
		r.o.Trail.Publish(actor, entry)
	})
	return c, err
}

// Rename changes a club's name for the operator, and records that in the audit log.
func (r *Registry) Rename(actor audit.Actor, name, typed string) (*Club, error) {
	return r.asOperator(actor, "club rename", name, func(c *Club) (string, error) {
		err := r.setName(c, typed)
		return "to " + c.Name, err
	})
}

// Disband deletes a club for the operator, and records that in the audit log.
func (r *Registry) Disband(actor audit.Actor, name string) (*Club, error) {
	return r.asOperator(actor, "club delete", name, func(c *Club) (string, error) {
		detail := words.Count(len(c.Members), "members")
		c.Members = nil
		return detail, nil
	})
}

// repairedClubs returns a corrected copy of each club that lists a player who no longer exists, or whose owner is not a member.
func repairedClubs(tx *persist.Tx) (clubs []*Club) {
	for id, c := range stored.All(tx, "") {
		right := c.clone()
		right.ID = id
		for _, player := range append(c.Players(), c.Owner) {
			if _, found := tx.Player(player); !found || !c.Has(player) {
				right.drop(player)
			}
		}
		if right.Owner != c.Owner || len(right.Members) != len(c.Members) {
			clubs = append(clubs, right)
		}
	}
	return clubs
}

// Check returns persist.ErrDamaged if a club lists a player who no longer exists, or has an owner who is not a member.
func (r *Registry) Check() error {
	return r.o.Store.View(func(tx *persist.Tx) error {
		for _, c := range repairedClubs(tx) {
			return fmt.Errorf("%w: the club %q names a player who is gone", persist.ErrDamaged, c.Name)
		}
		return nil
	})
}

// Repair corrects the clubs that Check would report, and returns how many there were.
func (r *Registry) Repair() (int, error) {
	var clubs []*Club
	err := r.o.Queue.Commit(func(tx *persist.Tx) error {
		clubs = repairedClubs(tx)
		for _, c := range clubs {
			write(tx, c)
		}
		return nil
	}, func() {
		for _, c := range clubs {
			r.publish(c)
		}
	})
	return len(clubs), err
}
