package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestEqualStarsShareAPlaceAndNoStarsWinNone(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada").open("race hanoi-3 --rounds 1")
	code := ada.raceCode()
	bob := a.player("bob").open("join " + code)
	a.player("cyd").open("join " + code)
	ada.see("bob", "cyd").send(enter).see("Starting")
	a.clock.advance(5 * time.Second)
	bob.see("0/7").press(threeRings)
	ada.see("0/7").press(threeRings + "m").choose("End the round").see("The match is a tie")

	for name, rank := range map[string]string{"ada": "1st", "bob": "1st", "cyd": "3rd"} {
		player := a.key(name)
		eventually(t, "the news of the match", func() bool { return strings.Contains(player.ok("news"), "in a match") })
		contains(t, player.ok("news"), "You came "+rank+" of 3 in a match of 1 round. Stars: ada 100, bob 100\n")
	}
}

func TestALockedRoomIsNotListedAndItsWallNeedsTheLongerCode(t *testing.T) {
	t.Parallel()
	a := start(t)
	host := a.player("ada").open("race hanoi-3")
	code := host.raceCode()
	host.press("m").pressUntil(down, "▸ Door").press(right).see("locked")
	a.player("bob").open("race hanoi-3").raceCode()
	a.clock.advance(5 * time.Second)

	lacks(t, a.player("eve").open("").choose("Together").see("bob's race").screen(), "ada's race")
	a.guest().open("screen "+code).ends(1, "is private")
	a.guest().open(host.choose("Put it on a wall").found(`screen \w{12}`)).see("ada")
}

// startRace has ada and bob begin a round, and returns ada's screen and a wall of the room.
func (a *arcade) startRace(mode string) (host, wall *terminal) {
	host = a.player("ada").open("race " + mode)
	code := host.raceCode()
	a.player("bob").open("join " + code)
	wall = a.guest().open("screen " + code)
	host.see("bob").send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	return host, wall
}

func TestLongGamesHaveLongerRounds(t *testing.T) {
	t.Parallel()
	for mode, limit := range map[string]string{"mines-medium": " 5:00 left", "mines-hard": "15:00 left", "2048-classic": "30:00 left"} {
		_, wall := start(t).startRace(mode)
		wall.see(limit)
	}
}

func TestOnceHalfHaveLostWithAScoreTheOthersHaveFiveMinutes(t *testing.T) {
	t.Parallel()
	host, wall := start(t).startRace("2048-classic")
	host.see("Score").pressUntil(strings.Repeat(left+down+right+up, 5), "Watching bob")
	wall.see(" 5:00 left")
}

func TestARoomIsNotHandedToAPlayerWhoIsAway(t *testing.T) {
	t.Parallel()
	a := start(t)
	host := a.player("ada").open("race hanoi-3")
	bob := a.player("bob").open("join " + host.raceCode())
	host.see("bob").send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	bob.see("0/7").quit()
	host.see("away").press(threeRings+"m").choose("Players").pressUntil(down, "▸.* bob").press(enter)
	host.pressUntil(down, "▸ Make them the host").send(enter).see("is away")
}

func TestAnAddressOpensSixtyRacesInABurstAndThenOneASecond(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay)
	for n := range 60 { // Two keys share the work, so that neither reaches a player's own limit on deals.
		a.key(fmt.Sprint("host ", n%2)).from("192.0.2.7").openIn(narrow, "race hanoi-3").see("join").quit()
	}
	ada := a.key("ada").from("192.0.2.7")
	ada.open("race hanoi-3").ends(1, "too many races")
	ada.from("198.51.100.1").open("race hanoi-3").raceCode()
	a.clock.advance(time.Second)
	ada.open("race hanoi-3").raceCode()
}

func TestAPlayerSendsEightInvitationsInABurstAndThenOneInTenSeconds(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("bob").open("")
	a.clock.advance(5 * time.Second)
	ada := a.player("ada").open("").choose("Together")
	invite := func(answer string) {
		t.Helper()
		ada.pressUntil(down, "▸ bob").send(enter).see(answer).pressUntil("q", "Open a race").press(home)
	}
	for range 8 {
		invite("bob is invited")
	}
	invite("oo many invitations")
	a.clock.advance(10 * time.Second)
	invite("bob is invited")
}

func TestGuestsAtOneAddressShareAFirstTryAtAChallenge(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay)
	ada := a.player("ada")
	term := ada.open("play hanoi-3")
	run := term.tower(9 * time.Second)
	a.clock.advance(guardTime)
	term.press("g").see("challenge " + run)

	for i, address := range []string{"192.0.2.7", "192.0.2.7", "198.51.100.1"} {
		guest := a.guest().from(address).open("challenge " + run).press(enter).see("0/7")
		a.clock.advance(time.Duration(i+1) * time.Second)
		guest.send(threeRings).see("You beat the ghost").quit()
	}
	eventually(t, "the last guest's answer", func() bool { return strings.Contains(ada.news(), "3.000s") })
	contains(t, ada.news(), "1.000s")
	lacks(t, ada.news(), "2.000s")
}

func TestEachMatchIsNewsOnceAndReadingItClearsIt(t *testing.T) {
	t.Parallel()
	a := start(t)
	for range 2 {
		host, _ := a.startRace("hanoi-3 --rounds 1")
		host.see("0/7").press(threeRings + "m").choose("End the round").see("wins the match").quit()
	}
	ada := a.key("ada")
	eventually(t, "the news of both", func() bool { return strings.Count(ada.news(), "You came") == 2 })
	term := ada.open("").see("2 new").press("v").see("You came").press("q").see("1 new")
	lacks(t, term.press("v").see("You came").press("q").screen(), "new", "a match")
}
