package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

// friendsOnDayThree returns an arcade in which ada and bob have played today, cyd two days ago, and dee never. All but cyd are in floor3.
func friendsOnDayThree(t *testing.T, options ...option) (a *arcade, ada, bob user) {
	a = start(t, options...)
	ada, bob = a.player("ada"), a.player("bob")
	ada.found("floor3", bob, a.player("dee"))
	a.player("cyd").dailyRun(time.Minute)
	ada.dailyRun(time.Minute)
	bob.dailyRun(2 * time.Minute)
	a.clock.jump(2 * day)
	ada.dailyRun(2 * time.Minute)
	bob.dailyRun(45 * time.Second)
	return a, ada, bob
}

func TestEveryFrontEndHasTheSameGrid(t *testing.T) {
	t.Parallel()
	a, ada, bob := friendsOnDayThree(t)
	bob.open("play daily-mines").send(enter).see("Mines", "Time").quit()
	contains(t, ada.ok("today"), "1  bob   73      -        45.0s (best)  -      begun", "2  ada   50      -        2:00",
		"cyd last played on Friday", "this week  117 points, 2nd of 3")
	contains(t, ada.ok("today --json"), `"players":[{"name":"bob","rank":1,"points":73,"dailies":[{"mode":"daily-hanoi","status":"ranked",`,
		`"points":73,"best":true},{"mode":"daily-mines","status":"unfinished"}]}`,
		`{"name":"cyd","points":0,"dailies":[],"last_played":"2026-12-25"},{"name":"dee","points":0,"dailies":[]}]`)
	contains(t, ada.talk("text").say("today"), "Rank 1, bob, points 73, Hanoi 45.000 seconds (best), Mines begun.")
	lacks(t, a.site().page("/", 200, "45.0s", "2:00", "last played on Friday"), ">dee<")
	contains(t, a.key("newcomer").ok("today --json"), `"points":0,"dailies":[]}]`)

	equal(t, "this week by its short name", ada.ok("season week"), ada.ok("season 2026-W52"))
	inClub := ada.ok("today --club floor3")
	contains(t, inClub, "dee has not played yet")
	page := a.site().page(ada.clubPage("floor3"), 200, "45.0s", "has not played yet")
	lacks(t, inClub+page, "cyd")

	a.admin("ban", "bob", "cyd")
	lacks(t, ada.ok("today")+ada.ok("today --club floor3")+a.site().page("/", 200), "bob", "cyd")
	a.admin("rename", "dee", "dora")
	contains(t, ada.ok("today --club floor3"), "2:00 (best)", "dora")
}

// clubPage turns a club's page on, and returns its path.
func (u user) clubPage(name string) string {
	return regexp.MustCompile(`/club/\w+`).FindString(u.ok("club page " + name))
}

func TestMeAgainstYou(t *testing.T) {
	t.Parallel()
	a, ada, bob := friendsOnDayThree(t)
	a.clock.jump(day)
	ada.dailyRun(time.Second) // a day that bob misses counts for nobody
	a.clock.jump(day)
	ada.dailyRun(time.Minute)
	bob.open("play daily-hanoi").send(enter).see("Moves").press("r").send(enter).see("Earns 0").saved()
	contains(t, ada.ok("versus BOB --json"), `{"name":"bob","won":2,"lost":1,"drawn":0,"dailies":[{"mode":"daily-fifteen","won":0,`,
		`{"mode":"daily-hanoi","won":2,"lost":1,"drawn":0}`)
	contains(t, bob.ok("versus ada"), "December 2026: ada leads you by 2 days to 1.", "Hanoi  1    2     0")
	contains(t, ada.ok("versus cyd"), "0 days each, with 1 drawn")
	contains(t, ada.ok("versus dee"), "not played on the same day in December")
	ada.fails("versus ada", 1, "that is you")
	a.guest().fails("versus ada", 1, "guest")
	a.admin("ban", "bob")
	ada.fails("versus bob", 1, "no player named")
	a.clock.jump(3 * day)
	contains(t, ada.ok("versus cyd --json"), `"won":0,"lost":0,"drawn":0,"dailies"`)
}

func TestTodayFollowsResultsAndLeadsToReplaysAndComparisons(t *testing.T) {
	t.Parallel()
	a, ada, _ := friendsOnDayThree(t, neverIdle)
	cyd := a.key("cyd")
	term := cyd.open("").see("▸ Today").press(enter).see("★ 45.0s", "2:00", "Fifteen: nobody has a result yet")
	term.press(right).see("beat bob's 45.0s to lead").send(down + enter).see("No spoilers")
	watching := ada.open("").press(enter + "e").see("last played on Friday").press(down + down).see("ada")
	cyd.dailyRun(30 * time.Second)
	a.clock.advance(5 * time.Second)
	watching.see("★ 30.0s", "3 ada").press(up+left+enter).see("bob", "You and bob have won 1 day each")
	term.see("★ 30.0s").press(home + right + down + down + enter).see("bob: 45.000s").choose("Replay it").see("by bob")

	lacks(t, watching.press("q").press(home+right).see("[floor3]", "has not played yet").screen(), "cyd")
	watching.button("My month").press(left+left+enter).see("Friday, Dec 25", "★ 1:00").press(right + enter).see("Ghost: bob")
}

func TestAClubsOwnerDoesEverythingFromTheScreens(t *testing.T) {
	t.Parallel()
	a, ada, bob := friendsOnDayThree(t)
	open := func(u user) *terminal {
		return u.open("").choose("Clubs").choose("floor3").see("floor3 · Today", "45.0s").button("More")
	}
	lacks(t, open(bob).see("Leave").screen(), "Delete", "Replace")
	term, code := open(ada), ada.ok("club code floor3")
	term.choose("Replace its code").choose("Replace the code").see("club join").press("q")
	equal(t, "the code is new", ada.ok("club code floor3") != code, true)
	page := term.choose("Turn its page on").choose("Turn it on").found(`/club/\w+`)
	a.site().page(page, 200, "bob")
	term.press("q").choose("Turn its page off").choose("Turn it off").see("The page is off")
	a.site().page(page, 404)
	term.choose("Members").choose("dee").choose("Remove them").choose("Remove dee").see("longest-standing")
	term.choose("bob").choose("Make them the owner").choose("Hand it over").see("longest-standing")
	lacks(t, term.press("q").see("2 members. bob owns it").screen(), "Delete")
	open(bob).choose("Delete it").choose("Delete floor3").see("Make a club")
	contains(t, ada.ok("club"), "no club")
}

func TestAClubsRaceShowsInItsLobbiesAndOneKeyCallsThemAll(t *testing.T) {
	t.Parallel()
	a, ada, bob := friendsOnDayThree(t)
	outsider, member, busy := a.key("cyd").open("").see("Together"), bob.open("").see("Together"), a.key("dee").open("play hanoi")
	host := ada.open("race hanoi-3 --club floor3")
	a.clock.advance(5 * time.Second)
	member.see("ada has a club race").press("i").see("The club joins with")
	host.see("bob").send("i").see("Called 1 member")
	a.clock.advance(5 * time.Second)
	busy.press("q").see("ada invites you")
	lacks(t, outsider.see("4 online").screen()+outsider.choose("Together").screen(), "club race", "invites", "ada's race")
	ada.ok("club remove floor3 bob")
	member.send("i").see("Only a member")
}

func TestANewKeyThatJoinsAClubLearnsItsNameAndHowToPlay(t *testing.T) {
	t.Parallel()
	a := start(t)
	code := a.player("ada").found("floor3")
	for i, typed := range []string{code + ".", "`" + code + "`", "(" + strings.ToLower(code) + "),", code + " ."} {
		newcomer := a.key(fmt.Sprint("newcomer", i))
		contains(t, newcomer.ok("club join "+typed), "You are in floor3, as "+newcomer.me().Name, " name YOUR-NAME", "To play:")
	}
	lacks(t, a.player("bob").ok("club join "+code), "YOUR-NAME")
}

func TestADailysResultAndLeavingSayWhereIStand(t *testing.T) {
	t.Parallel()
	a, ada, _ := friendsOnDayThree(t, inZone("America/New_York"))
	a.key("cyd").dailyRun(time.Second) // cyd is not in the club
	for _, w := range []window{wide, narrow} {
		newcomer := a.player(fmt.Sprint("eve", w.width))
		newcomer.ok("club join " + decode[struct{ Code string }](ada, "club code floor3 --json").Code)
		term := newcomer.openIn(w, "play daily-hanoi").send(enter).see("Moves")
		a.clock.advance(time.Duration(2+w.width/40) * time.Minute)
		term.send(term.scatteredKeys()).see("3rd of ", " in floor3", "bob leads with 45.000s", "The day: 3rd", "Saved")
		lacks(t, term.screen(), "to pass")
	}
	ada.open("").see("Together").send("q").ends(0, "Today: 50 points, 2nd of 4 in floor3. Streak: 2 days.", "Hanoi 2:00.000.",
		"Still to play today: Fifteen, Snake, Mines, 2048, Sudoku.", "New deals in 18h 4", "at 00:00 EST")
	ada.open("text").see("Main menu").send("quit"+enter).ends(0, "Today: 50 points", "New deals in 18 hours")
}

func TestALinkLeavesTheGridsOfAFinishedMonthAsTheyWere(t *testing.T) {
	t.Parallel()
	a := start(t, neverIdle)
	ada, bob := a.player("ada"), a.player("bob")
	ada.dailyRun(time.Minute)
	bob.dailyRun(30 * time.Second)
	a.clock.jump(14 * day)
	a.toTime(9, 0)
	bob.link(ada.code())
	term := ada.open("").choose("Today").button("My month").press(up + up + left + enter).see("Friday, Dec 25")
	term.found(`1 ada.*★ 30.0s.* 80`)
	term.found(`2 \(no name\).*1:00.* 67`)
}

func TestEqualResultsAreBothTheBest(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada").dailyRun(time.Minute)
	term, _ := a.player("bob").daily(time.Minute)
	term.see("Level with ada")
	equal(t, "best results", strings.Count(a.key("bob").ok("today"), "(best)"), 2)
}

func TestTheScreensOpenOnMyFirstClubUntilIChooseEveryone(t *testing.T) {
	t.Parallel()
	a, ada, bob := friendsOnDayThree(t)
	lacks(t, bob.open("").choose("Today").see("[floor3]").screen(), "cyd")
	ada.open("").choose("Today").see("[floor3]").press("e").see("[everyone]", "cyd").quit()
	a.player("eve").found("lunch", ada)
	ada.open("").choose("Today").see("[everyone]")
}

func TestALargeClubsPageLeadsToEveryMember(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	join := regexp.MustCompile(`club join \w+`).FindString(ada.ok("club create floor3"))
	page := ada.clubPage("floor3")
	lacks(t, a.site().page(page, 200, "ada"), "Show every member")
	for n := range 50 {
		a.player(fmt.Sprint("member", 10+n)).ok(join)
	}
	lacks(t, a.site().page(page, 200, "member58", `href="`+page+`?all">Show every member`), "member59")
	lacks(t, a.site().page(page+"?all", 200, "member59"), "Show every member")
}

func TestAScoreOfNothingIsNotTheBest(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	l := ada.talk("text daily-2048")
	for _, line := range []string{"start", "restart", "restart"} {
		l.say(line)
	}
	lacks(t, ada.ok("today"), "(best)")
}
