package runs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/arena"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// OpenRace makes the visitor the host of a new race.
func (m *Manager) OpenRace(v *accounts.Visitor, settings race.Settings) (*race.Racer, error) {
	if mode := settings.Next; mode.Daily || mode.Shared() {
		return nil, fmt.Errorf("%s cannot be raced; try %s", mode.ID, mode.Game.Default)
	}
	if err := m.mayDeal(v); err != nil {
		return nil, err
	}
	if m.o.RationAddresses && !m.hosts.Take(limit.Network(v.Address), m.clock.Now()) {
		return nil, errors.New("too many races from your address; wait a second")
	}
	return m.races.Open(settings, m.entrant(v)), nil
}

// JoinRace enters the visitor in a race, or brings them back to it. A guest comes back with their seat's code.
func (m *Manager) JoinRace(v *accounts.Visitor, code, seat string) (*race.Racer, error) {
	return m.races.Join(random.Typed(code), random.Typed(seat), m.entrant(v))
}

// ShowRace opens a race's wall for the visitor. The wall shows the race to an audience, without entering the visitor in it.
func (m *Manager) ShowRace(v *accounts.Visitor, code string) (*race.Wall, error) {
	return m.races.Show(random.Typed(code), v.Name(), &v.Client.Signal)
}

// RaceIsOpen reports whether anyone is in the race that has the given code.
func (m *Manager) RaceIsOpen(code string) bool { return m.races.IsOpen(code) }

// RaceOf returns the code of a race that goes on and keeps a seat for the visitor, or "".
func (m *Manager) RaceOf(v *accounts.Visitor) string { return m.races.SeatOf(uint64(v.ID())) }

// MembersOf returns a restriction that admits only a club's members to a race. Membership is checked when each player joins. For a nil
// club it returns nil, which admits everyone.
func MembersOf(registry *clubs.Registry, c *clubs.Club) *race.Club {
	if c == nil {
		return nil
	}
	return &race.Club{ID: c.ID, Has: func(player uint64) bool { return registry.ByID(persist.PlayerID(player), c.ID) != nil }}
}

// Races lists the races that can be joined.
func (m *Manager) Races() []race.Listing { return m.races.List() }

// entrant describes a visitor to a race. It keeps the visitor's account in memory until the race releases it, because the race may
// deal a run to someone who has disconnected.
func (m *Manager) entrant(v *accounts.Visitor) race.Entrant {
	account, address := v.Account, v.Address
	account.Hold()
	return race.Entrant{
		Player: uint64(v.ID()), Name: v.Name(), Client: v.Client, Release: account.Release,
		Tell: func(podium *race.Podium, place int) { m.tellPodium(account, podium, place) },
		Deal: func(mode *games.Mode, record games.Record) (*live.Run, error) {
			a, err := m.begin(&Attempt{account: account, address: address, kind: inRace}, mode, record)
			if err != nil {
				return nil, err
			}
			if mode.Game.Secret { // nothing can end the run before this returns
				a.unseal = m.o.Scores.Seal(record.Seed)
			}
			return a.Run, nil
		},
	}
}

func matchOf(podium *race.Podium) *events.Match {
	match := &events.Match{Rounds: podium.Rounds, Players: len(podium.Places)}
	for _, p := range podium.Winners() {
		place := events.MatchPlace{Player: persist.PlayerID(p.Player), Stars: p.Stars}
		if p.Player == 0 {
			place.Guest = p.Name
		}
		match.Podium = append(match.Podium, place)
	}
	return match
}

// publishPodium makes a match public news.
func (m *Manager) publishPodium(podium *race.Podium) {
	if !m.podiums.Take(struct{}{}, m.clock.Now()) {
		return
	}
	event := events.Event{At: podium.At, Kind: news.MatchNews, Match: matchOf(podium)}
	m.o.Queue.Add(writequeue.Job{
		Urgent: true,
		Apply: func(tx *persist.Tx) error {
			event = events.Add(tx, events.Everyone, event)
			return nil
		},
		Done: func(err error) {
			if err == nil {
				m.o.News.Tell([]events.Event{event})
			}
		},
	})
}

// tellPodium adds a match to the news of one of its players.
func (m *Manager) tellPodium(account *accounts.Account, podium *race.Podium, place int) {
	account.Save(func(tx *persist.Tx, p persist.Player) error {
		events.Add(tx, p.ID, events.Event{At: podium.At, Kind: news.MatchNews, Place: place, Match: matchOf(podium)})
		return nil
	}, func(error) { m.o.News.Changed() })
}

// EnterArena seats the visitor on a field of a shared mode.
func (m *Manager) EnterArena(v *accounts.Visitor, mode *games.Mode) *arena.Seat {
	return m.arena.Enter(mode, m.o.Random.Seed(), uint64(v.ID()), v.Name(), v.Client)
}

// InArena reports whether the visitor's session has a seat on a shared field.
func (m *Manager) InArena(v *accounts.Visitor) bool { return m.arena.SeatOf(v.Client) != nil }

// Publish tells watchers what the visitor is playing. An empty activity means that the visitor has stopped playing.
func (m *Manager) Publish(v *accounts.Visitor, activity live.Activity) {
	v.Client.Publish(activity)
	m.o.News.Changed()
}

var errTooManyInvitations = errors.New("too many invitations at once; wait a little")

// Invite invites an online player to the race that has the given code. The player sees the invitation once they are out of their game.
func (m *Manager) Invite(v *accounts.Visitor, name, code string) error {
	invitee := m.o.Accounts.FindOnline(name)
	switch {
	case invitee == nil:
		return fmt.Errorf("%s has left", name)
	case invitee.Settings().Uninvited:
		return fmt.Errorf("%s has turned invitations off", name)
	case !m.invites.Take(keyOf(v), m.clock.Now()):
		return errTooManyInvitations
	}
	invitee.Invitation.Store(&accounts.Invitation{From: v.Name(), Code: code, At: m.clock.Now()})
	m.o.News.Changed()
	return nil
}

// CallClub invites every member of a club who is online to the race that has the given code, apart from those in skip and those who
// have turned invitations off. It returns how many it has invited.
func (m *Manager) CallClub(v *accounts.Visitor, club *race.Club, code string, skip []string) (called int, err error) {
	if club == nil || !club.Has(uint64(v.ID())) {
		return 0, errors.New("only a member can call a room's club")
	}
	if !m.invites.Take(keyOf(v), m.clock.Now()) {
		return 0, errTooManyInvitations
	}
	for _, a := range m.o.Accounts.AllOnline() {
		if club.Has(uint64(a.ID())) && !a.Settings().Uninvited && !slices.Contains(skip, a.Name()) {
			a.Invitation.Store(&accounts.Invitation{From: v.Name(), Code: code, At: m.clock.Now()})
			called++
		}
	}
	m.o.News.Changed()
	return called, nil
}
