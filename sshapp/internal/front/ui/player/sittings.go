package player

import (
	"iter"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// sittingLength is how many runs a sitting remembers.
const sittingLength = 100

// Sitting is the runs that a session has finished in one mode.
type Sitting struct {
	Runs  []persist.Run // the latest, oldest first
	Count int           // of all the runs, including those that Runs no longer holds
	Best  persist.Run   // its ID is 0 until a run is ranked
	// Breakdowns has the splits of a guest's latest ranked runs, since the store has none of a guest's.
	Breakdowns []timing.Breakdown

	ranked int
	total  persist.Run // the ranked runs' times and scores, summed
}

// Sittings holds a Sitting for each mode. It completes what the store says about the player with the runs that
// the store lacks: all of a guest's, and any that are still being saved.
type Sittings struct {
	window *screen.Window
	player *Player
	scores *scores.Reader
	byMode map[*games.Mode]*Sitting
}

// NewSittings returns the sittings of a session that has just begun.
func NewSittings(window *screen.Window, player *Player, scores *scores.Reader) *Sittings {
	return &Sittings{window: window, player: player, scores: scores}
}

// Of returns the sitting of a mode, which may be empty.
func (s *Sittings) Of(mode *games.Mode) *Sitting {
	if s.byMode[mode] == nil {
		if s.byMode == nil {
			s.byMode = map[*games.Mode]*Sitting{}
		}
		s.byMode[mode] = new(Sitting)
	}
	return s.byMode[mode]
}

// Add adds a finished run, unless the sitting has it already. Like the stored averages, it skips races and runs against a ghost.
func (s *Sitting) Add(mode *games.Mode, run persist.Run) {
	if run.ID == 0 || run.Aside || slices.ContainsFunc(s.Runs, func(r persist.Run) bool { return r.ID == run.ID }) {
		return
	}
	s.Runs = append(s.Runs[max(0, len(s.Runs)-sittingLength+1):], run)
	s.Count++
	if run.Status != persist.Ranked {
		return
	}
	s.ranked, s.total.Time, s.total.Score = s.ranked+1, s.total.Time+run.Time, s.total.Score+run.Score
	if s.Best.ID == 0 || scores.Beats(run, s.Best, mode.Tables[0]) {
		s.Best = run
	}
}

// Best returns the player's best row in a mode. That is their row on the given table, unless the sitting has a better run that the table
// lacks, as it lacks all of a guest's. The ID of the row's run is 0 if the player has no best.
func (s *Sittings) Best(mode *games.Mode, page scores.Excerpt) persist.Row {
	if sitting := s.byMode[mode]; sitting != nil && sitting.Best.ID != 0 && (!mode.Daily || s.player.Guest()) &&
		(page.Mine.Rank == 0 || scores.Beats(sitting.Best, page.Mine.Run, mode.Tables[0])) {
		return persist.Row{Run: sitting.Best}
	}
	return page.Mine
}

// BestLabel names what Best returns, which in a daily is about one day alone.
func BestLabel(mode *games.Mode) string {
	if mode.Daily {
		return "Your try"
	}
	return "Your best"
}

// Tally returns the player's stored tally of a mode, together with the runs of the sitting that the store lacks.
func (s *Sittings) Tally(mode *games.Mode) scores.Tally {
	if !scores.Tallied(mode) {
		return scores.Tally{}
	}
	var recent []persist.Run
	if sitting := s.byMode[mode]; sitting != nil {
		recent = sitting.NewestFirst()
	}
	tally, err := s.scores.Tally(s.player.ID(), mode, recent...)
	s.window.Complain(err)
	return tally
}

// NewestFirst returns a copy of Runs in the opposite order.
func (s *Sitting) NewestFirst() []persist.Run {
	runs := slices.Clone(s.Runs)
	slices.Reverse(runs)
	return runs
}

// Figures yields the label and the value of each of the sitting's averages: ao5 and ao12 if the mode ranks by time, and then the mean.
func (s *Sitting) Figures(mode *games.Mode) iter.Seq2[string, string] {
	return func(yield func(label, value string) bool) {
		by := mode.Tables[0]
		for _, average := range [...]games.Metric{games.ByAverage, games.ByAverage12} {
			if by != games.ByTime {
				break
			}
			if mean, valid := catalogue.Metric(average).Average(s.Runs); valid && !yield(string(average), words.Time(mean)) {
				return
			}
		}
		if n := s.ranked; n > 0 {
			mean := persist.Run{Time: (s.total.Time / time.Duration(n)).Round(time.Millisecond), Score: (s.total.Score + n/2) / n}
			yield("mean", results.Figure(by, persist.Row{Run: mean}))
		}
	}
}

// FillCard adds a guest's tries at the dailies to a day's card, since the store has none of a guest's runs.
func (s *Sittings) FillCard(card season.Card) season.Card {
	for i, try := range card.Tries {
		if sitting := s.byMode[try.Mode]; s.player.Guest() && sitting != nil && sitting.Count > 0 {
			card.Tries[i].Run = sitting.Runs[0]
		}
	}
	return card
}

// TryLabel returns a daily's line on a checklist: the game's title, after a mark that says how the try went.
func TryLabel(try season.Try) widget.Text {
	switch {
	case try.Run.Status == persist.Ranked:
		return widget.Good("● " + try.Mode.Game.Title)
	case try.Done():
		return widget.Muted("× " + try.Mode.Game.Title)
	default:
		return widget.Strong("- " + try.Mode.Game.Title)
	}
}
