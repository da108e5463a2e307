package widget

import (
	"strconv"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

func TestATablePaintsOnlyTheRowsInView(t *testing.T) {
	table := Table{Head: 1}
	table.GoTo(500)
	table.Scroll(2, 1_000_000)
	p := blankPage(10, 3)
	rows := Below(p.Canvas, 1)
	table.PaintHead(p, p.Canvas, Item{Label: "Back"})
	table.PaintRows(p, rows, func(line games.Canvas, row int) { Write(line, 2, 0, strconv.Itoa(row), games.Plain) })
	table.Point(rows)
	table.MarkMore(rows)
	expectLines(t, p, "  Back", "  499    ▲", "▸ 500    ▼")
	expectTarget(t, p, 3, 1, 500, term.Enter)
	if table.InView(498) || !table.InView(500) || table.InView(501) {
		t.Error("InView disagrees with what was painted")
	}
}

func TestATablesCursorPassesFromTheFixedLinesToTheRows(t *testing.T) {
	table := Table{Head: 2, At: 1}
	expect := func(after string, at, first int) {
		t.Helper()
		if row, onRow := table.Row(); table.At != at || table.First() != first || onRow != (at >= 2) || row != at-2 {
			t.Errorf("after %s the table is %+v, want line %d and first row %d", after, table, at, first)
		}
	}
	table.Scroll(3, 10)
	table.Move(press(term.Down))
	expect("Down", 2, 0)
	table.Move(press(term.End))
	table.Scroll(3, 10)
	expect("End", 11, 7)
	table.Scroll(3, 5)
	expect("losing rows", 6, 2)
	table.Rewind(1)
	expect("Rewind", 1, 0)
}

func TestColumnsDropWhatDoesNotFitButKeepTheMedal(t *testing.T) {
	row := Columns{
		Rank: "12", Name: "a-rather-long-name", Medal: MedalMark(2), Figure: "9.5s", Others: []string{"31", "7"}, Date: "2026-12-25",
	}
	for width, want := range map[int]string{
		34: "  12 a-rather-… ★2 9.5s        31",
		64: "  12 a-rather-long-name ★2 9.5s        31         7  2026-12-25",
	} {
		p := blankPage(width, 1)
		row.Paint(p.Canvas, games.Muted, games.Plain)
		expectLines(t, p, want)
	}
}
