package rankings

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

type newsScreen struct {
	*Services
	screen.Base
	items  []news.Item
	fresh  map[uint64]bool // the numbers of the items that were unseen when the screen opened
	cursor widget.Cursor   // over Back and the items
	digest *news.Digest
}

// NewNews returns the list of news, in which the unseen items stand out.
func NewNews(s *Services, unseen []news.Item) screen.Screen {
	n := &newsScreen{Services: s, fresh: map[uint64]bool{}, cursor: widget.Cursor{At: 1}}
	for _, item := range unseen {
		n.fresh[item.Number] = true
	}
	return n
}

func (s *newsScreen) room() int { return (s.Layout.SheetSize().H - 1) / s.itemLines() }

func (s *newsScreen) itemLines() int {
	if s.Layout.Wide {
		return 2
	}
	return 3
}

func (s *newsScreen) Refresh() {
	if s.digest != s.News.Digest() {
		var err error
		s.digest = s.News.Digest()
		s.items, err = s.Answers.News(s.Filter.Club(), s.Player.ID())
		s.Complain(err)
		s.Player.MarkRead(s.items...)
	}
	s.cursor.At = min(s.cursor.At, len(s.items))
	s.cursor.First = max(0, min(s.cursor.First, s.cursor.At-1), s.cursor.At-s.room())
}

// OpenNewsItem opens whatever a piece of news is about: a match's podium, a run's replay, or a month's standing.
func OpenNewsItem(s *Services, item news.Item) {
	if item.Kind == news.MatchNews {
		s.Dialogs.CopyText("A match", "", item.Text())
		return
	}
	if item.Run != 0 {
		s.openReplay(item.Run)
		return
	}
	month := newSeasonScreen(s, monthView)
	for month.span(month.ago).First.After(item.Month.First) {
		month.ago++
	}
	s.Push(month)
}

func (*newsScreen) Traits() screen.Traits { return screen.Traits{FollowsNews: true} }

func (s *newsScreen) Handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.cursor.Move(e, len(s.items)+1):
	case key.GoesBack(), key.Chooses() && s.cursor.At == player.BackLine:
		s.Back()
	case key.Code == player.ClubKey:
		s.Filter.Turn(1)
		s.digest = nil
	case key.Chooses():
		OpenNewsItem(s.Services, s.items[s.cursor.At-1])
	}
}

func (s *newsScreen) Paint(p *widget.Page) {
	c := p.Sheet(s.Filter.Title("News"), s.Player.Name)
	p.Item(widget.Strip(c, 0, c.W), player.BackLine, widget.Item{Label: "Back"}, s.cursor.At == player.BackLine)
	list, lines := widget.Below(c, 1), s.itemLines()
	if len(s.items) == 0 {
		widget.FlowMiddle(list, widget.Muted("No news yet. Set a record!"))
	}
	last := min(len(s.items), s.cursor.First+s.room())
	for i := s.cursor.First; i < last; i++ {
		item, role := s.items[i], games.Plain
		box := list.Sub(0, (i-s.cursor.First)*lines, games.Size{W: list.W - 1, H: lines})
		if s.fresh[item.Number] {
			role = games.Good
		}
		widget.Write(box, 2, 0, s.Calendar.Format(item.At, "Jan 02"), games.Muted)
		for y, text := range widget.Wrap(item.Text(), box.W-9) {
			widget.Write(box, 9, y, text, role)
		}
		p.Offer(box, i+1, term.Enter)
		if i+1 == s.cursor.At {
			widget.Point(box, 0)
		}
	}
	widget.MarkMore(list, s.cursor.First > 0, last < len(s.items))
	p.Footer(widget.Key("Enter", "show").When(s.cursor.At != player.BackLine), s.Filter.Hint(), widget.Key("↑↓", "move"))
}

func (*newsScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "News",
		Text:  "Records, daily winners and medals, with who has passed you and who has answered a challenge of yours.",
		Keys:  []widget.Hint{widget.Key("↑ ↓", "choose an item"), widget.Key("Enter", "replay its run"), player.ClubHelp},
	}
}
