package e2e

import (
	"fmt"
	"testing"
	"time"
)

func TestACapitalMIsRefusedAsUnclear(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "boss"))
	dee := a.player("dee")
	a.key("boss").fails("admin ban dee --for 1M", 2, "months or minutes")
	a.key("boss").fails("admin players --since 1M", 2, "months or minutes")
	dee.ok("who")
}

func TestAnOperatorsTextIsNeverATarget(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "boss"))
	boss, dee, eve := a.key("boss"), a.player("dee"), a.player("eve")
	for _, line := range []string{ // as ssh delivers them, mostly without their quotes
		"dee --reason insulted eve --message leave eve alone",
		"dee --message=leave eve alone --for 7d --reason=insulted eve",
		"--reason insulted eve --message leave eve alone -- dee",
		`--reason "insulted eve" --message "leave eve alone" dee`,
	} {
		boss.ok("admin ban " + line)
		equal(t, "the reason of "+line, a.changes()[0].Reason, "insulted eve")
		dee.fails("who", 1, "banned", "leave eve alone")
		eve.ok("who")
		a.admin("unban", "dee")
	}

	boss.ok("admin announce it's eve's turn --reason she's late")
	equal(t, "apostrophes", a.changes()[0].Detail+", "+a.changes()[0].Reason, "it's eve's turn, she's late")

	changes := len(a.changes())
	boss.fails("admin ban --reason insulted eve dee", 2, `"insulted eve dee"`, "put the text last")
	boss.fails("admin delete --yes --reason insulted eve", 2, "put the text last")
	boss.fails("admin ban dee --reason insulted -- eve", 2, `"eve" could be`)
	for _, rest := range []string{"--reason --for 7d", "--message --for=7d", "--reason spam -for 7d", "--reason spam —for 7d"} {
		boss.fails("admin ban dee "+rest, 2, "could be the flag --for")
	}
	_, err := a.tryAdmin("ban", "dee", "--reason", "insulted", "eve") // on the host, with the quotes forgotten
	contains(t, fmt.Sprint(err), `"eve" could be`)
	equal(t, "changes", len(a.changes()), changes)
}

func TestACommandWithATargetThatIsNobodyChangesNothing(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "boss"))
	boss, dee := a.key("boss"), a.player("dee")
	run, struck := dee.tower(2*time.Second), dee.tower(time.Second)
	a.player("eve")
	a.player("2w")
	a.admin("ban", "eve")
	a.admin("void", struck)

	changes := len(a.changes())
	boss.fails("admin ban dee 7d", 2, "--for 7d")
	boss.fails("admin ban dee 2w", 2, "--for 2w")
	boss.fails("admin ban dee forever", 1, `"forever"`, "nothing was changed")
	boss.fails("admin unban eve please", 1, `"please"`, "nothing was changed")
	boss.fails("admin void "+run+" cheat", 1, "no run cheat", "nothing was changed")
	boss.fails("admin unvoid "+struck+" sorry!", 2, `"sorry!" is not a run`)
	equal(t, "changes", len(a.changes()), changes)
	contains(t, boss.ok("admin ban -- 2w"), "Banned")
}
