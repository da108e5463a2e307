package web

import (
	"cmp"
	"html/template"
	"net/http"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

const frontRows = 5

type frontPage struct {
	Logo    template.HTML
	HostKey string
	Message string
	Games   []gameCard
	Season  []seasonRow
	Dailies []dailyLeader
	News    []api.NewsItem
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
	now := s.Clock.Now()
	standing, err := s.Season.Month(season.MonthOf(now), 0, 0, frontRows)
	items, failure := s.News.Read(persist.Everyone, 0, 2*frontRows)
	page := frontPage{Logo: s.logo, HostKey: s.HostKey, Message: s.News.Message(), Season: s.seasonRows(standing.Rows), News: api.NewsOf(items).News}
	for _, game := range s.Catalogue.Games {
		if mode, _ := s.Catalogue.Mode(game.ID); !mode.Shared() {
			page.Games = append(page.Games, gameCard{game, s.previews[game]})
		}
	}
	for _, mode := range s.Catalogue.Dailies {
		leader := dailyLeader{Mode: mode}
		rows, unread := s.Scores.Page(scores.MainTable(mode, now), 0, 0, 1)
		for _, row := range rows.Rows {
			leader.who, leader.Figure = s.who(row.Name, row.Run.Player), words.Figure(mode.Tables[0], row)
		}
		page.Dailies, err = append(page.Dailies, leader), cmp.Or(err, unread)
	}
	if err := cmp.Or(err, failure); err != nil {
		return reply{}, err
	}
	return render(s, r, "front", heading{Summary: "Puzzles, races and high scores in your terminal. To play: " + s.Address.Connect}, page)
}
