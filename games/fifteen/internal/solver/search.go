package solver

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

const (
	// checkEvery is the number of boards between calls of shouldStop. Searching that many takes about a quarter of a millisecond.
	checkEvery    = 1 << 12
	progressEvery = 2 * time.Second
)

// guide holds the tables that a 4×4 search looks things up in.
type guide struct {
	*patterns
	detours detours
}

// place says where a tile's cell goes in the index of its group.
type place struct{ group, shift uint8 }

// A board that is mirrored in its main diagonal is just as far from the goal, so the same tables give a second lower bound. places and
// mirroredPlaces hold each tile's place for the board as it is and for its mirror image.
var places, mirroredPlaces = func() (direct, mirrored [16]place) {
	for g, tiles := range groups {
		for i, tile := range tiles {
			direct[tile] = place{uint8(g), uint8(4 * i)}
			mirrored[mirror(tile-1)+1] = direct[tile]
		}
	}
	return direct, mirrored
}()

func mirror(cell uint8) uint8 { return cell>>2 | cell&3<<2 }

// slide is a move into a gap: the cell that the tile comes from, and its direction.
type slide struct{ from, direction uint8 }

var slides = func() (all [16][]slide) {
	for gap := range all {
		for d := range games.Direction(4) {
			if from, ok := board.Source(4, gap, d); ok {
				all[gap] = append(all[gap], slide{uint8(from), uint8(d)})
			}
		}
	}
	return all
}()

// search is iterative-deepening A*.
type search struct {
	guide
	ctx      context.Context
	progress func(string)
	reported time.Time

	tiles            [16]uint8
	direct, mirrored [4]uint32 // each group's index
	bound            int
	boards           uint64
	stopped          bool
	way              []games.Move // backwards
}

// shortest solves a solvable 4×4 board, unless ctx ends first.
func (g guide) shortest(ctx context.Context, b *board.Board, progress func(string)) (way []games.Move, found bool) {
	s := &search{guide: g, ctx: ctx, progress: progress, reported: time.Now(), tiles: [16]uint8(b.Cells())}
	for cell, tile := range s.tiles {
		if tile != 0 {
			s.direct[places[tile].group] |= uint32(cell) << places[tile].shift
			s.mirrored[mirroredPlaces[tile].group] |= uint32(mirror(uint8(cell))) << mirroredPlaces[tile].shift
		}
	}
	var direct, mirrored int
	for group := range uint32(len(groups)) {
		s.direct[group] |= group << groupShift
		s.mirrored[group] |= group << groupShift
		direct += int(s.patterns[s.direct[group]])
		mirrored += int(s.patterns[s.mirrored[group]])
	}
	// All solutions of a board have lengths of the same parity, so the bound can rise by two.
	for s.bound = max(direct, mirrored); s.bound > 0 && !s.descend(uint8(b.Gap), 0, direct, mirrored, s.bound); {
		s.bound += 2
	}
	slices.Reverse(s.way)
	return s.way, !s.stopped
}

// step is a move that is worth trying, with the bounds after it.
type step struct {
	slide
	direct, mirrored uint8
	state            int32
}

// descend searches depth first for a solution of at most left moves. It reports whether the search is over, because it found a
// solution or was stopped. It looks up all the moves before it follows any, so that the processor fetches their table entries from
// memory in parallel.
func (s *search) descend(gap uint8, state int32, direct, mirrored, left int) bool {
	s.boards++
	if s.boards%checkEvery == 0 && s.shouldStop() {
		return true
	}
	var steps [4]step
	n, table := 0, s.patterns
	for _, sl := range slides[gap&15] {
		next := s.detours[state][sl.direction&3]
		if next == refused {
			continue
		}
		tile, change := s.tiles[sl.from&15]&15, gap^sl.from
		p, m := places[tile], mirroredPlaces[tile]
		i, j := s.direct[p.group&3], s.mirrored[m.group&3]
		steps[n&3] = step{
			slide: sl, state: next,
			direct:   uint8(direct) - table[i] + table[i^uint32(change)<<(p.shift&31)],
			mirrored: uint8(mirrored) - table[j] + table[j^uint32(mirror(change))<<(m.shift&31)],
		}
		n++
	}
	for k := range n {
		st := &steps[k&3]
		if int(max(st.direct, st.mirrored)) >= left {
			continue
		}
		s.move(st.from, gap)
		if st.direct == 0 || s.descend(st.from, st.state, int(st.direct), int(st.mirrored), left-1) {
			s.way = append(s.way, games.Move(st.direction))
			return true
		}
		s.move(gap, st.from)
	}
	return false
}

func (s *search) move(from, to uint8) {
	tile := s.tiles[from&15] & 15
	s.tiles[to&15] = tile
	s.direct[places[tile].group&3] ^= uint32(from^to) << (places[tile].shift & 31)
	s.mirrored[mirroredPlaces[tile].group&3] ^= uint32(mirror(from^to)) << (mirroredPlaces[tile].shift & 31)
}

// shouldStop reports whether the search should stop. It also reports progress or, if nobody wants that, yields the processor so that
// the games' timers can run.
func (s *search) shouldStop() bool {
	if s.progress == nil {
		runtime.Gosched()
	} else if time.Since(s.reported) >= progressEvery {
		s.reported = time.Now()
		s.progress(fmt.Sprintf("at least %d moves; %d million boards searched", s.bound, s.boards/1e6))
	}
	s.stopped = s.ctx.Err() != nil
	return s.stopped
}
