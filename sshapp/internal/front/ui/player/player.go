// Package player holds what one session remembers about its player, and what several families of screens work out from that.
// Each concern is a small type of its own, so that a family takes only those that it needs.
package player

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// Player is the session's visitor, with a copy of their name and settings. Screens paint from the copy,
// so a change that the player makes in another window shows only after Reload.
type Player struct {
	*accounts.Visitor
	Name     string
	Settings persist.Settings

	// LatestMode is the mode of the latest run in this session, or nil.
	LatestMode *games.Mode

	newsRead uint64
}

// New returns the player of a visit.
func New(visitor *accounts.Visitor) *Player {
	p := &Player{Visitor: visitor}
	p.Reload()
	return p
}

// Reload copies the name and the settings from the account again.
func (p *Player) Reload() { p.Name, p.Settings = p.Visitor.Name(), p.Visitor.Settings() }

// ChangeSettings changes the player's settings, for this session and for later ones.
func (p *Player) ChangeSettings(change func(*persist.Settings)) {
	p.Visitor.ChangeSettings(change)
	p.Reload()
}

// NewsRead returns the number of the latest news item that the player has seen in this session.
func (p *Player) NewsRead() uint64 { return p.newsRead }

// MarkRead notes that the player has seen some news items, and so everything older too.
func (p *Player) MarkRead(items ...news.Item) {
	latest := p.newsRead
	for _, item := range items {
		latest = max(latest, item.Number)
	}
	if latest > p.newsRead {
		p.newsRead = latest
		p.SetNewsRead(latest)
	}
}

// GuestNotice tells a guest why nothing of theirs is kept, in a long form for the wide layout or in a short form.
func (p *Player) GuestNotice(wide bool) string {
	switch {
	case p.Fingerprint != "" && wide:
		return "Your address has made too many players today: as a guest, nothing is kept."
	case p.Fingerprint != "":
		return "Guest for today: nothing is kept"
	case wide:
		return "Nothing is kept for a guest. Run " + words.MakeKey + ", and connect again."
	default:
		return "Guest. For a key: " + words.MakeKey
	}
}

// GuestLines is like GuestNotice, for a place that has several lines. The command has a line to itself, so that it is never broken.
func (p *Player) GuestLines() []widget.Text {
	if p.Fingerprint != "" {
		return []widget.Text{widget.Warning(p.GuestNotice(true))}
	}
	return []widget.Text{
		widget.Warning("To keep your results, leave and run"), widget.Strong(words.MakeKey),
		widget.Muted("Press Enter at each question, then connect again."),
	}
}
