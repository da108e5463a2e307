package runs

import (
	"fmt"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// Offer makes a finished run a challenge. The run's moves are then kept, and its player is told the result of each other player's
// first try against it.
func (m *Manager) Offer(id persist.RunID) {
	var offered bool
	_ = m.o.Store.View(func(tx *persist.Tx) error { // the store reports damage
		offered = isChallenge(tx, id)
		return nil
	})
	if now := m.clock.Now(); !offered {
		m.o.Queue.Add(writequeue.Job{Done: func(error) {}, Apply: func(tx *persist.Tx) error {
			persist.KeptBucket.Mark(tx, persist.NoteKey(id))
			tx.Keep(id, now)
			return nil
		}})
	}
}

// A challenge is stored as notes about a kept run, so it ends when the run's moves are no longer kept.
// One note says that the run is a challenge, and there is another for each player who has answered it.

func isChallenge(tx *persist.Tx, id persist.RunID) bool {
	return persist.KeptBucket.Get(tx, persist.NoteKey(id)) != nil
}

// noteAnswer records that someone has answered a challenge, and reports whether this was their first answer. It reports false if the
// run is not a challenge.
func noteAnswer(tx *persist.Tx, id persist.RunID, who []byte) (first bool) {
	key := append(persist.NoteKey(id), who...)
	first = isChallenge(tx, id) && persist.KeptBucket.Get(tx, key) == nil
	if first {
		persist.KeptBucket.Mark(tx, key)
	}
	return first
}

// Ghost is a finished run that a player races against.
type Ghost struct {
	persist.Run
	Result games.Result
	Unfair verdict.Verdict
}

func (m *Manager) ghostOf(r *scores.Replay) *Ghost {
	return &Ghost{r.Run, r.Result, m.o.Rules.Fairness(r.Mode, r.Record, r.Result)}
}

// Duel is the outcome of a run against a ghost.
type Duel struct {
	Won, Lost bool
	// Spoilt is set if the better of the two runs was unfair, and gives the reason. Neither run then wins.
	Spoilt string
}

func (a *Attempt) duel(result games.Result, v verdict.Verdict) Duel {
	switch rules := a.manager.o.Rules; {
	case race.Beats(a.Mode, result, a.Ghost.Result) && v.Has(verdict.Unfair):
		return Duel{Spoilt: rules.Reasons(v & verdict.Unfair)[0]}
	case race.Beats(a.Mode, a.Ghost.Result, result) && a.Ghost.Unfair != 0:
		return Duel{Spoilt: "in the ghost's run, " + rules.Reasons(a.Ghost.Unfair)[0]}
	default:
		return Duel{Won: race.Beats(a.Mode, result, a.Ghost.Result), Lost: race.Beats(a.Mode, a.Ghost.Result, result)}
	}
}

// answer adds news for both players, if the run was a first try at a challenge. Guests have no id, so they are told apart by their
// network addresses.
func (a *Attempt) answer(tx *persist.Tx, player persist.PlayerID, r Report) {
	challenge, found := tx.Run(r.Run.Against)
	if !found || challenge.Player == player {
		return
	}
	known := fmt.Sprint(player)
	if player == 0 {
		known = limit.Network(a.address).String()
	}
	who := a.manager.o.Store.Sign("answer " + r.Run.Against.String() + " " + known)
	if !noteAnswer(tx, challenge.ID, who[:8]) {
		return
	}
	item := events.Event{
		At: a.manager.clock.Now(), Kind: news.ChallengeNews, Run: challenge.ID,
		Result: a.answerText(r), Won: r.Duel.Won, Drawn: !r.Duel.Won && !r.Duel.Lost,
	}
	if player != 0 {
		item.Answer = r.Run.ID
		events.Add(tx, player, item)
	}
	events.Add(tx, challenge.Player, item)
}

func (a *Attempt) answerText(r Report) string {
	if r.Run.Status == persist.Abandoned {
		return "given up"
	}
	text := results.Text(a.Mode, r.Run)
	if unfair := a.manager.o.Rules.Reasons(r.Verdict & verdict.Unfair); unfair != nil {
		text += " (" + strings.Join(unfair, "; ") + ")"
	} else if r.Duel.Spoilt != "" {
		text += " (" + r.Duel.Spoilt + ")"
	}
	return text
}

func (a *Attempt) answerAsGuest(r Report) {
	if r.Run.ID == 0 || r.Run.Against == 0 || a.Repeats() {
		return
	}
	a.manager.o.Queue.Add(writequeue.Job{Done: func(error) { a.manager.o.News.Changed() }, Apply: func(tx *persist.Tx) error {
		a.answer(tx, 0, r)
		return nil
	}})
}
