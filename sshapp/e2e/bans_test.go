package e2e

import (
	encoding "encoding/binary"
	"errors"
	"fmt"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/arcade/arcade/sshapp"
)

func TestATimedBanEndsOnTimeThoughThePlayerStaysAway(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada").tower(time.Second)
	a.player("bob").tower(2 * time.Second)
	a.admin("ban", "ada", "--for", "1h")
	a.admin("ban", "bob")

	a.clock.advance(59 * time.Minute)
	equal(t, "the table before the hour is up", a.guest().ranking("hanoi-3"), "")
	a.clock.advance(3 * time.Minute)
	equal(t, "the table after the hour", a.guest().ranking("hanoi-3"), "ada:1000")
	lacks(t, a.admin("bans"), "ada")
	equal(t, "the log's newest entry", a.changes()[0], logEntry{"host", "unban", "ada", "", "its time was up"})
}

func TestARefusalNamesTheBanThatEndsLast(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay)
	ada := a.player("ada").from("192.0.2.7")
	a.admin("ban", "192.0.2.7", "--for", "1h", "--message", "An hour.")
	a.admin("ban", "ada", "--for", "2d", "--message", "Two days.")
	ada.fails("me", 1, "until 2026-12-27 10:00 UTC. Two days.")
	a.admin("ban", "192.0.2.0/24", "--for", "1w", "--message", "A week.")
	ada.fails("me", 1, "until 2027-01-01 10:00 UTC. A week.")
	a.admin("ban", "192.0.0.0/16", "--message", "For good.")
	ada.fails("me", 1, "banned from this arcade. For good.")
}

func TestASecondBanCanLengthenTheFirstButNotShortenIt(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	a.admin("ban", "ada", "--for", "2d")
	_, err := a.tryAdmin("ban", "ada", "--for", "1h")
	contains(t, fmt.Sprint(err), "banned for longer")
	ada.fails("me", 1, "until 2026-12-27")
	a.admin("ban", "ada", "--for", "3d")
	ada.fails("me", 1, "until 2026-12-28")
}

func TestAnAdminKeyPassesABanOnItsAddress(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay, adminKeys(t, "boss"))
	boss, ada := a.key("boss").from("192.0.2.7"), a.key("ada").from("192.0.2.7")
	a.admin("ban", "192.0.2.7")
	ada.fails("me", 1, "banned")
	boss.ok("admin unban 192.0.2.7")
	ada.ok("me")
}

func TestABanCoversAKeyThatThePlayerIsGivenLater(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada")
	a.admin("ban", "ada")
	a.admin("link", "ada", fingerprintOf("new"))
	a.key("new").fails("me", 1, "banned")
}

func TestABannedKeyCannotBeLinkedToAPlayer(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	a.admin("ban", fingerprintOf("stranger"))
	_, err := a.tryAdmin("link", "ada", fingerprintOf("stranger"))
	contains(t, fmt.Sprint(err), "a banned key or player cannot be linked")
	lacks(t, ada.ok("keys"), fingerprintOf("stranger"))
}

func TestAKickByAddressOrByKeyEndsOnlyThoseSessions(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay)
	ada := a.player("ada").from("192.0.2.7").open("").see("Together")
	bob := a.player("bob").from("198.51.100.1").open("").see("Together")
	cyd := a.player("cyd").from("198.51.100.1").open("").see("Together")
	a.admin("kick", "192.0.2.0/24")
	ada.ends(1, "disconnected you")
	a.admin("kick", fingerprintOf("bob"))
	bob.ends(1, "disconnected you")
	cyd.press("").quit()
}

// Old moves are pruned unless their run is on a table, but the operator can put a banned player or a void run back on one.
func TestTheMovesOfABannedPlayerAndOfAVoidRunAreNotPruned(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("bob").tower(time.Second) // Ada must set no record, since the news would keep its moves.
	ada := a.player("ada")
	term := ada.open("play hanoi-3")
	void, best, plain := term.tower(2*time.Second), term.tower(3*time.Second), term.tower(4*time.Second)
	a.admin("void", void)
	for range 50 {
		term.tower(5 * time.Second)
	}
	term.quit()
	a.clock.advance(time.Minute)
	ada.fails("replay --cast "+plain, 1, "no longer kept")

	ada.tower(5 * time.Second) // A new run makes the next round of pruning look at her moves again.
	a.admin("ban", "ada")
	a.clock.advance(time.Minute)
	a.admin("unban", "ada")
	ada.ok("replay --cast " + best)
	a.admin("unvoid", void)
	ada.ok("replay --cast " + void)
}

// The release of schema 2 took a deleted player's name out of the log, but did not mark the entries that still had a banned key.
func TestAPlayerWhomAnEarlierReleaseDeletedIsForgottenWhenTheirBanIsLifted(t *testing.T) {
	t.Parallel()
	key := fingerprintOf("deleted")
	a := start(t, func(c *sshapp.Config) {
		c.Clock.(*fakeClock).jump(7*24*time.Hour + 10*time.Minute)
		c.Data = folderWith(t, "schema-2.db")
		(&arcade{t: t, config: *c}).tamper(func(tx *bolt.Tx) error {
			const at = `"at":"2027-01-01T09:00:00Z"`
			log := tx.Bucket([]byte("log"))
			number := encoding.BigEndian.AppendUint64(nil, must(log.NextSequence()))
			return errors.Join(
				tx.Bucket([]byte("bans")).Put([]byte(key), fmt.Appendf(nil, `{"target":%q,%s}`, key, at)),
				log.Put(number, fmt.Appendf(nil, `{%s,"by":"host","action":"ban","keys":[%q]}`, at, key)),
				tx.Bucket([]byte("authors")).Put(append(make([]byte, 8), number...), []byte{1}))
		})
	})
	contains(t, a.admin("log"), key)
	a.admin("unban", key)
	lacks(t, a.admin("log"), key)
}

func TestADeletionBlanksTheMessageOfABanAndTheKeyOfAnAdmin(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "boss"))
	ada, boss := a.player("ada"), a.player("boss")
	boss.ok("admin ban ada --message Goodbye, Ada Lovelace.")
	ada.fails("me", 1, "Lovelace")
	a.admin("delete", "ada")
	ada.fails("me", 1, "banned")
	lacks(t, ada.run("me").errors+a.admin("bans", "--json"), "Lovelace")

	contains(t, a.admin("log", "--json"), fingerprintOf("boss"))
	boss.ok("delete --yes")
	lacks(t, a.admin("log", "--json"), fingerprintOf("boss"))
}
