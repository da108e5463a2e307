package rankings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// dayLayout says how a dayScreen divides its window, in columns across and in lines down.
type dayLayout struct {
	names, column, points int
	tabs, cards, people   int
	summary               int
	gap                   int // the blank lines between two parts
	rowStep               int // how many lines each person takes
}

func (l dayLayout) width(dailies int) int { return l.names + dailies*l.column + l.points }

func (s *dayScreen) layout() dayLayout {
	dailies, people, height := max(1, len(s.day.Grid.Columns)), len(s.day.Grid.Rows), s.Layout.H-2*s.Layout.FieldTop()
	l := dayLayout{points: 6, cards: games.IconSize().H + 2, summary: 2, rowStep: 1}
	l.column = min(16, max((s.Layout.W-24)/dailies, min(games.IconSize().W+2, (s.Layout.W-20)/dailies)))
	if large := games.PreviewSize(); s.Layout.H >= 40 && (s.Layout.W-20)/dailies >= large.W+2 {
		l.column, l.cards = large.W+2, large.H+2
	}
	if !s.Layout.Wide {
		l.points, l.cards, l.summary, l.tabs = 4, 1, 3, min(1, len(s.tabs.Labels))
		l.column = min(8, (s.Layout.W-15)/dailies)
	}
	if s.Player.Guest() {
		l.summary = widget.Flow(games.Canvas{}, s.Layout.W-2, s.guestLines())
	}
	if !s.isToday() {
		l.summary = 0
	}
	l.names = min(s.Layout.W-dailies*l.column-l.points, names.MaxWidth+8)
	room := height - l.tabs - l.cards - s.captionLines() - l.summary - 1
	if room >= people+3 {
		l.gap = 1
	}
	if room >= 2*people+8 && s.Layout.H >= 40 {
		l.rowStep = 2
	}
	l.people = max(1, min(people, room))
	return l
}

func (s *dayScreen) captionLines() int {
	if s.Layout.Wide {
		return 1
	}
	return 2
}

func (s *dayScreen) Paint(p *widget.Page) {
	l, body := s.layout(), s.paintHeader(p)
	size := games.Size{W: l.width(len(s.day.Grid.Columns)), H: body.H}
	x, _ := body.Middle(size)
	used := l.cards + l.people*l.rowStep + s.captionLines() + l.summary + 1 + 3*l.gap
	c := body.Sub(x, max(0, body.H-used)/4, size)

	s.paintCards(p, c.Sub(0, 0, games.Size{W: c.W, H: l.cards}), l)
	if l.column < roomyColumn {
		widget.Write(c, 0, l.cards-1, "Points", games.Muted)
	}
	c = widget.Below(c, l.cards+l.rowStep-1)
	s.paintPeople(p, c.Sub(0, 0, games.Size{W: c.W, H: l.people * l.rowStep}), l)
	_, y := c.Corner()
	c = p.Sub(0, y+l.people*l.rowStep+l.gap-l.rowStep+1, games.Size{W: p.W, H: s.captionLines()})
	widget.Flow(c, c.W, []widget.Text{s.caption()})
	_, y = c.Corner()
	if y += c.H + l.gap; l.summary > 0 {
		margin := max(0, (p.W-max(size.W-2, 78))/2)
		s.paintSummary(p.Sub(margin, y, games.Size{W: p.W - 2*margin, H: l.summary}))
		y += l.summary + l.gap
	}
	p.Buttons(widget.Strip(p.Canvas, y, p.W), s.buttons, s.buttonsRow(), s.cursor)
	does := s.choice().Label
	p.Footer(widget.Key("Enter", does).When(does != ""), s.Filter.Hint().When(s.clubID == ""), widget.Key("↑↓←→", "move"))
}

func (s *dayScreen) paintHeader(p *widget.Page) games.Canvas {
	title, aside := s.day.Day.Format("Monday, Jan 2"), words.Count(s.day.Grid.Played, "players")
	if s.isToday() {
		left := s.day.Ends.Sub(s.Now)
		p.ExpireAt(s.Now.Add(max(0, left%time.Minute) + time.Millisecond))
		title, aside = s.day.Day.Format("Today, Mon Jan 2"), words.Wait(max(0, left))+" left"
	}
	if club := s.day.Grid.Club; s.clubID != "" && club != nil {
		title = club.Name + " · " + title
	}
	return p.HeaderWith(title, aside, s.tabs, s.cursor)
}

// paintCards draws the heads of the columns. A narrow window has room for only the first letters of each game's title.
func (s *dayScreen) paintCards(p *widget.Page, c games.Canvas, l dayLayout) {
	left := l.names
	for i, column := range slices.Backward(s.day.Grid.Columns) {
		spot, title := widget.Spot{Row: cardsRow, Column: i}, []rune(column.Mode.Game.Title)
		card, role := c.Sub(left+i*l.column, 0, games.Size{W: l.column, H: c.H}), games.Strong
		frame := games.Muted
		if spot == s.cursor {
			role, frame = games.Selected, games.Accent
		}
		label := string(title)
		if p.Wide {
			card.Outline(frame)
			widget.PaintIcon(card.Sub(1, 1, games.Size{W: card.W - 2, H: card.H - 2}), column.Mode.Game)
		} else if len(title) > max(4, l.column-1) {
			label = string(title[:max(3, l.column-2)])
		}
		if !p.Wide && term.TextWidth(label) == card.W { // the heads before this one make room for a space
			left--
		}
		if spot == s.cursor && term.TextWidth(label) < card.W {
			label = "▸" + label
		}
		if spot == s.cursor {
			card.Focus(0, card.H-1)
		}
		if p.Wide {
			widget.Centre(card, card.H-1, label, role)
		} else {
			widget.Right(card, card.W, 0, label, role)
		}
		p.Offer(card, spot.Line(), term.Enter)
	}
	if p.Wide {
		widget.Right(c, l.width(len(s.day.Grid.Columns))-1, c.H-1, "pts", games.Muted)
	} else {
		widget.Right(c, c.W, 0, "all", games.Muted)
	}
}

// paintPeople draws the leaders and those around the player. While the cursor is on a person, the rows scroll instead.
func (s *dayScreen) paintPeople(p *widget.Page, c games.Canvas, l dayLayout) {
	grid := s.day.Grid
	shown := grid.Around(s.Player.ID(), l.people)
	if _, onPerson := s.person(); onPerson && !slices.Contains(shown, s.scroll.At) {
		for y := range shown {
			shown[y] = s.scroll.First + y
		}
	}
	for y, i := range shown {
		line := widget.Strip(c, y*l.rowStep, c.W)
		if y > 1 && y+1 < len(shown) && s.cursor.Row != firstPersonRow+i && grid.Skipped(i, shown[y+1]) > 0 && !s.isMe(grid.Rows[i]) {
			widget.Write(line, 4, 0, fmt.Sprint("… ", grid.Skipped(i, shown[y+1])+1, " more"), games.Muted)
		} else {
			s.paintPerson(p, line, l, i)
		}
	}
	if len(shown) == 0 {
		widget.Centre(c, 0, "Nobody has played.", games.Muted)
	} else if shown[len(shown)-1] < len(grid.Rows)-1 && p.Wide {
		c.Set(c.W-1, (len(shown)-1)*l.rowStep, '▼', games.Accent)
	}
}

func (s *dayScreen) paintPerson(p *widget.Page, line games.Canvas, l dayLayout, i int) {
	grid := s.day.Grid
	row, role := grid.Rows[i], games.Plain
	absence := grid.Absence(row)
	switch {
	case s.isMe(row):
		role, absence = games.Good, ""
	case absence != "":
		role = games.Muted
	}
	offer := func(box games.Canvas, column int) {
		spot := widget.Spot{Row: firstPersonRow + i, Column: column}
		p.Offer(box, spot.Line(), term.Enter)
		if spot == s.cursor {
			widget.Point(box, 0)
		}
	}
	name, start := widget.Strip(line, 0, l.names), 4
	if !p.Wide {
		start = 3
	}
	if row.Rank > 0 {
		rank := strconv.Itoa(row.Rank)
		start = widget.Write(name, max(0, start-1-len(rank)), 0, rank, widget.RankRole(row.Rank)) + 1
		widget.Right(line, line.W-(l.points-4)/2, 0, strconv.Itoa(row.Points), cmp.Or(role, games.Strong))
	}
	shown := row.Shown()
	if term.TextWidth(shown) > name.W-start && s.isMe(row) {
		shown = "you"
	}
	widget.Write(name, start, 0, shown, role)
	offer(name, len(row.Tries))
	if absence != "" {
		box := line.Sub(l.names, 0, line.Size)
		widget.Write(box, 2, 0, absence, games.Muted)
		offer(box, min(s.cursor.Column, len(row.Tries)-1))
		return
	}
	for x, try := range row.Tries {
		cell := line.Sub(l.names+x*l.column, 0, games.Size{W: l.column, H: 1})
		text := s.cell(row, try, l.column)
		widget.Right(cell, cell.W-max(0, l.column-7)/2, 0, text.Text, text.Role)
		offer(cell, x)
	}
}

// roomyColumn is the least width of a column that shows results, and not their points.
const roomyColumn = 9

// cell returns what a try looks like in the grid. A column that is too narrow for a result shows its points.
func (s *dayScreen) cell(row season.GridRow, try season.Try, width int) widget.Text {
	roomy, ranked := width >= roomyColumn, try.Run.Status == persist.Ranked
	text, star := try.Brief(), "★ "
	switch {
	case s.isMe(row) && s.isToday() && !try.Done() && width > 4:
		return widget.Text{Text: "play", Role: games.Hue(0)}
	case !roomy && ranked:
		text, star = strconv.Itoa(try.Points), "★"
	case !roomy && try.Done():
		text = "×"
	case !roomy && try.Run.ID != 0:
		text = "…"
	}
	switch text = try.Bracket(text); {
	case s.day.Grid.IsBest(try) && term.TextWidth(star+text) > width, s.day.Grid.IsBest(try) && !roomy && try.Spare:
		return widget.Warning(text)
	case s.day.Grid.IsBest(try):
		return widget.Warning(star + text)
	case ranked && !try.Spare:
		return widget.Plain(text)
	default:
		return widget.Muted(text)
	}
}

// caption says a sentence about the place where the cursor is.
func (s *dayScreen) caption() widget.Text {
	row, onPerson := s.person()
	column, onDaily := s.column()
	switch {
	case onPerson && onDaily && row.Tries[s.cursor.Column].Done():
		try := row.Tries[s.cursor.Column]
		return widget.Plain(fmt.Sprintf("%s in %s: %s", row.Shown(), column.Mode.Game.Title, try.Counted()))
	case onPerson && !s.isMe(row) && row.Player != 0:
		return widget.Plain("Enter compares you with " + row.Shown() + ".")
	case onDaily && s.isToday() && s.day.Tries[s.cursor.Column].Spare:
		return widget.Plain(s.day.SpareNote())
	case onDaily:
		return widget.Plain(column.Mode.Game.Title + ": " + s.stateOf(column))
	case s.isToday() && s.day.Streak.Cheer() != "":
		return widget.Warning(s.day.Streak.Cheer())
	case s.isToday() && s.day.SpareNote() != "":
		return widget.Plain(s.day.SpareNote())
	case s.isToday() && s.day.InDay.Mine.Rank > 0:
		return widget.Plain(fmt.Sprintf("%d played today. You are %s.", s.day.Grid.Played, s.day.InDay.Chase()))
	default:
		return widget.Blank
	}
}

// stateOf says who leads the daily that the cursor is on, and where that leaves the player.
func (s *dayScreen) stateOf(column season.Column) string {
	best := season.Try{Mode: column.Mode, Run: column.Best}
	if !s.isToday() || s.Player.Guest() {
		if column.Best.ID == 0 {
			return "nobody has a result."
		}
		return "the best is " + column.Leader + "'s " + best.Brief() + "."
	}
	switch mine := s.day.Tries[s.cursor.Column]; {
	case column.Best.ID == 0:
		return "nobody has a result yet."
	case s.day.Grid.IsBest(mine):
		return "you have the best result."
	case !mine.Done():
		return "beat " + column.Leader + "'s " + best.Brief() + " to lead."
	case mine.Rank > 0:
		return fmt.Sprintf("you are %s. %s leads with %s.", words.Rank(mine.Rank, mine.Total), column.Leader, best.Brief())
	default:
		return column.Leader + " leads with " + best.Brief() + "."
	}
}

// paintSummary draws the player's week, month and streak, or a notice for a guest.
func (s *dayScreen) paintSummary(c games.Canvas) {
	if s.Player.Guest() {
		widget.Flow(c, c.W, s.guestLines())
		return
	}
	month, streak := "no points", s.day.Streak.String()
	if rank := s.day.InMonth.Mine.Rank; rank > 0 {
		month = words.Ordinal(rank)
	}
	figure := func(x, y int, label, value string) int {
		return widget.Write(c, widget.Write(c, x, y, label, games.Muted)+1, y, value, games.Plain) + 3
	}
	if !s.Layout.Wide {
		figure(0, 0, "Week", s.day.InWeek.Chase())
		figure(figure(0, 1, "Month", month), 1, "Streak", streak)
		widget.Write(c, 0, 2, season.StreakRule, games.Muted)
		return
	}
	right := c.W - len(season.StreakRule) - 2
	week := widget.Strip(c, 0, right-2)
	widget.Write(week, widget.Write(week, 0, 0, "This week", games.Muted)+1, 0, s.day.InWeek.Chase(), games.Plain)
	figure(figure(right, 0, "Streak", streak), 0, "This month", month)
	widget.Write(c, right, 1, season.StreakRule, games.Muted)
	paintWeek(widget.Strip(c, 1, right), s.day.Week)
}

// paintWeek draws the initial of each day of the week, with a bar for the player's points on it.
func paintWeek(c games.Canvas, week season.Diary) {
	bars, most := []rune("▁▂▃▅▆▇█"), 1
	for _, day := range week.Days {
		most = max(most, day.Points)
	}
	for i, initial := range "MTWTFSS" {
		c.Set(5*i, 0, initial, games.Muted)
		c.Set(5*i+2, 0, '·', games.Muted)
		if i < len(week.Days) && week.Days[i].Played {
			c.Set(5*i+2, 0, bars[week.Days[i].Points*(len(bars)-1)/most], games.Good)
		}
	}
}

func (s *Services) guestLines() []widget.Text {
	return append([]widget.Text{widget.Plain("Guests get an earlier deal.")}, s.Player.GuestLines()...)
}
