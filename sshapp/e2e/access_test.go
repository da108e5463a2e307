package e2e

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/sshapp"
)

func TestAKeysOptionsAreEnforced(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "keys")
	list := `expiry-time="20261227Z" ` + publicKeyOf("temp") + `from="192.0.2.0/24",no-pty ` + publicKeyOf("boss") +
		`command="admin status" ` + publicKeyOf("probe") + "verify-required " + publicKeyOf("token")
	check(t, os.WriteFile(path, []byte(list), 0o600))
	a := start(t, behindRelay, func(c *sshapp.Config) { c.AdminKeys = path })
	contains(t, a.log.String(), "admits nobody", "line=3", "line=4")
	a.key("probe").from("192.0.2.1").fails("admin ban 192.0.2.9", 1, "refused")
	a.key("token").from("192.0.2.1").fails("admin status", 1, "refused")
	a.key("boss").from("192.0.2.1").ok("admin status")
	a.key("boss").from("192.0.2.1").open("admin status").ends(1, "refused")
	a.key("boss").from("198.51.100.1").fails("admin status", 1, "refused", fingerprintOf("boss"))
	a.guest().from("192.0.2.1").fails("admin status", 1, "refused", "no key")
	a.key("temp").from("192.0.2.1").ok("admin status")
	a.clock.jump(48 * time.Hour)
	a.key("temp").from("192.0.2.1").fails("admin ban 192.0.2.9", 1, "refused")

	private := start(t, func(c *sshapp.Config) { c.AllowKeys = path })
	private.key("boss").fails("who", 1, "not allowed from your address")
	private.key("probe").fails("who", 1, "cannot read or enforce")
}

func TestAKeyThatPuTTYgenSavedWorksEverywhere(t *testing.T) {
	t.Parallel()
	key := newKey(t, "rsa")
	execute(t, "puttygen", key, "-O", "public", "-o", key+".txt")
	a := start(t, func(c *sshapp.Config) { c.AdminKeys = key + ".txt" })
	boss := a.with(gossh.PublicKeys(must(gossh.ParsePrivateKey(must(os.ReadFile(key))))))
	boss.ok("admin status")
	a.player("ada")
	a.admin("link", "ada", string(must(os.ReadFile(key+".txt"))))
	equal(t, "name", boss.me().Name, "ada")
}

func (a *arcade) headerless() user {
	u := a.guest()
	u.dial = a.dialDirectly
	return u
}

func TestARelayThatSendsNoHeader(t *testing.T) {
	t.Parallel()
	lenient := start(t, behindRelay, func(c *sshapp.Config) { c.ProxyRequired = false })
	lenient.headerless().ok("who")
	contains(t, lenient.log.String(), "sent no PROXY header")
	strict := start(t, behindRelay)
	_, err := strict.headerless().tryConnect()
	contains(t, fmt.Sprint(err), "no PROXY header")
	strict.guest().from("192.0.2.1").ok("who")
}

func TestTheEmptyPasswordAloneMakesAGuest(t *testing.T) {
	t.Parallel()
	a := start(t)
	equal(t, "guest", a.with(gossh.Password("")).me().Guest, true)
	_, err := a.with(gossh.Password("hunter2")).tryConnect()
	contains(t, fmt.Sprint(err), "refused")
	lacks(t, a.log.String(), "hunter2")
}

// untouchedKey signs as a FIDO token does when its owner has not touched it.
type untouchedKey struct{ private ed25519.PrivateKey }

func (k untouchedKey) PublicKey() gossh.PublicKey {
	return must(gossh.ParsePublicKey(gossh.Marshal(struct {
		Type, Key,
		Application string
	}{gossh.KeyAlgoSKED25519, string(k.private[32:]), "ssh:"})))
}

func (k untouchedKey) Sign(_ io.Reader, data []byte) (*gossh.Signature, error) {
	application, message, flagsAndCounter := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data), make([]byte, 5)
	signed := ed25519.Sign(k.private, slices.Concat(application[:], flagsAndCounter, message[:]))
	return &gossh.Signature{Format: gossh.KeyAlgoSKED25519, Blob: signed, Rest: flagsAndCounter}, nil
}

func TestASecurityKeyNeedsNoTouch(t *testing.T) {
	t.Parallel()
	key := untouchedKey{ed25519.NewKeyFromSeed(make([]byte, 32))}
	equal(t, "fingerprint", start(t).with(gossh.PublicKeys(key)).me().Fingerprint, gossh.FingerprintSHA256(key.PublicKey()))
}

func TestOpenSSHSaysWhyAFullClassroomIsRefused(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) { c.Limits.PerAddress = 1 })
	a.guest().open("")
	_, port, _ := strings.Cut(a.address, ":")
	out, _ := openSSH(t, port, "-o", "PubkeyAuthentication=no").CombinedOutput()
	contains(t, string(out), "too many connections from your address")
}

func TestABadFileDoesNotHoldUpTheOthersOnAReload(t *testing.T) {
	t.Parallel()
	message := filepath.Join(t.TempDir(), "motd")
	check(t, os.WriteFile(message, []byte("Hello there"), 0o600))
	a := start(t, adminKeys(t, "boss"), func(c *sshapp.Config) { c.AllowKeys, c.MOTD = keyFile(t, "ada", "bob"), message })
	bob := a.key("bob").open("")

	check(t, os.WriteFile(a.config.AllowKeys, []byte(publicKeyOf("ada")), 0o600))
	check(t, os.WriteFile(a.config.AdminKeys, []byte("no key"), 0o600))
	check(t, os.WriteFile(message, []byte(strings.Repeat("long ", 100)), 0o600))
	contains(t, fmt.Sprint(a.server.Reload()), "--admin-keys", "--motd")
	bob.ends(1, "no longer on")
	a.key("bob").fails("who", 1, "private")
	a.key("ada").open("").see("Hello there")
	contains(t, a.key("boss").ok("admin status"), "NOT HEALTHY")
}

func TestAnAdminsRightIsCheckedAtEachUse(t *testing.T) {
	t.Parallel()
	a := start(t, neverIdle, adminKeys(t, "boss", "banned", "temp"))
	a.player("ada")
	a.admin("ban", fingerprintOf("banned"))
	talking, banned, temp := a.key("boss").open("text"), a.key("banned").open(""), a.key("temp").open("text")
	asked := a.key("boss").open("admin delete ada").see("[y/N]")

	check(t, os.WriteFile(a.config.AdminKeys, []byte(`expiry-time="20261227Z" `+publicKeyOf("temp")), 0o600))
	check(t, a.server.Reload())
	talking.send("admin delete ada --yes" + enter).see("Refused")
	asked.send("y"+enter).ends(1, "nothing was changed")
	banned.ends(1, "banned")
	temp.send("admin bans" + enter).see("SHA256")
	a.clock.jump(48 * time.Hour)
	temp.send("admin delete ada --yes" + enter).see("Refused")
	equal(t, "her name", a.key("ada").me().Name, "ada")
}
