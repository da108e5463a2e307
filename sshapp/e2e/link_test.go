package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

var secondLine = regexp.MustCompile(`link \w+ --confirm (\w+)`)

// link redeems a link code. If the arcade asks for confirmation, it runs the second command that the arcade gives.
func (u user) link(code string) string {
	u.t.Helper()
	first := u.run("link " + code)
	if first.status == 0 {
		return first.out
	}
	contains(u.t, first.errors, "--confirm")
	return u.ok(secondLine.FindString(first.errors))
}

func TestAPastedLineCannotTakeAnAccount(t *testing.T) {
	t.Parallel()
	for what, gain := range map[string]func(user){
		"1 run and":     func(u user) { u.tower(time.Second) },
		"and 1 club.":   func(u user) { u.found("floor3") },
		"plays as ada,": func(user) {},
		"0 runs and":    func(u user) { u.key("laptop").link(u.code()) },
	} {
		a := start(t)
		ada, eve, spare := a.player("ada"), a.player("eve"), a.player("spare")
		gain(ada)
		spare.tower(time.Second)
		code := eve.code()
		evesLine := secondLine.FindString(spare.run("link " + code).errors)

		ada.fails("link "+code, 1, what, "ada would become eve")
		ada.fails("link --yes --json "+code, 1, "ada would become eve")
		ada.fails(evesLine, 1, "nothing was changed")
		ada.open("link --yes "+code).send("y"+enter).ends(1, "nothing was changed")
		ada.open("text").send("link --yes " + code + enter + "yes" + enter).see("nothing was changed")
		equal(t, "her name", ada.me().Name, "ada")

		contains(t, ada.link(code), "now plays as eve")
	}
}

func TestAMergeOnATerminalTakesTheWordThatIsShown(t *testing.T) {
	t.Parallel()
	a := start(t)
	work := a.player("work")
	work.tower(time.Second)
	term := work.open("link "+a.player("home").code()).see("work would become home", "type ")
	term.until("the word", term.matches(`type \w+:`))
	word := regexp.MustCompile(`type (\w+):`).FindStringSubmatch(term.screen())[1]
	term.send(strings.ToLower(word)+enter).ends(0, "now plays as home")
}

func TestALinkMakesNoPlayerOfMoreThanEightClubs(t *testing.T) {
	t.Parallel()
	a := start(t)
	home, work := a.player("home"), a.player("work")
	home.found("shared", work)
	for i := range 4 {
		home.found(fmt.Sprint("home", i))
		work.found(fmt.Sprint("work", i))
	}
	work.fails("link "+home.code(), 1, "9 clubs between them")
	_, err := a.tryAdmin("link", "home", fingerprintOf("work"))
	contains(t, fmt.Sprint(err), "9 clubs between them")

	work.ok("club leave work0")
	work.link(home.code())
	equal(t, "clubs", strings.Count(home.ok("club --json"), `"name"`), 8)
}
