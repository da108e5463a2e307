package fifteen

import (
	"testing"

	"github.com/arcade/arcade/games"
)

// Released arcades stored these IDs in players' settings.
func TestOptionsKeepTheirStoredIDs(t *testing.T) {
	for i, want := range []string{"inverted", "hover", "fringe"} {
		if got := Game().Options[i].ID; got != want {
			t.Errorf("option %d has the ID %q, want %q", i, got, want)
		}
	}
}

func TestTilesAreColouredByRowOrByFringe(t *testing.T) {
	byRow, fringed := games.Look{}, games.Look{Options: games.OptionSet{}.With(byFringe.ID, true)}
	if hueOf(byRow, 4, 5) != hueOf(byRow, 4, 6) || hueOf(byRow, 4, 5) == hueOf(byRow, 4, 9) {
		t.Error("by row, tile 5 should match tile 6 and not tile 9")
	}
	if hueOf(fringed, 4, 5) == hueOf(fringed, 4, 6) || hueOf(fringed, 4, 5) != hueOf(fringed, 4, 9) {
		t.Error("by fringe, tile 5 should match tile 9 and not tile 6")
	}
}
