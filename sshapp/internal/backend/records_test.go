package backend_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
)

var operator = audit.Actor{By: audit.Host}

func update(a *backendtest.Arcade, change func(*persist.Tx)) {
	a.Must(a.Store().Update(func(tx *persist.Tx) error {
		change(tx)
		return nil
	}))
}

// records lists the entries of the buckets that the back end's packages keep. It leaves out the index of the operator's log entries,
// because every repair adds to that.
func records(a *backendtest.Arcade) (lines []string) {
	update(a, func(tx *persist.Tx) {
		for _, bucket := range []persist.Bucket{persist.AddressesBucket, persist.AuthorsBucket, persist.NewsBucket, persist.MedalsBucket} {
			for _, key := range bucket.Keys(tx, nil) {
				if bucket != persist.AuthorsBucket || !bytes.HasPrefix(key, persist.Key(0)) {
					lines = append(lines, fmt.Sprintf("%s %x %q", bucket, key, bucket.Get(tx, key)))
				}
			}
		}
	})
	return lines
}

// join creates a player who has a stored address, an entry in the audit log and an event of their own.
func join(t *testing.T, a *backendtest.Arcade, name string) *accounts.Visitor {
	v, err := a.Arrive(accounts.Arrival{Fingerprint: backendtest.Key(name), Address: netip.IPv6Loopback(), Dismiss: func(string) {}})
	a.Must(err)
	t.Cleanup(func() { a.Leave(v) })
	_, err = a.Accounts.Rename(v.Own(), name, accounts.KeepLock)
	a.Must(err)
	update(a, func(tx *persist.Tx) { events.Add(tx, v.ID(), events.Event{Kind: news.PassedNews}) })
	return v
}

func TestOneRepairMendsWhatACheckFindsInTheBackEndsRecords(t *testing.T) {
	a := backendtest.Start(t)
	ada := uint64(join(t, a, "ada").ID())
	var address, author []byte
	update(a, func(tx *persist.Tx) {
		address, author = persist.AddressesBucket.Keys(tx, nil)[0], persist.AuthorsBucket.Keys(tx, nil)[0]
	})
	mends := func(what string, harm func(*persist.Tx), want []string) {
		t.Helper()
		update(a, harm)
		if _, err := a.Check(nil); !errors.Is(err, persist.ErrDamaged) {
			t.Fatalf("%s: the check said %v", what, err)
		}
		if done, err := a.Repair(operator, nil); err != nil || len(done.Mended) == 0 || !slices.Equal(records(a), want) {
			t.Fatalf("%s: %+v, %v, leaving %q", what, done, err, records(a))
		}
	}
	sound := records(a)
	const december = `{"month":"2026-12-01T00:00:00Z","places":`
	for _, c := range []struct {
		bucket persist.Bucket
		key    []byte
		values []string
	}{
		{persist.MedalsBucket, []byte("2026-12"), []string{"nonsense", "{}", `{"month":"2026-11-01T00:00:00Z"}`,
			december + `[{},{},{},{}]}`, december + `[{"points":1},{"points":2}]}`}},
		{persist.NewsBucket, persist.Key(0, 99), []string{"", "nonsense", "[]"}},
		{persist.AddressesBucket, persist.Key(5, ada), []string{"four"}},
		{persist.AddressesBucket, persist.Key(5, 999), []string{"four"}},
		{persist.AuthorsBucket, persist.Key(5, 1), []string{persist.Marked}},
		{persist.AuthorsBucket, persist.Key(ada, 999), []string{persist.Marked}},
		{persist.AuthorsBucket, author, []string{"", "nonsense"}},
	} {
		for _, value := range c.values {
			mends(fmt.Sprintf("%q in the %s", value, c.bucket), func(tx *persist.Tx) { c.bucket.Put(tx, c.key, []byte(value)) }, sound)
		}
	}
	mends("a lost author", func(tx *persist.Tx) { persist.AuthorsBucket.Delete(tx, author) }, sound)
	mends("an unreadable address", func(tx *persist.Tx) { persist.AddressesBucket.Put(tx, address, []byte("x")) }, sound[1:])
}

func TestALinkAndADeletionReachTheBackEndsRecords(t *testing.T) {
	a := backendtest.Start(t)
	ada, bob := join(t, a, "ada"), join(t, a, "bob")
	mentions := func(id persist.PlayerID) (n int) {
		return strings.Count(strings.Join(records(a), "\n"), fmt.Sprintf("%x", persist.Key(uint64(id))))
	}
	keeper, leaver := ada.ID(), bob.ID()
	_, err := a.Accounts.Link(accounts.About("ada", operator), backendtest.Key("bob"))
	a.Must(err)
	if mentions(keeper) != 5 || mentions(leaver) != 0 {
		t.Errorf("want one address, two entries and two events, all of them ada's: %q", records(a))
	}
	update(a, func(tx *persist.Tx) {
		persist.MedalsBucket.Put(tx, []byte("2026-11"), fmt.Appendf(nil, `{"month":"2026-11-01T00:00:00Z","places":[{"player":%d}]}`, keeper))
	})
	_, err = a.Accounts.Delete(accounts.About("ada", operator))
	a.Must(err)
	if left := records(a); len(left) != 1 || strings.Contains(left[0], fmt.Sprint(keeper)) {
		t.Errorf("want only a medal that is nobody's: %q", left)
	}
}
