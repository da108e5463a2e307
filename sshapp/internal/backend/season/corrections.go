package season

import (
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
)

// changedHands reports whether the medal at index i has gone to a different player, who should be announced. A medal has not changed
// hands if its holder was only linked to another player, and a deleted player is never announced.
func changedHands(tx *persist.Tx, former []Medallist, i int, now score) bool {
	if i >= len(former) {
		return true
	}
	was := former[i]
	joined := now.holder != now.player && !tx.Taken(was.Player) && was.Points == int(now.points)
	return was.Player != now.player && tx.Taken(now.player) && !joined
}

// winnerOf returns the run that has won a daily's table, or 0. Nobody wins a daily that they played alone.
func winnerOf(tx *persist.Tx, table persist.Table) persist.RunID {
	if rows := tx.Rows(table, 0, 2); len(rows) == 2 {
		return rows[0].Run.ID
	}
	return 0
}

// winner is the run that led a daily's table, together with the table's change count at the time.
type winner struct {
	changes uint64
	run     persist.RunID
}

// newWinners returns the runs that have taken first place on a closed day's table since the last call, oldest day first. Opening the
// tables of years takes long, so it also returns each month's change count, by the month's first day. The caller must hold k.settling.
func (k *Keeper) newWinners(tx *persist.Tx, first, closed date.Date) (runs []persist.RunID, changes map[date.Date]uint64) {
	changes = map[date.Date]uint64{}
	for day := first; !day.After(closed); day = day.AddDays(1) {
		month := day.FirstOfMonth()
		for _, c := range k.dailies {
			table := c.table(day)
			was, known := k.winners[table]
			now := winner{changes: tx.Changes(table)}
			if changes[month] += now.changes; known && was.changes == now.changes {
				continue
			}
			now.run = winnerOf(tx, table)
			k.winners[table] = now
			if known && now.run != 0 && now.run != was.run {
				runs = append(runs, now.run)
			}
		}
	}
	return runs, changes
}

// mostCorrections limits how many new daily winners are announced at once. Otherwise, banning a player who had won for months would
// push out all other news.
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
