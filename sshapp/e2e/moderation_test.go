package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp"
)

type logEntry struct{ By, Action, Target, Detail, Reason string }

func (a *arcade) changes() (entries []logEntry) {
	var document struct{ Log []logEntry }
	check(a.t, json.Unmarshal([]byte(a.admin("log", "--json")), &document))
	return document.Log
}

func TestFiftyThrowawayKeysGoInOneLine(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay, adminKeys(t, "boss"))
	a.key("ada").from("198.51.100.1").ok("name ada")
	a.clock.advance(2 * time.Hour)
	for i := range 50 {
		a.key(fmt.Sprint("bot", i)).from("192.0.2.7").tower(time.Second)
	}
	equal(t, "in the last hour", strings.Count(a.admin("players", "--since", "1h", "--json"), `"address":"192.0.2.7","runs":1`), 50)
	lacks(t, a.admin("players", "--since", "1h"), "ada")
	bots := strings.Fields(a.admin("players", "--from", "192.0.2.0/24", "--names"))
	equal(t, "banned", strings.Count(a.key("boss").ok("admin ban --reason farm -- "+strings.Join(bots, " ")), "Banned"), 50)
	equal(t, "table", a.guest().ranking("hanoi-3"), "")
	equal(t, "the entry", a.changes()[0], logEntry{fingerprintOf("boss"), "ban", bots[49], "", "farm"})
	contains(t, a.log.String(), "action=ban target="+bots[0])

	out, err := a.tryAdmin("unban", bots[0], "ada", bots[1])
	contains(t, out+fmt.Sprint(err), bots[0], bots[1], `1 of 3 failed: "ada" is not banned`)
	equal(t, "rows", len(a.guest().top("hanoi-3")), 2)
}

func TestAVoidIsNamedLoggedAndTakenBack(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	ranked := ada.tower(2 * time.Second)
	ada.open("play hanoi-3").press(enter + "r").quit()
	abandoned := ada.runs()[1].Run
	contains(t, a.admin("void", ranked, abandoned, "--reason", "odd \x1b[2J"), "Run "+ranked+" is void: ada, hanoi-3, 2.000s, 7 moves.")
	a.stop()
	contains(t, a.admin("unvoid", ranked, abandoned), "counts again: ada")
	a.open()
	equal(t, "statuses", ada.runs()[0].Status+" "+ada.runs()[1].Status, "ranked abandoned")
	equal(t, "table", a.guest().ranking("hanoi-3"), "ada:2000")
	equal(t, "the entry", a.changes()[3], logEntry{"host", "void", ranked, "ada, hanoi-3, 2.000s, 7 moves", "odd [2J"})
	_, err := a.tryAdmin("unvoid", ranked)
	contains(t, fmt.Sprint(err), "is not void")
}

func TestDeletingAPlayerTakesThemOutOfTheLog(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay)
	ada := a.key("ada").from("192.0.2.7")
	ada.ok("name lovelace")
	run := ada.tower(time.Second)
	a.player("work").link(ada.code())
	contains(t, ada.ok("export"), `"address":"192.0.2.7"`)
	contains(t, a.admin("log"), "rename", "to lovelace", "merging work")
	a.admin("void", run, "--reason", "Lovelace asked")
	a.admin("ban", "lovelace")
	a.admin("delete", "lovelace")
	keys := fingerprintOf("ada") + " " + fingerprintOf("work")
	equal(t, "the log", fmt.Sprint(a.changes()), fmt.Sprint([]logEntry{
		{"host", "delete", "", "", ""}, {"host", "ban", keys, "", ""}, {"host", "void", run, "", ""},
	}))
	lacks(t, a.admin("bans"), "lovelace")
	a.admin("unban", fingerprintOf("ada"), fingerprintOf("work"))
	file := filepath.Join(t.TempDir(), "backup")
	a.admin("backup", file)
	lacks(t, string(must(os.ReadFile(file))), "lovelace", fingerprintOf("ada"), "\xc0\x00\x02\x07")
}

func TestUnbanningLeavesTheLogAsItWas(t *testing.T) {
	t.Parallel()
	a := start(t)
	for _, target := range []string{"192.0.2.0/24", fingerprintOf("stranger")} {
		a.admin("ban", target, "--reason", "a flood")
		a.admin("unban", target)
		equal(t, "the log", fmt.Sprint(a.changes()[:2]),
			fmt.Sprint([]logEntry{{"host", "unban", target, "", ""}, {"host", "ban", target, "", "a flood"}}))
	}
}

func TestAnAddressIsKeptForThirtyDays(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay)
	a.key("ada").from("192.0.2.7").ok("name ada")
	a.clock.jump(29 * 24 * time.Hour)
	contains(t, a.admin("players"), "192.0.2.7")
	a.clock.jump(24 * time.Hour)
	a.clock.jump(-time.Hour) // going back shows that the address was deleted, and not only hidden
	lacks(t, a.admin("players")+a.key("ada").ok("export"), "192.0.2.7")
}

func TestAStolenKeyIsRevokedAlone(t *testing.T) {
	t.Parallel()
	a := start(t)
	thief := a.player("ada")
	thief.tower(time.Second)
	_, err := a.tryAdmin("unlink", fingerprintOf("ada"))
	contains(t, fmt.Sprint(err), "link a new one first")
	code, term := thief.code(), thief.open("")
	a.admin("ban", "ada")
	term.ends(1, "banned")
	a.admin("link", "ada", fingerprintOf("new"))
	contains(t, a.admin("unlink", fingerprintOf("ada")), "from ada")
	a.key("new").ok("me")
	a.admin("unban", fingerprintOf("ada"))
	thief.fails("link "+code, 1, "wrong, used or expired")
	thief.fails("unlink "+fingerprintOf("new"), 1, "not one of your keys")
	equal(t, "bests", len(a.key("new").me().Bests), 2)
}

func TestLockedAndBlockedNames(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "blocked")
	check(t, os.WriteFile(file, []byte("\ufeff# rude\r\nvillain\r\n"), 0o600))
	a := start(t, func(c *sshapp.Config) { c.BlockedNames = file })
	ada := a.player("ada")
	for _, name := range []string{"Villain", "the_v1lla1n", "VIL.LAIN9", "vïllain"} {
		ada.fails("name "+name, 1, "does not allow")
	}
	ada.fails("name 10.0.0.1", 1, "reads as an address")
	check(t, os.WriteFile(file, []byte("rogue"), 0o600))
	check(t, a.server.Reload())
	ada.ok("name villain")
	contains(t, a.admin("rename", "villain", "polite", "--lock"), "Renamed villain to polite, locked.")
	ada.fails("name other", 1, "locked")
	ada.fails(secondLine.FindString(ada.run("link "+a.player("free").code()).errors), 1, "locked")
	a.admin("rename", "polite", "polite", "--unlock")
	ada.ok("name other")
}

func TestEveryStoredNameIsATarget(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay)
	a.stop()
	store := must(persist.Open(filepath.Join(a.config.Data, "arcade.db")))
	check(t, store.Update(func(tx *persist.Tx) error { // as the first release allowed
		return errors.Join(
			tx.PutPlayer(persist.Player{ID: 1, Name: "192.0.2.1", Claims: []string{"192.0.2.1"}, Keys: []string{fingerprintOf("odd")}}),
			tx.PutPlayer(persist.Player{ID: 2, Name: "-x", Claims: []string{"-x"}, Keys: []string{fingerprintOf("ada")}}))
	}))
	check(t, store.Close())
	a.open()
	contains(t, a.admin("ban", "--", "192.0.2.1", "-x"), fingerprintOf("odd"), fingerprintOf("ada"))
	a.guest().from("192.0.2.1").ok("who")
	a.admin("ban", "192.0.2.1/32")
	a.guest().from("192.0.2.1").fails("who", 1, "banned")
}

func TestATerminalIsAskedBeforeADeletionOrAMerge(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "boss"))
	ada, bob := a.player("ada"), a.key("bob")
	bob.ok("text off") // changing a setting stores him as a player
	code := ada.code()
	bob.open("link "+code).see("Merge them into ada").send("n"+enter).ends(1, "nothing was changed")
	bob.open("link "+code).see("for good?").send("y"+enter).ends(0, "now plays as ada")
	a.key("fresh").open("link "+ada.code()).ends(0, "now plays as ada")
	ada.open("delete").see("Delete ada, with 3 keys").send(ctrlC).ends(1)
	a.key("boss").open("admin delete ada").see("[y/N]").send(enter).ends(1)
	host := func(answer string, args ...string) *terminal {
		return inTerminal(t, exec.Command(binary(),
			append([]string{"admin", "--data", a.config.Data}, args...)...)).see("[y/N]").send(answer + enter)
	}
	a.player("cyd")
	host("no", "link", "ada", fingerprintOf("cyd")).ends(1, "nothing was changed")
	host("y", "delete", "ada").ends(0, "Deleted ada")
	contains(t, a.admin("status", "--json"), `"players":1`)
}

func TestSuspectsAreListedAndNotPunished(t *testing.T) {
	t.Parallel()
	a := start(t, watchesTiming)
	play := func(name, mode string, keys func(*terminal) []string, gap func(i int) time.Duration) {
		term := a.player(name).open("play " + mode).press(enter)
		for i, key := range keys(term) {
			a.clock.advance(gap(i))
			term.press(key)
		}
		term.saved()
	}
	small := func(term *terminal) []string { return solution(term.board()) }
	uneven := func(i int) time.Duration { return time.Duration(400-i%4*100) * time.Millisecond }
	play("person", "fifteen-3x3", small, uneven)
	play("metronome", "fifteen-3x3", small, func(int) time.Duration { return 200 * time.Millisecond })
	play("blind", "fifteen-3x3", small, func(i int) time.Duration { return uneven(i+3) - 50*time.Millisecond })
	looper := a.player("looper").open("play snake").press(right)
	for turn := range 60 {
		a.clock.advance(2 * snakeStep)
		looper.press([]string{down, left, up, right}[turn%4])
	}
	looper.crash().saved()
	list := a.admin("suspects")
	contains(t, list, "evenly spaced", "no time to look", "repeats one loop")
	lacks(t, list, "person")
	equal(t, "rows", len(a.guest().top("fifteen-3x3")), 3)
	contains(t, a.admin("suspects", "--json"), `"name":"metronome","run":"1001","mode":"fifteen-3x3","signs":["evenly spaced moves"]`)
}

func TestAShortestFourByFourAtSpeedIsSuspect(t *testing.T) {
	t.Parallel()
	near := []byte{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0, 13, 14, 15}
	a := start(t, func(c *sshapp.Config) {
		c.Games[0].Modes[1].Deal = func(*games.Rand) []byte { return near }
		c.Games[0].NewCoach = func(string) games.Coach { return knowsOneBoard{} }
	})
	for name, keys := range map[string]string{"solver": left + left + left, "person": left + right + left + left + left} {
		term := a.player(name).open("play fifteen").press(enter)
		a.clock.advance(time.Second)
		term.send(keys).saved()
	}
	equal(t, "signs", strings.Count(a.admin("suspects"), "the fewest moves possible, at 3.0 a second"), 1)
}

// knowsOneBoard stands in for the 4×4 solver, whose tables take minutes to build under the race detector.
type knowsOneBoard struct{ games.Coach }

func (knowsOneBoard) Distance([]byte) (int, bool) { return 0, false }

func (knowsOneBoard) Solve(context.Context, []byte) games.Solution {
	return games.Solution{Moves: make([]games.Move, 3), Optimal: true}
}

func TestAnAnnouncementIsNotAboutAPlayerNamedEveryone(t *testing.T) {
	t.Parallel()
	a := start(t)
	everyone := a.player("everyone")
	a.admin("announce", "Back at five")
	everyone.ok("delete --yes")
	contains(t, a.admin("log"), "Back at five")
}
