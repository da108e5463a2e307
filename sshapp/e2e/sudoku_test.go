package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp"
)

const (
	sudokuClues    = "740006028020700006080000371402017900000040000007650204164000050200001040890200013"
	sudokuSolution = "749136528321785496586429371432817965658942137917653284164398752273561849895274613"
)

// knownSudoku makes every mode deal sudokuClues, whose first blank cell is c1.
func knownSudoku(c *sshapp.Config) {
	for _, mode := range gameOf(c, "sudoku").Modes {
		mode.Deal = func(*games.Rand) []byte {
			return []byte(strings.Map(func(r rune) rune { return r - '0' }, sudokuClues))
		}
	}
}

// sudokuRow returns the inside of the first row's nine cells on a wide screen.
func (term *terminal) sudokuRow() (cells []string) {
	top := term.find("┏━━━┯")
	for x := range 9 {
		cells = append(cells, strings.TrimSpace(string(term.cells()[top.y+1][top.x+1+4*x:][:3])))
	}
	return cells
}

func TestSudokuTakesEveryKindOfKey(t *testing.T) {
	t.Parallel()
	term := start(t, knownSudoku).player("ada").open("play sudoku").press(enter).see("Moves")
	for _, c := range [][2]string{
		{"3", "[3]"}, {"\x7f", "[ ]"}, {"(", "[5]"}, {"\x1b[3~", "[ ]"}, {"\x1bOy", "[9]"}, {"à", "[ ]"}, {"4", "[4!"}, {"u", "[ ]"},
		{enter + up + enter, "[1]"}, {"un39", "³⁹"}, {"9", "³"},
	} {
		equal(t, fmt.Sprintf("c1 after %q", c[0]), term.press(c[0]).sudokuRow()[2], c[1])
	}
	top := term.press("n").find("┏━━━┯")
	pad := term.find("│ 2 │ 3 ┃")
	term.press(click(top.x+2+4*3, top.y+1)).press(click(pad.x+6, pad.y))
	equal(t, "a click on the pad, whose digit rules out a mark", fmt.Sprint(term.sudokuRow()[2:4]), "[• [3]]")
}

func TestSudokuKeepsMarksAndUndoAndCountsNoMark(t *testing.T) {
	t.Parallel()
	a := start(t, knownSudoku)
	ada := a.player("ada")
	ada.open("play daily-sudoku").send(enter).see("Moves").press("n39n" + right + "9" + strings.Repeat("f", 41)).quit()
	a.stop()
	a.open()
	term := ada.open("play daily-sudoku").see("Moves")
	equal(t, "moves", term.figure("Moves"), 1)
	equal(t, "the marks after undoing all but them", term.press(strings.Repeat("u", 42)).sudokuRow()[2], "³⁹")
	for cell := 2; strings.Contains(sudokuClues[cell:], "0"); cell++ {
		if a.clock.advance(time.Second); cell == 2 {
			term.press(left)
		}
		if sudokuClues[cell] == '0' {
			term.press(sudokuSolution[cell : cell+1])
		}
		term.press(right + map[bool]string{true: down}[cell%9 == 8])
	}
	run := term.see("Solved!").saved()
	contains(t, ada.ok("top daily-sudoku"), "ada")
	a.toTime(9, 0)
	contains(t, ada.ok("replay --cast "+run), "⁹")
}

func TestASudokuTipTeachesBeforeItTellsAndLeadsBackFromAMistake(t *testing.T) {
	t.Parallel()
	for _, w := range []window{wide, narrow} {
		term := start(t, knownSudoku).player("ada").openIn(w, "play sudoku").press(enter).see("Moves")
		term.press("t").see("practice").press(enter).see("Hidden single", " ? ", "t more")
		lacks(t, term.screen(), "goes in")
		term.press("t").see("goes in the lit", "t write it").press("t")
		equal(t, "moves after the tip", term.figure("Moves"), 1)
		term.press("u").press("7t").see("gone wrong", "7×", "t go back").press("tt").see("Hidden single")
	}
}

func TestEachSudokuLessonIsDoneByFollowingItsWords(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("").pressUntil(down, "▸ Learn").pressUntil(right, `Learn.*Sudoku`).press(enter).see("step 1 of 5")
	for step := 1; step <= 5; step++ {
		term.see(fmt.Sprint("step ", step))
		for term.matches(`Go to ×`)() {
			digit, struck := term.found(`press\W+\d`), term.marks("×")[0]
			term.press(click(struck.x, struck.y)).press("n" + digit[len(digit)-1:] + "n")
		}
		term.clickOn(" ? ")
		for digit := '1'; digit <= '9' && !term.matches("without help")(); digit++ {
			if term.press(string(digit)); term.matches("is wrong")() {
				term.press("u")
			}
		}
		term.see("without help").press("\t" + strings.Repeat(down, min(step, 4)) + enter)
	}
}

func TestRivalsSeeProgressAndNoDigit(t *testing.T) {
	t.Parallel()
	a := start(t, knownSudoku)
	ada := a.player("ada").open("play daily-sudoku").send(enter).see("Moves")
	a.player("bob").open("watch ada").see("no spoilers")
	ada.quit()
	host := a.key("ada").open("race sudoku")
	code := host.raceCode()
	rival, wall := a.key("bob").open("join "+code), a.guest().open("screen "+code).see("2 players")
	host.see("bob").send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	host.see("Moves").press("9")
	equal(t, "c1 on the rival's screen", rival.see("2%").sudokuRow()[2], "[ ]")
	lacks(t, wall.see("2%").screen(), "│ 4 │", "7   4")
}

func TestTheDailySudokuIsWonByEar(t *testing.T) {
	t.Parallel()
	l := start(t, knownSudoku).player("ada").talk("text daily-sudoku")
	contains(t, l.say("start"), "Row 1: 7, 4, blank, blank, blank, 6, blank, 2, 8.")
	contains(t, l.say("note c1 3 9"), "marked 3 and 9")
	contains(t, l.say("C1 four."), "clashes with b1")
	contains(t, l.say("undo"), "marked 3 and 9")
	contains(t, l.say("box 1"), "7, 4, blank; blank, 2, blank", "lacks 1, 3, 5, 6 and 9")
	var moves []string
	for _, blank := range regexp.MustCompile("0").FindAllStringIndex(sudokuClues, -1) {
		cell := blank[0]
		moves = append(moves, string(rune('a'+cell%9))+strconv.Itoa(cell/9+1)+" "+sudokuSolution[cell:cell+1])
	}
	var answer string
	for line := range slices.Chunk(moves, 8) {
		l.clock.advance(10 * time.Second)
		answer = l.say(strings.Join(line, " "))
	}
	contains(t, answer, "Solved in", "It earns")
}
