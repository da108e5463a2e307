package twenty48

import (
	"slices"
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
)

// squeeze is the oracle: it works on values, by recursion, towards the start of a row.
func squeeze(row []int) (after []int, score int) {
	row = slices.DeleteFunc(slices.Clone(row), func(v int) bool { return v == 0 })
	switch {
	case len(row) < 2:
		return row, 0
	case row[0] == row[1]:
		after, score = squeeze(row[2:])
		return append([]int{2 * row[0]}, after...), score + 2*row[0]
	default:
		after, score = squeeze(row[1:])
		return append([]int{row[0]}, after...), score
	}
}

func TestEveryRowUpTo2048InEveryDirection(t *testing.T) {
	lines := map[games.Direction][4]int{
		games.Left: {4, 5, 6, 7}, games.Right: {11, 10, 9, 8}, games.Up: {0, 4, 8, 12}, games.Down: {15, 11, 7, 3},
	}
	for n := 1; n < 12*12*12*12; n++ {
		for d, line := range lines {
			position, row := make([]byte, 16), make([]int, 4)
			for i, rest := 0, n; i < 4; i, rest = i+1, rest/12 {
				position[line[i]], row[i] = byte(rest%12), 1<<(rest%12)&^1
			}
			want, score := squeeze(row)
			want = append(want, 0, 0, 0)[:4]
			b, _ := load(position, games.Seed{}, 0)
			err := b.Apply(games.Move(d))
			if (err != nil) != slices.Equal(row, want) || b.Status().Score != score {
				t.Fatalf("%v: %v, with %d points", row, err, b.Status().Score)
			}
			if err != nil {
				continue
			}
			var others []int
			for cell, tile := range b.tiles {
				if i := slices.Index(line[:], cell); i >= 0 && want[i] != 0 && want[i] != tile.value() {
					t.Fatalf("%v became %v", row, b.tiles)
				} else if tile != 0 && (i < 0 || want[i] == 0) {
					others = append(others, tile.value())
				}
			}
			if len(others) != 1 || others[0] > 4 {
				t.Fatalf("after %v, %v appeared", row, others)
			}
		}
	}
}

func TestEveryoneHasTheSameLuck(t *testing.T) {
	fours, sameCell := 0, 0
	for n := range uint64(5000) {
		seed := games.Seed{}.Derive(n)
		one, _ := load([]byte{0, 1, 15: 0}, seed, 0)
		other, _ := load([]byte{14: 3, 15: 0}, seed, 0)
		_, _ = one.Apply(games.Move(games.Left)), other.Apply(games.Move(games.Right))
		if one.tiles[one.appeared] != other.tiles[other.appeared] || one.appeared != other.appeared && one.appeared != 15 && other.appeared != 0 {
			t.Fatal(one.tiles, other.tiles)
		}
		fours += int(one.tiles[one.appeared]) - 1
		if one.appeared == other.appeared {
			sameCell++
		}
	}
	if fours < 430 || fours > 570 || sameCell < 4200 {
		t.Fatal(fours, "fours, and", sameCell, "in the same cell")
	}
}

func TestHowAGameEnds(t *testing.T) {
	chequer := []byte{1, 2, 1, 2, 2, 1, 2, 1, 1, 2, 1, 2, 2, 1, 2, 1}
	for name, c := range map[string]struct {
		first, goal tile
		want        games.Outcome
	}{
		"stuck": {3, 0, games.Lost}, "full, with a merge": {2, 0, games.Playing}, "a sprint's last move": {9, sprintGoal, games.Won},
	} {
		chequer[0] = byte(c.first)
		if b, _ := load(chequer, games.Seed{}, c.goal); b.Status().Outcome != c.want {
			t.Errorf("%s: %+v", name, b.Status())
		}
	}
	b, _ := load([]byte{16, 15: 11}, games.Seed{}, 0)
	cells := make([]games.Cell, 40*18)
	view{}.Paint(games.NewCanvas(cells, games.FieldSize(), games.Look{}), b)
	var text []rune
	for _, cell := range cells {
		text = append(text, cell.Rune())
	}
	if b.Status().Outcome != games.Playing || !strings.Contains(string(text), " 65536 ") {
		t.Fatalf("past 2048: %+v on %s", b.Status(), string(text))
	}
}
