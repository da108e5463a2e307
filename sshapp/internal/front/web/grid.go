package web

import (
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
)

// dayGrid is the grid of today's results.
type dayGrid struct {
	Title    string
	Dailies  []link
	Rows     []gridRow
	Unlisted int    // how many more have a rank today
	Rest     string // the page that lists them, if there is one
	Note     string
}

type gridRow struct {
	seasonRow
	Cells   []gridCell
	Absence string // takes the place of the cells
}

type gridCell struct {
	link         // has no URL unless the run has a page
	Best, Ranked bool
}

// todaysGrid returns the first rows of today's grid, for a club or for the whole arcade.
func (s *site) todaysGrid(club *clubs.Club, most int) (dayGrid, error) {
	g, err := s.Answers.Grid(s.Calendar.Today(), club, nil)
	page := dayGrid{Title: g.Day.Format("Today, Monday, January 2"), Unlisted: g.Played}
	if g.HasSpare() {
		page.Note = season.BracketsMean
	}
	if club == nil {
		page.Rest = s.currentPath(season.Day(g.Day))
	}
	for _, c := range g.Columns {
		table := s.currentTableAt(scores.MainTable(c.Mode, g.Day).In(club))
		page.Dailies = append(page.Dailies, link{Text: c.Mode.Game.Title, URL: table.String()})
	}
	for _, row := range g.Rows[:min(most, len(g.Rows))] {
		shown := gridRow{seasonRow: s.seasonRows([]season.Entry{row.Entry})[0], Absence: g.Absence(row)}
		for _, try := range row.Tries {
			cell := gridCell{link{Text: try.Bracket(try.Brief())}, g.IsBest(try), try.Run.Status == persist.Ranked}
			if cell.Ranked && !s.Address.Private {
				cell.URL = resultAt(persist.Row{Run: try.Run})
			}
			shown.Cells = append(shown.Cells, cell)
		}
		if row.Rank > 0 {
			page.Unlisted--
		}
		page.Rows = append(page.Rows, shown)
	}
	return page, err
}
