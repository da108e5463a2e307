// Package sshapp is the arcade as an SSH server, as a game in the local
// terminal, and as the operator's commands.
package sshapp

import (
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"net/netip"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/all"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/datadir"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/version"
	"github.com/arcade/arcade/sshapp/internal/front/command"
)

// Config describes an arcade. Start from DefaultConfig, since it may gain fields.
type Config struct {
	Data       string // the folder of the database and the host keys
	Title      string
	PublicHost string // HOST or HOST:PORT, as players reach it

	PublicURL   string // of the web site, for links; it may have a path
	Contact     string // how to reach the operator, for the site
	WebPublic   bool   // the site shows everything, even though AllowKeys makes the arcade private
	KeepBackups int    // daily ones
	MOTD        string // a file with a message for the lobby
	Webhook     string // a URL to which the public news is posted

	AdminKeys    string // files of public keys
	AllowKeys    string
	BlockedNames string // a file of words that no new name may contain
	NoGuests     bool
	ProxyFrom    []netip.Prefix // the relays whose PROXY headers are believed
	// ProxyRequired refuses a connection from such a relay that has no header. Without it,
	// a client behind a relay that sends none can send its own, and so claim any address.
	ProxyRequired bool

	WebProxyFrom []netip.Prefix // the relays whose X-Forwarded-For the web site believes

	Limits Limits
	Games  []*games.Game
	Clock  Clock // for all that a player can notice; the network keeps real time
	Random io.Reader
	Log    *slog.Logger
	// Confirm, if set, is asked before Admin deletes a player or merges two.
	Confirm func(question string) (yes bool)
	// Progress, if set, hears how far Admin's check, repair, backup or restore has come. Its error stops that.
	Progress func(text string) error
	// Input is where Admin's "restore -" reads.
	Input io.Reader
	// Notice, if set, hears when Admin or PlayLocal upgrades the store. The log always does.
	Notice func(text string)
}

// Limits bound what one client, or all of them, can take.
type Limits struct {
	Sessions         int
	PerAddress       int // connections, and sessions; 0 turns off every per-address limit
	NewPlayersPerDay int // from one address
	BytesPerDay      int // that one address adds to the database and the log; 0 is no limit
	Channels         int // on one connection
	InputRate        int // bytes a second

	Handshake time.Duration // also how long a connection may go without a session
	Stall     time.Duration // a blocked write, or an unanswered keepalive
	Idle      time.Duration // without a key; four times as long while watching; 0 is for ever
	Tip       time.Duration // a search for the shortest solution
	Delay     time.Duration // of a round trip, made up for in a game on a timer; 0 is none

	Moves int // in one run
	Pace  int // strokes a second of a ranked run without a timer
	// Together is the percentage of such a run's strokes that may lie in bursts of over 15, each under 5 ms after
	// the last. A run that is all one or two bursts is not ranked either. 0 turns both rules off.
	Together int
	Pauses   int // in a ranked run
}

type (
	// Clock tells the time. It has the methods Now() time.Time and
	// AfterFunc(time.Duration, func()) Timer, which work like package time's.
	Clock = clock.Clock
	// Timer has the methods Stop and Reset of a time.Timer.
	Timer = clock.Timer
)

// DefaultConfig returns all but the data folder.
func DefaultConfig() Config {
	return Config{
		Title: "Arcade", KeepBackups: 7, ProxyRequired: true,
		Limits: Limits{
			Sessions: 2000, PerAddress: 100, NewPlayersPerDay: 200, BytesPerDay: 100_000_000, Channels: 8, InputRate: 4096,
			Handshake: time.Minute, Stall: 15 * time.Second, Idle: 15 * time.Minute, Tip: 5 * time.Second,
			Delay: 250 * time.Millisecond,
			Moves: 100_000, Pace: 30, Together: 75, Pauses: 5,
		},
		Games:  all.Games(),
		Clock:  clock.System{},
		Random: rand.Reader,
		Log:    slog.New(slog.DiscardHandler),
	}
}

// Version returns the arcade's version number.
func Version() string { return version.Number() }

// ExitStatus returns 0 for no error, 2 for a wrongly typed command and 1 for any other.
func ExitStatus(err error) int { return command.Status(err) }

func (c Config) backendOptions(store *persist.Store, modes *catalogue.Catalogue, backups *datadir.Backups) backend.Options {
	limits := c.Limits
	if limits.PerAddress == 0 {
		limits.NewPlayersPerDay, limits.BytesPerDay = 0, 0
	}
	return backend.Options{
		Store: store, Catalogue: modes, Clock: c.Clock, Random: c.Random, Log: c.Log, CacheDir: c.dir().Cache(), Backups: backups.State,
		Rules:    verdict.Rules{MaxMoves: limits.Moves, MaxPace: limits.Pace, MaxTogether: limits.Together, MaxPauses: limits.Pauses},
		MaxDelay: limits.Delay, TipDeadline: limits.Tip,
		Ledger:           limit.NewLedger(limits.BytesPerDay, c.Clock, c.Log),
		NewPlayersPerDay: limits.NewPlayersPerDay, RationAddresses: limits.PerAddress > 0,
	}
}

// withBackend opens a back end that no server shares, for as long as use takes.
func (c Config) withBackend(open func(tell func(string)) (*persist.Store, error), use func(*backend.Backend) error) error {
	modes, err := catalogue.New(c.Games)
	if err != nil {
		return err
	}
	store, err := open(func(text string) {
		c.Log.Warn(text)
		if c.Notice != nil {
			c.Notice(text)
		}
	})
	if err != nil {
		return err
	}
	b, err := backend.Open(c.backendOptions(store, modes, &datadir.Backups{Dir: c.dir(), Clock: c.Clock}))
	if err == nil {
		err = errors.Join(use(b), b.Close())
	}
	return errors.Join(err, store.Close())
}

func (c Config) dir() datadir.Dir { return datadir.Dir(c.Data) }
