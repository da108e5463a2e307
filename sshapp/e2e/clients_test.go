package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

// program returns the path of a real SSH client, and skips the test if the client is missing. CI installs them all, so there it fails
// instead.
func program(t *testing.T, name string) string {
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(name, "is not installed")
	}
	check(t, err)
	return path
}

func execute(t *testing.T, name string, args ...string) {
	t.Helper()
	if out, err := exec.Command(program(t, name), args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
}

func newKey(t *testing.T, kind string) string {
	path := filepath.Join(t.TempDir(), "key")
	execute(t, "ssh-keygen", "-q", "-t", kind, "-N", "", "-f", path)
	return path
}

func openSSH(t *testing.T, port string, args ...string) *exec.Cmd {
	return exec.Command(program(t, "ssh"), append(args, "-F", "none", "-t", "-p", port,
		"-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null", "127.0.0.1", "play", "hanoi-3")...)
}

func TestARankedGameWithRealClients(t *testing.T) {
	t.Parallel()
	type client func(t *testing.T, key, port, hostKey string) *exec.Cmd
	withKey := func(t *testing.T, key, port, _ string) *exec.Cmd { return openSSH(t, port, "-i", key) }
	for name, c := range map[string]struct {
		kind   string
		client client
	}{
		"OpenSSH with Ed25519": {"ed25519", withKey},
		"OpenSSH with ECDSA":   {"ecdsa", withKey},
		"OpenSSH with RSA, to the RSA host key": {"rsa", func(t *testing.T, key, port, _ string) *exec.Cmd {
			return openSSH(t, port, "-i", key, "-o", "HostKeyAlgorithms=rsa-sha2-512")
		}},
		"OpenSSH with a certificate, to the ECDSA host key": {"ed25519", func(t *testing.T, key, port, _ string) *exec.Cmd {
			execute(t, "ssh-keygen", "-q", "-s", newKey(t, "ed25519"), "-I", "someone", "-n", "someone", key+".pub")
			return openSSH(t, port, "-i", key, "-o", "PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com",
				"-o", "HostKeyAlgorithms=ecdsa-sha2-nistp256")
		}},
		"OpenSSH with an agent of three keys": {"ed25519", func(t *testing.T, key, port, _ string) *exec.Cmd {
			addAll := "ssh-add -q " + key + " " + newKey(t, "ecdsa") + " " + newKey(t, "ed25519") + ` && exec "$@"`
			return exec.Command(program(t, "ssh-agent"),
				append([]string{"-a", filepath.Join(scratch, "agent-"+port), "sh", "-c", addAll, "sh"}, openSSH(t, port).Args...)...)
		}},
		"PuTTY": {"ed25519", func(t *testing.T, key, port, hostKey string) *exec.Cmd {
			execute(t, "puttygen", key, "-o", key+".ppk")
			return exec.Command(program(t, "plink"), "-batch", "-t", "-P", port, "-hostkey",
				hostKey, "-i", key+".ppk", "someone@127.0.0.1", "play hanoi-3")
		}},
		"Dropbear": {"ed25519", func(t *testing.T, key, port, _ string) *exec.Cmd {
			execute(t, "dropbearconvert", "openssh", "dropbear", key, key+".db")
			return exec.Command(program(t, "dbclient"), "-y", "-y", "-t", "-p", port, "-i", key+".db", "127.0.0.1", "play hanoi-3")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, key := start(t, realTime), newKey(t, c.kind)
			_, port, _ := strings.Cut(a.address, ":")
			term := inTerminal(t, c.client(t, key, port, gossh.FingerprintSHA256(a.server.HostKeys()[0])))
			run := term.towerInRealTime().see("1st of 1").saved()
			term.send(ctrlC).ends(0)
			public, _, _, _, err := gossh.ParseAuthorizedKey(must(os.ReadFile(key + ".pub")))
			check(t, err)
			contains(t, a.admin("runs", gossh.FingerprintSHA256(public)), run, "ranked")
		})
	}
}

func TestOpenSSHWithoutAKeyIsAGuestWithNoPrompt(t *testing.T) {
	t.Parallel()
	_, port, _ := strings.Cut(start(t, realTime).address, ":")
	term := inTerminal(t, openSSH(t, port, "-o", "PubkeyAuthentication=no", "-v"))
	term.see("To keep your results").send(ctrlC).ends(0)
	if strings.Contains(term.output(), "OpenSSH_10") {
		contains(t, term.output(), "kex: algorithm: mlkem768x25519-sha256")
	}
}
