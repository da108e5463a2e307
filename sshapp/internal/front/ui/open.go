package ui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
)

// obey acts on a message from a screen.
func (m *model) obey(msg tea.Msg) {
	switch msg := msg.(type) {
	case screen.Quit:
		m.leave("")
	case screen.Copy:
		m.clipboard = string(msg)
	case screen.Work:
		m.background(msg)

	// These open a screen unless something fails, in which case the player gets a note.
	case screen.OpenNewsItem:
		OpenNewsItem(&m.session, msg.Item)
	case screen.ShareDay:
		ShareDay(&m.session, msg.Day, msg.Club)
	case screen.JoinRace:
		JoinRace(&m.session, msg.Code)
	case screen.AskName:
		AskName(&m.session)

	default:
		m.Push(m.screenFor(msg))
	}
}

// screenFor builds the screen that a message asks for.
func (m *model) screenFor(msg tea.Msg) screen.Screen {
	switch msg := msg.(type) {
	case screen.OpenMode:
		return NewMode(&m.session, msg.Mode)
	case screen.OpenDaily:
		return NewDaily(&m.session, msg.Mode)
	case screen.ResumeRun:
		return NewResumed(&m.session, msg.Attempt)
	case screen.RaceGhost:
		return NewGhostRace(&m.session, msg.Rival)
	case screen.OpenLesson:
		return NewLesson(&m.session, msg.Lesson)
	case screen.OpenReplay:
		return NewReplay(&m.session, msg.Replay)
	case screen.WatchPlayer:
		return NewWatch(&m.session, msg.Watch)
	case screen.OpenToday:
		return NewToday(&m.session)
	case screen.OpenSeason:
		return NewSeason(&m.session)
	case screen.OpenScores:
		return NewScores(&m.session, msg.Mode, msg.Yesterday)
	case screen.OpenProfile:
		return NewProfile(&m.session, msg.Mode)
	case screen.OpenNews:
		return NewNews(&m.session, msg.Unseen)
	case screen.OpenTogether:
		return NewTogether(&m.session, msg.Mode)
	case screen.OpenSettings:
		return NewSettings(&m.session)
	default:
		panic(fmt.Sprintf("a screen sent a %T, which the model does not know", msg))
	}
}

// firstScreens returns the lobby, followed by the destination's screen if there is a destination.
func (m *model) firstScreens(d Destination) []screen.Screen {
	screens := []screen.Screen{NewLobby(&m.session, d.Mode)}
	switch {
	case d.Mode != nil:
		return append(screens, NewMode(&m.session, d.Mode))
	case d.Replay != nil:
		return append(screens, NewReplay(&m.session, d.Replay))
	case d.Watch != nil:
		return append(screens, NewWatch(&m.session, d.Watch))
	case d.Challenge != nil:
		return append(screens, NewGhostRace(&m.session, d.Challenge))
	case d.Racer != nil:
		return append(screens, NewRace(&m.session, d.Racer))
	case d.Wall != nil:
		return append(screens, NewWall(&m.session, d.Wall))
	default:
		return screens
	}
}
