package command

import "io"

// table is a grid with headings. Someone who listens cannot look up a heading, so they hear each cell with its column's label.
type table struct {
	columns []column
	rows    grid
	spaced  bool // an empty line comes before the table
}

type column struct {
	heading string
	label   string // is spoken before each cell, unless it is empty
	silent  bool   // the cells are not spoken at all
}

// labelled returns a column whose cells, such as numbers, mean nothing without the heading.
func labelled(heading string) column { return column{heading: heading, label: heading} }

// bare returns a column whose cells, such as names, speak for themselves.
func bare(heading string) column { return column{heading: heading} }

var rankColumn = column{heading: "#", label: "Rank"}

func newTable(columns ...column) table { return table{columns: columns} }

// spacedTable is newTable, for a table that follows other lines.
func spacedTable(columns ...column) table { return table{columns: columns, spaced: true} }

// add adds a row. It may have fewer cells than there are columns, or more for a remark.
func (t *table) add(cells ...string) { t.rows.add(cells...) }

func (t table) write(w io.Writer) error {
	var g grid
	if _, spoken := w.(speech); spoken && t.rows != nil {
		for _, cells := range t.rows {
			g.add(t.spoken(cells)...)
		}
		return g.write(w)
	}
	if t.spaced {
		g.add()
	}
	var headings []string
	for _, c := range t.columns {
		headings = append(headings, c.heading)
	}
	g.add(headings...)
	return append(g, t.rows...).write(w)
}

// writeUnlessEmpty writes nothing, not even the headings, for a table without rows.
func (t table) writeUnlessEmpty(w io.Writer) error {
	if t.rows == nil {
		return nil
	}
	return t.write(w)
}

func (t table) spoken(cells []string) (parts []string) {
	for i, cell := range cells {
		var c column
		if i < len(t.columns) {
			c = t.columns[i]
		}
		if c.label != "" && cell != "" {
			cell = c.label + " " + cell
		}
		if !c.silent {
			parts = append(parts, cell)
		}
	}
	return parts
}
