package solver

import (
	"slices"

	"github.com/arcade/arcade/games"
)

// A depth-first search reaches one board by many paths. A detour is a run of
// moves that an earlier run, no longer and needing no more room, can always
// replace. Refusing every detour (Taylor and Korf, 1993) loses no board.
const longestDetour = 10

// detours is an automaton over moves. State 0 is the start, and a move that
// leads to refused completes a detour.
type detours [][4]int32

const refused = -1

// walk is a run of moves on a board with room to spare, and what it does.
type walk struct {
	tiles                    [roomSide * roomSide]byte
	gap                      int
	left, right, top, bottom int // how far the gap has strayed
}

// roomSide holds every walk that fits on 4×4, from a start in the middle.
const roomSide = 7

func (w walk) after(d games.Direction) (_ walk, fits bool) {
	dx, dy := d.Delta()
	x, y := w.gap%roomSide-dx, w.gap/roomSide-dy
	w.left, w.right = min(w.left, x), max(w.right, x)
	w.top, w.bottom = min(w.top, y), max(w.bottom, y)
	if w.right-w.left > 3 || w.bottom-w.top > 3 {
		return w, false
	}
	to := y*roomSide + x
	w.tiles[w.gap], w.tiles[to], w.gap = w.tiles[to], w.tiles[w.gap], to
	return w, true
}

func (w walk) within(other walk) bool {
	return w.left >= other.left && w.right <= other.right && w.top >= other.top && w.bottom <= other.bottom
}

// findDetours goes through the walks in order of length and then of their moves.
func findDetours() detours {
	const middle = roomSide / 2
	start := walk{gap: middle*roomSide + middle, left: middle, right: middle, top: middle, bottom: middle}
	for cell := range start.tiles {
		start.tiles[cell] = byte(cell)
	}
	type sameBoard = [roomSide * roomSide]byte
	seen := map[sameBoard][]walk{start.tiles: {start}}
	found := detourTrie{children: detours{{}}, ends: []bool{false}}
	layer, paths := []walk{start}, [][]byte{nil}
	for range longestDetour {
		var next []walk
		var nextPaths [][]byte
		for i, from := range layer {
			for d := range games.Direction(4) {
				path := append(slices.Clip(paths[i]), byte(d))
				to, fits := from.after(d)
				switch {
				case !fits || found.endsOneOf(path):
				case slices.ContainsFunc(seen[to.tiles], func(earlier walk) bool { return earlier.within(to) }):
					found.add(path)
				default:
					seen[to.tiles] = append(seen[to.tiles], to)
					next, nextPaths = append(next, to), append(nextPaths, path)
				}
			}
		}
		layer, paths = next, nextPaths
	}
	return found.automaton()
}

type detourTrie struct {
	children detours // 0 is no child
	ends     []bool
}

func (t *detourTrie) add(path []byte) {
	node := int32(0)
	for _, move := range path {
		if t.children[node][move] == 0 {
			t.children[node][move] = int32(len(t.children))
			t.children, t.ends = append(t.children, [4]int32{}), append(t.ends, false)
		}
		node = t.children[node][move]
	}
	t.ends[node] = true
}

// endsOneOf reports whether the path ends in a known detour.
func (t *detourTrie) endsOneOf(path []byte) bool {
	for start := range path {
		node := int32(0)
		for _, move := range path[start:] {
			node = t.children[node][move]
			if node == 0 {
				break
			}
		}
		if t.ends[node] {
			return true
		}
	}
	return false
}

// automaton adds the moves that leave the trie, as Aho and Corasick do.
func (t *detourTrie) automaton() detours {
	next, fallback := t.children, make([]int32, len(t.children))
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		for move, child := range next[node] {
			shorter := next[fallback[node]][move]
			switch {
			case child == 0:
				next[node][move] = shorter
			case t.ends[child]:
				next[node][move] = refused
			case node == 0:
				queue = append(queue, child)
			default:
				fallback[child], queue = shorter, append(queue, child)
			}
		}
	}
	return next
}
