package rankings

import (
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// newsScreen lists the news under the days that it is about.
type newsScreen struct {
	*Services
	screen.Base
	widget.Browser
	items  []news.Dated
	fresh  map[uint64]bool // the numbers of the items that were unseen when the screen opened
	digest *news.Digest
}

// NewNews returns the list of news, in which the unseen items are marked.
func NewNews(s *Services, unseen []news.Item) screen.Screen {
	n := &newsScreen{Services: s, fresh: map[uint64]bool{}}
	n.Open = func(row int) { OpenNewsItem(s, n.items[row].Item) }
	n.GoToRow(0)
	for _, item := range unseen {
		n.fresh[item.Number] = true
	}
	return n
}

// OpenNewsItem opens whatever a piece of news is about: a match's podium, a run's replay, or a month's standing.
func OpenNewsItem(s *Services, item news.Item) {
	switch {
	case item.Kind == news.MatchNews:
		s.Dialogs.CopyText("A match", "", item.Text())
	case item.Run != 0:
		s.openReplay(item.Run)
	default:
		s.Push(newSeasonScreen(s, item.Month.First))
	}
}

func (*newsScreen) Traits() screen.Traits {
	return screen.Traits{FollowsNews: true, ShowsInvitations: true}
}

func (s *newsScreen) Shown() { s.digest = nil }

func (s *newsScreen) Refresh() {
	s.Filters, s.Buttons = []widget.Filter{s.Filter.Tabs(s.Shown)}, []widget.Button{{Label: "Back", Press: s.Back}}
	if s.digest != s.News.Digest() {
		s.digest = s.News.Digest()
		items, err := s.Answers.News(s.Filter.Club(), s.Player.ID())
		s.Complain(err)
		s.Player.MarkRead(items...)
		s.items = s.News.ByDay(items)
	}
	for range 3 { // how many items fit depends on which is the first
		s.Scroll(len(s.layOut(s.Room(s.Layout))), len(s.items))
	}
}

// newsIndent is the column at which an item's text begins.
const newsIndent = 4

// story is an item as it lies on the screen.
type story struct {
	top     int
	heading bool // the item is the first of its day in view, so the line above it names the day
	lines   []string
}

// layOut places as many items as fit, from the first in view.
func (s *newsScreen) layOut(room games.Size) (stories []story) {
	y := 0
	for i := max(0, s.First()); i < len(s.items); i++ {
		next := story{top: y, heading: y == 0 || s.items[i].Day != s.items[i-1].Day}
		next.lines = widget.Wrap(s.items[i].Text(), room.W-newsIndent-1)
		if next.heading {
			next.top += min(2, y+1)
		}
		if y = next.top + len(next.lines); y > room.H {
			break
		}
		stories = append(stories, next)
	}
	return stories
}

func (s *newsScreen) Handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.Browser.Handle(e):
	case key.GoesBack():
		s.Back()
	case key.Code == player.ClubKey:
		s.Filter.Turn(1)
		s.Shown()
	}
}

func (s *newsScreen) Paint(p *widget.Page) {
	c := s.Frame(p, "News", "")
	if len(s.items) == 0 {
		widget.FlowMiddle(c, widget.Strong("No news yet."), widget.Blank, widget.Muted("Set a record, or win one of today's deals."))
	}
	for i, story := range s.layOut(c.Size) {
		item := s.items[s.First()+i]
		if story.heading {
			line := widget.Strip(c, story.top-1, c.W-2)
			end := widget.Write(line, 0, 0, s.dayName(item.Day)+" ", games.Strong)
			line.Repeat(end, 0, line.W-end, '─', games.Muted)
		}
		box := c.Sub(0, story.top, games.Size{W: c.W - 1, H: len(story.lines)})
		s.paintItem(box, item.Item, story.lines)
		s.MarkRow(p, box, s.First()+i)
	}
	s.MarkMore(c)
	p.ExpireAt(s.Calendar.Ends(s.today()))
	enter, arrows := s.Hints("show")
	p.Footer(enter, arrows, s.Filter.Hint())
}

func (s *newsScreen) dayName(day date.Date) string {
	switch s.today().DaysSince(day) {
	case 0:
		return "Today"
	case 1:
		return "Yesterday"
	default:
		return day.Format("Monday, Jan 2")
	}
}

// paintItem draws an item's lines, with the name that it is about in colour, after a mark for its kind and a dot if it is new.
func (s *newsScreen) paintItem(box games.Canvas, item news.Item, lines []string) {
	if s.fresh[item.Number] {
		box.Set(1, 0, '•', games.Accent)
	}
	if item.Kind == news.RecordNews || item.Kind == season.MedalNews {
		box.Set(2, 0, '★', games.Warning)
	}
	for y, text := range lines {
		widget.Write(box, newsIndent, y, text, games.Plain)
	}
	role := games.Wall
	if item.Player == s.Player.ID() {
		role = games.Good
	}
	if strings.HasPrefix(lines[0], item.Before+item.Name) {
		widget.Write(box, newsIndent+term.TextWidth(item.Before), 0, item.Name, role)
	}
}

func (*newsScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "News",
		Text: "Records, daily winners and medals, with who has passed you and who has answered a challenge of yours. " +
			"A dot marks what is new to you.",
		Keys: []widget.Hint{widget.Key("↑ ↓", "choose an item"), widget.Key("Enter", "replay its run"), player.ClubHelp},
	}
}
