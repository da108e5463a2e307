package keyfile

import (
	"crypto/ed25519"
	"encoding/pem"
	"slices"
	"strings"
	"testing"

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
	} {
		if got, err := Parse([]byte(content)); err != nil || !slices.Equal(got, []string{first, second}) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestABadLineIsNamedAndNothingIsReturned(t *testing.T) {
	a, _ := testKey(1)
	private, _ := gossh.MarshalPrivateKey(ed25519.NewKeyFromSeed(make([]byte, 32)), "")
	for line, want := range map[string]string{
		string(pem.EncodeToMemory(private)): "private key", "PuTTY-User-Key-File-3: ssh-ed25519": "private key", "hello": "not a public key",
		a[:40]: "cut short", "---- BEGIN SSH2 PUBLIC KEY ----": "ssh-keygen -i", "cert-authority " + a: "authorities",
	} {
		got, err := Parse([]byte(a + "\r\n\r\n" + line))
		if got != nil || err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: %v, %v", line, got, err)
		}
	}
}
