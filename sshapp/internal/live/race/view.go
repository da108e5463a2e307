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
	Run                     *live.Run // the player's run in the latest round, or nil
	Seat, Place             int
	Name                    string
	Mine, Host, Away, Ready bool
	SitsOut                 bool // the player will miss the next round, even if they are on the room's screen
	Earned                  Score
	Reaction                Reaction
}

// View is a room as one screen sees it.
type View struct {
	Settings
	Code string
	// Gone is empty, or says why this screen no longer has a part in the room.
	Gone string
	// Standings are ordered by the round while a round is under way, and otherwise by stars. All viewers share the slice, so it must not
	// be changed. In a room of more than Crowd seats it is up to a second old.
	Standings []Standing
	Podium    *Podium // once the match is over

	// These fields are set for a player, and not for a wall.
	Me           Standing
	Entered      bool
	Secret       string // the secret with which a guest can get their seat back
	AnyoneStarts time.Time
	// These fields are set only for the host.
	WallCode string
	Walls    []*Wall

	// The remaining fields describe the latest round, if Round is not 0.
	Round   int
	Mode    *games.Mode
	Starts  time.Time // set during the countdown
	Ends    time.Time
	Hurried bool // whether the round will end before its original time limit
	Over    time.Time
	Winner  Standing // has a nil Run if nobody won
}

// UnderWay reports whether a round is being played, or about to be.
func (v *View) UnderWay() bool { return v.Round > 0 && v.Over.IsZero() }

// Players returns the standings of those who are in a round that is under way.
func (v *View) Players() []Standing {
	if i := slices.IndexFunc(v.Standings, func(s Standing) bool { return s.Run == nil }); i >= 0 {
		return v.Standings[:i]
	}
	return v.Standings
}

// Around picks up to n of the given standings: the leaders, and the viewer with the players next to them.
func (v *View) Around(all []Standing, n int) []Standing {
	isMine := func(s Standing) bool { return s.Seat == v.Me.Seat }
	n = max(0, min(n, len(all)))
	leaders := min(3, n/2)
	first := max(leaders, min(slices.IndexFunc(all, isMine)-(n-leaders)/2, len(all)-(n-leaders)))
	rows := slices.Concat(all[:leaders], all[first:first+n-leaders])
	if i := slices.IndexFunc(rows, isMine); i >= 0 {
		place := rows[i].Place
		rows[i] = v.Me
		rows[i].Place = place
	}
	return rows
}

// View returns how the room stands.
func (x *Racer) View() View {
	r, s := x.room, x.seat
	r.all.mu.Lock()
	defer r.all.unlock()
	view := r.view()
	switch {
	case s.Client != x.client:
		view.Gone = "You have joined this race from another window."
	case s.removed:
		view.Gone = "The host has removed you from this race."
	}
	if view.Gone != "" {
		return View{Settings: view.Settings, Mode: view.Mode, Gone: view.Gone}
	}
	view.Me, view.Entered, view.AnyoneStarts = r.standingOf(s), s.entered, r.anyoneStarts()
	view.Me.Mine = true
	if s.Player == 0 {
		view.Secret = s.secret
	}
	if view.Me.Host {
		view.WallCode, view.Walls = r.wallCode, r.walls
	}
	return view
}

// Tally returns how the match stands.
func (x *Racer) Tally() *Podium { return x.room.lockedTally() }

func (r *room) lockedTally() *Podium {
	r.all.mu.Lock()
	defer r.all.unlock()
	podium, _ := r.tally()
	return cmp.Or(r.podium, podium)
}

func (r *room) view() View {
	if r.standings == nil {
		r.standings = r.order()
	}
	view := View{Settings: r.Settings, Code: r.code, Standings: r.standings, Podium: r.podium, Mode: r.Next}
	if r.ended {
		view.Gone = "Everyone has left, and the room has ended."
	}
	if round := r.round; round != nil {
		view.Round, view.Mode, view.Winner = round.number, round.mode, round.winner
		view.Ends, view.Over, view.Hurried = round.ends(), round.over, round.limitShortened || !round.awayLimit.IsZero()
		if !round.dealt {
			view.Starts = round.starts
		}
	}
	return view
}

func (r *room) order() (all []Standing) {
	for _, s := range r.seatsThat((*seat).isInStandings) {
		all = append(all, r.standingOf(s))
	}
	inRound := func(a, b Standing) int {
		switch {
		case a.Run != nil && b.Run != nil:
			return cmp.Or(Compare(a.Run.Mode, a.Result, b.Result), cmp.Compare(a.Phase, b.Phase))
		case a.Run != nil:
			return -1
		case b.Run != nil:
			return 1
		default:
			return 0
		}
	}
	slices.SortStableFunc(all, inRound)
	if !r.round.underWay() {
		slices.SortStableFunc(all, func(a, b Standing) int { return a.Earned.compare(b.Earned) })
	}
	for i := range all {
		all[i].Place = i + 1
		if i > 0 && !r.round.underWay() && all[i].Earned == all[i-1].Earned {
			all[i].Place = all[i-1].Place
		}
	}
	return all
}

func (r *room) standingOf(s *seat) Standing {
	standing := Standing{
		Run: s.run, Seat: s.number, Name: s.Name, Earned: s.Score, Reaction: s.reaction,
		Host: s == r.host(), Away: s.state == away, Ready: s.state == ready, SitsOut: s.state == sittingOut,
	}
	if s.run != nil {
		standing.Snapshot = s.run.Snapshot()
	}
	return standing
}
