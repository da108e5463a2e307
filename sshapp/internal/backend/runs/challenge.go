package runs

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

// Offer makes a run a challenge: its moves are kept, and its player hears how each first try against it ends.
func (m *Manager) Offer(id persist.RunID) {
	var offered bool
	_ = m.o.Store.View(func(tx *persist.Tx) error { // the store reports damage
		offered = tx.IsChallenge(id)
		return nil
	})
	if now := m.clock.Now(); !offered {
		m.o.Queue.Add(writequeue.Job{Done: func(error) {}, Apply: func(tx *persist.Tx) error {
			tx.Challenge(id, now)
			return nil
		}})
	}
}

// BeatsGhost reports whether a run has beaten the one that it raced.
func BeatsGhost(mode *games.Mode, run, ghost persist.Run) bool {
	finished := mode.Scored() || run.Status != persist.Abandoned && run.Reason != persist.Lost
	return finished && (ghost.Reason == persist.Lost || scores.Beats(run, ghost, mode.Tables[0]))
}

// answer tells both players, if the run was a first try at a challenge. A guest is known by their address.
func (a *Attempt) answer(tx *persist.Tx, player persist.PlayerID, run persist.Run) {
	challenge, found := tx.Run(run.Against)
	known := fmt.Sprint(player)
	if player == 0 {
		known = limit.Network(a.address).String()
	}
	who := a.manager.o.Store.Sign("answer " + run.Against.String() + " " + known)
	if !found || challenge.Player == player || !tx.Answer(challenge.ID, who[:8]) {
		return
	}
	item := persist.News{At: a.manager.clock.Now(), Kind: news.ChallengeNews, Run: challenge.ID, Result: words.Result(a.Mode, run), Won: BeatsGhost(a.Mode, run, challenge)}
	if run.Status == persist.Abandoned {
		item.Result = "given up"
	}
	if player != 0 {
		item.Answer = run.ID
		tx.AddNews(player, item)
	}
	tx.AddNews(challenge.Player, item)
}

func (a *Attempt) answerAsGuest(run persist.Run) {
	if run.ID == 0 || run.Against == 0 || a.Repeats() {
		return
	}
	a.manager.o.Queue.Add(writequeue.Job{Done: func(error) { a.manager.o.News.Changed() }, Apply: func(tx *persist.Tx) error {
		a.answer(tx, 0, run)
		return nil
	}})
}
