package accounts

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

type fixture struct {
	*Registry
	t         *testing.T
	dismissed []string
}

func newFixture(t *testing.T) *fixture {
	f, path := &fixture{t: t}, filepath.Join(t.TempDir(), "arcade.db")
	f.succeed(persist.Create(path))
	store, err := persist.Open(path)
	f.succeed(err)
	queue := writequeue.New(store, func(trouble writequeue.Trouble) { t.Error(trouble.Err) })
	f.Registry, err = Open(Options{
		Store: store, Queue: queue, Clock: clock.System{}, Random: random.New(rand.NewChaCha8([32]byte{})),
		Trail: audit.Trail{Clock: clock.System{}, Ledger: limit.NewLedger(0, clock.System{}, slog.New(slog.DiscardHandler))},
		Hooks: Hooks{Changed: func() {}, Linked: func(*Account) {}, Retired: func(*Account) {},
			Retiring: func(*persist.Tx, persist.PlayerID, persist.PlayerID) func() { return func() {} },
			Clubs:    func(persist.PlayerID) int { return 0 }, LosingKeys: func(*persist.Tx, persist.Player) {},
			Deleted:   func(*persist.Tx, persist.PlayerID, persist.PlayerID) {},
			MayMerge:  func(persist.PlayerID, persist.PlayerID) error { return nil },
			Rewriting: func() func() { return func() {} }},
	})
	f.succeed(err)
	t.Cleanup(func() {
		f.succeed(errors.Join(queue.Close(), store.Close()))
		if left := len(f.players) + len(f.newcomers) + len(f.visitors) + len(f.online); left > 0 {
			t.Errorf("%d things are still in memory", left)
		}
	})
	return f
}

func (f *fixture) succeed(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) arrive(key string) *Visitor {
	v, err := f.Arrive(Arrival{Fingerprint: key, Dismiss: func(string) { f.dismissed = append(f.dismissed, key) }})
	f.succeed(err)
	return v
}

// save makes a write through the account, and returns the id of the player whom the write reached.
func (f *fixture) save(a *Account) (id persist.PlayerID, err error) {
	a.Save(func(_ *persist.Tx, p persist.Player) error {
		id = p.ID
		return nil
	}, func(failure error) { err = failure })
	f.queue.Flush()
	return id, err
}

func TestAnAccountIsOneCopyForAsLongAsAnythingHoldsIt(t *testing.T) {
	f := newFixture(t)
	first := f.arrive("ada")
	first.Hold()
	first.Leave()
	second := f.arrive("ada")
	first.Release()
	second.ChangeSettings(func(s *persist.Settings) { s.ASCII = true })
	second.Leave()
	third := f.arrive("ada")
	third.Leave()
	if second.Account != first.Account || !third.Settings().ASCII {
		t.Fatal("a visit got a second copy, or missed a queued write")
	}
	f.queue.Flush()
	last := f.arrive("ada")
	defer last.Leave()
	if last.Account == first.Account || last.ID() != first.ID() || !last.Settings().ASCII {
		t.Fatal("the account outlived its holds, or came back as another player")
	}
}

func TestWhatHoldsADeletedAccountWritesNothing(t *testing.T) {
	f := newFixture(t)
	old := f.arrive("ada")
	defer old.Leave()
	_, err := f.save(old.Account)
	f.succeed(err)
	_, err = f.Delete(About(old.Name(), audit.Actor{}))
	f.succeed(err)
	fresh := f.arrive("ada")
	defer fresh.Leave()
	for range 2 { // before and after the key has become a player again
		if id, err := f.save(old.Account); id != 0 || !errors.Is(err, ErrDeleted) {
			t.Fatal(id, err)
		}
		_, err = f.save(fresh.Account)
		f.succeed(err)
	}
	if !slices.Equal(f.dismissed, []string{"ada"}) {
		t.Fatal(f.dismissed)
	}
}

func TestWhatHoldsALinkedAccountWritesForItsSuccessor(t *testing.T) {
	f := newFixture(t)
	first, second, third := f.arrive("first"), f.arrive("second"), f.arrive("third")
	_, err := f.Link(second.Own(), "first")
	f.succeed(err)
	_, err = f.Link(third.Own(), "second")
	f.succeed(err)
	second.Leave()
	third.Leave()
	defer first.Leave()
	if id, err := f.save(first.Account); id != third.ID() || err != nil {
		t.Fatal(id, err)
	}
	_, err = f.Delete(About(third.Name(), audit.Actor{}))
	f.succeed(err)
	if _, err := f.save(first.Account); !errors.Is(err, ErrDeleted) {
		t.Fatal(err)
	}
}

func TestArrivalsAndDeletionsAtOnceLeaveNoStrayAccount(t *testing.T) {
	f := newFixture(t)
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for range 30 {
				v, err := f.Arrive(Arrival{Fingerprint: "ada", Dismiss: func(string) {}})
				if err != nil {
					t.Error(err)
					return
				}
				v.Appear()
				if worker == 0 {
					_, _ = f.Delete(v.Own())
				} else {
					v.ChangeSettings(func(s *persist.Settings) { s.ASCII = true })
				}
				v.Leave()
			}
		})
	}
	group.Wait()
}
