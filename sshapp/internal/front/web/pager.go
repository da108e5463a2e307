package web

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

const pageRows, maxPage = 25, 10_000_000

// pager is the page of a ranking that a request asks for, with the ways to its other pages.
type pager struct {
	Links []link     // nil if there is only one page
	Query url.Values // names the ranking, for the form that finds a row
	Note  string     // says why the page is not what was asked for
	skip  int        // how many rows come before the page
	found int        // the rank of the row that was looked for, or 0
}

// pagerFor chooses a page of the ranking at a location, by the request's name, rank or page. Beyond the end it chooses the last page, since
// a ban can shorten a ranking under a link. locate returns a player's rank, which is 0 if they have no row, and the number of rows.
func (s *site) pagerFor(r *http.Request, at location, locate func(persist.PlayerID) (rank, total int, err error)) (p pager, err error) {
	page, badPage := number(r, "page", 1, maxPage)
	rank, badRank := number(r, "rank", 1, maxPage*pageRows)
	name := strings.TrimSpace(r.URL.Query().Get("name"))
	var player persist.PlayerID
	if name != "" {
		player, _, err = s.Scores.Find(name)
	}
	own, total, failure := locate(player)
	if err := cmp.Or(badPage, badRank, err, failure); err != nil {
		return p, err
	}
	last := max(1, (total+pageRows-1)/pageRows)
	switch {
	case name != "" && own == 0: // the words are the same for an unknown name, so a club's page reveals nobody outside the club
		p.Note = "Nobody named " + words.Quote(name) + " has a rank here."
	case name != "":
		p.found = own
	case rank > total && r.URL.Query().Get("rank") != "":
		page, p.Note = last, fmt.Sprintf("There is no rank %d, so this is the last page.", rank)
	case r.URL.Query().Get("rank") != "":
		p.found = rank
	case page > last:
		page, p.Note = last, fmt.Sprintf("There is no page %d, so this is the last page.", page)
	}
	if p.found > 0 {
		page = (p.found-1)/pageRows + 1
	}
	p.Links, p.Query, p.skip = pageLinks(at, page, last), at.query, (page-1)*pageRows
	return p, nil
}

func pageLinks(at location, page, last int) (links []link) {
	if last == 1 {
		return nil
	}
	if page > 1 {
		links = append(links, link{Text: "‹ previous", URL: at.with("page", strconv.Itoa(page-1))})
	}
	for _, n := range slices.Compact([]int{1, page, last}) {
		links = append(links, link{strconv.Itoa(n), at.with("page", strconv.Itoa(n)), n == page})
	}
	if page < last {
		links = append(links, link{Text: "next ›", URL: at.with("page", strconv.Itoa(page+1))})
	}
	return links
}

// with returns the location's address with one more parameter.
func (p location) with(name, value string) string {
	p.query = maps.Clone(p.query)
	p.query.Set(name, value)
	return p.String()
}

// rowOf returns the address of a player's row in the ranking at the location.
func (p location) rowOf(name string) string { return p.with("name", name) + "#found" }
