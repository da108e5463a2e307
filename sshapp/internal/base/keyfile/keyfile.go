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

	"github.com/arcade/arcade/sshapp/internal/base/words"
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
	keyStart   = regexp.MustCompile(`(?:sk-)?(?:ssh-(?:ed25519|rsa|dss)|ecdsa-sha2-nistp\d+)(?:-cert-v01)?(?:@openssh\.com)?[\s\pZ]+(AAAA)`)
	base64Text = regexp.MustCompile(`^[A-Za-z0-9+/]+=*`)
	quoted     = regexp.MustCompile(quotedValue)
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
		for _, key := range found {
			key.Line = i + 1
			keys = append(keys, key)
		}
	}
	return keys, nil
}

// rfc4716 is a key as PuTTYgen's "Save public key" writes it.
var rfc4716 = regexp.MustCompile(`(?s)-+ +BEGIN SSH2 PUBLIC KEY +-+(.*?)-+ +END SSH2 PUBLIC KEY +-+`)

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

// blanks are what an editor may leave around a line.
const blanks = " \t\u00a0\ufeff\x1a"

// parseLine never quotes the line, which could be a secret.
func parseLine(line string) (keys []Key, err error) {
	// Keys and comments are looked for in a copy of the same length that lacks the options' values.
	bare, _, _ := strings.Cut(quoted.ReplaceAllStringFunc(line, func(value string) string { return strings.Repeat("\x00", len(value)) }), "#")
	starts := keyStart.FindAllStringSubmatchIndex(bare, -1)
	switch {
	case strings.Trim(bare, blanks) == "":
		return nil, nil
	case strings.Contains(bare, "PRIVATE KEY-") || strings.Contains(bare, "PRIVATE KEY -") || strings.HasPrefix(bare, "PuTTY-User-Key-File"):
		return nil, errors.New("this is a private key; take it out, and use its .pub file")
	case strings.Contains(bare, "BEGIN SSH2 PUBLIC KEY"):
		return nil, errors.New("the key that starts here is damaged or cut short; save it from PuTTYgen again")
	case starts == nil:
		return nil, errors.New(`this is not a public key, which looks like "ssh-ed25519 AAAA… comment" on one line`)
	}
	end := 0 // of the key before
	for i, at := range starts {
		if before := bare[end:at[0]]; strings.Contains(before, "cert-authority") || strings.Contains(before, "@revoked") {
			return nil, errors.New("certificate authorities and revocations are not supported; list each person's own key")
		}
		rest, joined := bare[at[2]:], i+1 < len(starts)
		if joined {
			rest = bare[at[2]:starts[i+1][0]]
		}
		public, length := decodeKey(rest, joined)
		if public == nil {
			return nil, errors.New("the key is damaged or cut short; is it all on one line?")
		}
		key, options := Key{Fingerprint: Fingerprint(public)}, strings.Trim(line[end:at[0]], blanks)
		if i == 0 {
			key, _ = key.withOptions(options)
		} else {
			key = key.withJoinedOptions(options)
		}
		keys = append(keys, key)
		end = at[2] + length
	}
	return keys, nil
}

// decodeKey reads the key that a text starts with, and returns its length. If
// another line is joined on, the name of its first option may run on from the key.
func decodeKey(text string, joined bool) (key gossh.PublicKey, length int) {
	whole := len(base64Text.FindString(text))
	for length = whole; length > 0 && (length == whole || joined && whole-length <= len("permitlisten=")); length-- {
		if raw, err := base64.StdEncoding.DecodeString(text[:length]); err == nil {
			if key, err := gossh.ParsePublicKey(raw); err == nil {
				return key, length
			}
		}
	}
	return nil, 0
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
