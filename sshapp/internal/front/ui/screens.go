package ui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/front/ui/lobby"
	"github.com/arcade/arcade/sshapp/internal/front/ui/play"
	"github.com/arcade/arcade/sshapp/internal/front/ui/rankings"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/settings"
	"github.com/arcade/arcade/sshapp/internal/front/ui/together"
)

// handleScreenMessage acts on a message from a screen.
func (m *model) handleScreenMessage(msg tea.Msg) {
	switch msg := msg.(type) {
	case screen.Quit:
		m.sayGoodbye()
	case screen.Ring:
		m.ring()
	case screen.Copy:
		m.clipboard = string(msg)
	case screen.Work:
		m.background(msg)

	// These open a screen unless something fails, in which case the player gets a note.
	case screen.OpenNewsItem:
		rankings.OpenNewsItem(m.rankings, msg.Item)
	case screen.ShareDay:
		rankings.ShareDay(m.rankings, msg.Day)
	case screen.InviteToClub:
		together.InviteToClub(m.together, msg.Club)
	case screen.RaceClub:
		together.RaceClub(m.together, msg.Club)
	case screen.ManageClub:
		together.ManageClub(m.together, msg.Club)
	case screen.JoinRace:
		together.JoinRace(m.together, msg.Code)
	case screen.AcceptInvitation:
		m.acceptInvitation()
	case screen.AskName:
		m.dialogs.AskName(func() {})

	default:
		m.window.Push(m.screenFor(msg))
	}
}

// screenFor builds the screen that a message asks for.
func (m *model) screenFor(msg tea.Msg) screen.Screen {
	switch msg := msg.(type) {
	case screen.OpenMode:
		return play.NewMode(m.play, msg.Mode)
	case screen.OpenDaily:
		return play.NewDaily(m.play, msg.Mode)
	case screen.ResumeRun:
		return play.NewResumed(m.play, msg.Attempt)
	case screen.RaceGhost:
		return play.NewGhostRace(m.play, msg.Rival)
	case screen.PlayPastDaily:
		return play.NewPastDaily(m.play, scores.PastDaily(msg))
	case screen.OpenLesson:
		return play.NewLesson(m.play, msg.Lesson)
	case screen.OpenReplay:
		return play.NewReplay(m.play, msg.Replay)
	case screen.WatchPlayer:
		return play.NewWatch(m.play, msg.Watch)
	case screen.OpenDay:
		return rankings.NewDay(m.rankings, msg.Day, msg.Club)
	case screen.OpenSeason:
		return rankings.NewSeason(m.rankings)
	case screen.OpenScores:
		return rankings.NewScores(m.rankings, msg.Mode, msg.Yesterday)
	case screen.OpenProfile:
		return rankings.NewProfile(m.rankings, msg.Mode)
	case screen.OpenNews:
		return rankings.NewNews(m.rankings, msg.Unseen)
	case screen.OpenTogether:
		return together.New(m.together, msg.Mode)
	case screen.OpenClubs:
		return together.NewClubs(m.together)
	case screen.OpenSettings:
		return settings.New(m.settings)
	default:
		panic(fmt.Sprintf("a screen sent a %T, which the model does not know", msg))
	}
}

// firstScreens returns the lobby, followed by the destination's screen if there is a destination.
func (m *model) firstScreens(d Destination) []screen.Screen {
	screens := []screen.Screen{lobby.New(m.lobby, d.Mode)}
	switch {
	case d.Mode != nil:
		return append(screens, play.NewMode(m.play, d.Mode))
	case d.Replay != nil:
		return append(screens, play.NewReplay(m.play, d.Replay))
	case d.Watch != nil:
		return append(screens, play.NewWatch(m.play, d.Watch))
	case d.Challenge != nil:
		return append(screens, play.NewGhostRace(m.play, d.Challenge))
	case d.PastDaily != nil:
		return append(screens, play.NewPastDaily(m.play, *d.PastDaily))
	case d.Racer != nil:
		return append(screens, together.NewRace(m.together, d.Racer))
	case d.Wall != nil:
		return append(screens, together.NewWall(m.together, d.Wall))
	default:
		return screens
	}
}

// refresh acts on the messages that the screens have sent, and then refreshes whichever screen is on top.
func (m *model) refresh() {
	m.player.Name = m.player.Visitor.Name() // another window, or the operator, may have changed it
	for messages := m.window.TakeMessages(); ; {
		for _, msg := range messages {
			m.handleScreenMessage(msg)
		}
		m.followNews(m.window.Top().Traits().FollowsNews && !m.window.Layout.TooSmall())
		m.window.Top().Refresh()
		if messages = m.window.TakeMessages(); messages == nil {
			m.announceInvitation()
			return
		}
	}
}

// followNews turns on or off the changedMsg that the session gets for each new digest of the news.
func (m *model) followNews(follow bool) {
	switch signal := &m.player.Client.Signal; {
	case follow && !m.followsNews:
		m.news.Readers.Add(signal)
	case !follow && m.followsNews:
		m.news.Readers.Remove(signal)
	}
	m.followsNews = follow
}
