package together

import (
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

const roomKey = 'm'

func (s *raceScreen) roomHint() widget.Hint {
	return widget.Key(string(roomKey), "room").When(s.view.Me.Host)
}

func (s *raceScreen) setting(label, value string, turn func(to *race.Settings, step int)) widget.Line {
	return widget.Turns(label, value, func(step int) {
		s.Complain(s.racer.Set(func(to *race.Settings) { turn(to, step) }))
	})
}

func (s *raceScreen) roundsText() string {
	if s.view.Rounds == 0 {
		return "open-ended"
	}
	return words.Count(s.view.Rounds, "rounds")
}

func (s *raceScreen) openRoom() {
	if !s.view.Me.Host {
		s.Complain(race.ErrNotHost)
		return
	}
	const about = "A locked room, or a club's, is not listed. Whoever has a seat keeps it."
	s.Dialogs.List(screen.Topic{Title: "Room", Text: about + " A new time limit holds from the next round."}, func() (string, []widget.Line) {
		s.view = s.racer.View()
		if !s.view.Me.Host {
			return "You are no longer the host.", nil
		}
		return about, slices.Concat(s.endLines(), s.settingLines(), s.peopleAndWallLines())
	})
}

func (s *raceScreen) endLines() []widget.Line {
	switch {
	case s.view.UnderWay():
		return []widget.Line{widget.Opens("End the round", "", func() {
			s.Back()
			s.Complain(s.racer.EndRound())
		})}
	case s.view.Round > 0 && s.view.Podium == nil:
		return []widget.Line{widget.Opens("End the match", "", func() {
			s.Dialogs.Confirm("Room", "The podium goes into everyone's news, and the next match starts at no stars.", "End the match", func() {
				s.Back()
				s.Complain(s.racer.EndMatch())
			})
		})}
	default:
		return nil
	}
}

// roundLimits are the time limits that a host can choose from. Zero stands for the mode's own limit.
var roundLimits = []time.Duration{
	0, time.Minute, 2 * time.Minute, 3 * time.Minute, 5 * time.Minute,
	10 * time.Minute, 15 * time.Minute, 30 * time.Minute, time.Hour,
}

func (s *raceScreen) settingLines() []widget.Line {
	v := &s.view
	limit := words.Clock(v.RoundLimit())
	if v.Limit == 0 {
		limit += ", the game's"
	}
	lines := []widget.Line{
		s.setting("Match", s.roundsText(), func(to *race.Settings, step int) { to.Rounds = widget.Cycle(to.Rounds, step, race.MaxRounds+1) }),
		s.setting("Time limit", limit, func(to *race.Settings, step int) {
			to.Limit = roundLimits[widget.Cycle(slices.Index(roundLimits, to.Limit), step, len(roundLimits))]
		}),
		s.setting("Door", map[bool]string{false: "open", true: "locked"}[v.Locked], func(to *race.Settings, _ int) { to.Locked = !to.Locked }),
	}
	choices := append([]*clubs.Club{nil}, s.Filter.Mine()...)
	at, keptTo := 0, "everyone"
	if v.Club != nil {
		at, keptTo = slices.Index(choices, s.Clubs.ByID(s.Player.ID(), v.Club.ID)), "a club"
	}
	if at > 0 {
		keptTo = choices[at].Name
	}
	if len(choices) > 1 || v.Club != nil {
		lines = append(lines, s.setting("For", keptTo, func(to *race.Settings, step int) {
			to.Club = runs.MembersOf(s.Clubs, choices[widget.Cycle(max(0, at), step, len(choices))])
		}))
	}
	return lines
}

func (s *raceScreen) peopleAndWallLines() []widget.Line {
	lines := []widget.Line{
		widget.Opens("Players", "remove, or make host", func() { s.openPeople(s.openPerson) }),
		widget.Opens("Put it on a wall", "", func() {
			s.Dialogs.CopyText("For the wall", "", s.Address.WithTerminal("screen "+s.view.WallCode))
		}),
	}
	for _, wall := range s.view.Walls {
		lines = append(lines, widget.Opens("Remove a wall", wall.Name, func() { s.Complain(s.racer.RemoveWall(wall)) }))
	}
	return lines
}

func (s *raceScreen) openPerson(who race.Standing) {
	if who.Seat == s.view.Me.Seat {
		s.Complain(errors.New("that is you"))
		return
	}
	const about = "A removed player cannot come back. A removed guest can, unless the door is locked."
	does := func(label string, do func(seat int) error) widget.Line {
		return widget.Opens(label, "", func() {
			s.Back()
			s.Complain(do(who.Seat))
		})
	}
	s.Dialogs.List(screen.Topic{Title: who.Name, Text: about}, func() (string, []widget.Line) {
		return about, []widget.Line{does("Make them the host", s.racer.HandOver), does("Remove them", s.racer.Remove)}
	})
}
