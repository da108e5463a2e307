// Package keyfile reads lists of SSH public keys as people really save them.
package keyfile

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/arcade/arcade/sshapp/internal/words"
)

// Fingerprint identifies a key. A certificate counts as the key inside it, and
// none of its fields is trusted.
func Fingerprint(key gossh.PublicKey) string {
	if certificate, ok := key.(*gossh.Certificate); ok {
		key = certificate.Key
	}
	return gossh.FingerprintSHA256(key)
}

var (
	lineBreak = regexp.MustCompile(`\r\n|\r|\n`)
	// A key is found anywhere on a line, since files pasted one after the
	// other often lack the line break between them.
	keyType = regexp.MustCompile(`(?:sk-)?(?:ssh-(?:ed25519|rsa|dss)|ecdsa-sha2-nistp\d+)(?:-cert-v01)?(?:@openssh\.com)?`)
	keyText = regexp.MustCompile(keyType.String() + `[\s\pZ]+(AAAA[A-Za-z0-9+/]+=*)`)
	options = regexp.MustCompile(`="(?:[^"\\]|\\.)*"`)
	comment = regexp.MustCompile(`(?:^|[\s\pZ\x{feff}])#.*`)
)

// Parse returns all the keys in a file, or names its first bad line.
func Parse(content []byte) (keys []Key, err error) {
	lines, err := Lines(content)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(rfc4716.ReplaceAllStringFunc(strings.Join(lines, "\n"), toOneLine), "\n") {
		found, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		for n, fingerprint := range found {
			keys = append(keys, Key{Fingerprint: fingerprint, Line: i + 1})
			if n == 0 {
				keys[len(keys)-1].readOptions(beforeKey.FindStringSubmatch(line)[1])
			}
		}
	}
	return keys, nil
}

// rfc4716 is a key as PuTTYgen's "Save public key" writes it.
var rfc4716 = regexp.MustCompile(`(?s)-+ +BEGIN SSH2 PUBLIC KEY +-+(.*?)-+ +END SSH2 PUBLIC KEY +-+`)

// beforeKey ends at the first key that is not inside an option's quotes.
var beforeKey = regexp.MustCompile(`^((?:="(?:[^"\\]|\\.)*"|.)*?)` + keyType.String())

// toOneLine keeps the lines' numbers. The block's line breaks may have become
// spaces, so the key is whatever last words make one.
func toOneLine(block string) string {
	fields := strings.Fields(rfc4716.FindStringSubmatch(block)[1])
	for i, field := range fields {
		if !strings.HasPrefix(field, "AAAA") {
			continue
		}
		raw, _ := base64.StdEncoding.DecodeString(strings.Join(fields[i:], ""))
		if key, err := gossh.ParsePublicKey(raw); err == nil {
			return strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key))) + " " + strings.Repeat("\n", strings.Count(block, "\n"))
		}
	}
	return block
}

// parseLine never quotes the line, which could be a secret.
func parseLine(line string) (fingerprints []string, err error) {
	line = comment.ReplaceAllString(options.ReplaceAllString(line, ""), "")
	line = keyType.ReplaceAllString(line, " $0")
	keys := keyText.FindAllStringSubmatchIndex(line, -1)
	switch {
	case strings.Trim(line, " \t\u00a0\ufeff\x1a") == "":
		return nil, nil
	case strings.Contains(line, "PRIVATE KEY-") || strings.Contains(line, "PRIVATE KEY -") || strings.HasPrefix(line, "PuTTY-User-Key-File"):
		return nil, errors.New("this is a private key; take it out, and use its .pub file")
	case strings.Contains(line, "BEGIN SSH2 PUBLIC KEY"):
		return nil, errors.New("the key that starts here is damaged or cut short; save it from PuTTYgen again")
	case keys == nil:
		return nil, errors.New(`this is not a public key, which looks like "ssh-ed25519 AAAA… comment" on one line`)
	case strings.Contains(line[:keys[0][0]], "cert-authority") || strings.Contains(line[:keys[0][0]], "@revoked"):
		return nil, errors.New("certificate authorities and revocations are not supported; list each person's own key")
	}
	for _, at := range keys {
		raw, err := base64.StdEncoding.DecodeString(line[at[2]:at[3]])
		var key gossh.PublicKey
		if err == nil {
			key, err = gossh.ParsePublicKey(raw)
		}
		if err != nil {
			return nil, errors.New("the key is damaged or cut short; is it all on one line?")
		}
		fingerprints = append(fingerprints, Fingerprint(key))
	}
	return fingerprints, nil
}

// FingerprintPrefix starts every fingerprint.
const FingerprintPrefix = "SHA256:"

// IsFingerprint reports whether a text is a key's fingerprint as OpenSSH prints it.
func IsFingerprint(text string) bool {
	hash, found := strings.CutPrefix(text, FingerprintPrefix)
	raw, err := base64.RawStdEncoding.Strict().DecodeString(hash)
	return found && err == nil && len(raw) == sha256.Size
}

// Lines splits a file that an operator has saved, with whatever editor.
func Lines(content []byte) ([]string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return lineBreak.Split(string(text), -1), err
}

// Read parses the file of a flag, and names both in an error. An empty path gives the zero value.
func Read[Content any](flag, path string, parse func([]byte) (Content, error)) (parsed Content, err error) {
	if path == "" {
		return parsed, nil
	}
	content, err := os.ReadFile(path)
	if err == nil {
		parsed, err = parse(content)
	}
	if err != nil {
		return parsed, fmt.Errorf("%s %s: %w", flag, path, words.Cause(err))
	}
	return parsed, nil
}
