package datadir

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	gossh "golang.org/x/crypto/ssh"
)

// hostKeyKinds lists the host keys, the preferred one first. There are three kinds, so that every client accepts at least one.
var hostKeyKinds = []struct {
	file     string
	generate func() (crypto.PrivateKey, error)
}{
	{"ssh_host_ed25519_key", func() (crypto.PrivateKey, error) {
		_, key, err := ed25519.GenerateKey(rand.Reader)
		return key, err
	}},
	{"ssh_host_ecdsa_key", func() (crypto.PrivateKey, error) { return ecdsa.GenerateKey(elliptic.P256(), rand.Reader) }},
	{"ssh_host_rsa_key", func() (crypto.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 3072) }},
}

// readHostKeys returns the contents of the host key files that exist, by file name.
func (d Dir) readHostKeys() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, kind := range hostKeyKinds {
		content, err := os.ReadFile(filepath.Join(d.hostKeys(), kind.file))
		if err == nil {
			files[kind.file] = content
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot read a host key: %w", err)
		}
	}
	return files, nil
}

// missingHostKeys returns the names of the files that do not exist.
func (d Dir) missingHostKeys() (files []string) {
	for _, kind := range hostKeyKinds {
		if isMissing(filepath.Join(d.hostKeys(), kind.file)) {
			files = append(files, kind.file)
		}
	}
	return files
}

func (d Dir) writeHostKey(file string, content []byte) error {
	if err := os.MkdirAll(d.hostKeys(), 0o700); err != nil {
		return err
	}
	return errors.Join(writeFile(filepath.Join(d.hostKeys(), file), content), d.giveToOwner())
}

// loadHostKeys returns the host keys. It generates any that are missing, and reports whether it had to.
func (d Dir) loadHostKeys() (signers []gossh.Signer, made bool, err error) {
	files, err := d.readHostKeys()
	if err != nil {
		return nil, false, err
	}
	for _, kind := range hostKeyKinds {
		content, found := files[kind.file]
		if !found {
			content, err = newHostKey(kind.generate)
			if err != nil {
				return nil, false, err
			}
			if err := d.writeHostKey(kind.file, content); err != nil {
				return nil, false, d.unwritable(err)
			}
			made = true
		}
		signer, err := d.parseHostKey(kind.file, content)
		if err != nil {
			return nil, false, err
		}
		signers = append(signers, signer)
	}
	return signers, made, nil
}

func (d Dir) parseHostKey(file string, content []byte) (gossh.Signer, error) {
	signer, err := gossh.ParsePrivateKey(content)
	if err != nil {
		return nil, fmt.Errorf("the host key %s is damaged: %w; restore a backup, or for a new key remove it and run: touch %s",
			filepath.Join(d.hostKeys(), file), err, d.path(keyPermit))
	}
	return signer, nil
}

func newHostKey(generate func() (crypto.PrivateKey, error)) ([]byte, error) {
	key, err := generate()
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(key, "arcade")
	if err != nil {
		return nil, err
	}
	return pem.EncodeToMemory(block), nil
}
