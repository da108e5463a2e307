package all

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/gametest"
)

func TestGamesKeepTheContract(t *testing.T) {
	for _, game := range Games() {
		t.Run(game.ID, func(t *testing.T) { gametest.Run(t, game) })
	}
}

// Each line of a file is a result and the record that gave it when it was
// added. Lines are only ever added: stored runs depend on them.
func TestGoldenRecords(t *testing.T) {
	replayGolden(t, "testdata/golden.txt")
	replayGolden(t, "testdata/golden-format-2.txt")
	replayGolden(t, "testdata/golden-sudoku.txt")
}

func replayGolden(t *testing.T, path string) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	modes := map[string]*games.Mode{}
	for _, game := range Games() {
		for _, mode := range game.Modes {
			modes[mode.ID] = mode
		}
	}
	for lines := bufio.NewScanner(file); lines.Scan(); {
		want, encoded, _ := strings.Cut(lines.Text(), "\t")
		var record games.Record
		if data, err := hex.DecodeString(encoded); err != nil || record.UnmarshalBinary(data) != nil {
			t.Fatalf("cannot decode the record of %s", want)
		}
		mode := modes[record.Mode]
		play, err := mode.Replay(record)
		if err != nil {
			t.Fatal(want, err)
		}
		r := play.Result()
		if got := fmt.Sprintf("%s outcome=%d time=%v moves=%d score=%d", mode.ID, r.Outcome, r.Time, r.Moves, r.Score); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if !slices.Equal(mode.NewRecord(record.Seed).Position, record.Position) {
			t.Errorf("%s deals differently, which would change a daily in mid-day", mode.ID)
		}
	}
}
