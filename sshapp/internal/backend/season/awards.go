package season

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

// award is the stored medals of a month that is over.
type award struct {
	Month   date.Date   `json:"month"`
	Changes uint64      `json:"changes"` // the change count of the month's tables when the award was computed
	Places  []Medallist `json:"places"`
}

// Medallist is one of a month's first three players.
type Medallist struct {
	Player persist.PlayerID `json:"player"`
	Points int              `json:"points"`
	Days   int              `json:"days"`
}

func monthKey(day date.Date) []byte { return []byte(Month(day).String()) }

func putAward(tx *persist.Tx, a award) {
	persist.PutJSON(tx, persist.MedalsBucket, monthKey(a.Month), a)
}

func awardOf(tx *persist.Tx, month date.Date) (award, bool) {
	return persist.GetJSON[award](tx, persist.MedalsBucket, monthKey(month))
}

// awards returns every month's award, oldest first.
func awards(tx *persist.Tx) (all []award) {
	for _, key := range persist.MedalsBucket.Keys(tx, nil) {
		a, _ := persist.GetJSON[award](tx, persist.MedalsBucket, key)
		all = append(all, a)
	}
	return all
}

// removeAwardsFrom removes the awards of a date's month and of all later months.
func removeAwardsFrom(tx *persist.Tx, day date.Date) {
	for _, key := range persist.MedalsBucket.Keys(tx, nil) {
		if bytes.Compare(key, monthKey(day)) >= 0 {
			persist.MedalsBucket.Delete(tx, key)
		}
	}
}

// MedallistOf returns the holder of a month's medal. Place 1 is gold.
func MedallistOf(tx *persist.Tx, month date.Date, place int) (Medallist, bool) {
	if a, _ := awardOf(tx, month); place <= len(a.Places) {
		return a.Places[place-1], true
	}
	return Medallist{}, false
}

// ForgetPlayer moves a deleted player's medals to standIn, the anonymous id that persist.Tx.DeletePlayer returned for the player.
func ForgetPlayer(tx *persist.Tx, player, standIn persist.PlayerID) {
	for _, a := range awards(tx) {
		if i := slices.IndexFunc(a.Places, func(m Medallist) bool { return m.Player == player }); i >= 0 {
			a.Places[i].Player = standIn
			putAward(tx, a)
		}
	}
}

// Review returns the check that a repair of the store applies to the stored medals. The repair removes each month that is malformed,
// and the Keeper then computes that month's medals again.
func Review() persist.Review {
	return persist.MedalsBucket.RemoveUnless(func(_ *persist.Tx, key, value []byte) bool {
		var a award
		first, err := date.Parse(string(key) + "-01")
		return err == nil && json.Unmarshal(value, &a) == nil && a.Month == first && len(a.Places) <= medalsInAMonth &&
			slices.IsSortedFunc(a.Places, func(one, other Medallist) int { return other.Points - one.Points })
	})
}
