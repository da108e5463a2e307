package scores

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
)

// History returns a player's latest finished runs of a mode, newest first.
func (r *Reader) History(player persist.PlayerID, mode *games.Mode, limit int) (runs []persist.Run, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		for run := range tx.History(player, mode.ID) {
			if len(runs) == limit {
				break
			}
			if run.Status.Finished() {
				runs = append(runs, run)
			}
		}
		return nil
	})
	return runs, err
}

// Archive is all of a player's runs.
type Archive struct {
	Runs []persist.Run // oldest first
	// Records holds the moves of the finished runs that still have them. An
	// unfinished run's seed would tell what is to come.
	Records map[persist.RunID][]byte
}

// Archive returns a player's runs.
func (r *Reader) Archive(player persist.PlayerID) (Archive, error) {
	a := Archive{Records: map[persist.RunID][]byte{}}
	err := r.store.View(func(tx *persist.Tx) error {
		a.Runs = tx.Runs(player)
		for run := range tx.Recent(player) {
			if run.Status.Finished() {
				a.Records[run.ID] = tx.Record(run)
			}
		}
		return nil
	})
	return a, err
}
