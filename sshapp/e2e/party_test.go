package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

func (term *terminal) found(pattern string) string {
	term.t.Helper()
	term.until(pattern, term.matches(pattern))
	return regexp.MustCompile(pattern).FindString(term.screen())
}

func TestAnOfficeBehindOneAddressPlaysAMatch(t *testing.T) {
	t.Parallel()
	a := start(t)
	host := a.player("ada").open("race hanoi-3 --rounds 1")
	code := host.raceCode()
	wall := a.guest().open("screen "+strings.ToLower(code)).see("join "+code, "1 player")
	var guests []*terminal
	for range 63 {
		guests = append(guests, a.guest().openIn(narrow, "join "+code))
	}
	a.guest().open("join "+code).ends(1, "is full")
	a.clock.advance(5 * time.Second)
	a.key("dan").open("").choose("Together").see("64 in")
	wall.see("64 players")
	last := guests[62].see(" you")
	wayBack, name := last.found(`join \w+ --seat \w+`), last.found(`guest \d+ you`)
	name = strings.TrimSuffix(name, " you")

	host.see("64 players").send(enter)
	wall.see("Starting in 3")
	a.clock.advance(3 * time.Second)
	last.see("0/7", "64 you:0%", "63 g", "1 ada:0%").press("13")
	back := a.guest().openIn(narrow, wayBack).see("1/7")
	last.see("another window")
	a.clock.advance(2 * time.Second)
	wall.see("1 " + name) // over their board, which the wall shows only until they finish
	back.press(threeRings[2:])
	a.clock.advance(time.Second)
	wall.see(name+"  2.000s", "2 ada", "4:57 left")
	host.press(threeRings + "m").choose("End the round")
	wall.see(name+" wins the match", "100", "50", "2nd")
	back.see("wins the match", " you").send("c").see("64 players, 1 round", "2. ada, 50 stars", "3. guest")
	eventually(t, "the news", func() bool {
		return strings.Contains(a.key("ada").ok("news"), "You came 2nd of 64 in a match of 1 round. Stars: a guest 100, ada 50\n")
	})
	lacks(t, wall.output()+host.output()+guests[0].output()+a.log.String(), wayBack[len(wayBack)-12:])

	a.stop()
	for _, term := range []*terminal{wall, host, back} {
		term.ends(0, "Room "+code+" has ended")
		contains(t, term.output(), "2. ada, 50 stars")
	}
}

func TestAPrivateRoomAndItsWall(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob, eve := a.player("ada"), a.player("bob"), a.player("eve")
	ada.found("floor3", bob)
	eve.open("race mines --club floor3").ends(1, "no club named")
	host := ada.open("race mines --club floor3")
	code := host.raceCode()
	eve.open("join "+code).ends(1, "members of a club")
	eve.open("screen "+code).ends(1, "is private")
	member := bob.open("join " + code).send("m").see("Only the host")
	a.clock.advance(5 * time.Second)
	lacks(t, eve.open("").choose("Together").screen(), "ada's race")

	show := host.press("m").see("floor3").choose("Put it on a wall").found(`screen \w{12}`)
	wall := a.guest().open(strings.ToLower(show)).see("bob")
	for range 3 {
		a.guest().open(show)
	}
	a.guest().open(show).ends(1, "4 walls")
	host.press("q").pressUntil(down, "▸ Time limit").press(right + "q")
	a.clock.advance(time.Minute)
	member.see("The host is idle").send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	lacks(t, wall.see("1:00 left", "ada", "bob").screen(), "▀", "▄", "█")
	a.clock.advance(40 * time.Minute)
	wall.see("Nobody wins round 1")

	host.press("m").choose("Remove a wall").choose("Players").choose("bob").choose("Remove them")
	wall.see("removed this wall")
	member.see("removed you")
	a.guest().open(show).ends(1, "no race has that code")
	bob.open("join "+code).ends(1, "removed you")
}

func TestAGuestWhoStepsOutKeepsTheirStarsAndAMatchEndsOnPurpose(t *testing.T) {
	t.Parallel()
	a := start(t)
	host := a.player("ada").open("race hanoi-3")
	guest := a.guest().open("join " + host.raceCode())
	host.see("guest").send(enter).see("Starting")
	a.clock.advance(5 * time.Second)
	guest.see("0/7").press(threeRings)
	host.press("m").choose("End the round").see("wins round 1")
	guest.send("q").see("To return: join").choose("Together").choose("ada's race").see("100 ★")
	lacks(t, guest.screen(), "away")
	lacks(t, host.press("m"+enter+enter+"q").screen(), "wins the match")
	host.press("m").choose("End the match").choose("End the match").see("wins the match")
}

func TestAGuestTakesANameForTheVisit(t *testing.T) {
	t.Parallel()
	address, posts := mockChat(t, nil)
	a := start(t, postingTo(address))
	host := a.player("ada").open("race hanoi-3 --rounds 1")
	join := "join " + host.raceCode()
	remy := a.guest().open(join + " --name remy").see("guest remy")
	for name, cause := range map[string]string{"ADA": "taken", "rerny": "taken", "admin": "reserved", "'a b'": "not allowed", "30": "digits"} {
		a.guest().open(join+" --name "+name).ends(1, cause)
	}
	a.player("bob").open(join + " --name eve").see("bob").quit()
	a.guest().open(join).choose("Choose a name").send("kim" + enter).see("guest kim")
	a.guest().open("").choose("Choose a name").send("lee"+enter).see("guest lee", "online")
	contains(t, a.guest().talk("text").say("name max"), "You are now guest max")
	a.guest().fails("name max", 1, "ssh-keygen -t ed25519")

	host.see("guest remy", "guest kim").send(enter).see("Starting in 3")
	a.clock.advance(3 * time.Second)
	remy.see("0/7")
	a.clock.advance(2 * time.Second)
	remy.press(threeRings)
	host.press("m").choose("End the round").see("guest remy wins the match")
	a.stop()
	contains(t, receive(t, posts), "`guest remy` 100")
	lacks(t, string(must(os.ReadFile(a.path("arcade.db")))), "remy")
}

func TestEnterOnReadyKeepsMeInAndTheHostSeesWhoWouldMissTheRound(t *testing.T) {
	t.Parallel()
	a := start(t)
	host := a.player("ada").open("race hanoi-3")
	join := "join " + host.raceCode()
	bob := a.player("bob").openIn(narrow, join).see("▸ Ready", "earns 100 stars").press(enter + enter).see("You are in")
	cyd := a.player("cyd").open(join).choose("Sit out").see("You are sitting out")
	a.player("dee").open(join).press("?")
	host.see("cyd, dee would miss this round", "sitting out", "in a menu")
	cyd.press(enter).see("You are in")
	host.see(" dee would miss").send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	bob.see("0/7")
	cyd.see("0/7")
}

func TestAfterADropPlainSSHLeadsBackToTheRace(t *testing.T) {
	t.Parallel()
	a := start(t)
	host, _ := a.startRace("hanoi-3")
	check(t, host.see("0/7").press("13").client.Close())
	a.key("ada").open("").see("Your race is still on", "▸ Your race").press(enter).see("Round 1", "1/7")
	lacks(t, a.player("cyd").open("").see("Together").screen(), "Your race")
}

func TestAnInvitationShowsOnTodayAndOneKeyTakesIt(t *testing.T) {
	t.Parallel()
	a := start(t)
	bob := a.player("bob").open("").choose("Today")
	a.clock.advance(5 * time.Second)
	ada := a.player("ada").open("").choose("Together").choose("bob")
	a.clock.advance(5 * time.Second)
	bob.see("ada invites you").press("i").see("You are in")
	ada.see("Everyone is ready")
}

func TestANewArcadesLobbyFitsAndDrawsNoEmptyPanel(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.key("ada").open("").see("More", "u ASCII")
	for range 12 {
		lacks(t, term.press(down).screen(), "▼", "▲", "─ Today ─", "─ Fifteen", "yet")
	}
	bob := a.player("bob")
	bob.tower(time.Second)
	term = bob.open("").pressUntil(down, "▸ Hanoi").see("─ Hanoi 3 rings ─")
	lacks(t, term.pressUntil(down, "▸ Learn").screen()+term.choose("More").screen(), "─ Hanoi", "ASCII")
}

func TestTheBellRingsForAnInvitationAndARoundOnlyIfAskedTo(t *testing.T) {
	t.Parallel()
	a := start(t)
	bob := a.player("bob").open("").set("Bell", "on")
	a.clock.advance(5 * time.Second)
	ada := a.player("ada").open("").choose("Together").choose("bob")
	a.clock.advance(5 * time.Second)
	equal(t, "rings for the invitation", strings.Count(bob.see("ada invites you").press(down).press("i").output(), "\a"), 1)
	ada.see("Everyone is ready").send(enter).see("Starting")
	bob.see("Starting")
	a.clock.advance(3 * time.Second)
	equal(t, "rings by the round's start", strings.Count(bob.see("Moves").output(), "\a"), 2)
	lacks(t, ada.see("Moves").output(), "\a")
}

func TestTheWallShowsWhoIsStillPlayingInLettersThatReadAcrossARoom(t *testing.T) {
	t.Parallel()
	a := start(t)
	racers := []*terminal{a.player("ada").open("race hanoi-3 --rounds 1")}
	code := racers[0].raceCode()
	for _, name := range []string{"bob", "cyd", "dee", "eve", "tim"} {
		racers = append(racers, a.player(name).open("join "+code))
	}
	wall := a.guest().openIn(window{width: 160, height: 50}, "screen "+code)
	racers[0].see("6 players").send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	for _, racer := range racers[:5] {
		a.clock.advance(time.Second)
		racer.see("0/7").press(threeRings)
	}
	lacks(t, wall.see("─ 6 tim ─", "eve  5.000s").screen(), " 1 ada ", " 4 dee ")
	racers[5].press(threeRings)
	lacks(t, wall.see("ada wins the match", "The match is over").screen(), "Next")
}

func TestAnInvitationHidesNoButtonAndStopsAsking(t *testing.T) {
	t.Parallel()
	a := start(t)
	bob := a.player("bob").openIn(narrow, "").choose("Clubs")
	a.clock.advance(5 * time.Second)
	a.player("ada").open("").choose("Together").choose("bob")
	a.clock.advance(5 * time.Second)
	bob.see("ada invites you", "Make a club", "[Back]", "q back")
	a.clock.advance(2 * time.Minute)
	lacks(t, bob.press("").screen(), "invites")
	lacks(t, bob.press("q").see("Invited").choose("Together").choose("ada's race").see("You are in").press("qq").screen(), "Invited")
}

func TestATiedRoundNamesNoWinnerAndAnIdleHostIsShownAsSittingOut(t *testing.T) {
	t.Parallel()
	a := start(t)
	host := a.player("ada").open("race hanoi-3")
	join := "join " + host.raceCode()
	bob, cyd := a.player("bob").open(join), a.player("cyd").open(join)
	host.see("3 players").send(enter).see("Starting")
	a.clock.advance(4 * time.Second)
	bob.see("0/7").press(threeRings)
	cyd.see("0/7").press(threeRings)
	a.clock.advance(30 * time.Second)
	bob.see("Round 1 is a tie", "The lead is shared").found("ada host +sitting out")
	host.see("Start, and you are in")
}
