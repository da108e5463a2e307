package timing

import (
	"slices"
	"time"

	"github.com/arcade/arcade/games"
)

// Breakdown is where a run's time went.
type Breakdown struct {
	// Wait is the time before the player's first move, and Pause is the longest time between two moves. Both are zero in a game on a
	// timer.
	Wait, Pause time.Duration
	Splits      []Split
}

// Split is one stage of a run. In a game without a timer, the first split starts at the player's first move.
type Split struct {
	Name  string
	Time  time.Duration
	Moves int
	End   uint32 // a moment of the record
}

// BreakDown works out where the time of a run went. The record must be known to replay.
func BreakDown(mode *games.Mode, record games.Record) (b Breakdown) {
	play, err := mode.Begin(record)
	if err != nil {
		return b
	}
	s := splitter{mode: mode, play: play, began: b.readPauses(mode, record)}
	s.stage, s.name = stageOf(play)
	given := len(record.Events) - len(mode.Game.OwnEvents(record))
	for made := 0; play.Result().Outcome == games.Playing && (play.Record().End < record.End || made < len(record.Events)); {
		switch at := play.Record().End; {
		case made < len(record.Events) && (!mode.Stepped() || record.Events[made].At == at):
			play.Advance(record.Events[made].At)
			_ = play.Apply(record.Events[made].Move)
			made++
		case mode.Stepped():
			play.Advance(at + 1)
		default:
			play.Advance(record.End)
		}
		s.endSplitIfOver(play.Result().Moves <= given+1 && !mode.Stepped())
	}
	b.Splits = s.finish()
	return b
}

// splitter follows a play from stage to stage.
type splitter struct {
	mode   *games.Mode
	play   *games.Play
	splits []Split

	// The split that is under way.
	stage, moves int
	name         string
	began        uint32
}

// endSplitIfOver ends the current split if its stage is over. first says that the player has made at most one move. The first split
// starts with that move, so ending it there would give a split of no time.
func (s *splitter) endSplitIfOver(first bool) {
	now, next := stageOf(s.play)
	if _, spans := s.play.State().(games.Spanning); now <= s.stage || s.play.Result().Outcome != games.Playing || first && spans {
		return
	}
	if !first {
		s.close(s.nameUpTo(now - 1))
	}
	s.stage, s.name = now, next
}

func (s *splitter) nameUpTo(last int) string {
	if spanning, spans := s.play.State().(games.Spanning); spans && last > s.stage {
		return spanning.Stages(s.stage, last)
	}
	return s.name
}

func (s *splitter) close(name string) {
	at, made := s.play.Record().End, s.play.Result().Moves
	s.splits = append(s.splits, Split{name, s.mode.Duration(at - min(at, s.began)), made - s.moves, at})
	s.began, s.moves = at, made
}

func (s *splitter) finish() []Split {
	switch last, _ := stageOf(s.play); {
	case s.play.Result().Outcome == games.Won:
		s.close(s.nameUpTo(last))
	case s.play.Record().End > s.began && (s.mode.Stepped() || s.play.Result().Moves > s.moves):
		s.close("To the end") // The run ended before this stage was finished.
	}
	return s.splits
}

func stageOf(play *games.Play) (n int, name string) {
	if staged, ok := play.State().(games.Staged); ok {
		return staged.Stage()
	}
	return 0, "Play"
}

// readPauses fills in Wait and Pause. It returns the moment of the player's first move, or 0 in a game on a timer.
func (b *Breakdown) readPauses(mode *games.Mode, record games.Record) (first uint32) {
	var previous uint32
	moves := 0
	for _, e := range mode.Game.OwnEvents(record) {
		if !mode.Game.IsCounted(e.Move) || mode.Stepped() {
			continue
		}
		if gap := mode.Duration(e.At - previous); moves == 0 {
			b.Wait, first = gap, e.At
		} else if gap > b.Pause {
			b.Pause = gap
		}
		previous = e.At
		moves++
	}
	return first
}

// Usual is the median of each figure over some runs.
type Usual struct {
	Runs        int
	Wait, Pause time.Duration
	Splits      map[string]time.Duration
}

// UsualOf returns the medians of the given runs. It matches splits by name and not by position, since a lucky deal may skip a stage.
func UsualOf(runs []Breakdown) Usual {
	var waits, pauses []time.Duration
	splits := map[string][]time.Duration{}
	for _, b := range runs {
		waits, pauses = append(waits, b.Wait), append(pauses, b.Pause)
		for _, s := range b.Splits {
			splits[s.Name] = append(splits[s.Name], s.Time)
		}
	}
	u := Usual{Runs: len(runs), Wait: median(waits), Pause: median(pauses), Splits: map[string]time.Duration{}}
	for name, times := range splits {
		u.Splits[name] = median(times)
	}
	return u
}

func median(times []time.Duration) time.Duration {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}
