package race

import (
	"cmp"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Standing is a line of a race's board.
type Standing struct {
	live.Snapshot
	Run                     *live.Run // in the latest round, or nil
	Name                    string
	Mine, Host, Away, Ready bool
	Points                  int
	Reaction                Reaction
}

// View is a race as one racer sees it.
type View struct {
	Next      *games.Mode
	Displaced bool // the player has joined from another window
	Me        Standing
	// Standings has the latest round's players, leader first, and then the others.
	Standings []Standing

	// The rest is of the latest round, if Round is not 0.
	Round   int
	Mode    *games.Mode
	Entered bool
	Starts  time.Time // set during the countdown
	Ends    time.Time // set once the first has finished
	Over    time.Time
}

// View returns how the race stands.
func (x *Racer) View() View {
	r, mine := x.room, x.participant
	r.all.mu.Lock()
	defer r.all.unlock()
	view := View{Next: r.mode, Mode: r.mode, Displaced: mine.Client != x.client, Entered: r.round.entryOf(mine) != nil}
	view.Me = r.standingOf(mine, mine)
	if round := r.round; round != nil {
		view.Round, view.Mode = round.number, round.mode
		view.Ends, view.Over = round.ends(), round.over
		if !round.dealt {
			view.Starts = round.starts
		}
		for _, e := range round.entries {
			view.Standings = append(view.Standings, r.standingOf(e.participant, mine))
		}
		slices.SortStableFunc(view.Standings, func(a, b Standing) int {
			return cmp.Or(Compare(round.mode, a.Result, b.Result), cmp.Compare(a.Phase, b.Phase))
		})
	}
	for _, p := range r.participants {
		if r.round.entryOf(p) == nil {
			view.Standings = append(view.Standings, r.standingOf(p, mine))
		}
	}
	return view
}

func (r *room) standingOf(p, viewer *participant) Standing {
	s := Standing{
		Run: r.runOf(p), Name: p.Name, Points: r.tally[p.tallyKey()], Reaction: p.reaction,
		Mine: p == viewer, Host: p == r.host(), Away: p.state == away, Ready: p.state == ready,
	}
	if s.Run != nil {
		s.Snapshot = s.Run.Snapshot()
	}
	return s
}
