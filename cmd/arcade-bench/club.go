//go:build linux

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/persist"
)

// clubStore is an arcade of eight full clubs, whose players have all played today. The first player is in every club.
type clubStore struct {
	members int            // of each club
	keys    []gossh.Signer // of the first club's members
}

const fullClubs = 8

func (c *clubStore) fill(b *bench) (path string, err error) {
	store, path, err := b.newStore()
	if err != nil {
		return "", err
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range c.members {
		c.keys = append(c.keys, newKey())
	}
	for first := 1; first <= fullClubs*c.members && err == nil; first += fullClubs {
		err = store.Update(func(tx *persist.Tx) (err error) {
			for id := first; id < first+fullClubs; id++ {
				p := numbered(persist.PlayerID(id))
				if id <= c.members {
					p.Keys, p.Settings.Club = []string{gossh.FingerprintSHA256(c.keys[id-1].PublicKey())}, "club0"
				}
				err = errors.Join(err, tx.PutPlayer(p), putResults(tx, id, time.Now(), random, slices.Concat(dailies, ordinary)))
			}
			return err
		})
	}
	err = errors.Join(err, store.Update(c.putClubs))
	return path, errors.Join(err, store.Close())
}

func (c *clubStore) putClubs(tx *persist.Tx) error {
	for n := range fullClubs {
		members := []int{1}
		for i := 2; i <= c.members; i++ {
			members = append(members, n*c.members+i)
		}
		putClub(tx, n, 1, members)
	}
	return nil
}

// club measures what it costs to keep many members of one club up to date.
func (b *bench) club() error {
	c := &clubStore{members: b.count(clubSize)}
	path, err := c.fill(b)
	if err != nil {
		return err
	}
	s, err := b.startOn(arcade, filepath.Dir(path))
	if err != nil {
		return err
	}
	defer s.stop()
	s.awaitRest()
	for _, where := range []struct{ name, keys string }{{"in the lobby", ""}, {"on Today", "\x1b[H\r"}} {
		cores, failure := c.idle(b, s, where.keys)
		b.report.atMost("400 of one club, idle "+where.name, "cores", cores, 0.1)
		err = errors.Join(err, failure)
	}
	return err
}

// idle returns how many cores four fifths of a club take, once they have pressed some keys, while the others finish a game every
// three seconds. Each of those results passes nearly everyone.
func (c *clubStore) idle(b *bench, s *server, keys string) (cores float64, err error) {
	var next atomic.Int64
	idlers := c.members * 4 / 5
	people, err := b.gather(s, idlers, looking, func() (*client, error) {
		visit, err := connect(s.address, c.keys[next.Add(1)-1], "")
		if err == nil {
			visit.press(keys)
		}
		return visit, err
	})
	if err != nil {
		return 0, err
	}
	defer people.dismiss()
	time.Sleep(min(b.window/4, 7*time.Second)) // let the news of their arrival pass
	b.profile(s, fmt.Sprint("club-", len(keys)))
	began, cpu := time.Now(), s.cpu()
	for tick := time.Tick(3 * time.Second); time.Since(began) < b.window && err == nil; <-tick {
		err = finishAGame(s, c.keys[idlers+rand.IntN(c.members-idlers)])
	}
	return (s.cpu() - cpu).Seconds() / time.Since(began).Seconds(), errors.Join(err, people.verify(s, false))
}

// finishAGame solves Hanoi with three rings, at a pace that ranks.
func finishAGame(s *server, key gossh.Signer) error {
	c, err := connect(s.address, key, "play hanoi-3")
	if err != nil {
		return err
	}
	defer c.close()
	for _, keys := range []string{"\r", "13", "12", "32", "13", "21", "23", "13"} {
		time.Sleep(100 * time.Millisecond)
		c.press(keys)
	}
	return c.await("Saved")
}
