package api

import (
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
)

// Season is a month's standing, or with Week or Day set the standing of that week or day.
type Season struct {
	Season      string        `json:"season"`
	Day         string        `json:"day,omitzero"`
	Week        string        `json:"week,omitzero"`
	Provisional bool          `json:"provisional,omitzero"`
	Total       int           `json:"total"`
	Entries     []SeasonEntry `json:"entries"`
	ByPlace     bool          `json:"by_place,omitzero"` // the points follow the earlier rule, which went by place
}

// SeasonEntry is a row of a standing. The name is empty if the player has since been deleted, or linked into another player.
type SeasonEntry struct {
	Rank   int     `json:"rank"`
	Name   string  `json:"name"`
	Points int     `json:"points"`
	Days   int     `json:"days"`
	Medals []Medal `json:"medals,omitzero"`
}

// Medal is a place among a month's first three.
type Medal struct {
	Season string `json:"season"`
	Place  int    `json:"place"`
}

// SeasonOf converts a page of a standing to its JSON form.
func SeasonOf(k *season.Keeper, of season.Span, page season.Standing) Season {
	s := Season{Season: season.Month(of.First).String(), Total: page.Total, Entries: []SeasonEntry{}, ByPlace: page.Rule == season.ByPlace}
	if of.IsDay() {
		s.Day, s.Provisional = of.String(), page.Provisional
	}
	if of.IsWeek() {
		s.Week, s.Provisional = of.String(), page.Provisional
	}
	for _, row := range page.Rows {
		s.Entries = append(s.Entries, SeasonEntry{row.Rank, row.Name, row.Points, row.Days, MedalsOf(k.Medals(row.Player))})
	}
	return s
}

// MedalsOf describes a player's medals.
func MedalsOf(won []season.Medal) (medals []Medal) {
	for _, m := range won {
		medals = append(medals, Medal{season.Month(m.Month).String(), m.Place})
	}
	return medals
}

// News lists the news, newest first.
type News struct {
	News []NewsItem `json:"news"`
}

// NewsItem is a piece of news.
type NewsItem struct {
	At     time.Time `json:"at"`
	Kind   string    `json:"kind"`
	Name   string    `json:"name"`
	Mode   string    `json:"mode,omitzero"`
	Run    string    `json:"run,omitzero"`
	Season string    `json:"season,omitzero"`
	Text   string    `json:"text"`
}

// NewsOf returns a list of news as its JSON.
func NewsOf(items []news.Item) News {
	list := News{News: []NewsItem{}}
	for _, item := range items {
		out := NewsItem{At: item.At.UTC().Truncate(time.Second), Kind: item.Kind, Name: item.Name, Text: item.Text()}
		if item.Mode != nil {
			out.Mode, out.Run = item.Mode.ID, item.Run.String()
		} else if item.Kind != news.MatchNews {
			out.Season = item.Month.String()
		}
		list.News = append(list.News, out)
	}
	return list
}
