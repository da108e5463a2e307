package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

func TestAPuzzleOutlivesItsConnectionAndItsServer(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.player("ada").open("play hanoi-3").press(enter + threeRings[:4])
	check(t, term.client.Close())
	a.clock.advance(10 * time.Second)
	a.stop()
	a.clock.jump(time.Hour)
	a.open()
	a.clock.advance(5 * time.Second)
	a.key("ada").open("").see("▸ Resume", "Hanoi 3").press(enter).see("2/7", "0:15").send(threeRings[4:]).see("15.000s").saved()
	equal(t, "runs", len(a.key("ada").runs()), 1)
}

func TestSnakeComesBackPausedWhereItWas(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.player("ada").open("play snake").step(up).step(right)
	field := term.fieldText()
	term.quit()
	a.clock.advance(time.Minute)
	a.stop()
	a.open()
	equal(t, "field", a.key("ada").open("play snake").see("Paused", "4 more pauses").send("p").see("Ready").fieldText(), field)
}

func TestAnUnfinishedRunExpiresAfterADay(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	ada.open("play hanoi").press(enter + "13").quit()
	snake := ada.open("play snake")
	snake.hunt(1)
	snake.quit()
	ada.clock.jump(24*time.Hour - 2*time.Minute)
	equal(t, "status", ada.runs()[0].Status, "unfinished")
	ada.clock.jump(2 * time.Minute)
	equal(t, "status", ada.runs()[0].Status, "abandoned")
	equal(t, "the snake's score", ada.top("snake")[0].Score, 1)
	lacks(t, ada.open("").see("Together").screen(), "Resume")
}

func TestARunMovesToASecondWindowAndGivesOneResult(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	first := ada.open("play hanoi-3").press(enter + threeRings[:2])
	second := ada.open("play hanoi-3").see("1/7")
	first.see("has moved").press("12")
	ada.clock.advance(time.Second)
	second.send(threeRings[2:]).see("7 moves").saved()
	lacks(t, first.press("").screen(), "Solved")
	equal(t, "runs", len(ada.runs()), 1)
}

func (u user) daily(took time.Duration) (term *terminal, deal string) {
	u.t.Helper()
	term = u.open("play daily-hanoi").send(enter).see("Moves")
	deal = term.fieldText()
	u.clock.advance(took)
	return term.send(term.scatteredKeys()).see("Solved!"), deal
}

func TestDailies(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) { c.PublicHost = "arcade.example.com" })
	ada, bob := a.player("ada"), a.player("bob")
	term, deal := ada.daily(50 * time.Second)
	run := term.see("perfect!").saved()
	a.clock.advance(guardTime)
	term.press("c").see("Arcade 2026-12-25", "Hanoi 50.000s", "streak 1", "ssh arcade.example.com").quit()

	for _, outsider := range []user{bob, a.guest()} {
		outsider.fails("replay --cast "+run, 1, "no spoilers")
	}
	practice, again := ada.daily(20 * time.Second)
	practice.see("Not ranked", "practice").saved()
	equal(t, "the deal for practice", again, deal)
	bob.open("watch ada").see("no spoilers").quit()

	term = bob.open("play daily-hanoi").see("first try").send(enter).see("Moves")
	equal(t, "another player's deal", term.fieldText(), deal)
	bob.fails("replay --cast "+run, 1, "no spoilers")
	term.press("r").see("Give up").send(enter).see("Earns 0 season").quit()
	bob.ok("replay --cast " + run)
	bob.open("watch ada").see("Done in 20.000s").quit()
	equal(t, "table", ada.ranking("daily-hanoi"), "ada:50000")

	a.clock.jump(24 * time.Hour)
	_, yesterday := a.guest().daily(time.Minute)
	equal(t, "a guest's deal", yesterday, deal)
	a.guest().ok("replay --cast " + run)
	ada.open("").see("▸ Today").see("not played", "streak: 1 day").press(enter).see("13h", "left").quit()
	term, today := ada.daily(40 * time.Second)
	term.saved()
	equal(t, "the deal has changed", today != deal, true)
	equal(t, "streak", ada.me().Streak, 2)

	a.clock.jump(-24 * time.Hour)
	ada.open("play daily-hanoi").see("this is practice")
	a.clock.jump(3 * 24 * time.Hour)
	equal(t, "a streak after a day off", ada.me().Streak, 2)
	a.clock.jump(2 * 24 * time.Hour)
	equal(t, "a broken streak", ada.me().Streak, 0)
}

func TestADailyIsSpentOnDiskWhenItIsShown(t *testing.T) {
	t.Parallel()
	data := dataFolder(t)
	p := spawn(t, data)
	deal := p.key("ada").open("play daily-fifteen").send(enter).see("Moves").board()
	p.kill()
	runs := spawn(t, data).key("ada").runs()
	equal(t, "the stored try", len(runs) == 1 && runs[0].Status == "unfinished", true)
	if string(spawn(t, dataFolder(t)).key("ada").open("play daily-fifteen").send(enter).see("Moves").board()) == string(deal) {
		t.Fatal("another server dealt the same board")
	}
}

func TestAReplayRunsAtItsRealPace(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.player("ada").open("play hanoi-3").press(enter)
	var fields []string
	for keys := "12" + "23" + threeRings[2:]; keys != ""; keys = keys[2:] {
		a.clock.advance(time.Second)
		fields = append(fields, fmt.Sprint(term.press(keys[:2]).tiles()))
	}
	run := term.see("8 moves; 7 were enough").saved()
	a.clock.advance(guardTime)
	fields[7] = fmt.Sprint(term.press(tab).tiles()) // the result had covered the board

	replay := a.guest().open("replay "+run).see("0/7", "by ada", "Moves astray")
	after := func(d time.Duration, keys string, moves int) {
		t.Helper()
		replay.press(keys)
		a.clock.advance(d)
		equal(t, "position", fmt.Sprint(replay.see(fmt.Sprint(" ", moves, "/7")).tiles()), fields[moves-1])
	}
	after(1100*time.Millisecond, "", 1)
	replay.see("led away from the goal")
	after(time.Minute, " ", 1)
	after(0, right+right, 3)
	after(0, left, 2)
	after(1100*time.Millisecond, up+" ", 4)
	after(0, " 9", 7)
	replay.press(" ")
	a.clock.advance(time.Minute)
	replay.see(" 8/7", "The end", "▸ The rest")

	cast, screen := strings.Split(strings.TrimSpace(a.guest().ok("replay --cast "+run)), "\n"), newTerminal(t, 80, 24)
	contains(t, cast[0], `"version":2,"width":80,"height":24`)
	for i, line := range cast[1 : len(cast)-1] {
		var at float64
		var kind, text string
		check(t, json.Unmarshal([]byte(line), &[]any{&at, &kind, &text}))
		must(screen.Write([]byte(text)))
		equal(t, "time and kind", fmt.Sprint(at, kind), fmt.Sprint(i, "o"))
		if i > 0 {
			equal(t, "frame", fmt.Sprint(screen.tiles()), fields[i-1])
		}
	}
	a.guest().open("replay --cast "+run).ends(2, "leave out -t")
}

func TestAverageOfFiveAndTheProfile(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	term := ada.open("play fifteen-3x3")
	for _, seconds := range []time.Duration{10, 2, 30, 11} {
		term.eight(seconds * time.Second)
	}
	equal(t, "after four", ada.ranking("fifteen-3x3 --by ao5"), "")
	last := term.eight(12 * time.Second)
	term.see("Best ao5: 11.000s")
	runs := ada.top("fifteen-3x3 --by ao5")[0].Runs
	equal(t, "its runs", fmt.Sprint(len(runs), runs[4]), fmt.Sprint(5, last))
	term.eight(20 * time.Second)
	lacks(t, term.screen(), "Best ao5")

	// A player restarts until a deal is easy, so that any five runs in a row include two abandoned ones.
	for range 3 {
		ada.clock.advance(guardTime)
		keys := solution(term.press(enter + "rr").board())
		ada.clock.advance(time.Second)
		term.send(strings.Join(keys, "")).saved()
	}
	equal(t, "after restarts", ada.ranking("fifteen-3x3 --by ao5"), "ada:11000")
	term.press("q").visit("Profile").pick("Fifteen", "3×3")
	term.see("11.000s, 1st of 1", "1.000s, 1st of 1", "abandoned", "1.0s┤", "mean of 5", "★ best")
}

func TestRivalsAreThoseWhoPassedMe(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("leader").tower(2 * time.Second)
	ada := a.player("ada")
	ada.tower(5 * time.Second)
	ada.runs() // waits for her leaving to be written
	a.key("leader").tower(time.Second)
	a.player("slower").tower(9 * time.Second)
	a.player("bob").tower(3 * time.Second)
	a.key("leader").tower(4 * time.Second)
	a.clock.advance(10 * time.Minute)
	before := ada.ok("news --json")
	term := ada.open("").see("bob passed you in Hanoi 3 rings")
	lacks(t, term.press("v").see("Replay", "by bob").press("q").screen(), "passed you")
	term.quit()
	ada.runs()
	lacks(t, ada.open("").see("Together").screen(), "passed you")
	equal(t, "the news, once it has been shown", ada.ok("news --json"), before)
}

func (u user) code() string { return decode[struct{ Code string }](u, "link --json").Code }

func TestLinkingLosesNothing(t *testing.T) {
	t.Parallel()
	a := start(t)
	home, work := a.player("home"), a.player("work")
	first, _ := work.daily(90 * time.Second)
	first.saved()
	second, _ := home.daily(30 * time.Second)
	second.saved()
	home.tower(5 * time.Second)
	work.tower(3 * time.Second)
	work.open("play hanoi").press(enter + "13").quit()

	code := home.code()
	home.fails("link "+code, 1, "other key")
	contains(t, work.link(strings.ToLower(code)), "home")
	first.ends(1, "now belongs to home")
	a.key("third").fails("link "+code, 1, "wrong, used or expired")
	equal(t, "the better result", home.ranking("hanoi-3"), "home:3000")
	equal(t, "the earlier daily", home.ranking("daily-hanoi"), "home:90000")
	equal(t, "runs", len(work.runs()), 5)
	home.open("play hanoi").see("1/31").quit()
	contains(t, work.ok("keys"), fingerprintOf("home"), fingerprintOf("work"))

	work.ok("unlink " + fingerprintOf("home"))
	work.fails("unlink "+fingerprintOf("work"), 1, "last key")
	equal(t, "the unlinked key's bests", len(home.me().Bests), 0)
	home.player("anew")
	work.ok("delete --yes")
	equal(t, "after delete", home.ranking("hanoi-3")+home.ranking("daily-hanoi")+home.ranking("hanoi-3 --period week"), "")
	equal(t, "runs after delete", len(work.runs()), 0)
	a.player("third").ok("name home")
}

func TestLinkCodesExpireResistGuessingAndLiftNoBan(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, other := a.player("ada"), a.key("other")
	code := ada.code()
	a.clock.advance(10 * time.Minute)
	other.fails("link "+code, 1, "expired")
	code = ada.code()
	for range 9 {
		other.fails("link AAAA-AAAA-AAAA", 1, "wrong")
	}
	other.fails("link "+code, 1, "too many wrong codes")
	a.clock.advance(time.Minute)
	a.admin("ban", "ada")
	other.fails("link "+code, 1, "banned")
	a.guest().fails("link", 1, "guest")
}

func TestOldMovesAndTablesArePruned(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	term := ada.open("play hanoi-3")
	best, second := term.tower(2*time.Second), term.tower(3*time.Second) // the second sets no record, or the news would keep it
	for range 50 {
		term.tower(4 * time.Second)
	}
	term.quit()
	a.clock.advance(time.Minute)
	equal(t, "summaries", len(ada.runs()), 52)
	ada.ok("replay --cast " + best)
	ada.fails("replay --cast "+second, 1, "no longer kept")
	a.admin("void", best)
	equal(t, "the row says so", ada.top("hanoi-3")[0].MovesGone, true)
	ada.open("play hanoi-3").press("b").see("moves of this run are gone").quit()

	a.clock.jump(90 * 24 * time.Hour)
	equal(t, "after 90 days", ada.ranking("hanoi-3 --day 2026-12-25"), "ada:3000")
	a.clock.jump(24 * time.Hour)
	equal(t, "after 91", ada.ranking("hanoi-3 --day 2026-12-25"), "")
	equal(t, "all time", ada.ranking("hanoi-3"), "ada:3000")
}

func TestANewNameReachesAGameInAnotherWindow(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	term := ada.open("play hanoi-3").see("ada")
	ada.ok("name adele")
	term.send(enter).see("adele")
}
