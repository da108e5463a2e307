package moderation

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

const (
	// Suspects are looked for among the latest runs, and the first rows of every all-time table.
	latestRuns = 5000
	topRows    = 50

	// minReactionTime is the least time in which a person can read a new position and make a first move.
	minReactionTime = 150 * time.Millisecond
	// thoughtfulPace is the speed from which a shortest solution is suspect, since finding one takes a person minutes of thought.
	thoughtfulPace = 2 // moves a second
	// longestSearched is the most moves of a solution that a search could prove to be the shortest. People's solutions are mostly longer.
	longestSearched = 80
)

// Suspect is a ranked run that may have been played by a program. Signs gives the evidence, in words.
type Suspect struct {
	Name  string
	Run   persist.Run
	Signs []string
}

// Suspects lists the ranked runs that may have been played by programs, newest first. It examines only recent runs and the top of each
// all-time table, and changes nothing.
func (m *Moderator) Suspects() (suspects []Suspect, err error) {
	m.o.Queue.Flush()
	ids, err := m.candidates()
	for _, id := range ids {
		var s Suspect
		var data []byte
		err = errors.Join(err, m.o.Store.View(func(tx *persist.Tx) error {
			s.Run, _ = tx.Run(id)
			if !tx.HasRecord(s.Run) {
				return nil
			}
			if p, found := tx.Player(s.Run.Player); found && s.Run.Status == persist.Ranked && !tx.Banned(p) {
				s.Name, data = p.Name, tx.Record(s.Run)
			}
			return nil
		}))
		var record games.Record
		if mode, unknown := m.o.Catalogue.Mode(s.Run.Mode); unknown == nil && record.UnmarshalBinary(data) == nil {
			s.Signs = m.signs(mode, s.Run, record)
		}
		if s.Signs != nil {
			suspects = append(suspects, s)
		}
	}
	return suspects, err
}

func (m *Moderator) candidates() (ids []persist.RunID, err error) {
	err = m.o.Store.View(func(tx *persist.Tx) error {
		for n := range persist.RunID(latestRuns) {
			if run, _ := tx.Run(tx.LastRunID() - n); run.Status == persist.Ranked {
				ids = append(ids, run.ID)
			}
		}
		for _, mode := range m.o.Catalogue.Modes {
			for _, by := range mode.Tables {
				for _, row := range tx.Rows(scores.Query{Mode: mode, By: by, Period: persist.AllTime}.Table(), 0, topRows) {
					ids = append(append(ids, row.Run.ID), row.Runs...)
				}
			}
		}
		return nil
	})
	slices.Sort(ids)
	slices.Reverse(ids)
	return slices.Compact(ids), err
}

func (m *Moderator) signs(mode *games.Mode, run persist.Run, record games.Record) (signs []string) {
	record.Events = slices.DeleteFunc(slices.Clone(record.Events), func(e games.Event) bool { return mode.Game.IsNote(e.Move) })
	if mode.Stepped() {
		if moves := timing.Loop(record); moves > 0 {
			signs = append(signs, fmt.Sprintf("repeats one loop for %d turns", moves))
		}
		return signs
	}
	strokes := timing.Strokes(mode.Game, record)
	if len(strokes) == 0 {
		return nil
	}
	if timing.Even(games.Record{Events: mode.Game.OwnEvents(record)}) {
		signs = append(signs, "evenly spaced moves")
	}
	if timing.Pasted(strokes) {
		signs = append(signs, "most moves arrived together")
	}
	if strokes[0].From < minReactionTime && !mode.Game.Secret && dealsAtRandom(mode) {
		signs = append(signs, fmt.Sprintf("no time to look: the first move came after %d ms", strokes[0].From.Milliseconds()))
	}
	if m.optimalAndFast(mode, run, record) {
		signs = append(signs, fmt.Sprintf("the fewest moves possible, at %.1f a second", float64(run.Moves)/run.Time.Seconds()))
	}
	return signs
}

// dealsAtRandom reports whether a mode's starting position depends on the seed, so that a player cannot know it beforehand.
func dealsAtRandom(mode *games.Mode) bool {
	return !bytes.Equal(mode.NewRecord(games.Seed{1}).Position, mode.NewRecord(games.Seed{2}).Position)
}

// optimalAndFast reports whether a run solved its puzzle in the fewest possible moves, and at thoughtfulPace or faster. It ignores
// puzzles whose shortest solution needs no search, because people do find those solutions.
func (m *Moderator) optimalAndFast(mode *games.Mode, run persist.Run, record games.Record) bool {
	coach := m.o.Coaches.Of(mode.Game)
	if coach == nil || run.Moves > longestSearched || float64(run.Moves) < thoughtfulPace*run.Time.Seconds() {
		return false
	}
	if _, easy := coach.Distance(record.Position); easy {
		return false
	}
	atOnce, cancel := context.WithCancel(context.Background())
	cancel()
	if run.Moves > len(coach.Solve(atOnce, record.Position).Moves) { // A run that is longer than a quick solution cannot be optimal.
		return false
	}
	found, _ := m.o.Coaches.Solve(context.Background(), limit.Budget{}, mode.Game, record.Position)
	return found.Optimal && len(found.Moves) == run.Moves
}
