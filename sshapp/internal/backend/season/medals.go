package season

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

// Medal is a place among a month's first three.
type Medal struct {
	Month date.Date
	Place int
}

const medalsInAMonth = 3

// Metal returns "gold", "silver" or "bronze" for place 1, 2 or 3.
func Metal(place int) string { return [...]string{1: "gold", 2: "silver", 3: "bronze"}[place] }

// Medals returns a player's medals, the best first, as of the latest Settle. It reads no store.
func (k *Keeper) Medals(player persist.PlayerID) []Medal {
	if all := k.medals.Load(); all != nil {
		return (*all)[player]
	}
	return nil
}

// BestMedal returns the place of a player's best medal, or 0.
func (k *Keeper) BestMedal(player persist.PlayerID) int {
	for _, best := range k.Medals(player) {
		return best.Place
	}
	return 0
}

// Medallists lists the winners of one month's medals, for the hall of fame.
type Medallists struct {
	Month date.Date
	Rows  []Entry
	Rule  Rule
}

// HallOfFame returns the months that have medals, newest first.
func (k *Keeper) HallOfFame() (hall []Medallists, err error) {
	err = k.o.Store.View(func(tx *persist.Tx) error {
		for _, stored := range slices.Backward(awards(tx)) {
			medals := Medallists{Month: stored.Month, Rule: k.ruleOn(stored.Month)}
			for i, m := range stored.Places {
				if p, _ := tx.Player(m.Player); !tx.Banned(p) { // the next Settle gives a banned player's medal to someone else
					medals.Rows = append(medals.Rows, Entry{Rank: i + 1, Player: m.Player, Name: p.Name, Points: m.Points, Days: m.Days, Medal: i + 1})
				}
			}
			if medals.Rows != nil {
				hall = append(hall, medals)
			}
		}
		return nil
	})
	return hall, err
}

// medalRows returns the rows of a month's standing that earn a medal.
func (k *Keeper) medalRows(s *standing) []score {
	rows := s.rows[:min(medalsInAMonth, len(s.rows))]
	if i := slices.IndexFunc(rows, func(row score) bool { return row.points == 0 }); i >= 0 && !s.span.First.Before(k.medalsNeedPointsSince) {
		return rows[:i]
	}
	return rows
}

func (k *Keeper) award(s *standing) award {
	medals := award{Month: s.span.First, Changes: s.seen.changes}
	for _, row := range k.medalRows(s) {
		medals.Places = append(medals.Places, Medallist{Player: row.player, Points: int(row.points), Days: int(row.days)})
	}
	return medals
}

// Check recomputes the medals of every stored month, and returns an error that wraps persist.ErrDamaged if any differ. It ignores a
// month whose tables have changed since its medals were stored, because the next Settle will update that month.
func (k *Keeper) Check() error {
	corrected, err := k.correctedAwards()
	if len(corrected) > 0 {
		return fmt.Errorf("%w: the medals of %s are not those of its dailies", persist.ErrDamaged, corrected[0].Month.Format("2006-01"))
	}
	return err
}

// Repair replaces the medals that Check would reject, and returns the number of months that were wrong.
func (k *Keeper) Repair() (int, error) {
	corrected, err := k.correctedAwards()
	if len(corrected) > 0 {
		err = k.o.Queue.Commit(func(tx *persist.Tx) error {
			for _, medals := range corrected {
				putAward(tx, medals)
			}
			return nil
		}, nil)
	}
	return len(corrected), cmp.Or(err, k.Revise())
}

// correctedAwards returns the right award for each stored one that is wrong.
func (k *Keeper) correctedAwards() (corrected []award, err error) {
	var all []award
	err = k.o.Store.View(func(tx *persist.Tx) error {
		all = awards(tx)
		return nil
	})
	for _, stored := range all {
		fresh := k.newStanding(Month(stored.Month))
		err := k.o.Store.View(func(tx *persist.Tx) error {
			fresh.recompute(tx)
			return nil
		})
		if err != nil {
			return nil, err
		}
		if right := k.award(fresh); right.Changes == stored.Changes && !slices.Equal(right.Places, stored.Places) {
			corrected = append(corrected, right)
		}
	}
	return corrected, err
}
