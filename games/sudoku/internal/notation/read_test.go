package notation

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

const (
	puzzle   = "090000450045900230001405008409050010010690745060040903100709500072006380050004070"
	solution = "893261457745987231621435698439857816218693745567142923184739562972516384356824179"
)

// read returns what a text yields: each puzzle as 81 digits, and each error.
func read(text string) (got []string) {
	lines := func(yield func(games.Line) bool) {
		for i, line := range strings.Split(text, "\n") {
			if !yield(games.Line{Number: i + 1, Text: line}) {
				return
			}
		}
	}
	for position, err := range Read(lines) {
		if err != nil {
			got = append(got, err.Error())
		} else {
			got = append(got, grid.Grid(position).String())
		}
	}
	return got
}

// laidOut writes the puzzle as a grid. In the format of a row, # stands for a cell, @ for the row's number and = for its solution. The rule
// goes above each band of boxes, and below the last.
func laidOut(row, blank, rule string) (text string) {
	for y := range 9 {
		if y%3 == 0 {
			text += rule
		}
		line := strings.NewReplacer("@", fmt.Sprint(y+1), "=", solution[9*y:9*y+9]).Replace(row)
		for _, cell := range puzzle[9*y : 9*y+9] {
			line = strings.Replace(line, "#", strings.ReplaceAll(string(cell), "0", blank), 1)
		}
		text += line + "\n"
	}
	return text + rule
}

func TestEachFormGivesThePuzzle(t *testing.T) {
	var rows [9][9]int
	for cell, digit := range puzzle {
		rows[cell/9][cell%9] = int(digit - '0')
	}
	indented, _ := json.MarshalIndent(map[string][9][9]int{"grid": rows}, "", "  ")
	compact, _ := json.Marshal(rows)
	dots := strings.ReplaceAll(puzzle, "0", ".")
	for name, text := range map[string]string{
		"zeros": puzzle, "dots": dots, "dashes": strings.ReplaceAll(puzzle, "0", "-"),
		"a label and a rating":           "0000183b305c " + puzzle + "  1.2",
		"a serial number":                "17. " + dots,
		"a table":                        "level,puzzle,solution\neasy," + puzzle + "," + solution,
		"a solution in front":            solution + ";" + puzzle,
		"a solution below":               "Puzzle:\n" + dots + "\nSolution:\n" + solution,
		"a rule of its length":           puzzle + "\n" + strings.Repeat("-", grid.Size),
		"a grid":                         "Grid 01\n" + laidOut("#########", "0", ""),
		"boxes apart":                    laidOut("### ### ###", ".", "\n"),
		"rules":                          laidOut(" # # # | # # # | # # #", ".", "-------|-------|-------\n"),
		"a drawing":                      laidOut("│ # # # │ # # # │ # # # │", "·", "├───────┼───────┼───────┤\n"),
		"numbered rows":                  "   a b c d e f g h i\n" + laidOut("@  # # # # # # # # #", "_", ""),
		"numbered columns":               "1 2 3 4 5 6 7 8 9\n" + laidOut("# # # # # # # # #", ".", ""),
		"numbered columns, boxes apart":  "123 456 789\n" + strings.TrimSpace(laidOut("### ### ###", ".", "\n")),
		"a date above":                   "02/01/2027\n" + laidOut("#########", ".", ""),
		"a date in front":                "2027-01-02," + dots,
		"JSON with dashes":               `{"day":"2027-01-02","puzzle":"` + strings.ReplaceAll(puzzle, "0", "-") + `"}`,
		"a solution beside":              laidOut("#########   =", ".", ""),
		"a spreadsheet":                  laidOut("#,#,#,#,#,#,#,#,#", "", ""),
		"a title and named rows":         "Monday,,,,,,,,,\n,,,,,,,,,\n" + laidOut("row @,#,#,#,#,#,#,#,#,#", "", ""),
		"a date and named rows":          "2027-01-02,,,,,,,,,\n" + laidOut("r@,#,#,#,#,#,#,#,#,#", "", ""),
		"a title and a spare column":     "Puzzle 12;;;;;;;;;\n" + laidOut("#;#;#;#;#;#;#;#;#;", "", ""),
		"a spreadsheet with boxes apart": laidOut("#,#,#,#,#,#,#,#,#", "", ",,,,,,,,\n"),
		"a table in Markdown":            laidOut("|#|#|#|#|#|#|#|#|#|", " ", ""),
		"JSON":                           string(compact),
		"indented JSON":                  string(indented),
		"the solver's own JSON":          `{"puzzle":"` + puzzle + `","solutions":1,"solution":"` + solution + `"}`,
	} {
		if got := read(text + "\n\n" + text); !slices.Equal(got, []string{puzzle, puzzle}) {
			t.Errorf("%s, twice: %q", name, got)
		}
	}
}

func TestAFaultIsNamedAndTheNextPuzzleIsRead(t *testing.T) {
	rows := laidOut("#########", ".", "")
	for text, want := range map[string]string{
		puzzle[1:]:                           "line 1: this has 80 cells",
		puzzle + "0":                         "line 1: this has 82 cells",
		strings.Replace(puzzle, "0", "O", 1): "line 1: 'O' is no cell",
		rows[:80]:                            "line 1: the grid that starts here ends after row 8",
		rows[:21] + rows[22:]:                "line 3: this has 8 cells",
	} {
		if got := read(text + "\n" + puzzle); len(got) != 2 || !strings.HasPrefix(got[0], want) || got[1] != puzzle {
			t.Errorf("%q: got %q, want %s", text, got, want)
		}
	}
}

func TestAFirstRowInOrderIsNoHeading(t *testing.T) {
	rows := "123456789\n" + strings.Repeat(".........\n", 8)
	want := "123456789" + strings.Repeat("0", 72)
	if got := read(rows + "\n" + rows); !slices.Equal(got, []string{want, want}) {
		t.Errorf("got %q", got)
	}
}

func TestASpreadsheetsEmptyRowIsPlacedByItsLabelOrElseRefused(t *testing.T) {
	_, plain, _ := strings.Cut(laidOut("#,#,#,#,#,#,#,#,#", "", ""), "\n")
	_, named, _ := strings.Cut(laidOut("Line @,#,#,#,#,#,#,#,#,#", "", ""), "\n")
	const gap, zeros = ",,,,,,,,\n", "000000000"
	for text, want := range map[string]string{
		"Line 1," + gap + named + "," + gap:        zeros + puzzle[9:],
		"0" + gap + plain + gap:                    zeros + puzzle[9:],
		"Monday," + gap + named + "Line 10," + gap: puzzle[9:] + zeros,
		plain + gap:       puzzle[9:] + zeros,
		gap + plain:       "line 2: the grid that starts here ends after row 8 of 9; write 0 in a row that has no clues",
		gap + plain + gap: "line 10: this or the empty row above the grid may be one of its rows; write 0 in a row that has no clues",
	} {
		if got := read(text); !slices.Equal(got, []string{want}) {
			t.Errorf("%q: %q", text, got)
		}
	}
}
