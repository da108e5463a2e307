package season

import (
	"cmp"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
)

// A grid has up to gridRows rows. If the reader is not among those, neighbours rows on either side of the reader replace the last.
const gridRows, neighbours = 50, 2

// Grid is a day's results, with a row for each person and a column for each daily.
type Grid struct {
	Day     date.Date
	Club    *clubs.Club // nil for the whole arcade
	Columns []Column
	// Rows has the day's standing, followed by those who have no result yet. It always includes the reader, unless they are a guest.
	Rows   []GridRow
	Played int // how many people have a rank in the day's standing
}

// Column is a daily, with the best result that the grid's people have had at it.
type Column struct {
	Mode   *games.Mode
	Best   persist.Run // has ID 0 if there is no ranked result
	Leader string
}

// GridRow is a person's tries on a day. The rank is 0 until one of them is ranked.
type GridRow struct {
	Entry
	Tries      []Try     // one for each column; in the grid of a whole arcade they have no rank
	LastPlayed date.Date // the latest day, up to the grid's, on which the person tried a daily; zero if there is none
}

// IsBest reports whether a try is the best at its daily, or equals the best. A score of nothing never is.
func (g Grid) IsBest(try Try) bool {
	if try.Mode.Scored() && try.Run.Score == 0 {
		return false
	}
	return try.Run.Status == persist.Ranked && slices.ContainsFunc(g.Columns, func(c Column) bool {
		return c.Mode == try.Mode && compareTries(try.Run, c.Best, catalogue.Metric(c.Mode.Tables[0])) == 0
	})
}

// HasSpare reports whether any result is in brackets, because it does not count.
func (g Grid) HasSpare() bool {
	return slices.ContainsFunc(g.Rows, func(row GridRow) bool {
		return slices.ContainsFunc(row.Tries, func(try Try) bool { return try.Bracket("") != "" })
	})
}

// BracketsMean explains the brackets around a result in a grid.
const BracketsMean = "A result in brackets is not among that player's best five, which count."

// IndexOf returns the index of a player's row, or -1.
func (g Grid) IndexOf(player persist.PlayerID) int {
	return slices.IndexFunc(g.Rows, func(row GridRow) bool { return row.Player == player && player != 0 })
}

// Absence says when a person last played, or returns "" if they have tried a daily on the grid's day.
func (g Grid) Absence(row GridRow) string {
	switch ago := g.Day.DaysSince(row.LastPlayed); {
	case ago == 0 || row.Rank > 0:
		return ""
	case row.LastPlayed.IsZero():
		return "has not played yet"
	case ago == 1:
		return "last played yesterday"
	case ago < 7:
		return row.LastPlayed.Format("last played on Monday")
	case ago < 300:
		return row.LastPlayed.Format("last played on Jan 2")
	default:
		return row.LastPlayed.Format("last played in Jan 2006")
	}
}

// Around returns the indexes of up to n rows: the leaders, and the player's row with those next to it.
func (g Grid) Around(player persist.PlayerID, n int) (indexes []int) {
	n = max(0, min(n, len(g.Rows)))
	mine, near := g.IndexOf(player), min(2*neighbours+1, (n+1)/2)
	if mine >= 0 && g.Rows[mine].Rank == 0 { // someone without a result has no neighbours in the standing
		near = min(near, 1)
	}
	from := max(n-near, min(mine-near/2, len(g.Rows)-near))
	for i := range n {
		if i >= n-near && mine >= n {
			i += from - (n - near)
		}
		indexes = append(indexes, i)
	}
	return indexes
}

// Grid returns a day's grid. If club is not nil, it has only the club's members. The reader's name is for someone who is not stored yet.
// Reader 0 is a guest or the web site, who get every row of a club, and nobody of the whole arcade who has never played.
func (k *Keeper) Grid(day date.Date, club *clubs.Club, reader persist.PlayerID, name string) (g Grid, err error) {
	err = k.withStanding(Day(day), func(tx *persist.Tx, s *standing) {
		g = k.sharedGrid(tx, s, club)
		if reader == 0 {
			g.Rows = slices.DeleteFunc(slices.Clone(g.Rows), func(row GridRow) bool { return club == nil && row.LastPlayed.IsZero() })
			return
		}
		var rows []GridRow
		mine, ranked := s.byPlayer[reader]
		switch i := g.IndexOf(reader); {
		case !club.Has(reader) || i >= 0 && i < gridRows:
		case i >= 0 && ranked:
			rows = g.Rows[i-neighbours : min(g.Played, i+neighbours+1)]
		case ranked:
			rank := s.rankIn(s.rows, mine)
			for near := rank - neighbours; near <= min(len(s.rows), rank+neighbours); near++ {
				rows = append(rows, k.rankedRow(tx, s, near, s.rows[near-1]))
			}
		default:
			stored, _ := tx.Player(reader)
			rows = []GridRow{k.gridRow(tx, day, Entry{Player: reader, Name: cmp.Or(stored.Name, name)})}
		}
		g.Rows = slices.Concat(g.Rows[:min(len(g.Rows), gridRows-len(rows))], rows)
	})
	return g, err
}

func (k *Keeper) rankedRow(tx *persist.Tx, s *standing, rank int, of score) GridRow {
	name, _ := tx.NameOf(of.player)
	row := k.gridRow(tx, s.span.First, Entry{Rank: rank, Player: of.player, Name: name, Points: int(of.points), Days: 1})
	if of.player == 0 || s.linked[of.player] { // the row stays as it was before the link, and the player's tries may be another row's
		for i, try := range row.Tries {
			own := s.tryOf(tx, of, k.counted(try.Mode))
			row.Tries[i] = Try{Mode: try.Mode, Run: own.Run, Points: own.Points}
		}
		k.markSpare(s.span.First, row.Tries)
	}
	return row
}

func (k *Keeper) gridRow(tx *persist.Tx, day date.Date, e Entry) GridRow {
	row := GridRow{Entry: e, LastPlayed: day, Tries: make([]Try, 0, len(k.o.Catalogue.Dailies))}
	if e.Rank == 0 {
		row.LastPlayed = lastPlayed(tx, e.Player, day)
	}
	for _, mode := range k.o.Catalogue.Dailies {
		try := Try{Mode: mode}
		if row.LastPlayed == day {
			try.Run, _ = tx.Attempt(e.Player, mode.ID, day)
			try.Points = k.counted(mode).pointsOf(try.Run)
		}
		row.Tries = append(row.Tries, try)
	}
	k.markSpare(day, row.Tries)
	return row
}

func lastPlayed(tx *persist.Tx, player persist.PlayerID, upTo date.Date) date.Date {
	for day := range tx.DaysTried(player) {
		if !day.After(upTo) {
			return day
		}
	}
	return date.Date{}
}

// Skipped returns how many people with a result stand between two rows.
func (g Grid) Skipped(above, below int) int {
	if g.Rows[above].Rank == 0 {
		return 0
	}
	return cmp.Or(g.Rows[below].Rank, g.Played+1) - g.Rows[above].Rank - 1
}
