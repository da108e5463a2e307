package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
)

// These helpers play from the screen alone, and share no code with the games.

const (
	snakeStep = 135 * time.Millisecond
	guardTime = time.Second
)

// field returns the part of the screen that a game is painted on.
func (term *terminal) field() [][]rune {
	rows := term.cells()
	if len(rows[0]) < 80 {
		return rows[1 : len(rows)-1]
	}
	rows = rows[2:22]
	for y := range rows {
		rows[y] = rows[y][:50]
	}
	return rows
}

func (term *terminal) fieldText() string { return fmt.Sprint(term.field(), term.tiles()) }

type spot struct{ x, y int }

// tiles returns the middle of each number on the field, as a cell of the window.
func (term *terminal) tiles() map[int]spot {
	tiles := term.largeNumbers(1, false)
	if len(tiles) > 0 {
		return tiles
	}
	rows := term.field()
	top := (len(term.cells()) - len(rows)) / 2
	for y, row := range rows {
		for x, n := 0, 0; x < len(row); x++ {
			if unicode.IsDigit(row[x]) {
				n = 10*n + int(row[x]-'0')
			} else if n > 0 {
				tiles[n], n = spot{x - 1, top + y}, 0
			}
		}
	}
	return tiles
}

// board reads a sliding puzzle row by row, with 0 for the gap.
func (term *terminal) board() []byte {
	tiles := term.tiles()
	var xs, ys []int
	for _, at := range tiles {
		xs, ys = append(xs, at.x), append(ys, at.y)
	}
	xs, ys = slices.Compact(slices.Sorted(slices.Values(xs))), slices.Compact(slices.Sorted(slices.Values(ys)))
	board := make([]byte, len(xs)*len(ys))
	for n, at := range tiles {
		board[slices.Index(ys, at.y)*len(xs)+slices.Index(xs, at.x)] = byte(n)
	}
	return board
}

// stepsToGoal holds, for each 3×3 board, the key that brings the board nearer the goal, and the board after that key.
var stepsToGoal = sync.OnceValue(func() map[[9]byte]stepToGoal {
	goal := [9]byte{1, 2, 3, 4, 5, 6, 7, 8, 0}
	ways := map[[9]byte]stepToGoal{goal: {}}
	for queue := [][9]byte{goal}; len(queue) > 0; queue = queue[1:] {
		gap := slices.Index(queue[0][:], 0)
		for key, to := range map[string]int{down: gap + 3, up: gap - 3, right: gap + 1, left: gap - 1} {
			if to < 0 || to > 8 || to/3 != gap/3 && to%3 != gap%3 {
				continue
			}
			board := queue[0]
			board[gap], board[to] = board[to], 0
			if _, seen := ways[board]; !seen {
				ways[board], queue = stepToGoal{key, queue[0]}, append(queue, board)
			}
		}
	}
	return ways
})

type stepToGoal struct {
	key  string
	next [9]byte
}

func solution(board []byte) (keys []string) {
	for way := stepsToGoal()[[9]byte(board)]; way.key != ""; way = stepsToGoal()[way.next] {
		keys = append(keys, way.key)
	}
	return keys
}

func towerKeys(rings int, from, to, spare string) string {
	if rings == 0 {
		return ""
	}
	return towerKeys(rings-1, from, spare, to) + from + to + towerKeys(rings-1, spare, to, from)
}

var threeRings = towerKeys(3, "1", "3", "2")

// scatteredKeys returns the keys that solve the Hanoi position shown on a wide screen.
func (term *terminal) scatteredKeys() (keys string) {
	rows, pegOf := term.field(), map[int]int{}
	floor := slices.IndexFunc(rows, func(row []rune) bool { return slices.Contains(row, '┻') })
	for _, row := range rows[:floor] {
		for x, r := range row {
			if unicode.IsDigit(r) {
				pegOf[int(r-'0')] = strings.Count(string(rows[floor][:x+1]), "┻")
			}
		}
	}
	var bring func(ring, to int)
	bring = func(ring, to int) {
		if from := pegOf[ring]; ring > 0 && from != to {
			bring(ring-1, 6-from-to)
			keys, pegOf[ring] = keys+fmt.Sprint(10*from+to), to
		}
		if ring > 0 {
			bring(ring-1, to)
		}
	}
	bring(len(pegOf), 3)
	return keys
}

var savedAs = regexp.MustCompile(`Saved as run (\w+)`)

// saved waits for a result to be saved, and returns the run's ID.
func (term *terminal) saved() string {
	term.t.Helper()
	return savedAs.FindStringSubmatch(term.see("Saved as run").screen())[1]
}

// tower solves three-ring Hanoi in the given time, starting from a start screen or a result, and returns the run's ID.
func (term *terminal) tower(took time.Duration) (run string) {
	term.t.Helper()
	term.clock.advance(guardTime)
	term.press(enter).see("0/7")
	term.clock.advance(took)
	return term.send(threeRings).saved()
}

func (u user) tower(took time.Duration) (run string) {
	u.t.Helper()
	term := u.open("play hanoi-3")
	defer term.quit()
	return term.tower(took)
}

// eight solves a 3×3 sliding puzzle in the given time, starting from a start screen or a result, and returns the run's ID.
func (term *terminal) eight(took time.Duration) (run string) {
	term.t.Helper()
	term.clock.advance(guardTime)
	keys := solution(term.press(enter).board())
	term.clock.advance(took)
	return term.send(strings.Join(keys, "")).saved()
}

// snake returns where the head and the rabbit are, in cells from the field's corner.
func (term *terminal) snake() (head, rabbit spot) {
	rows := term.field()
	top := slices.IndexFunc(rows, func(row []rune) bool { return slices.Contains(row, '╭') })
	edge := slices.Index(rows[top], '╭')
	for y := range 16 {
		for x := range 18 {
			switch string(rows[top+1+y][edge+1+2*x:][:2]) {
			case "••", " •", "• ", "××", " ×", "× ", "oo", " o", "o ":
				head = spot{x, y}
			case "🐰\x00", "°°", "()":
				rabbit = spot{x, y}
			}
		}
	}
	return head, rabbit
}

func (term *terminal) head() spot {
	head, _ := term.snake()
	return head
}

// step presses keys, lets one step pass, and waits for its frame.
func (term *terminal) step(keys string) *terminal {
	term.t.Helper()
	term.press(keys)
	term.clock.advance(snakeStep)
	return term.press("")
}

func (term *terminal) figure(label string) int {
	return must(strconv.Atoi(regexp.MustCompile(label + ` +(\d+)`).FindStringSubmatch(term.screen())[1]))
}

// hunt steers the snake until it has eaten the given number of rabbits. Ask for at most two, since so short a snake cannot bite itself.
func (term *terminal) hunt(rabbits int) {
	term.t.Helper()
	neck := spot{3, 8}
	term.repeat(func() {
		head, rabbit := term.snake()
		key, nearest := "", 99
		for k, to := range map[string]spot{up: {head.x, head.y - 1}, down: {head.x, head.y + 1},
			left: {head.x - 1, head.y}, right: {head.x + 1, head.y}} {
			far := max(to.x-rabbit.x, rabbit.x-to.x) + max(to.y-rabbit.y, rabbit.y-to.y)
			if to != neck && to.x >= 0 && to.x < 18 && to.y >= 0 && to.y < 16 && far < nearest {
				key, nearest = k, far
			}
		}
		neck = head
		term.step(key)
	}, term.matches(fmt.Sprint("Score +", rabbits)))
}

// crash lets the snake run into a wall, and stops the clock there.
func (term *terminal) crash() *terminal {
	term.t.Helper()
	return term.repeat(func() { term.step("") }, term.matches("Hit the wall"))
}
