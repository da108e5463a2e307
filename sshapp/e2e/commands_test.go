package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	gossh "golang.org/x/crypto/ssh"
)

func TestJSONKeepsItsShape(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	equal(t, "empty table", ada.ok("top snake --json"), `{"mode":"snake-normal","by":"score","period":"all","total":0,"entries":[]}`+"\n")
	equal(t, "nobody online", ada.ok("who --json"), `{"online":0,"players":[]}`+"\n")
	ada.tower(9120 * time.Millisecond)
	equal(t, "top", a.guest().ok("top HANOI-3 --json"), `{"mode":"hanoi-3","by":"time","period":"all","total":1,"entries":`+
		`[{"rank":1,"name":"ada","time_ms":9120,"moves":7,"run":"1000","at":"2026-12-25T10:00:01Z"}]}`+"\n")
	contains(t, ada.ok("me --json"), `{"guest":false,"name":"ada","fingerprint":"`+fingerprintOf("ada")+`"`,
		`{"mode":"hanoi-3","by":"moves","rank":1,"time_ms":9120,"moves":7,"run":"1000"`)
	contains(t, a.guest().ok("me --json"), `"guest":true`, `"bests":[]`)
	contains(t, ada.ok("modes --json"), `"mode":"daily-hanoi"`, `"mode":"arena","game":"snake","title":"Arena","tables":[]`)
	ada.open("play snake")
	equal(t, "who", a.guest().ok("who --json"),
		`{"online":1,"players":[{"name":"ada","guest":false,"mode":"snake-normal","watchable":true}]}`+"\n")
	for _, command := range []string{"", "who", "top hanoi-3", "replay 1000 --cast"} {
		out := a.guest().ok(command)
		contains(t, out, "ada")
		lacks(t, out, "SHA256", "login")
	}
}

// A program that embeds the arcade may have flags of its own.
var _ = pflag.String("of-the-host", "", "")

func TestBadCommandsSayWhyAndChangeNothing(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.key("ada")
	for command, says := range map[string]string{
		"tpo": `did you mean "top"`, "scores": `did you mean "top"`, "top snek": `did you mean "snake"`,
		"play hanoi-11": `"hanoi-1`, "top --colour": "unknown flag",
		"top snake --by time": "--by takes score", "top --limit 0": "1 to 1000",
		"top --limit many": "--limit", "top --day 25.12": "a date such as",
		"top --period year": "day, week or all", "top arena": "keeps no table", "top daily-snake --period all": "each day", "me too": "too many",
		"name": "missing", "name 'ada": "quote", "play snake": "add -t", "watch bob": "add -t", "replay !": "not a run", "delete": "--yes",
		"top \x1b[2J\u202e": `\x1b[2J\u202e`, strings.Repeat("a", 1025): "1024 bytes", "sh -c id": "no command", "scp -t /tmp": "no command",
		"__complete to": "no command", "completion bash": "no command", "help nothing": "no command", "WHO --of-the-host=x": "unknown flag",
	} {
		ada.fails(command, 2, says)
		lacks(t, ada.run(command).errors, "\x1b", "\u202e")
	}
	ada.fails("replay zzzz --cast", 1, "no run zzzz")
	ada.fails("name a", 1, "too short")
	ada.fails("unlink SHA256:x", 1, "not one of your keys")
	for _, command := range []string{"top --help", "help top", "name -h", "--help"} {
		contains(t, ada.ok(command), "ssh -p")
	}
	ada.open("").visit("Scores").quit()
	contains(t, a.admin("status", "--json"), `"players":0`)
}

func TestNames(t *testing.T) {
	t.Parallel()
	a := start(t)
	generated := a.key("new").me().Name
	equal(t, "the generated name on a second visit", a.key("new").me().Name, generated)
	one, another := spawn(t, dataFolder(t)), spawn(t, dataFolder(t))
	if one.key("new").me().Name == another.key("new").me().Name {
		t.Fatal("other servers give the key the same name")
	}
	a.key("new").tower(5 * time.Second)
	a.player("paco").tower(4 * time.Second)
	a.player("Алёна").tower(3 * time.Second)
	a.player("スーパー太郎").tower(2 * time.Second)
	for name, says := range map[string]string{"PACO": "taken", "расо": "taken",
		generated: "taken", "Admin": "reserved", "pаco": "mixes", "a b": "not allowed"} {
		a.key("other").fails("name "+name, 1, says)
	}
	a.guest().fails("name visitor", 1, "ssh-keygen")

	ends := map[int]bool{}
	for _, row := range a.guest().open("play hanoi-3").press("b").see("Алёна", "スーパー太郎").cells() {
		if before, _, found := strings.Cut(string(row), ".000s"); found && strings.Contains(string(row), "2026-") {
			ends[len([]rune(before))] = true
		}
	}
	equal(t, "columns in which the times end", len(ends), 1)

	term := a.key("new").open("").visit("Settings").choose("Name")
	term.send("paco"+enter).see("is taken").send("\x15qu?\x7f\x1b[200~ux\x1b[201~"+enter).see("Theme", "quux")
	equal(t, "name", a.key("new").me().Name, "quux")
}

// unsigned offers a key that it cannot sign with.
type unsigned struct{ gossh.Signer }

func (unsigned) Sign(io.Reader, []byte) (*gossh.Signature, error) { return nil, errors.New("locked") }

// impostor offers one key and signs with another.
type impostor struct {
	gossh.Signer
	claimed gossh.PublicKey
}

func (i impostor) PublicKey() gossh.PublicKey { return i.claimed }

func TestIdentityIsTheProvenKey(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada")
	a.player("bob")
	equal(t, "offering ada, then none", a.with(gossh.PublicKeys(unsigned{keyOf("ada")}), noPrompts).me().Guest, true)
	equal(t, "offering ada, then proving bob",
		a.with(gossh.PublicKeys(unsigned{keyOf("ada")}), gossh.PublicKeys(keyOf("bob"))).me().Name, "bob")
	if _, err := a.with(gossh.PublicKeys(impostor{keyOf("bob"), keyOf("ada").PublicKey()})).tryConnect(); err == nil {
		t.Fatal("a signature by another key was accepted")
	}

	certificate := &gossh.Certificate{
		Key: keyOf("ada").PublicKey(), CertType: gossh.UserCert, KeyId: "bob",
		ValidPrincipals: []string{"bob"}, ValidBefore: gossh.CertTimeInfinity,
	}
	check(t, certificate.SignCert(rand.Reader, keyOf("any authority")))
	equal(t, "a certificate", a.with(gossh.PublicKeys(must(gossh.NewCertSigner(certificate, keyOf("ada"))))).me().Name, "ada")

	for _, signer := range []gossh.Signer{
		must(gossh.NewSignerFromKey(must(ecdsa.GenerateKey(elliptic.P384(), rand.Reader)))),
		must(gossh.NewSignerFromKey(must(rsa.GenerateKey(rand.Reader, 2048)))),
	} {
		equal(t, signer.PublicKey().Type(), a.with(gossh.PublicKeys(signer)).me().Fingerprint, gossh.FingerprintSHA256(signer.PublicKey()))
	}
	lacks(t, a.log.String(), "login", "\x1b")
}
