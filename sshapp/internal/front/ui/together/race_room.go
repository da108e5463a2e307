package together

import (
	"errors"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// refreshRoom brings up to date what a race shows between rounds.
func (s *raceScreen) refreshRoom() {
	s.room.Filters, s.room.Buttons = []widget.Filter{{}}, s.buttons()
	if s.view.Me.Host {
		s.room.Filters = s.modeFilters(widget.Filter{}, s.view.Next, func(mode *games.Mode) {
			s.Complain(s.racer.Set(func(to *race.Settings) { to.Next = mode }))
		})
	}
	s.room.Open = func(row int) { s.replay(s.view.Standings[row]) }
	s.room.Scroll(s.stage().rows(), len(s.view.Standings))
}

// buttons returns the room's actions. The cursor begins on the first, which never takes a waiting player out of a round.
func (s *raceScreen) buttons() (all []widget.Button) {
	v := &s.view
	add := func(offered bool, label string, press func()) {
		if offered {
			all = append(all, widget.Button{Label: label, Press: press})
		}
	}
	start, mayStart := "Start round "+strconv.Itoa(v.Round+1), v.Me.Host || !v.Me.SitsOut && !s.Now.Before(v.AnyoneStarts)
	if v.Podium != nil {
		start = "New match"
	}
	add(v.Podium != nil && v.Me.Host, "Copy results", s.copyPodium)
	add(mayStart, start, func() { s.Complain(s.racer.Start()) })
	add(!mayStart && v.Me.SitsOut, "Join in", s.racer.JoinIn)
	add(!mayStart && !v.Me.SitsOut, "Ready", func() { s.Note = widget.Good("You are in, and need press nothing.") })
	add(v.Podium != nil && !v.Me.Host, "Copy results", s.copyPodium)
	add(!v.Me.Host && !v.Me.SitsOut, "Sit out", func() {
		s.racer.SitOut()
		s.room.GoToButtons()
	})
	add(true, "Invite", func() { s.Push(newInviteScreen(s.Services, s.racer)) })
	add(v.Club != nil && v.Club.Has(uint64(s.Player.ID())), "Call club", func() { s.callClub(s.racer) })
	add(s.Player.Unnamed() && v.Me.Name == s.Player.Name, "Choose a name", func() {
		s.Dialogs.AskName(func() { s.racer.Rename(s.Player.Name) })
	})
	add(v.Me.Host, "Room", s.openRoom)
	add(true, "Leave", s.Back)
	return all
}

func (s *raceScreen) openPeople(choose func(race.Standing)) {
	s.Dialogs.List(screen.Topic{Title: "Players", Text: "Everyone who has a seat in the room."}, func() (_ string, lines []widget.Line) {
		s.view = s.racer.View()
		for _, who := range s.view.Standings {
			lines = append(lines, widget.Opens(who.Name, starsOf(who), func() { choose(who) }))
		}
		return words.Count(len(lines), "players"), lines
	})
}

func (s *raceScreen) replay(who race.Standing) {
	if who.Run == nil || s.view.UnderWay() {
		s.Complain(errors.New("there is no run to replay yet"))
		return
	}
	if record, g := who.Run.Record(); g.Ending != live.Broken {
		s.Send(screen.OpenReplay{Replay: &scores.Replay{Name: who.Name, Mode: who.Run.Mode, Record: record}})
	}
}

func (s *raceScreen) copyPodium() {
	s.Dialogs.CopyText("The podium", "\n", podiumText(s.Title, s.view.Podium, s.view.Me.Name)...)
}
