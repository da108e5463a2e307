package news

import (
	"fmt"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
)

// Post is a piece of news for people outside the arcade, in a chat or a feed.
type Post struct {
	Key  string // tells the post from all others, and never changes
	At   time.Time
	Path string // its page on the site, or ""
	// Write returns the post's text, which may have several lines. Every name that a player has chosen passes through quote.
	Write func(quote func(name string) string) string
}

// Unquoted leaves a name as it is. It suits a place where no text can be taken for markup.
func Unquoted(name string) string { return name }

// PostsOf returns the posts for some public items. The winners of dailies get none, since the post of their day stands for them.
func PostsOf(items []Item) (posts []Post) {
	for _, item := range items {
		if item.Kind != season.DailyNews {
			posts = append(posts, Post{fmt.Sprint(item.Number), item.At, item.Path(), item.write})
		}
	}
	return posts
}

// postRows is how many players a day's post lists.
const postRows = 15

// DayPost returns the post of a day that has closed, for a club or for the whole arcade. It returns no post if nobody played.
func (b *Board) DayPost(day date.Date, club *clubs.Club) ([]Post, error) {
	report, err := b.o.Report(day, club, postRows)
	if err != nil || report.Standing.Total == 0 {
		return nil, err
	}
	write := func(quote func(string) string) string { return strings.Join(report.Lines(quote), "\n") }
	return []Post{{day.String(), b.o.Calendar.Closes(day), season.Day(day).Path(), write}}, nil
}

// TellDay passes the post of a day that has just closed to Options.Post.
func (b *Board) TellDay(day date.Date) {
	if b.o.Post != nil {
		posts, _ := b.DayPost(day, nil) // the store reports damage
		b.o.Post(posts)
	}
}

// Tell passes public events to Options.Post, and schedules a new digest. Call it once the events are committed.
func (b *Board) Tell(stored []events.Event) {
	if b.o.Post != nil && len(stored) > 0 {
		var items []Item
		_ = b.o.Store.View(func(tx *persist.Tx) error { // the store reports damage
			items = b.describeAll(tx, stored, events.Everyone)
			return nil
		})
		b.o.Post(PostsOf(items))
	}
	b.Changed()
}
