package season

import (
	"slices"
	"testing"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
)

func TestALargeGridHasTheLeadersAndThoseAroundTheReader(t *testing.T) {
	const players = 120 // the last ten have not played
	k, club := newKeeper(t), new(clubs.Club)
	k.o.Clock.(*fixedClock).now = november
	succeed(t, k.o.Store.Update(func(tx *persist.Tx) error {
		for id := persist.PlayerID(1); id <= players; id++ {
			enrol(t, tx, id)
			club.Members = append(club.Members, clubs.Member{Player: id})
			if id <= players-10 {
				play(t, tx, id, "daily-hanoi", 0, int(id)*1000)
			}
		}
		return nil
	}))
	for _, among := range []*clubs.Club{nil, club} {
		for reader := persist.PlayerID(1); reader <= players; reader++ {
			g, err := k.Grid(k.o.Calendar.Today(), among, reader, "")
			succeed(t, err)
			var ids []persist.PlayerID
			for _, row := range g.Rows {
				ids = append(ids, row.Player)
				if row.Rank != int(row.Player) && row.Player <= players-10 || g.IsBest(row.Tries[1]) != (row.Player == 1) {
					t.Fatalf("player %d has rank %d", row.Player, row.Rank)
				}
			}
			if len(ids) != gridRows || ids[0] != 1 || !slices.Contains(ids, reader) || len(slices.Compact(slices.Clone(ids))) != gridRows ||
				reader > 1 && reader <= players-10 && !slices.Contains(ids, reader-1) {
				t.Fatalf("player %d gets %v", reader, ids)
			}
			checkAround(t, g, reader)
		}
	}
}

func checkAround(t *testing.T, g Grid, reader persist.PlayerID) {
	for n := 1; n <= 12; n++ {
		shown := g.Around(reader, n)
		if len(shown) != n || !slices.IsSorted(shown) || !slices.Contains(shown, g.IndexOf(reader)) || n > 1 && shown[0] != 0 {
			t.Fatalf("player %d sees %v", reader, shown)
		}
	}
}
