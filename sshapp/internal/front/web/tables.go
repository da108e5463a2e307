package web

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

const pageRows = 25

// link is one of some choices.
type link struct {
	Text, URL string
	Current   bool
}

// who is a player's name, with their best medal.
type who struct {
	Name  string
	Medal int
}

func (s *site) who(name string, player persist.PlayerID) who {
	if medals := s.Season.Medals(player); medals != nil {
		return who{name, medals[0].Place}
	}
	return who{Name: name}
}

// number reads a parameter that counts from 1.
func number(r *http.Request, name string, usual, most int) (int, error) {
	text := r.URL.Query().Get(name)
	n, err := strconv.Atoi(cmp.Or(text, strconv.Itoa(usual)))
	if err != nil || n < 1 || n > most {
		return 0, badRequest(fmt.Errorf("%s takes 1 to %d, not %s", name, most, words.Quote(text)))
	}
	return n, nil
}

const maxPage = 10_000_000

// with returns the request's address on its first page, with parameters changed. An empty value drops one.
func with(r *http.Request, pairs ...string) string {
	query := r.URL.Query()
	maps.DeleteFunc(query, func(name string, _ []string) bool { return name != "by" && name != "period" && name != "day" })
	for pair := range slices.Chunk(pairs, 2) {
		query.Set(pair[0], pair[1])
	}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return (&url.URL{Path: r.URL.Path, RawQuery: query.Encode()}).String()
}

func pageLinks(r *http.Request, page, total int) (links []link, err error) {
	pages := max(1, (total+pageRows-1)/pageRows)
	if page > pages {
		return nil, notFound(fmt.Sprintf("This table has %s, so there is no page %d.", words.Count(pages, "pages"), page))
	}
	for _, n := range slices.Compact([]int{1, max(1, page-1), page, min(pages, page+1), pages}) {
		if pages > 1 {
			links = append(links, link{strconv.Itoa(n), with(r, "page", strconv.Itoa(n)), n == page})
		}
	}
	return links, nil
}

func (s *site) table(r *http.Request) (scores.Query, api.Top, error) {
	mode, err := s.Catalogue.Mode(r.PathValue("mode"))
	if err != nil {
		return scores.Query{}, api.Top{}, notFound(words.Sentence(err.Error()))
	}
	query := r.URL.Query()
	q, table, err := api.TopQuery{By: query.Get("by"), Period: query.Get("period"), Day: query.Get("day")}.Read(mode, clock.Day(s.Clock.Now()))
	switch {
	case mode.Shared():
		return q, table, notFound(mode.Title() + " keeps no table.")
	case err != nil:
		return q, table, badRequest(err)
	default:
		return q, table, nil
	}
}

type topPage struct {
	By, When, Play string
	Total          int
	Choices        map[string][]link
	Headings       []string
	Rows           template.HTML
	Pages          []link
}

func (s *site) top(r *http.Request) (reply, error) {
	q, table, err := s.table(r)
	n, bad := number(r, "page", 1, maxPage)
	if err := cmp.Or(err, bad); err != nil {
		return reply{}, err
	}
	rows, err := s.Scores.Page(q, 0, (n-1)*pageRows, pageRows)
	pages, beyond := pageLinks(r, n, rows.Total)
	if err := cmp.Or(err, beyond); err != nil {
		return reply{}, err
	}
	page := topPage{
		By: string(q.By), When: table.When(), Play: s.Address.WithTerminal("play " + q.Mode.ID),
		Total: rows.Total, Choices: s.choices(r, q, table), Pages: pages,
	}
	for _, column := range words.Columns(q.Mode, q.By, persist.Row{}) {
		page.Headings = append(page.Headings, column.Heading)
	}
	page.Rows = s.rows(q, rows.Rows)
	summary := fmt.Sprintf("By %s, %s: %s.", q.By, table.When(), words.Count(rows.Total, "players"))
	if n == 1 && rows.Total > 0 {
		summary += fmt.Sprintf(" %s leads with %s.", rows.Rows[0].Name, words.Figure(q.By, rows.Rows[0]))
	}
	return render(s, r, "top", heading{q.Mode.Title(), summary}, page)
}

// choices returns the links to a table's neighbours, by what they change.
func (s *site) choices(r *http.Request, q scores.Query, table api.Top) map[string][]link {
	links := map[string][]link{}
	add := func(group, text, address string, current bool) {
		links[group] = append(links[group], link{text, address, current})
	}
	for _, game := range s.Catalogue.Games {
		add("Game", game.Title, "/top/"+url.PathEscape(game.ID), game == q.Mode.Game)
	}
	for _, mode := range q.Mode.Game.Modes {
		if !mode.Shared() {
			add("Mode", words.Label(mode), "/top/"+url.PathEscape(mode.ID), mode == q.Mode)
		}
	}
	for _, by := range q.Mode.Tables {
		add("By", string(by), with(r, "by", string(by)), by == q.By)
	}
	today := clock.Day(s.Clock.Now())
	day, err := time.Parse(time.DateOnly, table.Day)
	for _, period := range [][2]string{{"all", "all time"}, {"week", "this week"}, {"day", "today"}} {
		if !q.Mode.Daily || period[0] == "day" {
			add("When", period[1], with(r, "period", period[0], "day", ""), table.Period == period[0] && (err != nil || day.Equal(today)))
		}
	}
	if step := map[string]int{"day": 1, "week": 7}[table.Period]; step > 0 {
		add("When", "‹ earlier", with(r, "day", day.AddDate(0, 0, -step).Format(time.DateOnly)), false)
		if later := day.AddDate(0, 0, step); !later.After(today) {
			add("When", "later ›", with(r, "day", later.Format(time.DateOnly)), false)
		}
	}
	return links
}
