package lobby

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// menu returns the entries in three groups: what is for today, the games, and the rest. Entries without a choice are left out.
func (s *lobbyScreen) menu() (entries []entry) {
	for _, group := range [][]entry{{s.raceEntry(), s.todayEntry(), s.waitingEntry(), s.nameEntry()}, s.gameEntries(), s.otherEntries()} {
		group = slices.DeleteFunc(group, func(e entry) bool { return len(e.choices) == 0 })
		if len(entries) > 0 {
			entries = append(entries, entry{})
		}
		entries = append(entries, group...)
	}
	if len(entries) > s.menuRoom { // the rules go before the menu has to scroll
		return slices.DeleteFunc(entries, func(e entry) bool { return e.id.kind == ruleKind })
	}
	return entries
}

// link returns an entry that has only one choice.
func link(kind entryKind, label, about string, open func()) entry {
	return entry{id: entryID{kind: kind}, label: label, choices: []choice{{about: about, open: open}}}
}

func (s *lobbyScreen) todayEntry() entry {
	if len(s.card.Tries) == 0 {
		return entry{}
	}
	e := link(todayKind, "Today", "The day's deals: one ranked try at each.", func() { s.Send(screen.OpenDay{}) })
	e.choices[0].label = fmt.Sprintf("%d of %d", s.card.Done(), len(s.card.Tries))
	return e
}

func (s *lobbyScreen) raceEntry() entry {
	if s.ownRace == "" {
		return entry{}
	}
	e := link(raceKind, "Your race", "Your race is still on.", func() { s.Send(screen.JoinRace{Code: s.ownRace}) })
	e.choices[0].label = "still on"
	return e
}

// waitingEntry returns the entry for what awaits the player: an invitation, and unfinished runs.
func (s *lobbyScreen) waitingEntry() entry {
	e := entry{id: entryID{kind: resumeKind}, label: "Resume"}
	if in := s.invitation; in != nil {
		e = entry{id: entryID{kind: invitedKind}, label: "Invited"}
		e.choices = []choice{{label: in.From, about: "Join " + in.From + "'s race.", open: func() { s.Send(screen.AcceptInvitation{}) }}}
	}
	for _, a := range s.unfinished {
		label, about := a.Mode.Game.Title, "Carry on with "+a.Mode.Title()+"."
		if !a.Day.IsZero() {
			label, about = label+a.Day.Format(" Jan 2"), "Carry on with "+a.Mode.Title()+a.Day.Format(" of January 2.")
		}
		if a.Practice() || a.Ghost != nil || a.OfPastDay() {
			about += " Not ranked."
		}
		e.choices = append(e.choices, choice{label, a.Mode, about, func() { s.Send(screen.ResumeRun{Attempt: a}) }})
	}
	return e
}

func (s *lobbyScreen) nameEntry() entry {
	if !s.Player.Unnamed() {
		return entry{}
	}
	about := "You are " + s.Player.Name + " for now. Choose the name that the tables will show."
	if s.Player.Guest() {
		about = "You are " + s.Player.Name + " for now. Choose a name for this visit."
	}
	return link(nameKind, "Choose a name", about, func() { s.Send(screen.AskName{}) })
}

func (s *lobbyScreen) gameEntries() []entry {
	var solo, shared []entry
	for _, game := range s.Catalogue.Games {
		e := entry{id: entryID{kind: gameKind, game: game}, label: game.Title}
		for _, mode := range game.Modes {
			c := choice{mode.Label, mode, widget.Blurb(mode), func() { s.Send(screen.OpenMode{Mode: mode}) }}
			if mode == s.Modes.Last(game) {
				e.first = len(e.choices)
			}
			if mode.Shared() {
				c.label, c.about = "", "One field for everyone. Drop in."
				shared = append(shared, entry{id: entryID{kind: arenaKind, mode: mode}, label: mode.Title(), choices: []choice{c}})
			} else if !mode.Daily {
				e.choices = append(e.choices, c)
			}
		}
		solo = append(solo, e)
	}
	return append(solo, shared...)
}

func (s *lobbyScreen) otherEntries() []entry {
	learn := entry{id: entryID{kind: learnKind}, label: "Learn"}
	for _, game := range s.Catalogue.Games {
		if game.Lesson != nil {
			learn.choices = append(learn.choices, choice{game.Title, game.Lesson.Mode, "A short guided lesson.", func() {
				s.Send(screen.OpenLesson{Lesson: game.Lesson})
			}})
		}
	}
	rankings := s.groupOf(rankingsKind, "Rankings",
		link(seasonKind, "Season", "A month's standing, from the dailies.", func() { s.Send(screen.OpenSeason{}) }),
		link(scoresKind, "Scores", "Every table, with a replay of each row.", func() { s.Send(screen.OpenScores{Mode: s.mode}) }),
		s.newsEntry())
	rankings.choices[0].label = cmp.Or(s.newsEntry().choices[0].label, rankings.choices[0].label)
	return []entry{
		link(togetherKind, "Together", "Race your friends, or watch them play.", func() { s.Send(screen.OpenTogether{Mode: s.mode}) }),
		link(clubsKind, "Clubs", "The results of the people you know.", func() { s.Send(screen.OpenClubs{}) }),
		rankings, learn,
		s.groupOf(moreKind, "More",
			link(profileKind, "Profile", "Your bests, month and latest runs.", func() { s.Send(screen.OpenProfile{Mode: s.mode}) }),
			link(settingsKind, "Settings", "Your name, the theme and the keys.", func() { s.Send(screen.OpenSettings{}) }),
			link(quitKind, "Quit", "An unfinished run waits for a day.", func() { s.Send(screen.Quit{}) })),
	}
}

// groupOf returns an entry that unfolds into others.
func (s *lobbyScreen) groupOf(kind entryKind, label string, members ...entry) entry {
	var labels []string
	for _, member := range members {
		labels = append(labels, member.label)
	}
	e := link(kind, label, strings.Join(labels, " · "), s.unfold)
	e.members, e.choices[0].label = members, "›"
	return e
}
