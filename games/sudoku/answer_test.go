package sudoku

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// qqwing runs the puzzle generator and solver of that name, and returns its output.
func qqwing(t testing.TB, input string, flags ...string) string {
	if _, err := exec.LookPath("qqwing"); err != nil && os.Getenv("CI") == "" {
		t.Skip("qqwing is not installed")
	}
	c := exec.CommandContext(t.Context(), "qqwing", append(flags, "--one-line")...)
	c.Stdin = strings.NewReader(input)
	out, err := c.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

// Each mode's deals are checked as they are, with a clue less, and with a random digit more.
func TestSolutionsAndCountsAgreeWithQQWing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	counted := regexp.MustCompile(`There are (\d+) solutions|is unique`)
	for n := range 120 {
		puzzle := grid.Grid(Game().Modes[n%4].NewRecord(seed(n)).Position)
		if cell := random.IntN(grid.Size); n%3 == 1 {
			puzzle[puzzle.Holding(uint8(1+n%9)).Or(puzzle.Holding(uint8(1+(n+1)%9))).First()] = 0
		} else if n%3 == 2 {
			puzzle[cell] = uint8(1 + random.IntN(9))
		}
		theirs, want := qqwing(t, puzzle.String(), "--solve", "--count-solutions"), 0
		if found := counted.FindStringSubmatch(theirs); found != nil {
			want = 1 + min(1, len(found[1]))
		}
		got := solver{}.Answer(t.Context(), puzzle[:], nil).(answer)
		if got.Solutions != want || !strings.Contains(theirs, got.Solution) {
			t.Errorf("%v, but qqwing says %s", got, theirs)
		}
	}
}

func seed(n int) games.Seed { return games.Seed{byte(n), byte(n >> 8)} }

// BenchmarkSolve solves fresh puzzles from qqwing, and proves that each has only one solution.
func BenchmarkSolve(b *testing.B) {
	puzzles := strings.Fields(strings.ReplaceAll(qqwing(b, "", "--generate", "200"), ".", "0"))
	for n := 0; b.Loop(); n++ {
		if solutions, _ := grid.Solve(mustParse(puzzles[n%len(puzzles)])); solutions != 1 {
			b.Fatal(solutions)
		}
	}
}
