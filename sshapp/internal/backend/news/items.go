package news

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// These are kinds of news. Package season defines the others.
const (
	RecordNews    = "record"
	PassedNews    = "passed"
	ChallengeNews = "challenge"
	MatchNews     = "match"
)

// Item is a piece of news, ready to show. It is built from a stored event each time it is read, so it has the players' current names.
type Item struct {
	Number uint64 // the stored event's number, or 0 if the item has not been stored yet
	At     time.Time
	Kind   string
	Name   string
	Player persist.PlayerID // the player whom the item names
	Own    bool             // the item is about the reader's own challenge, answer or match
	Mode   *games.Mode      // nil for a month's or a match's news
	Run    persist.RunID    // the run that the reader can replay, or 0
	Month  season.Span      // the month that the item is about, if there is no run
	// The item's text is Before, Name and After, joined. Name is separate so that a caller can quote or escape it.
	Before, After string
	podium        []podiumPlace // follows After in the news of a match
	dailyOf       date.Date     // the day of the daily that the item names the winner of
}

type podiumPlace struct {
	name  string
	stars int
}

// Text says the news in a sentence.
func (i Item) Text() string { return i.write(Unquoted) }

func (i Item) write(quote func(name string) string) string {
	var places []string
	for _, place := range i.podium {
		places = append(places, fmt.Sprint(quote(place.name), " ", place.stars))
	}
	if i.Name != "" {
		i.Name = quote(i.Name)
	}
	return i.Before + i.Name + i.After + strings.Join(places, ", ")
}

// Path returns the item's page on the site, or "" if it has none.
func (i Item) Path() string {
	switch {
	case i.Kind == MatchNews:
		return ""
	case i.Run == 0:
		return i.Month.Path()
	default:
		return "/run/" + i.Run.String()
	}
}

// Read returns up to limit items whose numbers are greater than after, newest first. They include both the public news and the
// player's private news.
func (b *Board) Read(player persist.PlayerID, after uint64, limit int) (items []Item, err error) {
	err = b.o.Store.View(func(tx *persist.Tx) error {
		stored := storedFor(tx, player, after, limit)
		items = b.describeAll(tx, stored, player)
		if len(items) < len(stored) { // some events are no longer valid, so read older ones to fill the list
			items = b.describeAll(tx, storedFor(tx, player, after, math.MaxInt), player)
		}
		return nil
	})
	return items[:min(len(items), limit)], err
}

func storedFor(tx *persist.Tx, player persist.PlayerID, after uint64, limit int) []events.Event {
	stored := events.For(tx, events.Everyone, after, limit)
	if player != events.Everyone {
		stored = append(stored, events.For(tx, player, after, limit)...)
	}
	slices.SortFunc(stored, func(a, b events.Event) int { return cmp.Compare(b.Number, a.Number) })
	return stored[:min(len(stored), limit)]
}

// unseenLimit is the greatest number of items that Unseen returns.
const unseenLimit = 10

// Unseen returns the latest items that a player has not read. It leaves out items numbered up to seen, or up to the player's stored
// mark if that is higher. It also leaves out items from before since, or from before the player joined if that is earlier.
func (b *Board) Unseen(player persist.PlayerID, seen uint64, since time.Time) ([]Item, error) {
	err := b.o.Store.View(func(tx *persist.Tx) error {
		if p, stored := tx.Player(player); stored {
			seen = max(seen, p.NewsRead)
			if p.Joined.Before(since) {
				since = p.Joined
			}
		}
		return nil
	})
	items, failure := b.Read(player, seen, unseenLimit)
	return slices.DeleteFunc(items, func(i Item) bool { return i.At.Before(since) }), errors.Join(err, failure)
}

// Passed returns an item which says that a rival has overtaken the reader. It stores nothing.
func (b *Board) Passed(reader persist.PlayerID, rival scores.Placing) Item {
	item := Item{At: finishOf(rival.Run), Kind: PassedNews, Name: rival.Name, Player: rival.Run.Player, Mode: rival.Mode, Run: rival.Run.ID}
	title := rival.Mode.Title()
	if day := rival.Run.Date(); rival.Mode.Daily && day != b.o.Calendar.Today() {
		title += day.Format(ofDay)
	}
	item.After = fmt.Sprintf(" passed you in %s, with %s", title, results.Figure(rival.By, rival.Row))
	if club := b.o.SharedClub(reader, item.Player); club != nil {
		item.After += ", in " + club.Name
	}
	return item
}

func finishOf(run persist.Run) time.Time { return run.Began.Add(run.Time) }

// NoteRivals stores the rivals who have overtaken a player as that player's private news. It also records that the player has been
// told of every result up to the given one, so that no rival is reported twice.
func (b *Board) NoteRivals(reader *accounts.Account, result uint64, rivals []scores.Placing) {
	reader.Save(func(tx *persist.Tx, p persist.Player) error {
		if p.Told >= result { // another of the player's sessions has already stored these rivals
			return nil
		}
		p.Told = result
		for _, rival := range rivals {
			events.Add(tx, p.ID, events.Event{At: finishOf(rival.Run), Kind: PassedNews, Run: rival.Run.ID})
		}
		return tx.PutPlayer(p)
	}, nil)
}

// describeAll turns events, which must be given newest first, into items. It leaves out events that are no longer valid, and the older
// reports of a medal or a daily win that has been reported again.
func (b *Board) describeAll(tx *persist.Tx, stored []events.Event, reader persist.PlayerID) (items []Item) {
	reported := map[events.Event]bool{}
	for _, e := range stored {
		prize := events.Event{Kind: e.Kind, Run: e.Run, Month: e.Month, Place: e.Place}
		item, valid := b.describe(tx, e, reader)
		if e.Kind == MatchNews && e.Place == 0 { // someone who took part has their own news of the match
			valid = !slices.ContainsFunc(events.For(tx, reader, 0, math.MaxInt), func(own events.Event) bool {
				return own.Kind == MatchNews && own.Place > 0 && own.At.Equal(e.At)
			})
		}
		if valid && !reported[prize] {
			item.Number, item.At, item.Kind = e.Number, e.At, e.Kind
			items = append(items, item)
		}
		reported[prize] = e.Kind == season.MedalNews || e.Kind == season.DailyNews
	}
	return items
}

// winText returns the text that goes before and after the name of a prize's winner.
func winText(e events.Event, prize string) (before, after string) {
	if e.Corrected {
		return "After a correction, ", " wins " + prize
	}
	return "", " won " + prize
}

// describe turns an event into an item. The item is not valid if, for example, its run is void or its player is banned or deleted.
func (b *Board) describe(tx *persist.Tx, e events.Event, reader persist.PlayerID) (item Item, valid bool) {
	switch e.Kind {
	case season.MedalNews:
		return describeMedal(tx, e)
	case MatchNews:
		return describeMatch(tx, e), true
	case season.RuleNews:
		text := " is scored anew: a daily's points now come from your result alone, and count at once"
		return Item{Month: season.Month(e.Month), After: season.Month(e.Month).Title() + text}, true
	}
	run, name, valid := runOf(tx, e.Run)
	mode, err := b.o.Catalogue.Mode(run.Mode)
	if !valid || err != nil {
		return item, false
	}
	item = Item{Name: name, Player: run.Player, Mode: mode, Run: run.ID, Own: e.Kind == ChallengeNews}
	switch e.Kind {
	case RecordNews:
		item.Before, item.After = "New record in "+mode.Title()+": ", ", "+results.Text(mode, run)
	case season.DailyNews:
		for _, first := range tx.Rows(scores.MainTable(mode, run.Date()).Table(), 0, 1) {
			valid = first.Run.ID == run.ID
		}
		item.Before, item.After = winText(e, mode.Title()+run.Date().Format(ofDay)+": "+results.Text(mode, run))
		item.dailyOf = run.Date()
	case PassedNews:
		rival := scores.Placing{Query: scores.MainTable(mode, run.Date()), Row: persist.Row{Name: name, Run: run}}
		return b.Passed(reader, rival), run.Player != reader
	case ChallengeNews:
		return describeAnswer(tx, e, item, run.Player == reader)
	}
	return item, valid && run.Status == persist.Ranked
}

// runOf returns a run and its player's name. They are not valid if the run is void, or the player is banned or deleted.
func runOf(tx *persist.Tx, id persist.RunID) (run persist.Run, name string, valid bool) {
	run, _ = tx.Run(id)
	p, found := tx.Player(run.Player)
	return run, p.Name, found && !tx.Banned(p) && run.Status != persist.Void
}

func describeMedal(tx *persist.Tx, e events.Event) (Item, bool) {
	m, awarded := season.MedallistOf(tx, e.Month, e.Place)
	p, found := tx.Player(m.Player)
	item := Item{Name: p.Name, Player: p.ID, Month: season.Month(e.Month)}
	item.Before, item.After = winText(e, season.Metal(e.Place)+" for "+item.Month.Title()+": "+words.Count(m.Points, "points"))
	return item, awarded && found && !tx.Banned(p)
}

// describeMatch describes a match to one of its players, or to everyone if the event has no place.
func describeMatch(tx *persist.Tx, e events.Event) Item {
	rounds := words.Count(e.Match.Rounds, "rounds")
	item := Item{Own: e.Place > 0, After: fmt.Sprintf("%d played a match of %s. Stars: ", e.Match.Players, rounds)}
	if item.Own {
		item.After = fmt.Sprintf("You came %s in a match of %s. Stars: ", words.Rank(e.Place, e.Match.Players), rounds)
	}
	for _, place := range e.Match.Podium {
		p, found := tx.Player(place.Player)
		if place.Player == 0 {
			p.Name = cmp.Or(place.Guest, "a guest")
		} else if !found || tx.Banned(p) {
			p.Name = "someone"
		}
		item.podium = append(item.podium, podiumPlace{p.Name, place.Stars})
	}
	return item
}

func describeAnswer(tx *persist.Tx, e events.Event, item Item, toChallenger bool) (_ Item, valid bool) {
	verb, name := "lost to", "A guest"
	if e.Won {
		verb = "beat"
	} else if e.Drawn {
		verb = "answered"
	}
	valid = true
	if e.Answer != 0 {
		_, name, valid = runOf(tx, e.Answer)
		item.Run = e.Answer
	}
	if toChallenger {
		item.Name, item.After = name, " "+verb+" your challenge in "+item.Mode.Title()+": "+e.Result
	} else {
		item.Before, item.After = "You "+verb+" ", "'s challenge in "+item.Mode.Title()+": "+e.Result
	}
	return item, valid
}
