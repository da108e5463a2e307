package moderation

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
)

// Void strikes a run from the tables, and says whose it was and what it came to.
func (m *Moderator) Void(actor audit.Actor, id persist.RunID) (string, error) {
	return m.changeRun(actor, "void", id, func(tx *persist.Tx) error { return tx.Void(id) })
}

// Unvoid gives a run its place back.
func (m *Moderator) Unvoid(actor audit.Actor, id persist.RunID) (string, error) {
	return m.changeRun(actor, "unvoid", id, func(tx *persist.Tx) error {
		return tx.Unvoid(id, func(run persist.Run) (persist.Status, error) { return m.formerStatus(run, tx.Record(run)) })
	})
}

func (m *Moderator) changeRun(actor audit.Actor, action string, id persist.RunID, change func(*persist.Tx) error) (string, error) {
	entry, err := m.change(actor, func(tx *persist.Tx) (audit.Entry, error) {
		run, _ := tx.Run(id)
		p, _ := tx.Player(run.Player)
		detail := p.Name + ", " + run.Mode + ", " + m.o.Catalogue.Result(run)
		return audit.Entry{Action: action, Run: id, Player: p.ID, Detail: detail}, change(tx)
	})
	return entry.Detail, err
}

// formerStatus works out what a run was before the first release voided it.
func (m *Moderator) formerStatus(run persist.Run, data []byte) (persist.Status, error) {
	if run.Reason != "" {
		return persist.Unranked, nil
	}
	if run.Tables&persist.ByScore != 0 {
		return persist.Ranked, nil
	}
	play, err := m.o.Catalogue.Replay(data)
	switch {
	case err != nil:
		return 0, fmt.Errorf("run %s was voided by an earlier release, and without its moves nothing says whether it was finished", run.ID)
	case play.Result().Outcome == games.Won:
		return persist.Ranked, nil
	default:
		return persist.Abandoned, nil
	}
}
