package e2e

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp"
)

// waitTimeout is how long a test waits for a condition before it fails.
const waitTimeout = 20 * time.Second

// scratch is a folder for files that are slow to make and the same for all tests, such as host keys.
var scratch string

func TestMain(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "arcade-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	_ = os.Unsetenv("container") // the tests reach their servers directly, even when they run in a container
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Fatalf("%q should not be in:\n%s", part, text)
		}
	}
}

// eventually polls until a condition holds, for events that give no signal of their own. It soon slows down to twice a second, so that
// polling never reaches the limits on an address's connections and requests.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(waitTimeout)
	for wait := time.Millisecond; !holds(); wait = min(wait*3/2, 500*time.Millisecond) {
		if now := <-time.After(wait); now.After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

type syncBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func loopback() net.Listener { return must(net.Listen("tcp", "127.0.0.1:0")) }

var hostKeys = sync.OnceValue(func() string {
	c := sshapp.DefaultConfig()
	c.Data = filepath.Join(scratch, "first")
	if err := must(sshapp.NewServer(c, loopback())).Close(); err != nil {
		panic(err)
	}
	return filepath.Join(c.Data, "keys")
})

// dataFolder returns a new data folder that already has host keys, since making an RSA key is slow.
func dataFolder(t *testing.T) string {
	dir := t.TempDir()
	check(t, os.CopyFS(filepath.Join(dir, "keys"), os.DirFS(hostKeys())))
	return dir
}

// arcade is a server under test, in this process or in one of its own.
type arcade struct {
	t       *testing.T
	address string
	config  sshapp.Config
	clock   *fakeClock // nil if time is real
	server  *sshapp.Server
	log     syncBuffer
}

type option func(*sshapp.Config)

func realTime(c *sshapp.Config) { c.Clock = sshapp.DefaultConfig().Clock }

// start starts an arcade on loopback, with a fake clock and fixed randomness. When the test ends, it stops the arcade and checks the store.
func start(t *testing.T, options ...option) *arcade {
	a := &arcade{t: t, config: sshapp.DefaultConfig()}
	a.config.Data, a.config.Clock, a.config.Log = dataFolder(t), newClock(), slog.New(slog.NewTextHandler(&a.log, nil))
	a.config.Random = rand.NewChaCha8([32]byte{}) // so that a test meets the same deals each time
	a.config.Limits.Delay = 0                     // a busy machine can make loopback look far away
	a.config.Limits.Together = 0                  // most tests send a whole solution at once
	for _, o := range options {
		o(&a.config)
	}
	a.clock, _ = a.config.Clock.(*fakeClock)
	pinSecret(t, a.config.Data)
	a.open()
	t.Cleanup(func() {
		a.stop()
		a.admin("check")
	})
	return a
}

// pinSecret creates a store with a known secret, unless the folder has a store already. Dailies and generated names come from the secret.
func pinSecret(t *testing.T, data string) {
	path := filepath.Join(data, "arcade.db")
	if _, err := os.Stat(path); err == nil {
		return
	}
	check(t, persist.Create(path))
	db := must(bolt.Open(path, 0o600, nil))
	defer db.Close()
	check(t, db.Update(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("meta")).Put([]byte("secret"), make([]byte, sha256.Size))
	}))
}

func (a *arcade) open() {
	listener := loopback()
	server, err := sshapp.NewServer(a.config, listener)
	check(a.t, err)
	a.server, a.address = server, listener.Addr().String()
	go func() { _ = server.Serve() }()
}

func (a *arcade) stop() { check(a.t, a.server.Close()) }

func (a *arcade) tryAdmin(args ...string) (string, error) {
	var out strings.Builder
	err := sshapp.Admin(a.config, args, &out)
	return out.String(), err
}

func (a *arcade) admin(args ...string) string {
	a.t.Helper()
	out, err := a.tryAdmin(args...)
	check(a.t, err)
	return out
}

// user is someone who can connect to an arcade, with a key or as a guest.
type user struct {
	*arcade
	auth []gossh.AuthMethod
	dial func() net.Conn
}

func keyOf(name string) gossh.Signer {
	seed := sha256.Sum256([]byte(name))
	return must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:])))
}

func fingerprintOf(name string) string { return gossh.FingerprintSHA256(keyOf(name).PublicKey()) }

func publicKeyOf(name string) string {
	return string(gossh.MarshalAuthorizedKey(keyOf(name).PublicKey()))
}

var noPrompts = gossh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
	if len(questions) > 0 {
		return nil, errors.New("a guest was prompted")
	}
	return nil, nil
})

func (a *arcade) with(auth ...gossh.AuthMethod) user {
	u := user{arcade: a, auth: auth, dial: a.dialDirectly}
	if slices.ContainsFunc(a.config.ProxyFrom, func(relay netip.Prefix) bool { return relay.Addr().IsLoopback() }) {
		return u.from("127.0.0.1")
	}
	return u
}

func (a *arcade) dialDirectly() net.Conn { return must(net.Dial("tcp", a.address)) }

func (a *arcade) guest() user { return a.with(noPrompts) }

// key returns a user whose key is derived from name. The user has not taken that name; see player.
func (a *arcade) key(name string) user { return a.with(gossh.PublicKeys(keyOf(name))) }

// player returns a user whose key is derived from name, and who has taken that name.
func (a *arcade) player(name string) user {
	u := a.key(name)
	u.ok("name " + name)
	return u
}

func (u user) tryConnect() (*gossh.Client, error) {
	conn := u.dial()
	u.t.Cleanup(func() { _ = conn.Close() })
	untried := u.auth
	next := func(*gossh.ClientAuthContext) (method gossh.AuthMethod, err error) {
		if len(untried) == 0 {
			return nil, errors.New("every way to log in was refused")
		}
		method, untried = untried[0], untried[1:]
		return method, nil
	}
	config := &gossh.ClientConfig{
		User: "local\x1b[31mlogin", AuthCallback: next,
		HostKeyCallback:   gossh.InsecureIgnoreHostKey(),
		HostKeyAlgorithms: []string{gossh.KeyAlgoED25519},
	}
	c, channels, requests, err := gossh.NewClientConn(conn, u.address, config)
	if err != nil {
		return nil, err
	}
	return gossh.NewClient(c, channels, requests), nil
}

func (u user) connect() *gossh.Client {
	u.t.Helper()
	client, err := u.tryConnect()
	check(u.t, err)
	return client
}

type reply struct {
	out, errors string
	status      int
}

func statusOf(err error) int {
	if exit := new(gossh.ExitError); errors.As(err, &exit) {
		return exit.ExitStatus()
	} else if err != nil {
		return -1
	}
	return 0
}

func (u user) run(command string) reply {
	u.t.Helper()
	client := u.connect()
	defer client.Close()
	session := must(client.NewSession())
	var out, complaints strings.Builder
	session.Stdout, session.Stderr = &out, &complaints
	status := statusOf(session.Run(command))
	return reply{out.String(), complaints.String(), status}
}

// ok runs a command that must succeed, and returns its output.
func (u user) ok(command string) string {
	u.t.Helper()
	r := u.run(command)
	if r.status != 0 || r.errors != "" {
		u.t.Fatalf("%s: %+v", command, r)
	}
	return r.out
}

// fails runs a command that must fail with the given status, and with an error that contains each of says.
func (u user) fails(command string, status int, says ...string) {
	u.t.Helper()
	r := u.run(command)
	equal(u.t, fmt.Sprintf("status of %.40q (%s)", command, r.errors), r.status, status)
	equal(u.t, "output of "+command, r.out, "")
	contains(u.t, r.errors, says...)
}

func decode[T any](u user, command string) (document T) {
	u.t.Helper()
	check(u.t, json.Unmarshal([]byte(u.ok(command)), &document))
	return document
}

type entry struct {
	Rank, Moves, Score          int
	Name, Run, Mode, By, Status string
	Reason                      string
	TimeMS                      int `json:"time_ms"`
	Runs                        []string
	MovesGone                   bool `json:"moves_gone"`
	Record                      *struct{ Events [][2]int }
}

type profile struct {
	Guest             bool
	Name, Fingerprint string
	Streak            int
	Bests, Runs       []entry
}

func (u user) me() profile { return decode[profile](u, "me --json") }

func (u user) runs() []entry { return decode[profile](u, "export").Runs }

func (u user) top(arguments string) []entry {
	u.t.Helper()
	return decode[struct{ Entries []entry }](u, "top --json "+arguments).Entries
}

// ranking returns a table's rows as "name:milliseconds", best first.
func (u user) ranking(arguments string) string {
	u.t.Helper()
	var rows []string
	for _, e := range u.top(arguments) {
		rows = append(rows, fmt.Sprintf("%s:%d", e.Name, e.TimeMS))
	}
	return strings.Join(rows, " ")
}

func receive[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(waitTimeout):
		t.Fatal("nothing came")
	}
	return value
}
