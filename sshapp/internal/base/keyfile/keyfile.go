// Package keyfile reads lists of SSH public keys in the format of authorized_keys, with their options. It also accepts such files as people
// really save them: in UTF-16, with any line ending, in PuTTYgen's format, or with a line break missing.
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

	"github.com/arcade/arcade/sshapp/internal/base/sandbox"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Fingerprint returns a key's SHA-256 fingerprint. For a certificate it returns the fingerprint of the key inside, and ignores the
// certificate's other fields.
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

// Parse returns all the keys in a file, or an error that names the first bad line.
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

// rfc4716 matches a key in the format that PuTTYgen's "Save public key" writes.
var rfc4716 = regexp.MustCompile(`(?s)-+ +BEGIN SSH2 PUBLIC KEY +-+(.*?)-+ +END SSH2 PUBLIC KEY +-+`)

// toOneLine rewrites an RFC 4716 block as an authorized_keys line, followed by enough empty lines to keep the later line numbers right.
// Pasting may have turned the block's line breaks into spaces, so it looks for the run of words at the end that decodes as a key.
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

// blanks are the invisible characters that an editor may leave around a line.
const blanks = " \t\u00a0\ufeff\x1a"

// parseLine returns the keys on a line. Its errors never quote the line, which could be part of a private key.
func parseLine(line string) (keys []Key, err error) {
	// Search a copy of the line in which the options' quoted values are blanked out, since a value may contain a key or a "#".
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
	end := 0 // where the previous key on this line ends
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

// decodeKey decodes the base64 key at the start of a text, and returns how many bytes of the text it takes. If joined is set, the next line
// follows with no line break, so the last few letters may be the name of that line's first option and not part of the key.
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

// Lines splits a text file into lines. It accepts any line ending, and UTF-8 or UTF-16 with a byte order mark.
func Lines(content []byte) ([]string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return lineBreak.Split(string(text), -1), err
}

// Read reads the file at path and parses it. An error names the path, and the flag that gave the path. An empty path gives the zero value.
func Read[Content any](flag, path string, parse func([]byte) (Content, error)) (parsed Content, err error) {
	if path == "" {
		return parsed, nil
	}
	content, err := os.ReadFile(path)
	if err == nil {
		parsed, err = parse(content)
	} else if cause := sandbox.Explain(path, err); cause != "" {
		return parsed, fmt.Errorf("%s %s: %w; %s; %s", flag, path, words.Cause(err), cause, sandbox.Advice)
	}
	if err != nil {
		return parsed, fmt.Errorf("%s %s: %w", flag, path, words.Cause(err))
	}
	return parsed, nil
}
