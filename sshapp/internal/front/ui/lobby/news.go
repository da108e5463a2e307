package lobby

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// recordNewsLife is how far back the unseen news goes for a visitor who has no history here.
const recordNewsLife = 10 * time.Minute

// dailyNews says how the player's day stands, and how long the day has left. It counts in hours until the last hour,
// so that an idle lobby is rarely redrawn.
func (s *lobbyScreen) dailyNews(p *widget.Page) string {
	if len(s.card.Tries) == 0 {
		return ""
	}
	left := s.Calendar.Ends(s.today()).Sub(s.Now)
	unit, next := time.Hour, fmt.Sprintf("%dh", left/time.Hour)
	if left < time.Hour {
		unit, next = time.Minute, words.Wait(left)
	}
	p.ExpireAt(s.Now.Add(left%unit + time.Millisecond))
	state := fmt.Sprintf("Dailies %d/%d", s.card.Done(), len(s.card.Tries))
	if p.Wide {
		return fmt.Sprintf("%s · streak: %s · %s left", state, s.card.Streak, next)
	}
	return fmt.Sprintf("%s · streak %d · %s left", state, s.card.Streak.Days, next)
}

// newsLine returns the most important thing to say under the menu, and the key that a click on it presses.
func (s *lobbyScreen) newsLine(p *widget.Page) (line widget.Text, key rune) {
	playing := slices.IndexFunc(s.digest.Playing, func(p accounts.Person) bool { return p.Name != s.Player.Name })
	switch {
	case s.ownRace != "" && s.on(raceKind):
		return widget.Selected(" Your race is still on: Enter returns "), term.Enter
	case len(s.races) > 0 && s.races[0].Club != nil && !s.on(rankingsKind) && !s.on(newsKind):
		return widget.Selected(fmt.Sprintf(" %s has a club race: %s joins ", s.races[0].Host, s.Keys.Label("i"))), 'i'
	case len(s.unseen) == 0 && len(s.races) > 0 && p.Wide:
		room := s.races[0]
		return widget.Accent(fmt.Sprintf("%s has a race open in %s. Join it under Together.", room.Host, room.Mode.Title())), 0
	case len(s.unseen) == 0 && len(s.races) > 0:
		return widget.Accent("A race is open: see Together"), 0
	case len(s.unseen) > 0:
		text, how := s.unseen[0].Text(), " · "+s.Keys.Label("v")+" shows it"
		if term.TextWidth(text+how) <= p.W {
			text += how
		}
		return widget.Warning(text), 'v'
	case s.Player.Guest():
		return widget.Warning(s.Player.GuestNotice(p.Wide)), 0
	case playing >= 0:
		return widget.Plain(s.digest.Playing[playing].Name + " plays " + s.digest.Playing[playing].Mode.Title()), 0
	default:
		return widget.Muted(s.dailyNews(p)), 0
	}
}

// readRivals adds to rivals the people who have passed the player since the lobby last looked, and records that the player has been told.
func (s *lobbyScreen) readRivals() {
	fresh, latest, err := s.Answers.Rivals(s.Player.ID(), s.rivalsUpTo)
	if s.Complain(err) {
		return
	}
	s.rivalsUpTo = latest
	s.rivals, err = s.Scores.FromFirstCurrent(s.rivals) // only the first is on show
	s.Complain(err)
	for _, rival := range fresh {
		s.rivals = slices.Insert(slices.DeleteFunc(s.rivals, func(old scores.Placing) bool { return old.Mode == rival.Mode }), 0, rival)
	}
	if len(fresh) > 0 {
		s.News.NoteRivals(s.Player.Account, latest, fresh)
	}
}

// readNews reads the unseen items, the operator's message and any invitation. The news of who has passed the player comes first.
func (s *lobbyScreen) readNews() {
	stored, err := s.News.Unseen(s.Player.ID(), s.Player.NewsRead(), s.Now.Add(-recordNewsLife))
	s.Complain(err)
	s.unseen = nil
	for _, rival := range s.rivals {
		s.unseen = append(s.unseen, s.News.Passed(s.Player.ID(), rival))
	}
	for _, item := range stored {
		// The loop above has already added those who passed the player. The player needs no news of their own record,
		// or of their own answer to a challenge that somebody else made.
		known := item.Kind == news.PassedNews || item.Kind == news.RecordNews && item.Name == s.Player.Name ||
			item.Kind == news.ChallengeNews && item.Player != s.Player.ID()
		if !known && !slices.ContainsFunc(s.opened, func(other news.Item) bool { return sameNews(item, other) }) &&
			!slices.ContainsFunc(s.unseen, func(other news.Item) bool { return sameNews(item, other) }) {
			s.unseen = append(s.unseen, item)
		}
	}
	s.races, s.ownRace = s.digest.RacesFor(s.Player.ID()), s.Runs.RaceOf(s.Player.Visitor)
	s.message, s.invitation = s.News.Message(), s.Player.Invitation.Load()
	if in := s.invitation; in != nil && !s.Runs.RaceIsOpen(in.Code) {
		s.invitation = nil
	}
}

func (s *lobbyScreen) newsEntry() entry {
	c := choice{about: "Records, winners, and what concerns you.", open: func() {
		s.rivals = nil
		s.Send(screen.OpenNews{Unseen: s.unseen})
	}}
	if len(s.unseen) > 0 {
		c.label = strconv.Itoa(len(s.unseen)) + " new"
	}
	return entry{id: entryID{kind: newsKind}, label: "News", choices: []choice{c}}
}

// seeNews opens the item that is shown under the menu.
func (s *lobbyScreen) seeNews() {
	item := s.unseen[0]
	if len(s.rivals) > 0 {
		s.rivals = s.rivals[1:]
	}
	s.opened = append(s.opened, item)
	// Marking an item as read marks every older item too, so the mark waits until the last unseen item is opened.
	if len(s.unseen) == 1 {
		latest, err := s.News.Read(s.Player.ID(), 0, 1)
		s.Complain(err)
		s.Player.MarkRead(latest...)
		s.opened = nil
	}
	s.reload()
	s.Send(screen.OpenNewsItem{Item: item})
}

// sameNews reports whether two items are one, or are about one run.
func sameNews(a, b news.Item) bool { return a.Run == b.Run && (a.Run != 0 || a.Number == b.Number) }
