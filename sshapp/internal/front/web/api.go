package web

import (
	"cmp"
	"net/http"

	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

func (s *site) apiModes(*http.Request) (reply, error) {
	return asJSON(api.ModesOf(s.Catalogue.Modes), aWhile)
}

func (s *site) apiTop(r *http.Request) (reply, error) {
	q, table, err := s.table(r)
	limit, bad := number(r, "limit", 10, api.MaxRows)
	if err := cmp.Or(err, bad); err != nil {
		return reply{}, err
	}
	page, err := s.Scores.Excerpt(q, 0, 0, limit)
	if err != nil {
		return reply{}, err
	}
	return asJSON(table.With(page), briefly)
}

func (s *site) apiSeason(r *http.Request) (reply, error) {
	of, err := s.span(r)
	limit, bad := number(r, "limit", 20, api.MaxRows)
	if err := cmp.Or(err, bad); err != nil {
		return reply{}, err
	}
	page, err := s.Answers.Standing(of, nil, 0, 0, limit)
	if err != nil {
		return reply{}, err
	}
	return asJSON(api.SeasonOf(s.Season, of, page), briefly)
}

func (s *site) apiNews(*http.Request) (reply, error) {
	items, err := s.Answers.News(nil, events.Everyone)
	if err != nil {
		return reply{}, err
	}
	return asJSON(api.NewsOf(items), briefly)
}
