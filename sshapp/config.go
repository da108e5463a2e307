// Package sshapp puts the arcade together, for the arcade command or for a program of your own. Start from DefaultConfig. NewServer then
// serves the arcade over SSH, PlayLocal plays it in the local terminal, and Admin runs the operator's commands.
package sshapp

import (
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/all"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/datadir"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/version"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/command"
)

// Config configures an arcade. Start from DefaultConfig, since later releases may add fields.
type Config struct {
	Data       string // the folder that holds the database and the host keys
	Title      string // shown at the top of the lobby
	PublicHost string // HOST or HOST:PORT, as players reach it

	// OtherListeners are served beside the listener that NewServer is given, under the same limits, and are closed with it. The lines that
	// players share never name them.
	OtherListeners []net.Listener

	// TimeZone names the zone in which days begin and times are shown, such as "America/Los_Angeles". NewServer stores it,
	// so it is needed only to change the zone. An arcade that has never had one follows UTC.
	TimeZone string

	PublicURL   string // the web site's URL, for links; it may have a path
	Contact     string // how to reach the operator, as shown on the site
	WebPublic   bool   // show everything on the site, even though AllowKeys makes the arcade private
	KeepBackups int    // how many daily backups to keep
	MOTD        string // a file with a message for the lobby
	Webhook     string // a URL to which the public news is posted

	AdminKeys    string         // a file of the public keys that may run admin commands over SSH
	AllowKeys    string         // a file of public keys; if set, only these keys and the admins' get in
	BlockedNames string         // a file of words that no new name may contain
	NoGuests     bool           // refuse people without a key
	ProxyFrom    []netip.Prefix // the relays whose PROXY protocol headers are trusted
	// ProxyRequired refuses a connection from one of those relays that has no PROXY header. Without it, a client behind a relay that sends
	// no header could send its own, and so claim any address.
	ProxyRequired bool

	WebProxyFrom []netip.Prefix // the relays whose X-Forwarded-For headers the web site trusts

	Limits Limits
	Games  []*games.Game
	Clock  Clock     // the time as players see it; network timeouts always use the system's clock
	Random io.Reader // the source of seeds and codes
	Log    *slog.Logger
	// Confirm, if set, is called before Admin deletes a player or merges two players, and can refuse.
	Confirm func(question string) (yes bool)
	// Progress, if set, is told how far Admin's check, repair, backup or restore has come. Returning an error stops the command.
	// The text is empty while the command of "backup --to" runs, since that may be using the terminal.
	Progress func(text string) error
	// Input is where Admin reads a backup that is named "-".
	Input io.Reader
	// Notice, if set, is given messages for the operator that are not a command's output, such as that Admin or PlayLocal has upgraded the
	// store. An upgrade is also written to Log.
	Notice func(text string)
}

// Limits bound what one client, or all of them, can take.
type Limits struct {
	Sessions         int // open sessions in all
	PerAddress       int // connections from one address, and sessions too; 0 turns off every per-address limit
	NewPlayersPerDay int // new players from one address in a day
	BytesPerDay      int // bytes that one address may add to the database and the log in a day; 0 is no limit
	Channels         int // SSH channels on one connection
	InputRate        int // bytes a second that one session may send

	Handshake time.Duration // time allowed for the handshake, and for a connection to go without a session
	Stall     time.Duration // time allowed for a blocked write, or for the answer to a keepalive
	Idle      time.Duration // time allowed without a key press, or four times that while watching; 0 is no limit
	Tip       time.Duration // time allowed for a coach's search for the shortest solution
	Delay     time.Duration // the longest round trip that a game on a timer makes up for; 0 turns that off

	Moves int // the most moves in one run
	Pace  int // the most strokes (motions of the hand) a second in a ranked run without a timer
	// Together keeps pasted solutions off the tables, in games without a timer. It is the highest percentage of a ranked run's strokes that
	// may lie in bursts of more than 15, each within 5 ms of the last. A run that consists of only one or two bursts is not ranked either.
	// 0 turns both rules off.
	Together int
	Pauses   int // the most pauses in a ranked run
}

type (
	// Clock tells the time. It has the methods Now() time.Time and
	// AfterFunc(time.Duration, func()) Timer, which work like package time's.
	Clock = clock.Clock
	// Timer has the methods Stop and Reset of a time.Timer.
	Timer = clock.Timer
)

// DefaultConfig returns the default settings. The caller must still set Data.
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

// Version returns the arcade's version, such as "1.2.3+1798761600.3c9a9d2". What follows the plus sign tells two builds of a release apart.
func Version() string { return version.Number() }

// ExitStatus returns the exit status for an error from this package: 0 for nil, 2 for a wrongly typed command and 1 for any other error.
func ExitStatus(err error) int { return command.Status(err) }

func (c Config) backendOptions(store *persist.Store, modes *catalogue.Catalogue, backups *datadir.Backups) backend.Options {
	limits := c.Limits
	if limits.PerAddress == 0 {
		limits.NewPlayersPerDay, limits.BytesPerDay = 0, 0
	}
	return backend.Options{
		Store: store, Catalogue: modes, Clock: c.Clock, Random: c.Random, Log: c.Log, CacheDir: c.dir().Cache(), Backups: backups.State,
		SentBackup: c.dir().SentBackup,
		Rules:      verdict.Rules{MaxMoves: limits.Moves, MaxPace: limits.Pace, MaxTogether: limits.Together, MaxPauses: limits.Pauses},
		MaxDelay:   limits.Delay, TipDeadline: limits.Tip,
		Ledger:           limit.NewLedger(limits.BytesPerDay, c.Clock, c.Log),
		NewPlayersPerDay: limits.NewPlayersPerDay, RationAddresses: limits.PerAddress > 0,
	}
}

// withBackend opens the store and a back end without a server, calls use, and closes both again.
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

// zone returns the time zone that the Config names, or nil if it names none.
func (c Config) zone() (*time.Location, error) {
	if c.TimeZone == "" {
		return nil, nil
	}
	zone, err := calendar.ParseZone(c.TimeZone)
	if err != nil {
		return nil, words.UsageError{Message: "--timezone: " + err.Error()}
	}
	return zone, nil
}

func (c Config) dir() datadir.Dir { return datadir.Dir(c.Data) }
