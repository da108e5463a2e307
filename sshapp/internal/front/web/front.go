package web

import (
	"cmp"
	"html/template"
	"net/http"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
)

const frontRows = 5

type frontPage struct {
	Logo    template.HTML
	HostKey string
	Message string
	Games   []gameCard
	Season  standing
	Today   dayGrid
	News    []news.Item
}

type gameCard struct {
	*games.Game
	Picture template.HTML
}

func (s *site) front(r *http.Request) (reply, error) {
	summary := "Puzzles, races and high scores in your terminal. To play: " + s.AddressFor(r).Connect
	if s.Address.Private {
		return render(s, r, "front", heading{Summary: summary}, frontPage{Logo: s.logo, HostKey: s.HostKey})
	}
	standing, err := s.Answers.Standing(season.Month(s.Calendar.Today()), nil, 0, 0, frontRows)
	items, failure := s.Answers.News(nil, events.Everyone)
	today, unread := s.todaysGrid(nil, 2*frontRows)
	if err := cmp.Or(err, failure, unread); err != nil {
		return reply{}, err
	}
	page := frontPage{
		Logo: s.logo, HostKey: s.HostKey, Message: s.News.Message(), Today: today,
		Season: s.seasonRows(standing.Rows), News: items[:min(len(items), 2*frontRows)],
	}
	for _, game := range s.Catalogue.Games {
		if mode, _ := s.Catalogue.Mode(game.ID); !mode.Shared() {
			page.Games = append(page.Games, gameCard{game, s.previews[game]})
		}
	}
	return render(s, r, "front", heading{Summary: summary}, page)
}
