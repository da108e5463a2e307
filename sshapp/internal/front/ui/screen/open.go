package screen

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
)

// The messages in this file ask the model to open a screen of another package, on top of the screen that asks.

// OpenMode opens a mode for play: its start screen, the player's unfinished run of it, or its shared field.
type OpenMode struct{ Mode *games.Mode }

// OpenDaily opens the start screen of a daily, even if the player has an unfinished run of it.
type OpenDaily struct{ Mode *games.Mode }

// ResumeRun carries on with an unfinished run.
type ResumeRun struct{ Attempt *runs.Attempt }

// RaceGhost offers the deal of a stored run, to be played against that run's ghost.
type RaceGhost struct{ Rival *scores.Replay }

// PlayPastDaily offers the deal of a day that has closed, as practice.
type PlayPastDaily scores.PastDaily

// OpenLesson starts a game's guided lesson.
type OpenLesson struct{ Lesson *games.Lesson }

// OpenReplay plays a run back.
type OpenReplay struct{ Replay *scores.Replay }

// WatchPlayer shows another player's game. The new screen owns the watch, and stops it on closing.
type WatchPlayer struct{ Watch *runs.Watch }

// OpenDay opens the grid of a day's results. The zero day is today. With a club, the screen is that club's own.
type OpenDay struct {
	Day  date.Date
	Club *clubs.Club
}

// OpenSeason opens the month's standing.
type OpenSeason struct{}

// OpenScores opens a mode's table.
type OpenScores struct {
	Mode      *games.Mode
	Yesterday bool // for a daily: show yesterday's table and not today's
}

// OpenProfile opens the player's bests and latest runs. Mode is shown if the player has played nothing yet.
type OpenProfile struct{ Mode *games.Mode }

// OpenNews opens the list of news, in which the Unseen items stand out.
type OpenNews struct{ Unseen []news.Item }

// OpenNewsItem opens whatever a piece of news is about.
type OpenNewsItem struct{ Item news.Item }

// ShareDay shows the player's results of a day as a text to copy.
type ShareDay struct{ Day date.Date }

// InviteToClub shows the line with which friends join a club.
type InviteToClub struct{ Club *clubs.Club }

// RaceClub opens a race for a club, and invites all its members who are online.
type RaceClub struct{ Club *clubs.Club }

// ManageClub opens the list of what a member, or the owner, can do with a club.
type ManageClub struct{ Club *clubs.Club }

// OpenTogether opens the list of races and of people who are online. Mode is proposed for a new race.
type OpenTogether struct{ Mode *games.Mode }

// OpenClubs opens the list of the player's clubs.
type OpenClubs struct{}

// JoinRace takes a seat in a race's room, or shows a note that says why the player cannot.
type JoinRace struct{ Code string }

// AcceptInvitation joins the race to which the player was last invited.
type AcceptInvitation struct{}

// OpenSettings opens the settings.
type OpenSettings struct{}

// AskName asks the player for a new name.
type AskName struct{}
