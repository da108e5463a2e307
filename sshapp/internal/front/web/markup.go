package web

import (
	"fmt"
	"html"
	"html/template"
	"net/url"
	"strconv"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

// This file writes by hand the markup that a page repeats many times, since a template's reflection would be most of the cost of a table.
// Every text must go through escape.
var escape = html.EscapeString

// Link returns the player's name as HTML, linked to their page if they have one, and followed by their medal.
func (w who) Link() template.HTML {
	out := `<span class="muted">` + results.Name("", w.id) + "</span>"
	if w.Name != "" {
		out = "<bdi>" + escape(w.Name) + "</bdi>"
	}
	if w.Name != "" && w.hasPage {
		out = `<a href="/player/` + escape(url.PathEscape(w.Name)) + `">` + out + "</a>"
	}
	if w.Medal != 0 {
		out += fmt.Sprintf(` <span class="%s" role="img" aria-label="%[1]s medal">★%d</span>`, season.Metal(w.Medal), w.Medal)
	}
	return template.HTML(out)
}

func linksHTML(links []link) template.HTML {
	var out strings.Builder
	for _, l := range links {
		out.WriteString(`<a href="` + escape(l.URL) + `" aria-current="` + strconv.FormatBool(l.Current) + `">` + escape(l.Text) + "</a> ")
	}
	return template.HTML(out.String())
}

// resultAt returns the path of the page for a row's run, or for the runs of its average.
func resultAt(row persist.Row) string {
	if row.Runs == nil {
		return "/run/" + row.Run.ID.String()
	}
	return "/runs/" + strings.Join(api.FiguresOf(row).Runs, ",")
}

// rows returns the rows of a table, and marks the one whose rank is found.
func (s *site) rows(page scores.Excerpt, found int) template.HTML {
	var out strings.Builder
	out.Grow(320 * len(page.Rows))
	for _, row := range page.Rows {
		result := escape(results.Figure(page.By, row))
		if !s.Address.Private {
			result = `<a class="result" href="` + resultAt(row) + `">` + result + "</a>"
		}
		mark := ""
		if row.Rank == found {
			mark = ` id="found"`
		}
		fmt.Fprintf(&out, `<tr%s><td>%d</td><th scope="row" class="name">%s</th><td>%s</td>`,
			mark, row.Rank, s.who(row.Name, row.Run.Player).Link(), result)
		for _, column := range page.Columns(row) {
			out.WriteString(`<td class="extra">` + escape(column.Text) + "</td>")
		}
		out.WriteString(`<td class="extra">` + row.Run.Date().String() + "</td></tr>\n")
	}
	return template.HTML(out.String())
}
