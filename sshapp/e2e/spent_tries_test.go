package e2e

import (
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

func TestAKeysTryStaysSpentUntilTheDayCloses(t *testing.T) {
	t.Parallel()
	link := func(a *arcade, player, key string) { a.admin("link", player, fingerprintOf(key)) }
	for name, leave := range map[string]func(*arcade){
		"the player deletes":   func(a *arcade) { a.key("ada").ok("delete --yes") },
		"the operator deletes": func(a *arcade) { a.admin("delete", "ada") },
		"the operator deletes while no server runs": func(a *arcade) {
			a.stop()
			a.admin("delete", "ada")
			a.open()
		},
		"the player unlinks": func(a *arcade) {
			link(a, "ada", "spare")
			a.key("spare").ok("unlink " + fingerprintOf("ada"))
		},
		"the operator unlinks": func(a *arcade) {
			link(a, "ada", "spare")
			a.admin("unlink", fingerprintOf("ada"))
		},
		"it joins another player afterwards": func(a *arcade) {
			a.admin("delete", "ada")
			a.key("ada").ok("link " + a.player("bob").code())
		},
		"the player is deleted twice": func(a *arcade) {
			a.admin("delete", "ada")
			a.player("ada").ok("delete --yes")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := start(t)
			a.player("ada").open("play daily-hanoi").send(enter).see("Moves").quit()
			leave(a)

			ada := a.key("ada")
			contains(t, ada.ok("today"), "spent")
			contains(t, ada.ok("today --json"), `"daily-hanoi","status":"unranked"`, `"daily-fifteen","status":"open"`)
			contains(t, ada.talk("text").say("play daily-hanoi"), "Today's try is spent")
			ada.open("play daily-hanoi").see("this is practice").send(enter).see("Moves", "Not ranked").quit()
			contains(t, ada.ok("today"), "spent")
			a.stop()
			a.open()
			a.clock.advance(time.Minute)
			term := a.key("ada").open("play daily-hanoi").see("Moves")
			term.send(term.scatteredKeys()).see("Solved!", "Not ranked").saved()
			equal(t, "the day's table", a.guest().ranking("daily-hanoi"), "")

			a.toTime(0, 1)
			a.key("ada").dailyRun(time.Minute)
			equal(t, "rows on the next day", len(a.guest().top("daily-hanoi")), 1)
		})
	}
}

func TestOnlyAnEarlierTryOfAKeyMakesARunPractice(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("early").dailyRun(time.Minute)
	a.admin("delete", "early")
	term := a.player("ada").open("play daily-hanoi").send(enter).see("Moves")

	a.admin("link", "ada", fingerprintOf("spare"))
	a.admin("unlink", fingerprintOf("spare"))
	a.admin("link", "ada", fingerprintOf("spare"))
	a.player("late").dailyRun(time.Minute)
	a.admin("delete", "late")
	a.admin("link", "ada", fingerprintOf("late"))
	lacks(t, term.press("").screen(), "Not ranked")

	a.admin("link", "ada", fingerprintOf("early"))
	term.send(term.scatteredKeys()).see("Solved!", "Not ranked").saved()
}

func TestASpentTryNamesNobodyAndGoesWhenItsDayCloses(t *testing.T) {
	t.Parallel()
	a := start(t)
	stored := func() (records string) {
		a.stop()
		defer a.open()
		db := must(bolt.Open(a.config.Data+"/arcade.db", 0o600, nil))
		defer db.Close()
		check(t, db.View(func(tx *bolt.Tx) error {
			return tx.Bucket([]byte("collections")).ForEach(func(key, value []byte) error {
				if name, found := strings.CutPrefix(string(key), "spent-tries\x00"); found {
					records += name + " " + string(value) + "\n"
				}
				return nil
			})
		}))
		return records
	}
	a.player("zoe").dailyRun(time.Minute)
	a.player("idle").ok("delete --yes")
	a.key("zoe").ok("delete --yes")
	a.toTime(0, 59)
	records := stored()
	equal(t, "records in\n"+records, strings.Count(records, "\n"), 1)
	lacks(t, records, "zoe", strings.TrimPrefix(fingerprintOf("zoe"), "SHA256:"), ":46656}") // the id of the first run
	a.toTime(1, 0)
	equal(t, "records after the close", stored(), "")
}
