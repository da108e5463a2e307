package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

// link is one of a row of links. Current marks the link to the page that is being shown.
type link struct {
	Text, URL string
	Current   bool
}

// who is a player's name, with a medal.
type who struct {
	Name    string
	Medal   int
	id      persist.PlayerID
	hasPage bool // players have no pages on a private arcade's site
}

func (s *site) who(name string, player persist.PlayerID) who {
	return who{name, s.Season.BestMedal(player), player, !s.Address.Private}
}

// number reads a query parameter that must lie between 1 and most. It returns usual if the parameter is absent.
func number(r *http.Request, name string, usual, most int) (int, error) {
	text := r.URL.Query().Get(name)
	n, err := strconv.Atoi(cmp.Or(text, strconv.Itoa(usual)))
	if err != nil || n < 1 || n > most {
		return 0, badRequest(fmt.Errorf("%s takes 1 to %d, not %s", name, most, words.Quote(text)))
	}
	return n, nil
}

// location is a path and a query on the site, from which links are made.
type location struct {
	path  string
	query url.Values
}

// tableAt returns a table's location. It gives the period as a date, so that a link still leads to the same table tomorrow.
func tableAt(q scores.Query) location {
	at := location{"/top/" + q.Mode.ID, url.Values{}}
	if q.Club != nil {
		at.path = q.Club.Path() + at.path
	}
	if q.By != q.Mode.Tables[0] {
		at.query.Set("by", string(q.By))
	}
	if q.Period != persist.AllTime {
		at.query.Set("day", q.Period.First().String())
	}
	if q.Period == persist.Week(q.Period.First()) {
		at.query.Set("period", "week")
	}
	return at
}

// currentTableAt is like tableAt, but gives no date for a table of today or this week. A link to it then moves on with the calendar.
func (s *site) currentTableAt(q scores.Query) location {
	at := tableAt(q)
	if q.Period != persist.AllTime && q.Period.Has(s.Calendar.Today()) {
		at.query.Del("day")
		if !q.Mode.Daily && !at.query.Has("period") {
			at.query.Set("period", "day")
		}
	}
	return at
}

func (p location) String() string {
	return (&url.URL{Path: p.path, RawQuery: p.query.Encode()}).String()
}

func (s *site) table(r *http.Request) (scores.Query, api.Top, error) {
	club, err := s.club(r)
	if err != nil {
		return scores.Query{}, api.Top{}, err
	}
	mode, err := s.Catalogue.Mode(r.PathValue("mode"))
	if err != nil {
		return scores.Query{}, api.Top{}, notFound(words.Sentence(err.Error()))
	}
	query := r.URL.Query()
	q, table, err := api.TopQuery{By: query.Get("by"), Period: query.Get("period"), Day: query.Get("day")}.Read(mode, s.Calendar.Today())
	switch {
	case mode.Shared():
		return q, table, notFound(mode.Title() + " keeps no table.")
	case err != nil:
		return q, table, badRequest(err)
	default:
		return q.In(club), table, nil
	}
}

type topPage struct {
	Club                    link
	By, When, Play, Absence string
	Total                   int
	Past                    bool
	Choices                 map[string][]link
	Headings                []results.Column
	Rows                    template.HTML
	Pager                   pager
}

func (s *site) top(r *http.Request) (reply, error) {
	q, table, err := s.table(r)
	if err != nil {
		return reply{}, err
	}
	pages, err := s.pagerFor(r, tableAt(q), func(player persist.PlayerID) (int, int, error) {
		own, err := s.Scores.Excerpt(q, player, 0, 0)
		return own.Mine.Rank, own.Total, err
	})
	rows, failure := s.Scores.Excerpt(q, 0, pages.skip, pageRows)
	if err := cmp.Or(err, failure); err != nil {
		return reply{}, err
	}
	page := topPage{
		By: string(q.By), When: table.When(), Play: s.AddressFor(r).WithTerminal("play " + q.Mode.ID),
		Total: rows.Total, Past: rows.Past, Absence: rows.Absence(), Choices: s.choices(q), Pager: pages,
		Headings: rows.Columns(persist.Row{}), Rows: s.rows(rows, pages.found),
	}
	summary := fmt.Sprintf("By %s, %s: %s.", q.By, table.When(), words.Count(rows.Total, "players"))
	if rows.Expired {
		summary = fmt.Sprintf("By %s, %s.", q.By, table.When())
	}
	if pages.skip == 0 && rows.Total > 0 {
		summary += fmt.Sprintf(" %s %s with %s.", rows.Rows[0].Name, leads(rows.Closed), results.Figure(q.By, rows.Rows[0]))
	}
	if rows.Past && !rows.Closed {
		summary += s.provisionalUntil(s.Calendar.Today().AddDays(-1))
	}
	title := q.Mode.Title()
	if q.Club != nil {
		title, page.Club = q.Club.Name+": "+title, link{Text: q.Club.Name, URL: q.Club.Path()}
	}
	return render(s, r, "top", heading{title, summary}, page)
}

// leads returns the verb for the first of a ranking.
func leads(closed bool) string {
	if closed {
		return "came first"
	}
	return "leads"
}

// provisionalUntil returns a sentence, with a space before it, that says when a ranking with the given last day closes.
func (s *site) provisionalUntil(last date.Date) string {
	return " This is provisional until " + s.Calendar.Format(s.Calendar.Closes(last), "15:04 MST on January 2") + "."
}

// choices returns the links from a table to related tables, grouped by what they change: "Game", "Mode", "By" and "When".
func (s *site) choices(q scores.Query) map[string][]link {
	links, today := map[string][]link{}, s.Calendar.Today()
	add := func(group, text string, to scores.Query, current bool) {
		links[group] = append(links[group], link{text, s.currentTableAt(to.In(q.Club)).String(), current})
	}
	for _, game := range s.Catalogue.Games {
		if mode := s.similarMode(game, q.Mode); !mode.Shared() {
			add("Game", game.Title, s.sameTableIn(q, mode), game == q.Mode.Game)
		}
	}
	for _, mode := range q.Mode.Game.Modes {
		if !mode.Shared() {
			add("Mode", results.Label(mode), s.sameTableIn(q, mode), mode == q.Mode)
		}
	}
	for _, by := range q.Mode.Tables {
		add("By", string(by), scores.Query{Mode: q.Mode, By: by, Period: q.Period}, by == q.By)
	}
	when := func(text string, period persist.Period) {
		add("When", text, scores.Query{Mode: q.Mode, By: q.By, Period: period}, period == q.Period)
	}
	if !q.Mode.Daily {
		when("all time", persist.AllTime)
		when("this week", persist.Week(today))
	}
	when("today", persist.Day(today))
	if q.Period == persist.AllTime {
		return links
	}
	periodOf, days := persist.Day, 1
	if q.Period == persist.Week(q.Period.First()) {
		periodOf, days = persist.Week, 7
	}
	when("‹ earlier", periodOf(q.Period.First().AddDays(-days)))
	if later := q.Period.First().AddDays(days); !later.After(today) {
		when("later ›", periodOf(later))
	}
	return links
}

// similarMode returns the game's daily mode if other is a daily and the game has one, and the game's default mode otherwise.
func (s *site) similarMode(game *games.Game, other *games.Mode) *games.Mode {
	for _, mode := range game.Modes {
		if mode.Daily && other.Daily {
			return mode
		}
	}
	mode, _ := s.Catalogue.Mode(game.ID)
	return mode
}

// sameTableIn returns the query for the same table in another mode. It keeps the metric and the period if that mode has them.
func (s *site) sameTableIn(q scores.Query, mode *games.Mode) scores.Query {
	q.Mode = mode
	if !slices.Contains(mode.Tables, q.By) {
		q.By = mode.Tables[0]
	}
	if mode.Daily && q.Period != persist.Day(q.Period.First()) {
		q.Period = persist.Day(s.Calendar.Today())
	}
	return q
}
