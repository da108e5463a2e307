package together

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// raceScreen is a room of people who race round after round.
type raceScreen struct {
	*Services
	screen.Base
	racer           *race.Racer
	view            race.View
	field           *field.Field // shows the player's own run, or the run that they are watching
	guard           field.Guard
	asking          bool           // the player is being asked whether to give up
	room            widget.Browser // between rounds
	resetForRound   int            // the round for which the guard and the cursor were last reset
	celebrationOver bool           // a key has ended the celebration
}

// NewRace returns the screen of a race's room. The screen gives up the racer's seat when it closes.
func NewRace(s *Services, racer *race.Racer) screen.Screen {
	if in := s.Player.Invitation.Load(); in != nil && in.Code == racer.Code {
		s.Player.Invitation.CompareAndSwap(in, nil)
	}
	r := &raceScreen{Services: s, racer: racer, field: field.New(s.Window, s.Player)}
	r.room.GoToButtons()
	return r
}

// JoinRace opens the room that has a code, or says why it cannot. A guest who has left that room gets their seat back, if it still waits.
func JoinRace(s *Services, code string) {
	racer, err := s.Runs.JoinRace(s.Player.Visitor, code, s.seats[code])
	if err != nil {
		racer, err = s.Runs.JoinRace(s.Player.Visitor, code, "")
	}
	s.enter(racer, err)
}

func (s *raceScreen) Shown()  { s.racer.LookBack() }
func (s *raceScreen) Hidden() { s.racer.LookAway() }

func (s *raceScreen) Closed() {
	s.show(nil)
	s.racer.Leave()
	if s.view.Secret != "" {
		s.seats = map[string]string{s.racer.Code: s.view.Secret}
		s.Note = widget.Muted("To return: " + s.wayBack())
	}
	s.Runs.Publish(s.Player.Visitor, live.Activity{})
}

func (s *raceScreen) racing() bool { return s.view.Me.Run != nil && s.view.Me.Phase != live.Over }

func (s *raceScreen) Refresh() {
	seated := s.view.Gone == ""
	counting := !s.view.Starts.IsZero()
	s.view = s.racer.View()
	if !counting && !s.view.Starts.IsZero() && s.view.Entered {
		s.Send(screen.Ring{})
	}
	// A player who loses their seat has most likely taken it again over a new connection, so this connection may be dead.
	if seated && s.view.Gone != "" && s.CheckAlive != nil {
		s.CheckAlive()
	}
	// The countdown resets these too, since a new match's round may have the same number as the last round.
	if s.resetForRound != s.view.Round || !s.view.Starts.IsZero() {
		s.resetForRound = s.view.Round
		s.guard = field.Guard{}
		s.asking = false
		s.celebrationOver = false
		s.room.GoToButtons()
	}
	if !s.view.UnderWay() {
		s.refreshRoom()
	}
	if s.racing() {
		if s.field.Run != s.view.Me.Run {
			s.show(s.view.Me.Run)
			s.Runs.Publish(s.Player.Visitor, live.Activity{Mode: s.view.Mode, Run: s.view.Me.Run, Race: true})
		}
		return
	}
	if s.view.Me.Run != nil {
		s.guard.Raise(s.Now)
	}
	s.watchNext(0)
}

func (s *raceScreen) show(run *live.Run) {
	signal := &s.Player.Client.Signal
	if old := s.field.Run; s.field.Follow(run) && old != nil {
		old.Spectators.Remove(signal)
	}
	if run != nil && run != s.view.Me.Run {
		run.Spectators.Add(signal)
	}
}

// watchNext steps through the runs of those who are still playing. In a game with secrets, only someone who has
// played this round may watch.
func (s *raceScreen) watchNext(step int) {
	var playing []*live.Run
	for _, other := range s.view.Players() {
		if (s.view.Entered || !s.view.Mode.Game.Secret) && other.Run.Snapshot().Phase != live.Over {
			playing = append(playing, other.Run)
		}
	}
	if playing == nil {
		s.show(nil)
	} else {
		s.show(playing[widget.Cycle(max(0, slices.Index(playing, s.field.Run)), step, len(playing))])
	}
}

func (*raceScreen) Traits() screen.Traits { return screen.Traits{Spectating: true} }

func (s *raceScreen) Handle(e term.Event) {
	s.Refresh()
	switch key, pressed := e.(term.Key); {
	case s.racing() && s.asking && pressed:
		s.asking = false
		if key.Chooses() || key.Code == 'y' {
			s.view.Me.Run.GiveUp()
		}
	case key.GoesBack(), s.view.Gone != "" && key.Chooses():
		s.Back()
	case s.view.Gone != "":
	case key.Code == roomKey:
		s.openRoom()
	case s.racing():
		s.handleRacing(e, key)
	case pressed && s.view.Me.Run != nil && s.guard.Blocks(s.Now):
	case key.Code >= '1' && key.Code < '1'+rune(len(race.Reactions)) && s.view.Starts.IsZero():
		s.Complain(s.racer.React(int(key.Code - '1')))
	case key.Code == 'c' && s.view.Podium != nil:
		s.copyPodium()
	case key.Code == callKey && s.view.Club != nil:
		s.callClub(s.racer)
	case !s.view.UnderWay():
		s.celebrationOver = s.celebrationOver || pressed
		s.room.Handle(e)
	case key.Code == term.Tab || widget.Sideways(key) != 0:
		s.watchNext(cmp.Or(widget.Sideways(key), 1))
	case key.Code == term.Down && s.view.Starts.IsZero():
		s.Dialogs.Menu("Race", widget.Key("Esc", "watch on"), s.roomHint())
	}
}

func (s *raceScreen) handleRacing(e term.Event, key term.Key) {
	switch {
	case key.Code == 'p' || key.Code == 't':
		s.Complain(errors.New("a race has no pauses and no tips"))
	case key.Code == 'r':
		s.asking = true
	case s.Dialogs.AsksForMenu(key, len(s.field.Play(e)) > 0):
		s.Dialogs.Menu("Race", slices.Concat([]widget.Hint{dialog.PlayOn}, field.ActionHints(s.view.Mode.Game),
			[]widget.Hint{widget.Key("r", "give up"), s.roomHint()})...)
	}
}

func (s *raceScreen) Help() screen.Topic {
	t := field.Topic(s.view.Mode)
	t.Text += "\n\nEveryone who is ready races on one deal. Nothing pauses a round, and it is never ranked. " +
		race.StarsRule + " Without a result you earn none. Ties go to more wins. If you drop out, your seat waits five minutes:\n\n" +
		s.Address.WithTerminal(s.wayBack())
	t.Keys = append(t.Keys, widget.Key("r", "give up the round"), widget.Key("m", "for the host: the room's settings and people"),
		widget.Key("i", "in a club's room: call every member who is online"),
		widget.Key("c", "copy a match's podium"), widget.Key("Tab", "once you are done: watch the next player"),
		widget.Key("1 to 4", "once you are done, say: "+strings.Join(race.Reactions[:], ", ")), dialog.MenuHelp)
	return t
}

// wayBack returns the command that leads back to this seat. It contains a guest's secret, so only this player may see it.
func (s *raceScreen) wayBack() string {
	if s.view.Secret == "" {
		return "join " + s.racer.Code
	}
	return "join " + s.racer.Code + " --seat " + s.view.Secret
}

func (s *raceScreen) LastWord() string { return lastWordOn(&s.view, s.racer.Tally()) }
