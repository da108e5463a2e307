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

	"github.com/arcade/arcade/games/all"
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
				err = errors.Join(err, tx.PutPlayer(p), playEverything(tx, p.ID, random))
			}
			return err
		})
	}
	err = errors.Join(err, store.Update(c.putClubs))
	return path, errors.Join(err, store.Close())
}

// playEverything stores a run of every mode that has tables. The runs have no moves, since nobody replays them.
func playEverything(tx *persist.Tx, player persist.PlayerID, random *rand.Rand) (err error) {
	for _, game := range all.Games() {
		for _, mode := range game.Modes {
			run := persist.Run{
				ID: tx.LastRunID() + 1, Player: player, Mode: mode.ID, Daily: mode.Daily, Tables: persist.ByTime, Status: persist.Ranked,
				Began: time.Now(), Time: time.Duration(2000+random.IntN(200_000)) * time.Millisecond,
			}
			if !mode.Shared() && mode.Scored() {
				run.Tables, run.Score = persist.ByScore, random.IntN(100)
			}
			if !mode.Shared() && err == nil {
				_, err = tx.PutRun(run, nil)
			}
		}
	}
	return err
}

// putClubs writes the clubs as docs/storage.md describes them.
func (c *clubStore) putClubs(tx *persist.Tx) error {
	type member struct{ Player int }
	type club struct {
		Name, Code string
		Owner      int
		Members    []member
	}
	for n := range fullClubs {
		name, members := fmt.Sprint("club", n), []member{{1}}
		for i := 2; i <= c.members; i++ {
			members = append(members, member{n*c.members + i})
		}
		persist.Collection[club]("clubs").Put(tx, name, club{name, name, 1, members})
	}
	return nil
}

// club measures what it costs to keep many members of one club up to date, and to open the lobby of a player who is in many.
func (b *bench) club() error {
	c := &clubStore{members: b.count(500)}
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
	opening, err := c.timeLobby(s)
	b.report.atMost("a player in eight full clubs: opening the lobby", "ms", opening, 20)
	for _, where := range []struct{ name, keys string }{{"in the lobby", ""}, {"on Today", "\x1b[H\r"}} {
		cores, failure := c.idle(b, s, where.keys)
		b.report.atMost("400 of one club, idle "+where.name, "cores", cores, 0.1)
		err = errors.Join(err, failure)
	}
	return err
}

// timeLobby returns the median time from connecting to the whole lobby, in milliseconds. Before each visit, another member sets a time.
func (c *clubStore) timeLobby(s *server) (float64, error) {
	var times []float64
	for i := range 5 {
		err := finishAGame(s, c.keys[1+i%(c.members-1)])
		began := time.Now()
		visit, failure := connect(s.address, c.keys[0], "")
		if err := errors.Join(err, failure); err != nil {
			return 0, err
		}
		err = visit.await("quit")
		times = append(times, time.Since(began).Seconds()*1000)
		if visit.close(); err != nil {
			return 0, err
		}
	}
	slices.Sort(times)
	return times[len(times)/2], nil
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
	return c.await("Rank")
}
