package keyfile

import (
	"errors"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Key is a key of a file, with what its line's options say.
type Key struct {
	Fingerprint string
	Line        int
	Warnings    []string // for the operator

	from     [][]string // each must match
	expires  time.Time
	unusable bool
}

// restricting are sshd's other options that take something away.
var restricting = strings.Fields(`command no-agent-forwarding no-port-forwarding no-pty no-user-rc no-x11-forwarding
	permitlisten permitopen principals restrict tunnel verify-required`)

var option = regexp.MustCompile(`([A-Za-z0-9-]+)(?:="((?:[^"\\]|\\.)*)"|=([^\s,"]*))?`)

// hostName finds a letter that no address has.
var hostName = regexp.MustCompile(`[g-zG-Z]`)

// readOptions takes the text before the key. Words that are no option are someone's notes.
func (k *Key) readOptions(text string) {
	for _, found := range option.FindAllStringSubmatch(text, -1) {
		switch name, value := strings.ToLower(found[1]), found[2]+found[3]; {
		case name == "from" && found[0] != found[1]:
			k.from = append(k.from, strings.Split(strings.ToLower(value), ","))
			if hostName.MatchString(value) {
				k.Warnings = append(k.Warnings, "the key's from= has a host name, which never matches; use addresses")
			}
		case name == "expiry-time":
			k.readExpiry(value)
		case slices.Contains(restricting, name):
			k.Warnings = append(k.Warnings, "the key's option "+name+" is not enforced")
		}
	}
}

// readExpiry follows sshd: YYYYMMDD[HHMM[SS]] in the system's zone, or with Z in UTC.
func (k *Key) readExpiry(text string) {
	const layout = "20060102150405"
	zone, digits := time.Local, strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "Z"), "UTC")
	if len(digits) < len(text) {
		zone = time.UTC
	}
	expires, err := time.ParseInLocation(layout[:min(len(digits), len(layout))], digits, zone)
	switch {
	case err != nil || !slices.Contains([]int{8, 12, 14}, len(digits)):
		k.unusable, k.Warnings = true, append(k.Warnings, "the key's expiry-time is not YYYYMMDD[HHMM[SS]], so the key is refused")
	case k.expires.IsZero() || expires.Before(k.expires):
		k.expires = expires
	}
}

// Refusal says, as the rest of a sentence about the key, why it does not count for an address at a moment.
func (k Key) Refusal(address netip.Addr, now time.Time) error {
	if k.unusable || !k.expires.IsZero() && now.After(k.expires) {
		return errors.New("has expired")
	}
	if slices.ContainsFunc(k.from, func(patterns []string) bool { return !matchesList(patterns, address) }) {
		return errors.New("is not allowed from your address")
	}
	return nil
}

// matchesList follows sshd without UseDNS: one pattern must match, and none that starts with "!".
func matchesList(patterns []string, address netip.Addr) (matched bool) {
	for _, pattern := range patterns {
		pattern, negated := strings.CutPrefix(strings.TrimSpace(pattern), "!")
		matches, _ := path.Match(pattern, address.String()) // a bad pattern matches nothing
		if exact, err := netip.ParseAddr(pattern); err == nil {
			matches = exact == address
		} else if prefix, err := netip.ParsePrefix(pattern); err == nil {
			if prefix != prefix.Masked() { // which sshd takes for a mistake
				return false
			}
			matches = prefix.Contains(address)
		}
		if matches && negated {
			return false
		}
		matched = matched || matches
	}
	return matched
}
