package screen

import (
	"slices"
	"strings"
	"testing"
)

// logged is a screen that notes each call that the stack makes to it.
type logged struct {
	Screen
	name string
	log  *[]string
}

func (s *logged) note(call string) { *s.log = append(*s.log, call+" "+s.name) }
func (s *logged) Refresh()         { s.note("refresh") }
func (s *logged) Shown()           { s.note("show") }
func (s *logged) Hidden()          { s.note("hide") }
func (s *logged) Closed()          { s.note("close") }

func TestTheStackTellsEachScreenWhatBecomesOfIt(t *testing.T) {
	var log []string
	named := func(name string) Screen { return &logged{name: name, log: &log} }
	lobby, a, b, c, d := named("lobby"), named("a"), named("b"), named("c"), named("d")
	var stack Stack
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() { stack.Start(lobby, a) }, "show a"},
		{func() { stack.Push(b) }, "hide a, show b"},
		{func() { stack.Replace(a, c) }, "hide c"},
		{func() { stack.Replace(a, d) }, ""},
		{func() { stack.Replace(b, d) }, "show d, refresh d"},
		{func() { stack.CloseWhere(func(s Screen) bool { return s != lobby }) }, "close c"},
		{stack.Back, "hide d, close d, show lobby"},
	} {
		log = nil
		step.do()
		if got := strings.Join(log, ", "); got != step.want {
			t.Fatalf("got %q, want %q", got, step.want)
		}
	}
}

func TestAFullStackClosesItsOldestScreenButNeverTheLobby(t *testing.T) {
	var log []string
	lobby, oldest := &logged{name: "lobby", log: &log}, &logged{name: "oldest", log: &log}
	var stack Stack
	stack.Start(lobby, oldest)
	for range maxScreens - 1 {
		stack.Push(&logged{name: "newer", log: &log})
	}
	if stack.Depth() != maxScreens || !stack.IsOpen(lobby) || stack.IsOpen(oldest) || !slices.Contains(log, "close oldest") {
		t.Fatalf("%d screens are open after %q", stack.Depth(), log)
	}
}
