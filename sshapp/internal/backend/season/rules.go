package season

import (
	"cmp"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
)

// countedDaily says how a daily mode's results earn points. It is stored, so that past seasons do not change when a game is removed
// from the arcade.
type countedDaily struct {
	Mode     string         `json:"-"`
	By       persist.Metric `json:"by"`
	Standard int            `json:"standard,omitzero"` // milliseconds or a score
}

func countedDailyOf(mode *games.Mode) countedDaily {
	return countedDaily{mode.ID, catalogue.Metric(mode.Tables[0]), cmp.Or(mode.Standard.Score, int(mode.Standard.Time.Milliseconds()))}
}

// countedDailies holds a countedDaily for each daily, keyed by the id of the mode.
const countedDailies persist.Collection[countedDaily] = "season-dailies"

func (c countedDaily) table(day date.Date) persist.Table {
	return persist.Table{Mode: c.Mode, By: c.By, Period: persist.Day(day)}
}

// counted returns how one of the catalogue's dailies earns points.
func (k *Keeper) counted(mode *games.Mode) countedDaily {
	return k.dailies[slices.IndexFunc(k.dailies, func(c countedDaily) bool { return c.Mode == mode.ID })]
}

// firstMonths has the first month that is scored by standards, under the key "standards", the first month whose medals need points,
// under "medals", and the first day on which only a player's best dailies count, under "best".
const firstMonths persist.Collection[date.Date] = "season-rules"

// readRules loads every daily that this arcade has or has ever had, and the months in which its rules changed.
func (k *Keeper) readRules(tx *persist.Tx) {
	for id, c := range countedDailies.All(tx, "") {
		c.Mode = id
		k.dailies = append(k.dailies, c)
	}
	for _, mode := range k.o.Catalogue.Dailies {
		if _, stored := countedDailies.Get(tx, mode.ID); !stored {
			k.dailies, k.unstored = append(k.dailies, countedDailyOf(mode)), true
		}
	}
	k.standardsSince, k.medalsNeedPointsSince = k.firstMonthOf(tx, "standards"), k.firstMonthOf(tx, "medals")
	var stored bool
	if k.bestSince, stored = firstMonths.Get(tx, "best"); !stored {
		k.bestSince, k.unstored = k.firstDayOfBest(tx, k.o.Calendar.Today()), true
	}
}

// firstMonthOf returns the first month of a rule. A rule that the store does not know yet spares the months that are over.
func (k *Keeper) firstMonthOf(tx *persist.Tx, rule string) date.Date {
	since, stored := firstMonths.Get(tx, rule)
	if _, played := tx.FirstDaily(); played && !stored {
		since = k.openMonth(tx, k.o.Clock.Now())
	}
	k.unstored = k.unstored || !stored
	return since
}

// openMonth returns the first day of the earliest month that is not over. In case the clock is ahead, it goes no further than the
// month after the latest run. But it never returns a month whose last day has been settled.
func (k *Keeper) openMonth(tx *persist.Tx, now time.Time) date.Date {
	latest, _ := tx.Run(tx.LastRunID())
	byClock, afterLatest := k.o.Calendar.LatestClosedAt(now).AddDays(1).FirstOfMonth(), Month(latest.Date()).Add(1).First
	if latest.ID != 0 && afterLatest.Before(byClock) {
		byClock = afterLatest
	}
	return slices.MaxFunc([]date.Date{byClock, persist.Settled.Get(tx).AddDays(1).FirstOfMonth()}, date.Date.Compare)
}

// storeRules stores what readRules did not find in the store. If that changes the scoring of an existing arcade, it announces the
// change. The caller must hold k.settling.
func (k *Keeper) storeRules(now time.Time) error {
	if !k.unstored {
		return nil
	}
	err := k.commit(func(tx *persist.Tx) (told []events.Event) {
		for _, c := range k.dailies {
			countedDailies.Put(tx, c.Mode, c)
		}
		if _, stored := firstMonths.Get(tx, "standards"); !stored && !k.standardsSince.IsZero() {
			month := k.o.Calendar.LatestClosedAt(now).AddDays(1).FirstOfMonth()
			told = append(told, events.Add(tx, events.Everyone, events.Event{At: now, Kind: RuleNews, Month: month}))
		}
		firstMonths.Put(tx, "standards", k.standardsSince)
		firstMonths.Put(tx, "medals", k.medalsNeedPointsSince)
		firstMonths.Put(tx, "best", k.bestSince)
		persist.PlacesBefore.Set(tx, k.standardsSince)
		return told
	})
	k.unstored = err != nil
	return err
}

func (k *Keeper) ruleOn(day date.Date) Rule {
	if day.Before(k.standardsSince) {
		return ByPlace
	}
	return ByStandard
}
