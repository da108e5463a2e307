package runs

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// An unfinished run is stored when it begins, when it is put aside, at its first tip, and in each round of upkeep in which it has made
// progress. Ordinary moves and timer steps write nothing. After a crash, the run resumes from the latest of these checkpoints.

// urgency says how soon a checkpoint is committed.
type urgency bool

const (
	routine urgency = false // within a second
	urgent  urgency = true  // as soon as a result would be
)

// checkpoint stores an unfinished run as it stands.
func (a *Attempt) checkpoint(status persist.Status, when urgency) {
	a.mu.Lock()
	defer a.mu.Unlock()
	record, snapshot := a.Record()
	if a.id == 0 || a.unsaved || a.over || snapshot.Phase == live.Over {
		return
	}
	run := a.summary(snapshot.Result)
	run.Status, run.Uptime, a.checkpointed = status, a.manager.uptime(), progress(snapshot)
	if snapshot.Client != nil { // if the server dies, the run has been in use until now
		run.Left = a.manager.clock.Now()
	}
	var done func(error)
	if when == urgent {
		done = func(error) {} // the account commits a write sooner if it has a callback
	}
	a.account.SaveLarge(a.chargeAddress(record), func(tx *persist.Tx, p persist.Player) error {
		_, err := putRun(tx, p, run, record)
		return err
	}, done)
}

// progress returns a number that grows whenever the run's record changes, except when only a puzzle's clock has advanced.
func progress(s live.Snapshot) int { return s.Moves + s.Notes + s.Steps + s.Pauses + s.Tips }

// storeProgress stores a checkpoint if the run has made progress since the last checkpoint.
func (a *Attempt) storeProgress(s live.Snapshot) {
	a.mu.Lock()
	behind := progress(s) != a.checkpointed
	a.mu.Unlock()
	if behind {
		a.checkpoint(persist.Unfinished, routine)
	}
}

// Apply makes a move, or records a mark, on the player's behalf. The run is stored as soon as it takes its first tip, so that a crash
// cannot erase the tip and let the run be ranked.
func (a *Attempt) Apply(client *live.Client, m games.Move) error {
	err := a.Run.Apply(client, m)
	if err == nil && m == games.MarkTip && a.Snapshot().Tips == 1 {
		a.checkpoint(persist.Unfinished, urgent)
	}
	return err
}
