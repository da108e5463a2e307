package e2e

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// listener is a player who plays by text, with no terminal.
type listener struct {
	user
	typing io.WriteCloser
	lines  chan string
}

func (u user) talk(command string) *listener {
	session := must(u.connect().NewSession())
	l, out := &listener{u, must(session.StdinPipe()), make(chan string, 1000)}, bufio.NewScanner(must(session.StdoutPipe()))
	check(u.t, session.Start(command))
	go func() {
		defer close(l.lines)
		for out.Scan() {
			l.lines <- out.Text()
		}
	}()
	l.say("")
	return l
}

var plainLine = regexp.MustCompile(`^[\pL\pN"]+(\S| \S)*$`)

// say lets a second pass, sends a line, and returns the answer. To find where the answer ends, it also sends a nonsense line and reads up
// to the reply to that.
func (l *listener) say(line string) (answer string) {
	l.t.Helper()
	l.clock.advance(time.Second)
	must(io.WriteString(l.typing, line+"\r\nzzzz\n"))
	for {
		heard := receive(l.t, l.lines)
		if strings.Contains(heard, "zzzz") {
			return answer
		}
		if !plainLine.MatchString(heard) || strings.ContainsAny(heard, "\x1b│─×#★") {
			l.t.Fatalf("%q, after %q, is no plain sentence", heard, answer)
		}
		answer += heard + "\n"
	}
}

func (l *listener) won(answer, mode string) {
	l.t.Helper()
	equal(l.t, "the start of "+answer, strings.HasPrefix(answer, "Solved"), true)
	contains(l.t, answer, "1st of 1")
	l.site().page("/run/"+l.top(mode)[0].Run, 200)
}

// rowsApart gives each row of a board a line of its own, where like rows were said together.
func rowsApart(board string) string {
	together := regexp.MustCompile(`Rows (\d+) (?:and|to) (\d+)(:.*\n)`)
	return together.ReplaceAllStringFunc(board, func(line string) (apart string) {
		m := together.FindStringSubmatch(line)
		for row := must(strconv.Atoi(m[1])); row <= must(strconv.Atoi(m[2])); row++ {
			apart += fmt.Sprint("Row ", row, m[3])
		}
		return apart
	})
}

// numbersIn reads rows, with 0 for a gap or an empty cell.
func numbersIn(board string) (cells []int) {
	for _, row := range regexp.MustCompile(`(?m)^Row \d+: (.*)\.$`).FindAllStringSubmatch(rowsApart(board), -1) {
		for word := range strings.SplitSeq(row[1], ", ") {
			n, _ := strconv.Atoi(word)
			cells = append(cells, n)
		}
	}
	return cells
}

func TestFifteenIsWonByEarAndCarriedOnByEye(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	l := ada.talk("text fifteen-3x3")
	var board []byte
	for _, tile := range numbersIn(l.say("START")) {
		board = append(board, byte(tile))
	}
	term := ada.open("play fifteen-3x3").see("Moves")
	equal(t, "the board on the screen", string(term.board()), string(board))
	contains(t, l.say("1"), "another window")
	l.say("start")
	var answer string
	for _, key := range solution(board) {
		gap := bytes.IndexByte(board, 0)
		from := gap + map[string]int{up: 3, down: -3, left: 1, right: -1}[key]
		answer = l.say(strconv.Itoa(int(board[from])))
		board[gap], board[from] = board[from], 0
		if !strings.HasPrefix(answer, "Solved") {
			contains(t, answer, fmt.Sprintf("Gap at row %d, column %d.", from/3+1, from%3+1))
		}
	}
	l.won(answer, "fifteen-3x3")
}

func TestTheDailyTowerIsWonByEar(t *testing.T) {
	t.Parallel()
	l := start(t).player("ada").talk("text")
	contains(t, l.say("1"), "2 for Hanoi, not played.")
	contains(t, l.say("2"), "first try is the ranked one")
	pegOf := map[int]int{}
	for _, peg := range regexp.MustCompile(`Peg (\d): (.*)\.`).FindAllStringSubmatch(l.say("start"), -1) {
		for ring := range strings.SplitSeq(peg[2], ", ") {
			n, _ := strconv.Atoi(ring)
			pegOf[n] = must(strconv.Atoi(peg[1]))
		}
	}
	contains(t, l.say("tip"), "Type tip again")
	var answer string
	var bring func(ring, to int)
	bring = func(ring, to int) {
		if from := pegOf[ring]; ring > 0 && from != to {
			bring(ring-1, 6-from-to)
			answer, pegOf[ring] = l.say(fmt.Sprint(from, to)), to
		}
		if ring > 0 {
			bring(ring-1, to)
		}
	}
	bring(7, 3)
	contains(t, answer, "Solved in", "1st of 1, so far. It earns")
	contains(t, l.say("top daily-hanoi"), "Rank 1, ada, time")
	contains(t, l.say("share"), "1st of 1")
}

// safeByEar reads a Mines board as the text mode describes it, and finds a cell that one number, or two together, prove safe.
func safeByEar(board string, mines map[string]bool) string {
	shows := map[[2]int]string{}
	stretch := regexp.MustCompile(`Row (\d): all (\w+)|([a-i])(\d)(?: (?:to|and) ([a-i])\d)? (?:is|are) (\w+)`)
	for _, m := range stretch.FindAllStringSubmatch(rowsApart(board), -1) {
		first, last := cmp.Or(m[3], "a")[0], cmp.Or(m[5], m[3], "i")[0]
		for x := first; x <= last; x++ {
			shows[[2]int{int(x), must(strconv.Atoi(m[1] + m[4]))}] = m[2] + m[6]
		}
	}
	needs := func(at [2]int) (closed []string, n int) {
		n, _ = strconv.Atoi(shows[at])
		for i := range 9 {
			next := [2]int{at[0] + i%3 - 1, at[1] + i/3 - 1}
			if name := fmt.Sprintf("%c%d", next[0], next[1]); mines[name] {
				n--
			} else if shows[next] == "closed" && len(shows[at]) == 1 {
				closed = append(closed, name)
			}
		}
		return closed, n
	}
	without := func(a, b []string) []string {
		return slices.DeleteFunc(slices.Clone(a), func(name string) bool { return slices.Contains(b, name) })
	}
	for range 10 {
		for pair := range 81 * 82 { // the last of each 82 is off the field, and needs nothing
			ours, n := needs([2]int{'a' + pair/82%9, 1 + pair/82/9})
			theirs, m := needs([2]int{'a' + pair%82%9, 1 + pair%82/9})
			if ours == nil || theirs == nil && m != 0 {
				continue
			}
			if safe := without(theirs, ours); n == 0 || n-len(without(ours, theirs)) == m && len(safe) > 0 {
				return map[bool][]string{true: ours, false: safe}[n == 0][0]
			}
			for _, name := range without(ours, theirs) {
				mines[name] = mines[name] || n-len(without(ours, theirs)) == m
			}
		}
	}
	return ""
}

func TestMinesIsWonByEar(t *testing.T) {
	t.Parallel()
	l, mines := start(t).player("ada").talk("text mines"), map[string]bool{}
	answer := l.say("start")
	contains(t, l.say("next"), "Closed: ")
	var board string
	for !strings.Contains(answer, "Type start") {
		board = l.say("board")
		answer = l.say("open " + safeByEar(board, mines))
		lacks(t, answer, "The cells are")
	}
	contains(t, board, " done")
	l.won(answer, "mines-easy")
	contains(t, l.say("row 1"), "Row 1: ")
}

// afterSlide returns a 2048 board after a move. Way is 0 to 3, for left, right, up and down.
func afterSlide(board [16]int, way int) (after [16]int) {
	for line := range 4 {
		at := func(i int) int { return [...]int{4*line + i, 4*line + 3 - i, 4*i + line, 4*(3-i) + line}[way] }
		for i, n, open := 0, 0, false; i < 4; i++ {
			if tile := board[at(i)]; open && after[at(n-1)] == tile {
				after[at(n-1)], open = 2*tile, false
			} else if tile != 0 {
				after[at(n)], n, open = tile, n+1, true
			}
		}
	}
	return after
}

// survivedMoves rates a 2048 board by counting the moves that random play survives from it.
func survivedMoves(from [16]int, r *rand.Rand) (moves int) {
	for range 10 {
		board := from
		for range 200 {
			if cell := r.IntN(16); board[cell] == 0 {
				board[cell] = 2
				board, moves = afterSlide(board, r.IntN(4)), moves+1
			}
		}
	}
	return moves
}

func TestASprintOf2048IsWonByEarWithTheBoardSaidOnce(t *testing.T) {
	t.Parallel()
	l, r := start(t).player("ada").talk("text 2048-sprint"), rand.New(rand.NewPCG(1, 1))
	for board := [16]int(numbersIn(l.say("start"))); ; {
		way, best := 0, -1
		for other := range 4 {
			if n := survivedMoves(afterSlide(board, other), r); afterSlide(board, other) != board && n > best {
				way, best = other, n
			}
		}
		answer := l.say("lrud"[way : way+1])
		if strings.Contains(answer, "Type start") {
			l.won(answer, "2048-sprint")
			return
		}
		var tile, row, column int
		_, news, _ := strings.Cut(answer, "New ")
		must(fmt.Sscanf(news, "%d at row %d, column %d", &tile, &row, &column))
		board = afterSlide(board, way)
		board[4*row+column-5] = tile
	}
}

func TestTheWaysIntoText(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	first, _, _ := strings.Cut(ada.open("").output(), "\r\n")
	equal(t, "an ordinary visit's first line", first, "With a screen reader, play by text: "+a.server.ConnectCommand()+" text")
	ada.openIn(window{80, 24, "dumb", nil}, "").see("Main menu.")
	term := ada.openIn(window{80, 24, "", []string{"ACCESSIBLE=1"}}, "").see("Main menu.")
	term.send("hanoi-3" + enter + "start" + enter + "13" + enter).see("Ring 1 to peg 3.").send("text on" + enter).see("From now on")
	term.send("\x04").ends(0)
	lacks(t, term.output(), "\x1b")
	ada.open("play hanoi-3").see("1/7").quit()
	ada.open("").see("Resume Hanoi 3 rings").quit()
	ada.ok("text off")
	ada.open("").see("online")
}

func TestTextCheersOnlyARunThatBeatsAnEarlierOne(t *testing.T) {
	t.Parallel()
	a := start(t)
	l := a.player("ada").talk("text hanoi-3")
	for _, seconds := range []time.Duration{5, 4, 6} {
		l.say("start")
		a.clock.advance(seconds * time.Second)
		var last string
		for move := range slices.Chunk([]byte(threeRings), 2) {
			last = l.say(string(move))
		}
		contains(t, last, "Saved as run")
		equal(t, fmt.Sprint("a cheer in ", last), strings.Contains(last, "Personal best!"), seconds == 4)
	}
}

func TestTextHasLimitsAndSaysWhatItCannotDo(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	l := ada.talk("text snake")
	for _, c := range [][2]string{
		{"play snake", "clock that speech cannot follow"}, {"race hanoi", "clock that speech cannot follow"},
		{strings.Repeat("é", 201), "longer than 200"}, {"99", "The choices are"}, {"clubs", "Make a club"}, {"1\nfloor3", "club join"},
		{"Fifteen 4 by 4", "Type start"}, {"sideways", "means nothing here"},
		{"7", "No run is going on"}, {"start", "Row 4:"}, {"16", "The tiles are 1 to 15"},
		{"method", "Bring 1 to its place"}, {"tip", "Slide "}, {"status", "Not ranked"}, {"back", "Your run is kept"},
	} {
		contains(t, l.say(c[0]), c[1])
	}
	a.admin("announce", "Back at five, see #games")
	contains(t, receive(t, l.lines), "Back at five, see #games")
	check(t, l.typing.Close())
	equal(t, "after the end of input", receive(t, l.lines), "")
	l = ada.talk("text fifteen")
	eventually(t, "the warning", func() bool {
		a.clock.advance(7 * time.Minute)
		return len(l.lines) > 0
	})
	contains(t, receive(t, l.lines), "Still there?")
	a.clock.advance(time.Minute)
	contains(t, receive(t, l.lines), "Disconnected")
}

func TestTheCursorRestsOnWhatIsChosen(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("")
	restsOn := func(what string, at func() spot) {
		term.until("the cursor on "+what, func() bool {
			want := at()
			term.mu.Lock()
			defer term.mu.Unlock()
			p := term.emulator.CursorPosition()
			return !term.emulator.CursorHidden() && p.Y == want.y && p.X >= want.x && p.X <= want.x+1
		})
	}
	term.press(down)
	restsOn("a menu's line", func() spot { return term.find("▸") })
	term.press("4" + enter + right)
	term.see("Clicks")
	restsOn("a cell", func() spot {
		if strings.Contains(term.screen(), "[") {
			return term.find("[")
		}
		return spot{term.find("<").x - 1, term.find("<").y}
	})
	term.press("q").set("Digits", "plain")
	lacks(t, term.see("Arcade").press("5"+enter).see("Score").screen(), "▄")
}

func TestTextUnderstandsItsOwnWords(t *testing.T) {
	t.Parallel()
	l := start(t).player("ada").talk("text")
	for _, c := range [][2]string{
		{"Fifteen.", "Fifteen 4 by 4"}, {"start", "Row 4"}, {"up up up up", "no tile can slide up"}, {"Down.", " down. Gap at row 3"},
		{"back", "Resume Fifteen"}, {"resume", "Row 4"}, {"hint", "Slide "}, {"restart", "A new deal"},
		{"hanoi-3", "Type start"}, {"start", "Peg 1"}, {"Peg 1 to peg 2.", "Ring 1 to peg 2"}, {"back", "Main menu"},
		{"1", "Sudoku, not played"}, {"sudoku", "Daily Sudoku"}, {"start", "Row 9"},
	} {
		contains(t, l.say(c[0]), c[1])
	}
	cell, _, _ := strings.Cut(l.say("next"), " ")
	l.say(cell + " 5")
	contains(t, l.say("Delete "+cell+"."), cell+" is blank")
	l.say("restart")
	lacks(t, l.say("restart"), ".,")
}

func TestTextAlwaysAsksBeforeItDeletesAPlayer(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	l := ada.talk("text")
	for _, line := range []string{"Delete that.", "delete --yes"} {
		contains(t, l.say(line+"\nno"), "Nothing was changed")
	}
	contains(t, ada.ok("me"), "ada")
}

func TestCtrlCDropsALineAndLeavesOnAnEmptyOne(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("text").see("Main menu")
	term.send("qu\x03hanoi-3" + enter).see("Type start").send("\x03").ends(0)
}
