//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/hanoi"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

// hoarder holds the keys of three players: long has very long runs, many has very many runs, and keeper has none.
type hoarder struct {
	long, many, keeper gossh.Signer
	longRun            persist.RunID
	linked, deleted    sync.Once
}

// fill makes a store with the runs of those players, and 76,000 suspended runs of other players.
func (h *hoarder) fill(b *bench) (path string, err error) {
	store, path, err := b.newStore()
	if err != nil {
		return "", err
	}
	mode, now := hanoi.Game().Modes[0], time.Now()
	add := func(runs, moves int, status persist.Status, player func(i int) persist.Player) {
		play, _ := mode.Begin(mode.NewRecord(games.Seed{}))
		for tried := 0; len(play.Record().Events) < moves; tried++ {
			play.Advance(uint32(tried) * 50)
			_ = play.Apply(games.Move(tried % 9)) // an illegal move changes nothing
		}
		record, _ := play.Record().MarshalBinary()
		run := persist.Run{Mode: mode.ID, Tables: persist.ByTime, Status: status, Began: now, Left: now, Time: play.Result().Time, Moves: moves}
		for done := 0; done < runs && err == nil; {
			err = store.Update(func(tx *persist.Tx) (err error) {
				for end := min(done+2000, runs); done < end && err == nil; done++ {
					p := player(done)
					run.ID, run.Player = tx.LastRunID()+1, p.ID
					err = tx.PutPlayer(p)
					_, failure := tx.PutRun(run, record)
					err = errors.Join(err, failure)
				}
				for range 200 {
					tx.Prune(date.Of(now).AddDays(-90))
				}
				return err
			})
		}
		h.longRun = run.ID
	}
	named := func(id persist.PlayerID, name string, key gossh.Signer) func(int) persist.Player {
		p := persist.Player{ID: id, Name: name, Claims: []string{name}, Keys: []string{gossh.FingerprintSHA256(key.PublicKey())}}
		return func(int) persist.Player { return p }
	}
	add(b.count(200_000), 4, persist.Abandoned, named(1, "many", h.many))
	add(b.count(76_000), 4, persist.Suspended, func(i int) persist.Player { return numbered(persist.PlayerID(10 + i)) })
	add(50, b.count(100_000), persist.Unranked, named(2, "long", h.long))
	return path, errors.Join(err, store.Close())
}

var linkLine = regexp.MustCompile(`link [\w-]{10,}( --confirm \w+)?`)

// link merges the player who has many runs into the player who has none. It does so only once.
func (h *hoarder) link(s *server) {
	h.linked.Do(func() {
		_, _ = runCommand(s.address, h.keeper, "name keeper")
		offer, _ := runCommand(s.address, h.keeper, "link")
		warning, _ := runCommand(s.address, h.many, linkLine.FindString(string(offer)))
		_, err := runCommand(s.address, h.many, linkLine.FindString(string(warning)))
		if errors.As(err, new(*gossh.ExitError)) { // the command failed, and was not just cut off when the measurement ended
			fmt.Fprintln(os.Stderr, "the link failed:", err)
		}
	})
}

func (h *hoarder) delete(s *server) {
	h.deleted.Do(func() { _, _ = runCommand(s.address, h.many, "delete --yes") }) // the measurement may end first
}

// anyLongRun returns the ID of one of the fifty long runs, at random.
func (h *hoarder) anyLongRun() string { return (h.longRun - rand.N[persist.RunID](50)).String() }

func (h *hoarder) watch(s *server) {
	if c, err := connectAt(250, 100, s.address, h.long, "replay "+h.longRun.String()); err == nil {
		defer c.close()
		c.press(up + up + up + up)
		_, _ = io.Copy(io.Discard, c.output)
	}
}

// challenge has a new player begin nine challenges against long runs, and leave each unfinished.
func (h *hoarder) challenge(s *server) {
	key := newKey()
	for range 9 {
		if c, err := connect(s.address, key, "challenge "+h.anyLongRun()); err == nil {
			c.press("\r13")
			_ = c.await("Moves") // a refusal is fine too
			c.close()
		}
	}
}

func (h *hoarder) unreadFrames(addresses int) func(*server) {
	var asked atomic.Int64
	return func(s *server) {
		hold(s.web, int(asked.Add(1))%addresses, "GET /run/"+h.anyLongRun()+"/frames HTTP/1.1\r\nHost: arcade\r\n\r\n")
	}
}
