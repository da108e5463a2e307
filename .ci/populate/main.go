// Command populate fills a data folder with a busy arcade. .ci/upgrades copies it
// into a released commit, so it may use only what the first release exported.
package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/all"
	"github.com/arcade/arcade/persist"
)

const (
	players, days = 2000, 40
	// Only the latest days have records and a second daily, which bounds the time that each check takes.
	fullDays = 2
)

func main() {
	path := filepath.Join(os.Args[1], "arcade.db")
	check(persist.Create(path))
	store := must(persist.Open(path))
	check(store.Update(func(tx *persist.Tx) error {
		for id := persist.PlayerID(1); id <= players; id++ {
			name := fmt.Sprint("player", id)
			check(tx.PutPlayer(persist.Player{ID: id, Name: name, Claims: []string{name}, Keys: []string{fmt.Sprintf("SHA256:%043d", id)}}))
		}
		return nil
	}))
	random := rand.New(rand.NewPCG(1, 0))
	for ago := days; ago > 0; ago-- {
		for _, game := range all.Games() {
			for _, mode := range game.Modes {
				if mode.ID == "daily-fifteen" || mode.ID == "daily-hanoi" && ago <= fullDays {
					playDaily(store, mode, ago, random)
				}
			}
		}
	}
	check(store.Close())
}

// playDaily has every player solve one day's deal, each at a pace of their own.
func playDaily(store *persist.Store, mode *games.Mode, daysAgo int, random *rand.Rand) {
	record := mode.NewRecord(games.Seed{byte(daysAgo)})
	atOnce, cancel := context.WithCancel(context.Background())
	cancel()
	solution := mode.Game.NewCoach("").Solve(atOnce, record.Position).Moves
	check(store.Update(func(tx *persist.Tx) error {
		for id := persist.PlayerID(1); id <= players; id++ {
			pace := 200 + random.Uint32N(800)
			run := persist.Run{
				ID: tx.LastRunID() + 1, Player: id, Mode: mode.ID, Tables: persist.ByTime, Daily: true, Status: persist.Ranked,
				Began: time.Now().AddDate(0, 0, -daysAgo), Time: mode.Duration(pace * uint32(len(solution))), Moves: len(solution),
			}
			var moves []byte
			if daysAgo <= fullDays {
				play := must(mode.Begin(record))
				for i, move := range solution {
					play.Advance(pace * uint32(i+1))
					check(play.Apply(move))
				}
				run.Time, run.Moves, moves = play.Result().Time, play.Result().Moves, must(play.Record().MarshalBinary())
			}
			must(tx.PutRun(run, moves))
		}
		return nil
	}))
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
