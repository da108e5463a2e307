// Package backendtest opens a real back end for tests.
package backendtest

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/arcade/arcade/games/all"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

// Open returns a back end on an empty store. Both are closed when the test ends.
func Open(t testing.TB, c clock.Clock) *backend.Backend {
	t.Helper()
	succeed := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "arcade.db")
	succeed(persist.Create(path))
	store, err := persist.Open(path)
	succeed(err)
	modes, err := catalogue.New(all.Games())
	succeed(err)
	b, err := backend.Open(backend.Options{
		Store: store, Catalogue: modes, Clock: c, Random: rand.NewChaCha8([32]byte{}), Log: slog.New(slog.DiscardHandler),
		Ledger: limit.NewLedger(0, c, slog.New(slog.DiscardHandler)), Rules: verdict.Rules{MaxPace: 30, MaxPauses: 5, MaxMoves: 100_000},
		RationAddresses: true, MaxDelay: 250 * time.Millisecond,
	})
	succeed(err)
	t.Cleanup(func() { succeed(errors.Join(b.Close(), store.Close())) })
	return b
}
