package web

import (
	"cmp"
	"html/template"
	"net/http"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
)

const frontRows = 5

type frontPage struct {
	Logo    template.HTML
	HostKey string
	Message string
	Games   []gameCard
	Season  standing
	Dailies []dailyLeader
	News    []news.Item
}

type gameCard struct {
	*games.Game
	Picture template.HTML
}

type dailyLeader struct {
	Mode *games.Mode
	who
	Figure string
}

func (s *site) front(r *http.Request) (reply, error) {
	summary := "Puzzles, races and high scores in your terminal. To play: " + s.AddressFor(r).Connect
	if s.Address.Private {
		return render(s, r, "front", heading{Summary: summary}, frontPage{Logo: s.logo, HostKey: s.HostKey})
	}
	standing, err := s.Answers.Standing(season.Month(s.Calendar.Today()), nil, 0, 0, frontRows)
	items, failure := s.Answers.News(nil, events.Everyone)
	leaders, unread := s.Answers.Leaders(s.Catalogue.Dailies)
	if err := cmp.Or(err, failure, unread); err != nil {
		return reply{}, err
	}
	page := frontPage{
		Logo: s.logo, HostKey: s.HostKey, Message: s.News.Message(),
		Season: s.seasonRows(standing.Rows), News: items[:min(len(items), 2*frontRows)],
	}
	for _, game := range s.Catalogue.Games {
		if mode, _ := s.Catalogue.Mode(game.ID); !mode.Shared() {
			page.Games = append(page.Games, gameCard{game, s.previews[game]})
		}
	}
	for _, first := range leaders {
		leader := dailyLeader{Mode: first.Mode}
		if first.Rank > 0 {
			leader.who, leader.Figure = s.who(first.Name, first.Run.Player), results.Figure(first.By, first.Row)
		}
		page.Dailies = append(page.Dailies, leader)
	}
	return render(s, r, "front", heading{Summary: summary}, page)
}
