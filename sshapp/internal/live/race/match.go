package race

import (
	"cmp"
	"slices"
	"time"
)

// MaxRounds is the largest number of rounds that a host can set for a match.
const MaxRounds = 99

// Score is what a player has earned in a match.
type Score struct{ Stars, Wins int }

// compare orders two scores, the better first. Among equal stars, more wins are better.
func (s Score) compare(other Score) int { return cmp.Or(other.Stars-s.Stars, other.Wins-s.Wins) }

// Podium is the standing of a match at one moment. It is never changed once it has been made.
type Podium struct {
	Rounds int
	Places []Place // everyone who is present or has taken part, the most stars first
	At     time.Time
}

// Place is a line of a podium. Equal scores share a rank.
type Place struct {
	Rank, Stars int
	Player      uint64
	Name        string
}

// Winners returns the first three places, leaving out any place without a star.
func (p *Podium) Winners() []Place {
	return slices.DeleteFunc(slices.Clone(p.Places[:min(3, len(p.Places))]), func(place Place) bool { return place.Stars == 0 })
}

func (r *room) tally() (*Podium, []*seat) {
	podium, seats := &Podium{At: r.now()}, r.seatsThat((*seat).isInStandings)
	if r.round != nil {
		podium.Rounds = r.round.number
	}
	if r.round.underWay() {
		podium.Rounds--
	}
	slices.SortStableFunc(seats, func(a, b *seat) int { return a.compare(b.Score) })
	for _, s := range seats {
		rank := 1 + slices.IndexFunc(seats, func(other *seat) bool { return other.Score == s.Score })
		podium.Places = append(podium.Places, Place{rank, s.Stars, s.Player, s.Name})
	}
	return podium, seats
}

func (r *room) endMatch() {
	podium, seats := r.tally()
	r.podium = podium
	if !r.private && r.Listed() && len(podium.Winners()) > 0 {
		defer r.all.afterUnlock(func() { r.all.Publish(podium) })
	}
	for i, s := range seats {
		if tell := s.Tell; podium.Places[0].Stars > 0 {
			r.all.afterUnlock(func() { tell(podium, podium.Places[i].Rank) })
		}
	}
}

func (r *room) newMatch() {
	r.podium, r.round, r.private = nil, nil, false
	for _, s := range r.seats {
		s.Score = Score{}
	}
}
