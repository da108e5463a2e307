package keyfile

import (
	"errors"
	"fmt"
	"net/netip"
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
	// Unusable is set if an option cannot be read. It may have been meant to
	// restrict the key, so the key then counts for nothing.
	Unusable bool

	from    []addressPattern // nil allows every address
	expires time.Time
}

// Refusal says, as the rest of a sentence about the key, why it does not count for an address at a moment.
func (k Key) Refusal(address netip.Addr, now time.Time) error {
	switch {
	case k.Unusable:
		return errors.New("is listed with an option that cannot be read")
	case !k.expires.IsZero() && now.After(k.expires):
		return errors.New("has expired")
	case k.from != nil && !allows(k.from, address):
		return errors.New("is not allowed from your address")
	}
	return nil
}

// The options of sshd, apart from from= and expiry-time=. The arcade enforces none of these.
var (
	permitting = strings.Fields("agent-forwarding port-forwarding pty user-rc " +
		"x11-forwarding touch-required no-touch-required no-verify-required")
	restricting = strings.Fields("no-agent-forwarding no-port-forwarding no-pty no-user-rc no-x11-forwarding restrict verify-required")
	withValue   = map[string]*regexp.Regexp{
		"command":      regexp.MustCompile(``),
		"environment":  regexp.MustCompile(`^\w+=`),
		"permitlisten": regexp.MustCompile(`(^|:)(\d+|\*)$`),
		"permitopen":   regexp.MustCompile(`.:(\d+|\*)$`),
		"tunnel":       regexp.MustCompile(`^(\d+|any)$`),
	}
)

const quotedValue = `="(?:\\"|[^"])*"`

var (
	option     = regexp.MustCompile(`^([A-Za-z0-9-]+)(` + quotedValue + `)?(?:,|$)`)
	optionName = regexp.MustCompile(`^[^=",]{0,30}`)
)

// withOptions returns the key with the options that stand before it, with commas between them.
func (k Key) withOptions(text string) Key {
	for text != "" {
		found := option.FindStringSubmatch(text)
		err := errors.New(`is not written as NAME or NAME="VALUE", with commas and no spaces between options`)
		if found != nil {
			err = k.apply(strings.ToLower(found[1]), found[2])
		}
		if err != nil {
			name := strings.TrimSpace(optionName.FindString(text))
			k.Unusable, k.Warnings = true, []string{fmt.Sprintf("the key admits nobody, because its option %q %v", name, err)}
			break
		}
		text = text[len(found[0]):]
	}
	return k
}

// withJoinedOptions is withOptions for a key whose line has been joined to the
// line above, so that the text starts with that line's comment.
func (k Key) withJoinedOptions(text string) Key {
	firstValue := strings.IndexAny(text, `="`)
	if firstValue < 0 { // an option without a value cannot keep a key out
		return k
	}
	for start := max(0, firstValue-longestFlags); start < firstValue; start++ {
		if read := k.withOptions(text[start:]); !read.Unusable && !strings.HasSuffix(text[:start], ",") {
			return read
		}
	}
	k.Unusable = true
	k.Warnings = []string{fmt.Sprintf("the key admits nobody, because the line break before it is missing, and its option %q cannot be read",
		text[max(0, firstValue-30):firstValue])}
	return k
}

// longestFlags is room for every option that has no value.
const longestFlags = 300

// apply takes an option's name, and either nothing or its ="VALUE".
func (k *Key) apply(name, assignment string) (err error) {
	value := strings.TrimSuffix(strings.TrimPrefix(assignment, `="`), `"`)
	switch form := withValue[name]; {
	case assignment == "" && slices.Contains(permitting, name):
	case assignment == "" && slices.Contains(restricting, name), assignment != "" && form != nil && form.MatchString(value):
		if name != "environment" {
			k.Warnings = append(k.Warnings, "the key's option "+name+" is not enforced")
		}
	case name == "from" && k.from != nil:
		return errors.New("is given twice")
	case name == "from":
		k.from, err = parsePatterns(value)
		if slices.ContainsFunc(k.from, addressPattern.isHostName) {
			k.Warnings = append(k.Warnings, "the key's from= has a host name, which never matches; use addresses")
		}
	case name == "expiry-time":
		err = k.readExpiry(value)
	default:
		err = errors.New("is unknown, or has a wrong value")
	}
	return err
}

// readExpiry follows sshd: YYYYMMDD[HHMM[SS]] in the system's zone, or with Z in UTC.
func (k *Key) readExpiry(text string) error {
	const layout = "20060102150405"
	zone, digits := time.Local, strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "Z"), "UTC")
	if len(digits) < len(text) {
		zone = time.UTC
	}
	expires, err := time.ParseInLocation(layout[:min(len(digits), len(layout))], digits, zone)
	if err != nil || !slices.Contains([]int{8, 12, 14}, len(digits)) || expires.Unix() <= 0 {
		return errors.New("is not YYYYMMDD[HHMM[SS]]")
	}
	if k.expires.IsZero() || expires.Before(k.expires) {
		k.expires = expires
	}
	return nil
}
