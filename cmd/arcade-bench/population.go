//go:build linux

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/all"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

const (
	regulars   = 5
	regularFor = 730 // days
	clubSize   = 500
	othersFor  = 60 // days
	// Everyone has played popularMode, and only in that mode do the regulars have runs with moves. Nobody replays any other run.
	popularMode = "fifteen-4x4"
)

// population is the content of an arcade's store. Its first players are regulars, who are in eight clubs, and have played every daily and
// four other runs on each day of two years. Each of the others played two dailies on one earlier day, and one daily and one other run
// today. Those who fill the clubs played every mode today.
type population struct {
	players int
	keys    []gossh.Signer    // of the regulars
	replays [][]persist.RunID // each regular's runs that have moves
	data    string            // the data folder

	random *rand.Rand
	now    time.Time
}

// modesWhere returns the modes that have tables, either the dailies or the others.
func modesWhere(daily bool) (modes []*games.Mode) {
	for _, game := range all.Games() {
		modes = append(modes, slices.DeleteFunc(slices.Clone(game.Modes), func(m *games.Mode) bool { return m.Shared() || m.Daily != daily })...)
	}
	return modes
}

var dailies, ordinary = modesWhere(true), modesWhere(false)

func (b *bench) populate(players, days int) (*population, error) {
	store, path, err := b.newStore()
	if err != nil {
		return nil, err
	}
	p := &population{players: players, data: filepath.Dir(path), random: rand.New(rand.NewPCG(1, 0)), now: time.Now()}
	for range regulars {
		p.keys = append(p.keys, newKey())
	}
	err = inBatches(store, 1, players+1, p.enrol)
	if err == nil {
		err = errors.Join(store.Update(p.setRules), inBatches(store, 0, days, func(tx *persist.Tx, n int) error { return p.playDay(tx, days-n) }),
			inBatches(store, 1, regulars+1, catchUp), inBatches(store, 1, players+1, p.playToday), inBatches(store, 1, regulars+1, p.playWithMoves))
	}
	return p, errors.Join(err, store.Close())
}

// inBatches calls do for each number from first up to end, with many calls to a transaction.
func inBatches(store *persist.Store, first, end int, do func(*persist.Tx, int) error) (err error) {
	for n := first; n < end && err == nil; {
		err = store.Update(func(tx *persist.Tx) (err error) {
			for began := time.Now(); n < end && err == nil && time.Since(began) < 200*time.Millisecond; n++ {
				err = do(tx, n)
			}
			return err
		})
	}
	return err
}

func (p *population) enrol(tx *persist.Tx, id int) error {
	player := numbered(persist.PlayerID(id))
	if id <= regulars {
		player.Keys = []string{gossh.FingerprintSHA256(p.keys[id-1].PublicKey())}
	}
	return tx.PutPlayer(player)
}

// setRules writes the clubs, and has today's rules of the season hold from the start. docs/storage.md describes both collections.
func (p *population) setRules(tx *persist.Tx) error {
	for _, rule := range []string{"standards", "medals", "best"} {
		persist.Collection[date.Date]("season-rules").Put(tx, rule, date.Of(p.now.AddDate(-3, 0, 0)))
	}
	for n := range fullClubs {
		var members []int
		for id := 1; id <= min(p.players, fullClubs*(clubSize-regulars)); id++ {
			if id <= regulars || id%fullClubs == n {
				members = append(members, id)
			}
		}
		putClub(tx, n, 1+n%regulars, members)
	}
	return nil
}

func (p *population) playDay(tx *persist.Tx, daysAgo int) (err error) {
	began := p.now.AddDate(0, 0, -daysAgo)
	for id := 1; id <= regulars; id++ {
		first := p.random.IntN(len(ordinary) - 3)
		err = errors.Join(err, putResults(tx, id, began, p.random, slices.Concat(dailies, ordinary[first:first+4])))
	}
	for id := regulars + daysAgo; daysAgo <= othersFor && id <= p.players; id += othersFor {
		first := p.random.IntN(len(dailies) - 1)
		err = errors.Join(err, putResults(tx, id, began, p.random, dailies[first:first+2]))
	}
	return err
}

// catchUp notes that a player has been told of every result so far, as someone who comes each day has.
func catchUp(tx *persist.Tx, id int) error {
	player, _ := tx.Player(persist.PlayerID(id))
	player.Told = tx.LastResult()
	return tx.PutPlayer(player)
}

func (p *population) playToday(tx *persist.Tx, id int) error {
	if id <= fullClubs*clubSize {
		return putResults(tx, id, p.now, p.random, slices.Concat(dailies, ordinary))
	}
	return putResults(tx, id, p.now, p.random, []*games.Mode{dailies[0], modeOf(popularMode)})
}

func modeOf(id string) *games.Mode {
	return ordinary[slices.IndexFunc(ordinary, func(m *games.Mode) bool { return m.ID == id })]
}

// putResults stores a ranked run of each of the modes, without moves.
func putResults(tx *persist.Tx, player int, began time.Time, random *rand.Rand, modes []*games.Mode) error {
	for _, mode := range modes {
		run := persist.Run{
			ID: tx.LastRunID() + 1, Player: persist.PlayerID(player), Mode: mode.ID, Daily: mode.Daily, Tables: persist.ByTime,
			Status: persist.Ranked, Began: began, Time: time.Duration(20_000+random.IntN(200_000)) * time.Millisecond, Moves: 100,
		}
		if mode.Scored() {
			run.Tables, run.Score = persist.ByScore, random.IntN(max(100, 2*mode.Standard.Score))
		}
		if _, err := tx.PutRun(run, nil); err != nil {
			return err
		}
	}
	return nil
}

// playWithMoves has a regular solve twelve deals, which is enough for both averages and for the usual splits.
func (p *population) playWithMoves(tx *persist.Tx, id int) error {
	mode := modeOf(popularMode)
	teacher := mode.Game.NewCoach("").(games.Teacher) // its solutions are as long as a person's
	var runs []persist.RunID
	for n := range 12 {
		play, err := mode.Begin(mode.NewRecord(games.Seed{byte(id), byte(n)}))
		for err == nil && play.Result().Outcome == games.Playing {
			play.Advance(play.Record().End + 100 + p.random.Uint32N(400))
			err = play.Apply(teacher.Goal(play.State().(games.Puzzle).Position()).Moves[0])
		}
		if err != nil {
			return err
		}
		record := play.Record()
		moves, err := record.MarshalBinary()
		run, failure := tx.PutRun(persist.Run{
			ID: tx.LastRunID() + 1, Player: persist.PlayerID(id), Mode: mode.ID, Tables: persist.ByTime | persist.ByMoves | persist.ByAverage,
			Status: persist.Ranked, Began: p.now, Time: mode.Duration(record.End), Moves: len(record.Events),
		}, moves)
		if err := errors.Join(err, failure); err != nil {
			return err
		}
		runs = append(runs, run.ID)
	}
	p.replays = append(p.replays, runs)
	return nil
}

// putClub writes the club with the given number, as docs/storage.md describes it. Its page is on.
func putClub(tx *persist.Tx, n, owner int, players []int) {
	type member struct{ Player int }
	type club struct {
		Name, Code, Token string
		Owner             int
		Members           []member
	}
	name := fmt.Sprint("club", n)
	c := club{Name: name, Code: name, Token: name, Owner: owner}
	for _, player := range players {
		c.Members = append(c.Members, member{player})
	}
	persist.Collection[club]("clubs").Put(tx, name, c)
}
