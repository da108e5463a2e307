package solver

import (
	"slices"

	"github.com/arcade/arcade/games"
)

// A depth-first search reaches the same board by many paths. A detour is a sequence of moves that can always be replaced by another,
// which is no longer, comes earlier in the search order, and keeps the gap within the same area. A search that refuses every detour
// still reaches every board (Taylor and Korf, 1993). longestDetour is the length up to which detours are found.
const longestDetour = 10

// detours is an automaton over moves. State 0 is the start, and a move that
// leads to refused completes a detour.
type detours [][4]int32

const refused = -1

// walk is the effect of a sequence of moves on a board so large that the gap never meets an edge.
type walk struct {
	tiles                    [roomSide * roomSide]byte
	gap                      int
	left, right, top, bottom int // how far the gap has strayed
}

// roomSide is the side of that large board. With the gap starting in the middle, it has room for every walk that fits on a 4×4 board.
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

// findDetours tries every walk, the shortest first and then in the order of their moves, and builds the automaton of the detours.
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

// automaton turns the trie into a complete automaton by the Aho-Corasick construction, which adds a transition for each move that the
// trie lacks.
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
