package scores

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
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

const archivePage = 500

// Archive hands all of a player's runs to visit, oldest first, a page at a time and outside any transaction.
func (r *Reader) Archive(player persist.PlayerID, visit func([]persist.Run) error) error {
	for after := persist.RunID(0); ; {
		var page []persist.Run
		err := r.store.View(func(tx *persist.Tx) error {
			page = tx.RunsAfter(player, after, archivePage)
			return nil
		})
		if err != nil || len(page) == 0 {
			return err
		}
		if err := visit(page); err != nil {
			return err
		}
		after = page[len(page)-1].ID
	}
}

// OwnRecord returns a run's moves for its player, or nil if they are not kept or are sealed.
// An unfinished run's seed would tell what is to come.
func (r *Reader) OwnRecord(run persist.Run) (record *games.Record, err error) {
	if !run.Status.Finished() {
		return nil, nil
	}
	err = r.store.View(func(tx *persist.Tx) error {
		if data := tx.Record(run); data != nil {
			record = new(games.Record)
			return record.UnmarshalBinary(data)
		}
		return nil
	})
	if record != nil && r.seals.has(record.Seed) {
		return nil, err
	}
	return record, err
}

// Find returns the id and the exact name of a player who is not banned. The id is 0 if there is none.
func (r *Reader) Find(name string) (id persist.PlayerID, exact string, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		if p, missing := names.Find(tx, name); missing == nil && !tx.Banned(p) {
			id, exact = p.ID, p.Name
		}
		return nil
	})
	return id, exact, err
}

// InARow reports whether some runs, given oldest first, follow each other as those of an average must.
func (r *Reader) InARow(runs []persist.Run) (consecutive bool, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		window := tx.AveragedUpTo(runs[len(runs)-1])
		consecutive = slices.EqualFunc(window[max(0, len(window)-len(runs)):], runs, func(a, b persist.Run) bool { return a.ID == b.ID })
		return nil
	})
	return consecutive, err
}
