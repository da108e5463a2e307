package solver

import "math/bits"

// The 4×4 search is guided by additive pattern databases (Korf and Felner, 2002). The tiles fall into three groups. A placing is the
// cells on which the tiles of one group lie. For each placing, a table holds the fewest moves of those tiles that bring them home. No
// move is counted for two groups, so the three values add up to a lower bound for the board.
var groups = [3][]byte{{1, 5, 6, 9, 10, 13}, {7, 8, 11, 12, 14, 15}, {2, 3, 4}}

// The index of a placing has four bits for the cell of each tile, and the group's number above them. That wastes two thirds of the
// space, but lets a single exclusive or apply a move to the index.
const (
	groupShift  = 24
	patternSize = 2<<groupShift + 1<<12
)

type patterns [patternSize]byte

// cellSet has a bit for each cell of the 4×4 board.
type cellSet uint16

func (s cellSet) neighbours() cellSet { return s<<4 | s>>4 | s<<1&0xeeee | s>>1&0x7777 }

// spread returns the part of free that is connected with s.
func (s cellSet) spread(free cellSet) cellSet {
	for {
		wider := s | s.neighbours()&free
		if wider == s {
			return s
		}
		s = wider
	}
}

func (p *patterns) build() {
	b := builder{gaps: make([]cellSet, 1<<groupShift), layer: make([]uint64, 1<<groupShift/64), next: make([]uint64, 1<<groupShift/64)}
	useHugePages(b.gaps)
	b.regions = new([1 << 16][16]cellSet)
	for taken := range b.regions {
		if n := bits.OnesCount(uint(taken)); n == len(groups[0]) || n == len(groups[2]) {
			for gap := range 16 {
				b.regions[taken][gap] = cellSet(1 << gap).spread(^cellSet(taken))
			}
		}
	}
	for g, tiles := range groups {
		size := 1 << (4 * len(tiles))
		clear(b.gaps[:size])
		b.fill(p[g<<groupShift:][:size], tiles)
	}
}

// builder fills a group's table by a breadth-first search from the goal. Moving the tiles of other groups costs nothing, so one visit
// covers all the cells that the gap can reach without moving a tile of the group.
type builder struct {
	gaps        []cellSet             // for each placing, where the gap has been
	regions     *[1 << 16][16]cellSet // the cells that the gap can reach, by the set of taken cells and the gap's cell
	layer, next []uint64              // a bit for each placing whose gaps have just grown
}

func (b *builder) fill(distances []byte, tiles []byte) {
	goal, taken := 0, cellSet(0)
	for i, tile := range tiles {
		goal |= int(tile-1) << (4 * i)
		taken |= 1 << (tile - 1)
	}
	b.gaps[goal] = b.regions[taken][15]
	clear(distances)
	b.layer[goal/64] = 1 << (goal % 64)
	for distance, more := byte(1), true; more; distance++ {
		more = false
		for w, word := range b.layer {
			for ; word != 0; word &= word - 1 {
				b.expand(distances, w*64+bits.TrailingZeros64(word), len(tiles), distance)
				more = true
			}
		}
		clear(b.layer)
		b.layer, b.next = b.next, b.layer
	}
}

// expand makes every move from a placing, and puts the placings that it newly reaches into the next layer. It can safely read this
// layer's gaps while it writes the next layer's: a move changes the parity of a placing, so no placing is in both.
//
// Its main cost is mispredicted branches. So it first lists the moves without branching, and then handles the few that are new.
func (b *builder) expand(distances []byte, placing, tiles int, distance byte) {
	var shifts [16]uint8 // of the tile in each cell
	var taken cellSet
	for shift := uint8(0); int(shift) < 4*tiles; shift += 4 {
		cell := placing >> (shift & 31) & 15
		shifts[cell] = shift
		taken |= 1 << cell
	}
	gaps := b.gaps[placing]
	movable := uint64(gaps<<4&taken) | uint64(gaps>>4&taken)<<16 | uint64(gaps<<1&0xeeee&taken)<<32 | uint64(gaps>>1&0x7777&taken)<<48
	var fresh [32]struct{ placing, from, to uint32 }
	n := 0
	for ; movable != 0; movable &= movable - 1 {
		i := uint32(bits.TrailingZeros64(movable))
		from := i & 15
		to := (from + uint32(0x1f4c)>>(i>>4*4)) & 15 // -4, +4, -1 or +1
		moved := uint32(placing) ^ (from^to)<<(shifts[from]&31)
		fresh[n&31].placing, fresh[n&31].from, fresh[n&31].to = moved, from, to
		n += int(^b.gaps[moved] >> from & 1)
	}
	for _, m := range fresh[:n] {
		seen := b.gaps[m.placing]
		if seen == 0 {
			distances[m.placing] = distance
		}
		b.gaps[m.placing] = seen | b.regions[taken^1<<m.from^1<<m.to][m.from&15]
		b.next[m.placing>>6] |= 1 << (m.placing & 63)
	}
}
