package web

import (
	"net/http"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
)

// isClubPage reports whether a request is for a club's page, whose URL contains a secret.
func isClubPage(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/club/") }

// club returns the club that a request's URL names, or nil for a page that belongs to no club.
func (s *site) club(r *http.Request) (*clubs.Club, error) {
	c := s.Clubs.ByToken(r.PathValue("token"))
	if c == nil && isClubPage(r) {
		return nil, notFound("There is no such page. A club's address may have been replaced; ask a member for the new one.")
	}
	return c, nil
}

type clubPage struct {
	Today     dayGrid
	Standings []excerpt
	Tables    []link
	All       string // the page with every member, if this one leaves any out
}

// clubRows is how many members a club's page lists at first.
const clubRows = 50

func (s *site) clubFront(r *http.Request) (reply, error) {
	c, err := s.club(r)
	if err != nil {
		return reply{}, err
	}
	var page clubPage
	rows := clubRows
	if r.URL.Query().Has("all") {
		rows = clubs.MaxMembers
	} else if len(c.Members) > rows {
		page.All = c.Path() + "?all"
	}
	if page.Today, err = s.todaysGrid(c, rows); err != nil {
		return reply{}, err
	}
	page.Today.Rest = page.All
	today := s.Calendar.Today()
	for _, of := range []season.Span{season.Week(today), season.Month(today), season.Day(today).Add(-1), season.Month(today).Add(-1)} {
		standing, err := s.Answers.Standing(of, c, 0, 0, rows)
		if err != nil {
			return reply{}, err
		}
		if standing.Total > 0 || of.Has(today) {
			title := of.Title()
			if standing.Provisional && !of.Has(today) {
				title += ", provisional"
			}
			page.Standings = append(page.Standings, excerpt{link: link{Text: title}, Rows: s.seasonRows(standing.Rows)})
		}
	}
	for _, mode := range s.Catalogue.Modes {
		if mode.Daily || mode.ID == mode.Game.Default && !mode.Shared() {
			page.Tables = append(page.Tables, link{Text: mode.Title(), URL: s.currentTableAt(scores.MainTable(mode, today).In(c)).String()})
		}
	}
	return render(s, r, "club", heading{c.Name, "A club's day, week, month and tables. Only those who have this address can see them."}, page)
}
