package season

import (
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
)

// changedHands tells a medal that has moved from one whose holder has only joined another player.
func changedHands(tx *persist.Tx, former []Medallist, i int, now score) bool {
	if i >= len(former) {
		return true
	}
	was := former[i]
	joined := now.holder != now.player && !tx.Taken(was.Player) && was.Points == int(now.points)
	return was.Player != now.player && tx.Taken(now.player) && !joined
}

// winner is who led a daily's table when it had had so many changes.
type winner struct {
	changes uint64
	run     persist.RunID
}

// newWinners returns the runs that have come to lead a closed day since the last call, oldest first. It needs the settling lock.
func (k *Keeper) newWinners(tx *persist.Tx, first, closed date.Date) (runs []persist.RunID) {
	for day := first; !day.After(closed); day = day.AddDays(1) {
		for _, c := range k.dailies {
			table := c.table(day)
			was, known := k.winners[table]
			now := winner{changes: tx.Changes(table)}
			if known && was.changes == now.changes {
				continue
			}
			for _, row := range tx.Rows(table, 0, 1) {
				now.run = row.Run.ID
			}
			k.winners[table] = now
			if known && now.run != 0 && now.run != was.run {
				runs = append(runs, now.run)
			}
		}
	}
	return runs
}

// mostCorrections keeps the ban of a player who won for months from pushing out all other news.
const mostCorrections = 20

func (k *Keeper) tellWinners(runs []persist.RunID) error {
	if runs == nil {
		return nil
	}
	now := k.o.Clock.Now()
	return k.commit(func(tx *persist.Tx) (told []events.Event) {
		for _, run := range runs[max(0, len(runs)-mostCorrections):] {
			told = append(told, events.Add(tx, events.Everyone, events.Event{At: now, Kind: DailyNews, Run: run, Corrected: true}))
		}
		return told
	})
}
