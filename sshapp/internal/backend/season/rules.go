package season

import (
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/catalogue"
)

// counted is how a daily mode counts towards seasons. It is stored, so that past
// seasons stand when a game is taken out of the arcade.
type counted struct {
	Mode string         `json:"-"`
	By   persist.Metric `json:"by"`
}

// countedModes are by their ids.
const countedModes persist.Collection[counted] = "season-dailies"

func (c counted) table(day time.Time) persist.Table {
	return persist.Table{Mode: c.Mode, By: c.By, Period: persist.Day(day)}
}

// readDailies returns every daily that this arcade has or has had, and those of them that are yet to be stored.
func readDailies(tx *persist.Tx, modes []*games.Mode) (all, fresh []counted) {
	for id, c := range countedModes.All(tx, "") {
		c.Mode = id
		all = append(all, c)
	}
	for _, mode := range modes {
		if _, stored := countedModes.Get(tx, mode.ID); !stored {
			fresh = append(fresh, counted{Mode: mode.ID, By: catalogue.Metric(mode.Tables[0])})
		}
	}
	return append(all, fresh...), fresh
}

// storeDailies needs the settling lock.
func (k *Keeper) storeDailies() error {
	if k.unstored == nil {
		return nil
	}
	return k.o.Queue.Commit(func(tx *persist.Tx) error {
		for _, c := range k.unstored {
			countedModes.Put(tx, c.Mode, c)
		}
		return nil
	}, func() { k.unstored = nil })
}
