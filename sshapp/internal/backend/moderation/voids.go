package moderation

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
)

// Void removes a run from the tables. It returns a description of the run: its player, mode and result.
func (m *Moderator) Void(actor audit.Actor, id persist.RunID) (string, error) {
	return m.changeRun(actor, "void", id, func(tx *persist.Tx) error { return tx.Void(id) })
}

// Unvoid reverses Void, and returns the same description of the run.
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

// formerStatus works out the status that a run had before it was voided. The first release did not store that status.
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
