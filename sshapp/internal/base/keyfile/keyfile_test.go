package keyfile

import (
	"crypto/ed25519"
	"encoding/pem"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
)

func testKey(n byte) (line, fingerprint string) {
	key, _ := gossh.NewPublicKey(ed25519.NewKeyFromSeed(slices.Repeat([]byte{n}, 32)).Public())
	return strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key))), gossh.FingerprintSHA256(key)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	a, first := testKey(1)
	b, second := testKey(2)
	other, _ := testKey(3)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a + "\r\n" + b + "\r\n")
	for name, content := range map[string]string{
		"plain":             a + "\n" + b + "\n",
		"Windows":           "\ufeff" + a + " me@pc\r\n\r\n" + b,
		"two marks":         "\ufeff" + a + "\n\ufeff# second\n\ufeff" + b,
		"PowerShell":        utf16,
		"old Mac":           a + "\r" + b + "\r",
		"comments":          "# friends\n  # " + other + "\n\t" + a + " Zo\xeb # not " + other + "\n \n" + b,
		"options":           `restrict,command="echo # ` + other + `" ` + a + "\nno-pty " + b,
		"pasted end to end": a + " me@host" + b + " you@host",
		"no comment either": a + b,
		"PuTTYgen":          puttygen(a, "\r\n") + puttygen(b, "\r\n"),
		"PuTTYgen, pasted":  puttygen(a, " ") + "\n" + b,
	} {
		if got, err := Parse([]byte(content)); err != nil || len(got) != 2 || got[0].Fingerprint != first || got[1].Fingerprint != second {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestABadLineIsNamedAndNothingIsReturned(t *testing.T) {
	a, _ := testKey(1)
	private, _ := gossh.MarshalPrivateKey(ed25519.NewKeyFromSeed(make([]byte, 32)), "")
	for line, want := range map[string]string{
		string(pem.EncodeToMemory(private)): "private key", "PuTTY-User-Key-File-3: ssh-ed25519": "private key", "hello": "not a public key",
		a[:40]: "cut short", "---- BEGIN SSH2 PUBLIC KEY ----": "PuTTYgen", "cert-authority " + a: "authorities",
	} {
		got, err := Parse([]byte(a + "\r\n\r\n" + line))
		if got != nil || err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: %v, %v", line, got, err)
		}
	}
}

func puttygen(line, lineEnd string) string {
	body := strings.Fields(line)[1]
	return strings.Join([]string{
		"---- BEGIN SSH2 PUBLIC KEY ----", `Comment: "AAAA key\`, `of mine"`,
		body[:64], body[64:], "---- END SSH2 PUBLIC KEY ----", "",
	}, lineEnd)
}

func TestOptionsAreEnforcedAsBySSHD(t *testing.T) {
	a, _ := testKey(1)
	use := Use{From: netip.MustParseAddr("192.0.2.7"), At: time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC), Terminal: true}
	for options, want := range map[string]struct {
		counts   bool
		warnings int
	}{
		``: {true, 0}, `from="192.0.2.7"`: {true, 0}, `from="10.0.0.0/8,192.0.2.0/24"`: {true, 0}, `FROM="192.0.?.*"`: {true, 0},
		`from="192.0.2.70"`: {false, 0}, `from="*,!192.0.2.7"`: {false, 0}, `from="!10.0.0.1"`: {false, 0}, `from="*.example.com"`: {false, 1},
		`from="192.0.2.7/24"`: {false, 1}, `from=""`: {false, 1}, `from="*",from="::1"`: {false, 1},
		`expiry-time="20300617"`: {true, 0}, `expiry-time="203006151201Z"`: {true, 0}, `expiry-time="20300615115959Z"`: {false, 0},
		`expiry-time="20400101",expiry-time="20200101"`: {false, 0}, `expiry-time="2040-01-01"`: {false, 1},
		`command="echo from=\"::1\""`: {false, 1}, `verify-required`: {false, 1}, `touch-required`: {false, 1},
		`no-pty`: {false, 0}, `restrict`: {false, 0}, `restrict,pty`: {true, 0}, `pty,restrict`: {false, 0},
		`no-port-forwarding,no-agent-forwarding`: {true, 0}, `pty,environment="A=b"`: {true, 0},
	} {
		keys, err := Parse([]byte(options + " " + a + ` from="::1" is only a comment`))
		if err != nil || (keys[0].Refusal(use) == nil) != want.counts || len(keys[0].Warnings) != want.warnings {
			t.Errorf("%s: %+v, %v", options, keys, err)
		}
	}
}

func TestAnUnreadableOptionIsNamed(t *testing.T) {
	a, _ := testKey(1)
	for options, name := range map[string]string{
		`form="10.0.0.1"`: `"form"`, `no-pty,from ="10.0.0.1"`: `"from"`,
		`expiry_time="20200101"`: `"expiry_time"`, `from="!127.0.0.0/33,*"`: "/33",
	} {
		if keys, err := Parse([]byte(options + " " + a)); err != nil ||
			len(keys[0].Warnings) != 1 || !strings.Contains(keys[0].Warnings[0], name) {
			t.Errorf("%s: %+v, %v", options, keys, err)
		}
	}
}

func TestALineThatIsJoinedToTheOneAboveKeepsItsOptions(t *testing.T) {
	a, _ := testKey(1)
	b, _ := testKey(2)
	use := Use{From: netip.MustParseAddr("192.0.2.7"), At: time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC), Terminal: true}
	for options, want := range map[string]bool{
		``: true, `no-user-rc `: true, `from="192.0.2.7" `: true, `no-user-rc,from="192.0.2.7" `: true,
		`no-pty `: false, `verify-required `: false, `verify-required,pty `: false, `command="who" `: false, `typo,pty `: false,
		`from="10.0.0.1" `: false, `no-pty,expiry-time="20200101" `: false, `form="192.0.2.7" `: false, `from ="192.0.2.7" `: false,
		`typo,from="192.0.2.7" `: false, `from=10.0.0.1 `: false, `from="10.0.0.1"`: false,
	} {
		for _, comment := range []string{"", " ", " me@host", " my old laptop "} {
			keys, err := Parse([]byte(`from="192.*" ` + a + comment + options + b))
			if err != nil || len(keys) != 2 || keys[0].Refusal(use) != nil || (keys[1].Refusal(use) == nil) != want {
				t.Errorf("%q after %q: %+v, %v", options, comment, keys, err)
			}
		}
	}
	if keys, err := Parse([]byte(a + " me@host#" + b)); err != nil || len(keys) != 1 {
		t.Errorf("a key that is commented out: %+v, %v", keys, err)
	}
}
