package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestWatching(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada").open("play fifteen-3x3")
	watcher := a.guest().openIn(window{40, 20, "vt100", nil}, "watch ADA").see("between games")
	board := ada.press(enter).see("1 watching").board()
	equal(t, "the watcher's board", string(watcher.see("Moves 0").board()), string(board))
	watcher.press(up + down + left + right + "rt")
	equal(t, "moves after the watcher's keys", ada.press("").figure("Moves"), 0)
	ada.press(solution(board)[0])
	watcher.see("Moves 1")

	ada.press("q3").step(up)
	watcher.see("Score", "()")
	ada.press("p")
	lacks(t, watcher.see("Paused").screen(), "()", "##")

	a.clock.advance(5 * time.Second)
	second := a.key("bob").open("").see("ada plays Snake normal").choose("Together").choose("ada").see("Paused")
	ada.see("2 watching")
	second.quit()
	a.clock.advance(14 * time.Minute)
	ada.see("1 watching").press("q").visit("Settings").choose("Watching")
	watcher.see("turned watching off")
	a.guest().open("watch ada").ends(1, "turned watching off")
	a.guest().open("watch nobody").ends(1, "is online")
	a.clock.advance(44 * time.Minute)
	watcher.press("")
}

func TestARecordIsNewsInTheLobbyAlone(t *testing.T) {
	t.Parallel()
	a := start(t)
	lobby, playing := a.key("bob").open(""), a.key("cyd").open("play hanoi").press(enter)
	a.player("ada").tower(time.Second)
	eventually(t, "the news", func() bool {
		a.clock.advance(5 * time.Second)
		return strings.Contains(lobby.press("").screen(), "New record in Hanoi 3 rings: ada")
	})
	lacks(t, playing.press("").screen(), "ada")
}

func (term *terminal) raceCode() string {
	return regexp.MustCompile(`join ([A-Z0-9]{4})`).FindStringSubmatch(term.see(" with ").screen())[1]
}

func TestARace(t *testing.T) {
	t.Parallel()
	a := start(t)
	host := a.player("ada").open("race fifteen-3x3")
	code := host.raceCode()
	host.see("ssh -t -p").send(enter).see("Nobody else is ready")
	a.clock.advance(5 * time.Second)
	bob := a.player("bob").open("").see("ada has a race open").choose("Together").choose("ada's race")
	guest := a.guest().openIn(narrow, "join "+strings.ToLower(code))
	bob.see("You are in. ada starts")
	host.see("bob", "guest").send(enter)
	guest.see("Starting in 3")
	equal(t, "the countdown in large digits", fmt.Sprint(slices.Collect(maps.Keys(guest.largeNumbers(4, true)))), "[3]")
	a.clock.advance(3 * time.Second)
	board := host.see("Moves").board()
	equal(t, "bob's deal", string(bob.see("Moves").board()), string(board))
	equal(t, "the guest's deal", string(guest.see("Moves", "you:", "ada:").board()), string(board))

	keys := solution(board)
	check(t, bob.press(keys[0]).client.Close())
	host.see("away")
	a.clock.advance(2 * time.Second)
	bob = a.key("bob").open("join "+code).see("Moves").send(strings.Join(keys[1:], "")).see("Watching ada", "4:58 left")
	bob.see("You finished 1st: 2.000s")
	a.clock.advance(time.Second)
	equal(t, "the board that bob watches", string(bob.see("Moves").board()), string(board))
	host.press(keys[0])
	bob.until("ada's move", func() bool { return string(bob.board()) == string(host.board()) })
	bob.press(tab).see("Watching guest").press("1").send("2").see("One reaction at a time")
	host.see("bob: gg", "1 bob").send(strings.Join(keys[1:], "")).see("2 ada", "2.000s", "3.000s")
	equal(t, "table", a.guest().ranking("fifteen-3x3"), "")
	equal(t, "the stored run", a.key("ada").runs()[0].Reason, "a race")
	late := a.player("cyd").open("join "+code).see("You are in the next round", "Watching guest")

	guest.see("0:30 left")
	a.clock.advance(30 * time.Second)
	host.see("bob wins round 1", "2.000s  100 ★", "sitting out", " would miss this round")
	late.choose(" 1 bob").see("by bob").press("q")
	host.press(home + right + down + left + left).choose("Start round 2")
	guest.see("You missed this round")
	a.clock.advance(3 * time.Second)
	late.see("Round 2: Hanoi 3 rings", "0/7").send("r").see("Give up?").press("x").see("0/7")
	a.clock.advance(time.Second)
	for _, racer := range []*terminal{host, late} {
		racer.see("0/7").press(threeRings)
		a.clock.advance(time.Second)
	}
	bob.see("0/7").press("r" + enter)
	guest.see("ada wins round 2", "150 ★", "You are sitting out")

	bob.quit()
	a.key("bob").ok("name bobby")
	bob = a.key("bob").open("join " + code)
	equal(t, "bob's lines after he is back", strings.Count(host.see("bobby").screen(), "bob"), 1)
	equal(t, "his points", host.matches(`bobby .* 100 ★`)(), true)

	// A round that its players have left does not hold up the room.
	a.clock.advance(guardTime)
	guest.press(enter).choose("Sit out").see("You are sitting out")
	host.send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	for _, racer := range []*terminal{host, late, bob} {
		racer.see("0/7").quit()
	}
	guest.see("1:00")
	a.clock.advance(time.Minute)
	guest.see("Nobody wins round 3", "Start round 4")
}

func TestAnInvitationWaitsForTheLobbyAndCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	a := start(t)
	bob := a.player("bob").open("play hanoi-3").press(enter)
	a.player("cyd").open("").set("Invitations", "off")
	a.clock.advance(5 * time.Second)
	ada := a.player("ada").open("").choose("Together").pressUntil(down, "▸ cyd").send(enter).see("turned invitations off")
	ada.pressUntil(down, "▸ bob").send("i").see("bob is invited")
	a.clock.advance(5 * time.Second)
	lacks(t, bob.press("").screen(), "ada")
	bob.send(threeRings).saved()
	contains(t, a.guest().ok("who --json"), `{"name":"bob","guest":false,"watchable":true}`)
	bob.press("q").see("ada invites you").choose("Invited")
	ada.see("2 players", "Everyone is ready")
}

func TestTheArenaPlaysRoundsWithAPodium(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.player("ada").open("play arena").see("Press Enter").press(enter).see("round 1  3:00")
	a.clock.advance(3*time.Minute + time.Second)
	term.see("bot wins", "You are 3rd of 3", "Next round in")
	a.clock.advance(8 * time.Second)
	term.see("round 2  3:00", "you")
}

func TestRaceCodesAndHosts(t *testing.T) {
	t.Parallel()
	a := start(t)
	racers := []*terminal{a.player("p0").open("race snake")}
	code := racers[0].raceCode()
	for i := 1; i < 3; i++ {
		racers = append(racers, a.player(fmt.Sprint("p", i)).open("join "+code))
	}
	a.guest().open("join 0000").ends(1, "no race has that code")
	a.guest().open("race daily-snake").ends(1, "cannot be raced")
	racers[0].quit()
	racers[1].see("p1 host").send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	racers[1].see("Score").send("p").see("no pauses")
	equal(t, "head", racers[1].press("?q").step("").head(), spot{5, 8})
	for _, racer := range racers[1:] {
		racer.quit()
	}
	a.clock.advance(5 * time.Minute)
	a.guest().open("join "+code).ends(1, "expired")
}

func TestRacingAGhost(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada").open("play fifteen-3x3").press(enter)
	board := ada.board()
	keys := strings.Join(solution(board), "")
	a.clock.advance(5 * time.Second)
	ada.send(keys).saved()

	bob := a.player("bob").open("play fifteen-3x3").press("bg").see("Ghost: ada").press(enter)
	equal(t, "the ghost's deal", string(bob.board()), string(board))
	a.clock.advance(4 * time.Second)
	bob.send(keys).see("You beat the ghost", "Not ranked").saved()
	a.clock.advance(guardTime)
	bob.press(enter).see("Moves")
	a.clock.advance(6 * time.Second)
	bob.see("1 ada", "5.000s").send(keys).see("The ghost wins")
	equal(t, "table", a.guest().ranking("fifteen-3x3"), "ada:5000")
}

func TestTheArena(t *testing.T) {
	t.Parallel()
	a := start(t)
	first := a.player("p0").open("play arena").see("Press Enter").press(enter).see("you", "━")
	a.clock.advance(time.Second)
	equal(t, "bots", strings.Count(first.press("").see("Boa bot").screen(), "bot"), 2)
	equal(t, "a name on the field and one on the scoreboard", strings.Count(first.screen(), "Boa"), 2)
	all := []*terminal{first}
	for i := 1; i < 7; i++ {
		all = append(all, a.player(fmt.Sprint("p", i)).openIn([]window{wide, narrow}[i%2], "play arena").see("Press Enter").press(enter).see("•"))
	}
	lacks(t, first.step("").see("p1", "p5").screen(), "bot", "p6")
	all[6].step("").see("bot", "p6")
	a.guest().open("watch p0").see("Watching p0", "p5").quit()
	first.repeat(func() { first.step("p") }, first.matches("Hit the wall|Ran into"))
	a.clock.advance(15 * snakeStep)
	first.see("you")
	for _, term := range all {
		term.quit()
	}
	steps := regexp.MustCompile(`lateness_seconds_count \d+`)
	before := steps.FindString(a.get("/metrics"))
	a.clock.advance(time.Minute)
	equal(t, "steps after the last has left", steps.FindString(a.get("/metrics")), before)
	equal(t, "runs", len(a.key("p0").runs()), 0)
}

func TestOneKeyInTwoWindowsHasOneSnakeInTheArena(t *testing.T) {
	t.Parallel()
	a := start(t)
	enterAs := func(u user) *terminal { return u.open("play arena").see("Press Enter").press(enter).see("round 1") }
	ada := a.player("ada")
	bob, first := enterAs(a.player("bob")), enterAs(ada)
	second := enterAs(ada)
	first.see("another window", "Press Enter").quit()
	equal(t, "ada's lines on the scoreboard", len(regexp.MustCompile(`(?m) ada +$`).FindAllString(bob.step("").see("ada").screen(), -1)), 1)
	second.step("").see("▸ada")
	a.guest().open("watch ada").see("Watching ada", "bob")
	enterAs(a.guest())
	enterAs(a.guest()).step("").see("guest")
}
