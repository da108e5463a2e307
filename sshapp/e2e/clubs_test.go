package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// found creates a club, has the others join it, and returns its code.
func (u user) found(name string, others ...user) (code string) {
	u.t.Helper()
	code = decode[struct{ Code string }](u, "club create --json "+name).Code
	for _, other := range others {
		other.ok("club join " + strings.ToLower(code))
	}
	return code
}

func TestAClubIsAFilterOnEverything(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob, eve := a.player("ada"), a.player("bob"), a.player("eve")
	eve.tower(time.Second)
	eve.dailyRun(10 * time.Second)
	bob.tower(5 * time.Second)
	bob.dailyRun(2 * time.Minute)
	ada.found("floor3", bob)
	ada.dailyRun(time.Minute)
	term := ada.open("play hanoi-3")
	term.tower(4 * time.Second)
	term.see("2nd of 3", "1st of 2 in floor3")
	equal(t, "the table", bob.ranking("hanoi-3 --club FLOOR3"), "ada:4000 bob:5000")
	equal(t, "the season", bob.season("--club floor3"), "[{ada 67} {bob 50}]")
	contains(t, bob.ok("news --club floor3"), "ada passed you in Hanoi 3 rings, with 4.000s, in floor3")
	eve.open("").see("online")
	lacks(t, bob.ok("news --club floor3")+bob.ok("who --club floor3"), "eve")
	contains(t, bob.ok("today --club floor3"), "2nd of 2")
	equal(t, "its day", bob.ok("share --club floor3"),
		"floor3, Friday, December 25: 2 played\n1. ada 67\n2. bob 50\nada leads the week with 67 points\nada leads December with 67 points\n")

	term.press("q").visit("Scores").see("[floor3]").press("e").see("eve ").press("e").see("[floor3]", "2 players").quit()
	lacks(t, ada.open("").choose("Today").see("[floor3]", "bob").screen(), "eve ")
	for _, label := range []string{"Season", "News", "Together"} {
		term = ada.open("").visit(label).see("floor3")
		lacks(t, term.screen(), "eve ")
		term.quit()
	}
	for _, command := range []string{"top --club %s", "club members %s", "club code %s",
		"club page %s --new", "club leave %s", "club delete %s --yes"} {
		existing, missing := eve.run(fmt.Sprintf(command, "floor3")), eve.run(fmt.Sprintf(command, "floor4"))
		missing.errors = strings.ReplaceAll(missing.errors, "floor4", "floor3")
		equal(t, "an outsider's "+command, existing, missing)
	}
}

func TestAClubThroughItsLife(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) { c.PublicURL = "https://arcade.example.com" })
	ada, bob, cyd, dan := a.player("ada"), a.player("bob"), a.player("cyd"), a.player("dan")
	code := ada.found("floor3", bob, cyd)
	ada.tower(time.Second)
	dan.fails("club create FL00R3", 1, "a club has that name")
	dan.fails("club crate x", 2, `"create"`)
	a.guest().fails("club join "+code, 1, "ssh-keygen")
	bob.fails("club remove floor3 cyd", 1, "only the owner")
	contains(t, bob.ok("club page floor3"), "is off")
	pageOf := func(text string) string { return regexp.MustCompile(`/club/\w{24}`).FindString(text) }
	page, s := pageOf(ada.ok("club page floor3")), a.site()
	s.page(page, 200, "floor3", page+"/top/daily-hanoi")
	_, body, header := s.fetch(page + "/top/hanoi-3")
	contains(t, body+fmt.Sprint(header), ">ada<", page+"/top/hanoi-4", "noindex", "private, no-store", "no-referrer")
	contains(t, dan.ok("club join "+code), "Its page is on")

	ada.ok("club remove floor3 dan")
	dan.fails("club join "+code, 1, "replaced")
	s.page(page, 404)
	lacks(t, a.log.String(), page[len("/club/"):], code)

	a.admin("ban", "ada")
	equal(t, "with its owner banned", bob.ok("club --json"), `{"clubs":[{"name":"floor3","members":2,"owner":"bob"}]}`+"\n")
	a.admin("unban", "ada")
	dan.found("chess")
	ada.link(dan.code())
	contains(t, dan.ok("export"), `"clubs":[{"name":"chess","joined":"2026-12-25T10:00:02Z","owner":true},{"name":"floor3",`)
	backup := filepath.Join(t.TempDir(), "backup")
	a.admin("backup", backup)
	a.stop()
	a.admin("restore", backup)
	a.open()
	contains(t, bob.ok("club members floor3"), "dan   2026-12-25  (owner)")
	dan.ok("delete --yes")
	equal(t, "after its owner's deletion", a.admin("clubs", "--json"), `{"clubs":[{"name":"floor3","members":2,"owner":"bob"}]}`+"\n")
	bob.ok("club owner floor3 cyd")
	a.admin("club", "rename", "floor3", "floor4", "--reason", "they moved")
	cyd.fails("club delete floor4", 2, "--yes")
	a.admin("club", "delete", "floor4")
	contains(t, a.admin("log"), "club rename", "to floor4", "they moved", "club delete")
	contains(t, cyd.ok("club"), "no club")
}

func TestClubsFromTheScreensAndTheirLimits(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	term := ada.open("").choose("Clubs").choose("Make a club").send("floor3" + enter).see("club join ")
	line := regexp.MustCompile(`ssh .* club join \w+`).FindString(term.screen())
	term = a.player("bob").openIn(narrow,
		"").choose("Clubs").choose("Join with a code").send(line + enter).see("You are in floor3")
	term.button("More").see("2 members").choose("Leave").choose("Leave floor3")
	eventually(t, "bob's leaving", func() bool { return strings.Contains(ada.ok("club --json"), `"members":1`) })
	for n := 1; n < 20; n++ {
		a.key(fmt.Sprint("ada", strings.Repeat("+", n/8))).found(fmt.Sprint("club", string(rune('a'+n))))
	}
	a.key("dan").fails("club create more", 1, "20 clubs today")
	a.clock.jump(day)
	ada.fails("club create more", 1, "at most 8 clubs")
}
