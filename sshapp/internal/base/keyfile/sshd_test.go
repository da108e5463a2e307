package keyfile

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// fromLoopback says whether a key with these options gets in from 127.0.0.1.
var fromLoopback = map[string]bool{
	``: true, `from="127.0.0.1"`: true, `FROM="127.0.?.*"`: true, `from="10.0.0.0/8,127.0.0.0/8"`: true, `from="*,!10.0.0.1"`: true,
	`from="*,!*.example.com"`: true, `expiry-time="20990101"`: true, `expiry-time="209901011200Z"`: true, `no-pty,`: true,
	`restrict,pty,environment="A=\"a, b\" # c"`: true, `environment="A=b",permitopen="host:22",permitlisten="8080",tunnel="1"`: true,

	`from="10.0.0.1"`: false, `from="127.0.0.10"`: false, `from="*,!127.0.0.1"`: false, `from="!10.0.0.1"`: false, `from="localhost"`: false,
	`from="::1"`: false, `expiry-time="20200101"`: false, `expiry-time="20990101",expiry-time="20200101"`: false,

	`form="10.0.0.1"`: false, `from ="10.0.0.1"`: false, `from= "127.0.0.1"`: false, `from=127.0.0.1`: false, `from='127.0.0.1'`: false,
	`from=“127.0.0.1”`: false, `from="127.0.0.1`: false, `from`: false, `from=""`: false, `from="*",from="*"`: false,
	`from="!127.0.0.0/33,*"`: false, `from="127.0.0.[0-9]"`: false, `from="127.0.0.1/8"`: false, `from="10.0.0.1/8,*"`: false,
	`from="!127.1,*"`: false, `from="!0x7f000001,*"`: false, `from="!127.000.0.1,*"`: false, `from="10.0.0.1, 127.0.0.1"`: false,
	`from="127.0.0.\1"`: false, `from="*,,"`: false, `no-pty from="10.0.0.1"`: false, `no-pty;from="*"`: false,
	`expiry_time="20200101"`: false, `expiry-time="2099-01-01"`: false, `expiry-time=20990101`: false, `expiry-time="00010101Z"`: false,
	`no-pty="yes"`: false, `nopty`: false, `ada`: false, `command`: false, `environment="A"`: false, `permitopen="host"`: false,
	`tunnel="x"`: false, `principals="ada"`: false,
}

func TestOptionsLetInWhomSSHDWould(t *testing.T) {
	line, _ := testKey(1)
	above, _ := testKey(2)
	for options, want := range fromLoopback {
		for _, before := range []string{"", above + " me@host\n"} {
			use := Use{From: netip.MustParseAddr("127.0.0.1"), At: time.Now()}
			keys, err := Parse([]byte(before + options + " " + line))
			if err != nil || (keys[len(keys)-1].Refusal(use) == nil) != want ||
				before != "" && keys[0].Unusable {
				t.Errorf("%s: %+v, %v", options, keys, err)
			}
		}
	}
}

// The table fromLoopback claims to say what sshd does. This test checks the claim against a real sshd.
func TestARealSSHDAgreesWithTheTable(t *testing.T) {
	const sshd = "/usr/sbin/sshd"
	if _, err := os.Stat(sshd); err != nil && os.Getenv("CI") == "" {
		t.Skip("there is no sshd")
	}
	if _, err := os.Stat("/run/sshd"); err != nil && os.Geteuid() == 0 && os.Getenv("CI") == "" {
		t.Skip("as root, sshd needs the folder /run/sshd")
	}
	admits := startSSHD(t, sshd)
	for options, want := range fromLoopback {
		if got, log := admits(options); got != want {
			t.Errorf("%s: sshd admits it: %v\n%s", options, got, log)
		}
	}
}

// startSSHD returns a function that reports whether sshd admits a new key with the given options, and returns sshd's log. Each call runs
// its own sshd in inetd mode.
func startSSHD(t *testing.T, sshd string) (admits func(options string) (bool, string)) {
	dir := t.TempDir()
	_, key, _ := ed25519.GenerateKey(nil)
	signer, _ := gossh.NewSignerFromKey(key)
	hostKey, _ := gossh.MarshalPrivateKey(key, "")
	account, err := user.Current()
	listener, failure := net.Listen("tcp", "127.0.0.1:0")
	mustSucceed(t, errors.Join(err, failure, os.WriteFile(filepath.Join(dir, "host"), pem.EncodeToMemory(hostKey), 0o600)))
	t.Cleanup(func() { _ = listener.Close() })

	return func(options string) (bool, string) {
		line := options + " " + string(gossh.MarshalAuthorizedKey(signer.PublicKey()))
		mustSucceed(t, os.WriteFile(filepath.Join(dir, "keys"), []byte(line), 0o600))
		client, err := net.Dial("tcp", listener.Addr().String())
		mustSucceed(t, err)
		accepted, err := listener.Accept()
		mustSucceed(t, err)
		socket, err := accepted.(*net.TCPConn).File()
		mustSucceed(t, err)
		var log strings.Builder
		cmd := exec.Command(sshd, "-i", "-e", "-f", os.DevNull, "-h", filepath.Join(dir, "host"),
			"-o", "AuthorizedKeysFile="+filepath.Join(dir, "keys"), "-o", "StrictModes=no")
		cmd.Stdin, cmd.Stdout, cmd.Stderr = socket, socket, &log
		mustSucceed(t, errors.Join(cmd.Start(), socket.Close(), accepted.Close()))
		_, _, _, refusal := gossh.NewClientConn(client, "", &gossh.ClientConfig{
			User: account.Username, Auth: []gossh.AuthMethod{gossh.PublicKeys(signer)}, HostKeyCallback: gossh.FixedHostKey(signer.PublicKey()),
		})
		_ = client.Close()
		_ = cmd.Wait() // sshd exits with an error when the client hangs up
		return refusal == nil, log.String()
	}
}

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
