package together

import (
	"slices"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// clubMenu holds what the lists about one club show. They read it again whenever the club has changed.
type clubMenu struct {
	*Services
	roll clubs.Roll
}

// ManageClub opens the list of what the player can do with a club.
func ManageClub(s *Services, c *clubs.Club) {
	m := &clubMenu{Services: s, roll: clubs.Roll{Club: &clubs.Club{ID: c.ID, Name: c.Name}}}
	const help = "Every member can invite friends. The owner can replace the code, turn on a secret page with a feed for a chat, " +
		"remove a member, hand the club over or delete it."
	m.list(help, func() (string, []widget.Line) {
		return words.Count(len(m.roll.People), "members") + ". " + m.roll.OwnerName + " owns it.", m.lines()
	})
}

// list opens a list about the club, which says so if the player is no longer in the club.
func (m *clubMenu) list(help string, read func() (string, []widget.Line)) {
	m.Dialogs.List(screen.Topic{Title: m.roll.Name, Text: help}, func() (string, []widget.Line) {
		now := m.Clubs.ByID(m.Player.ID(), m.roll.ID)
		if now == nil {
			return "You are no longer in this club.", nil
		}
		if now != m.roll.Club {
			var err error
			m.roll, err = m.Clubs.Roll(now, m.Player.ID())
			m.Complain(err)
		}
		return read()
	})
}

// clubChange is one of the registry's methods that change a club of the visitor's, which it finds by name.
type clubChange func(v *accounts.Visitor, name string) (*clubs.Club, error)

// change makes a change in the background, since that waits for the disk. If the change is made, then is called with the changed club.
func (m *clubMenu) change(do clubChange, then func(*clubs.Club)) {
	name, asking := m.roll.Name, m.Top()
	m.Send(screen.Work(func() func() {
		c, err := do(m.Player.Visitor, name)
		return func() {
			if !m.Complain(err) && m.Top() == asking {
				then(c)
			}
		}
	}))
}

// confirmed returns a line that makes a change once the player has agreed to it.
func (m *clubMenu) confirmed(label, warning, yes string, do clubChange, then func(*clubs.Club)) widget.Line {
	return widget.Opens(label, "", func() { m.Dialogs.Confirm(m.roll.Name, warning, yes, func() { m.change(do, then) }) })
}

func (m *clubMenu) goBack(*clubs.Club) { m.Back() }

func (m *clubMenu) lines() []widget.Line {
	lines := []widget.Line{widget.Opens("Members", "", m.openMembers)}
	if m.roll.Token != "" {
		lines = append(lines, widget.Opens("Its secret page", "and feed", func() { m.showPage(m.roll.Club) }))
	}
	leave := m.confirmed("Leave", "To come back you will need its code.", "Leave "+m.roll.Name, m.Clubs.Leave, m.goBack)
	if !m.roll.Owned {
		return append(lines, leave)
	}
	return slices.Concat(lines, m.pageLines(), []widget.Line{
		m.confirmed("Replace its code", "The line that you have sent to friends will stop working.", "Replace the code", m.Clubs.NewCode,
			func(c *clubs.Club) { InviteToClub(m.Services, c) }),
		leave,
		m.confirmed("Delete it", "This ends the club for all its members, for good. Their runs stay.", "Delete "+m.roll.Name,
			m.Clubs.Delete, m.goBack),
	})
}

func (m *clubMenu) pageLines() []widget.Line {
	turn := func(on bool) clubChange {
		return func(v *accounts.Visitor, name string) (*clubs.Club, error) { return m.Clubs.SetPage(v, name, on) }
	}
	if m.roll.Token == "" {
		const warning = "Whoever has the page's secret address can see the members' names and results."
		return []widget.Line{m.confirmed("Turn its page on", warning, "Turn it on", turn(true), m.showPage)}
	}
	const warning = "The address that people have, and its feed, will stop working."
	return []widget.Line{
		m.confirmed("Replace its page's address", warning, "Replace it", turn(true), m.showPage),
		m.confirmed("Turn its page off", warning, "Turn it off", turn(false), func(*clubs.Club) { m.Note = widget.Good("The page is off.") }),
	}
}

func (m *clubMenu) showPage(c *clubs.Club) {
	link := m.Address.Site + c.Path()
	m.Send(screen.Copy(link))
	m.Dialogs.Text(c.Name, link, "", c.PageAdvice(m.Address))
}

func (m *clubMenu) openMembers() {
	const about = "The longest-standing come first."
	m.list(about+" The owner can remove a member, or hand the club over to one.", func() (_ string, lines []widget.Line) {
		for _, person := range m.roll.People {
			line := widget.Opens(person.Name, m.Calendar.Format(person.Joined, "since Jan 2, 2006"), nil)
			if m.roll.Owned && person.Name != m.roll.OwnerName {
				line.Open = func() { m.openMember(person.Name) }
			}
			lines = append(lines, line)
		}
		return about, lines
	})
}

func (m *clubMenu) openMember(member string) {
	about := func(do func(*accounts.Visitor, string, string) (*clubs.Club, error)) clubChange {
		return func(v *accounts.Visitor, name string) (*clubs.Club, error) { return do(v, name, member) }
	}
	m.list(member, func() (string, []widget.Line) {
		return member, []widget.Line{
			m.confirmed("Make them the owner", "Only "+member+" can give the club back to you.", "Hand it over", about(m.Clubs.HandOver), m.goBack),
			m.confirmed("Remove them", "This also replaces the club's code and its page's address, since "+member+" knows both.",
				"Remove "+member, about(m.Clubs.Remove), m.goBack),
		}
	})
}
