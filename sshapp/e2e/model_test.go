package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// person is a player in the simple model with which the arcade is compared.
type person struct {
	name   string
	keys   []string
	times  []int // of their ranked runs of three rings, in milliseconds
	runs   int   // of any kind
	parked bool  // they have an unfinished run of five rings
	banned bool
}

// simulation does the same things to an arcade and to a list of people.
type simulation struct {
	*arcade
	random *rand.Rand
	people []*person
	serial int
}

func (s *simulation) next() int {
	s.serial++
	return s.serial
}

func (s *simulation) someone(except *person) (*person, user) {
	free := slices.DeleteFunc(slices.Clone(s.people), func(p *person) bool { return p.banned || p == except })
	if len(free) == 0 || len(s.people) < 4 {
		name := fmt.Sprint("p", s.next())
		s.people = append(s.people, &person{name: name, keys: []string{name}})
		return s.people[len(s.people)-1], s.player(name)
	}
	p := free[s.random.IntN(len(free))]
	return p, s.key(p.keys[s.random.IntN(len(p.keys))])
}

func (s *simulation) remove(p *person) {
	s.people = slices.DeleteFunc(s.people, func(other *person) bool { return other == p })
}

func (s *simulation) step() {
	p, u := s.someone(nil)
	switch s.random.IntN(12) {
	case 0, 1, 2:
		took := 1000*(1+s.random.IntN(9)) + s.next()
		u.tower(time.Duration(took) * time.Millisecond)
		p.times, p.runs = append(p.times, took), p.runs+1
	case 3, 4:
		s.drop(p, u)
	case 5:
		s.race(p, u)
	case 6:
		other, theirs := s.someone(p)
		theirs.link(u.code())
		p.keys, p.times, p.runs, p.parked = append(p.keys, other.keys...), append(p.times,
			other.times...), p.runs+other.runs, p.parked || other.parked
		s.remove(other)
	case 7:
		if len(p.keys) > 1 {
			u.ok("unlink " + fingerprintOf(p.keys[0]))
			equal(s.t, "runs of an unlinked key", len(s.key(p.keys[0]).runs()), 0)
			p.keys = p.keys[1:]
		}
	case 8:
		u.ok("delete --yes")
		s.remove(p)
	case 9:
		p = s.people[s.random.IntN(len(s.people))]
		s.admin(map[bool]string{false: "ban", true: "unban"}[p.banned], p.name)
		p.banned = !p.banned
	case 10:
		s.stop()
		s.open()
	default:
		s.clock.advance(3 * time.Minute) // this ends the races that were left running
	}
}

// drop cuts the connection in the middle of a run.
func (s *simulation) drop(p *person, u user) {
	term := u.open("play hanoi")
	if !p.parked {
		term.see("Press Enter").press(enter + "13")
		p.parked, p.runs = true, p.runs+1
	}
	check(s.t, term.see("1/31").client.Close())
}

// race leaves a race running.
func (s *simulation) race(p *person, u user) {
	other, theirs := s.someone(p)
	host := u.open("race hanoi-4")
	rival := theirs.open("join " + host.raceCode())
	host.see(other.name).send(enter).see("Starting")
	s.clock.advance(3 * time.Second)
	host.see("0/15").quit()
	rival.see("0/15").quit()
	p.runs++
	other.runs++
}

func (s *simulation) compare() {
	var rows []string
	ranked := slices.DeleteFunc(slices.Clone(s.people), func(p *person) bool { return p.banned || p.times == nil })
	slices.SortFunc(ranked, func(a, b *person) int { return slices.Min(a.times) - slices.Min(b.times) })
	for _, p := range ranked {
		rows = append(rows, fmt.Sprintf("%s:%d", p.name, slices.Min(p.times)))
	}
	equal(s.t, "the table", s.guest().ranking("hanoi-3"), strings.Join(rows, " "))
	for _, p := range s.people {
		var stored profile
		check(s.t, json.Unmarshal([]byte(s.admin("runs", fingerprintOf(p.keys[0]), "--json")), &stored))
		equal(s.t, "name and runs", fmt.Sprint(stored.Name, len(stored.Runs)), fmt.Sprint(p.name, p.runs))
	}
	contains(s.t, s.admin("status", "--json"), fmt.Sprintf(`"players":%d,`, len(s.people)))
}

func TestRandomLivesAgainstAPlainModel(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		a := start(t, func(c *sshapp.Config) { c.Limits.PerAddress = 0 })
		s := simulation{arcade: a, random: rand.New(rand.NewPCG(seed, 0))}
		for range 80 {
			s.step()
			s.compare()
		}
		a.stop()
		s.open()
		s.compare()
		contains(t, a.admin("check"), "ok")
	}
}
