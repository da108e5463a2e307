package api

import (
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
)

// Season is a month's standing, or with Day set the combined table of one day.
type Season struct {
	Season      string        `json:"season"`
	Day         string        `json:"day,omitzero"`
	Provisional bool          `json:"provisional,omitzero"`
	Total       int           `json:"total"`
	Entries     []SeasonEntry `json:"entries"`
}

// SeasonEntry is a row of it. A deleted player's has an empty name.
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

// MonthLayout is how a season is named.
const MonthLayout = "2006-01"

// SeasonOf returns the page of a month or a day.
func SeasonOf(k *season.Keeper, first time.Time, isDay bool, page season.Page) Season {
	s := Season{Season: first.Format(MonthLayout), Total: page.Total, Entries: []SeasonEntry{}}
	if isDay {
		s.Day, s.Provisional = first.Format(time.DateOnly), page.Provisional
	}
	for _, row := range page.Rows {
		s.Entries = append(s.Entries, SeasonEntry{row.Rank, row.Name, row.Points, row.Days, MedalsOf(k, row.Player)})
	}
	return s
}

// MedalsOf returns a player's, the best first.
func MedalsOf(k *season.Keeper, player persist.PlayerID) (medals []Medal) {
	for _, m := range k.Medals(player) {
		medals = append(medals, Medal{m.Month.Format(MonthLayout), m.Place})
	}
	return medals
}

// News lists the news, newest first.
type News struct {
	News []NewsItem `json:"news"`
}

// NewsItem is one piece of it.
type NewsItem struct {
	At   time.Time `json:"at"`
	Kind string    `json:"kind"`
	Name string    `json:"name"`
	Mode string    `json:"mode,omitzero"`
	Run  string    `json:"run,omitzero"`
	Text string    `json:"text"`
}

// NewsOf returns some items.
func NewsOf(items []news.Item) News {
	list := News{News: []NewsItem{}}
	for _, item := range items {
		out := NewsItem{At: item.At.UTC().Truncate(time.Second), Kind: item.Kind, Name: item.Name, Text: item.Text()}
		if item.Mode != nil {
			out.Mode, out.Run = item.Mode.ID, item.Run.String()
		}
		list.News = append(list.News, out)
	}
	return list
}
