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

// Key is one key in a key file, with the restrictions that the options on its line set.
type Key struct {
	Fingerprint string
	Line        int
	Warnings    []string // for the operator
	// Unusable is set if an option cannot be read or cannot be enforced. The operator meant to restrict the key, so the line then lets
	// nobody in.
	Unusable bool

	from       []addressPattern // nil allows every address
	expires    time.Time
	noTerminal bool
}

// Use describes a session in which a key is used.
type Use struct {
	From     netip.Addr
	At       time.Time
	Terminal bool
}

// Refusal returns nil if the key's options allow a use. Otherwise the error gives the reason as the end of a sentence about the key, such
// as "has expired".
func (k Key) Refusal(use Use) error {
	switch {
	case k.Unusable:
		return errors.New("is listed with an option that the arcade cannot read or enforce")
	case !k.expires.IsZero() && use.At.After(k.expires):
		return errors.New("has expired")
	case k.from != nil && !allows(k.from, use.From):
		return errors.New("is not allowed from your address")
	case k.noTerminal && use.Terminal:
		return errors.New("is not allowed a terminal, since it is listed with restrict or no-pty")
	}
	return nil
}

// The arcade can ignore these options of sshd. Each either permits something, or forbids something that the arcade never offers.
var (
	harmless = strings.Fields("agent-forwarding port-forwarding user-rc x11-forwarding no-touch-required no-verify-required " +
		"no-agent-forwarding no-port-forwarding no-user-rc no-x11-forwarding")
	harmlessWithValue = map[string]*regexp.Regexp{
		"environment":  regexp.MustCompile(`^\w+=`),
		"permitlisten": regexp.MustCompile(`(^|:)(\d+|\*)$`),
		"permitopen":   regexp.MustCompile(`.:(\d+|\*)$`),
		"tunnel":       regexp.MustCompile(`^(\d+|any)$`),
	}
)

// These options of sshd restrict a key in ways that the arcade cannot enforce.
var unenforceable = []string{"command", "touch-required", "verify-required"}

const quotedValue = `="(?:\\"|[^"])*"`

var (
	option     = regexp.MustCompile(`^([A-Za-z0-9-]+)(` + quotedValue + `)?(?:,|$)`)
	optionName = regexp.MustCompile(`^[^=",]{0,30}`)
)

// withOptions returns the key with a comma-separated list of options applied, and reports whether all the options could be read.
func (k Key) withOptions(text string) (_ Key, readable bool) {
	for text != "" {
		found := option.FindStringSubmatch(text)
		err := errors.New(`is not written as NAME or NAME="VALUE", with commas and no spaces between options`)
		if found != nil {
			err = k.apply(strings.ToLower(found[1]), found[2])
		}
		if err != nil {
			k.disable(fmt.Sprintf("its option %q %v", strings.TrimSpace(optionName.FindString(text)), err))
			return k, false
		}
		text = text[len(found[0]):]
	}
	return k, true
}

func (k *Key) disable(because string) {
	k.Unusable, k.Warnings = true, []string{"the key admits nobody, because " + because}
}

// withJoinedOptions is like withOptions, for a key whose line has been joined to the line above. The text then starts with the comment of
// the line above, so the options are taken to be the longest suffix that can be read as options.
func (k Key) withJoinedOptions(text string) Key {
	firstValue := strings.IndexAny(text+"=", `="`)
	for start := max(0, firstValue-longestFlags); start < firstValue; start++ {
		if read, readable := k.withOptions(text[start:]); readable && !strings.HasSuffix(text[:start], ",") {
			return read
		} else if readable {
			firstValue = start // the word before the comma must be an option too, and it is unknown
			break
		}
	}
	if firstValue < len(text) {
		k.disable(fmt.Sprintf("the line break before it is missing, and its option %q cannot be read", text[max(0, firstValue-30):firstValue]))
	}
	return k
}

// longestFlags is more than the length of all the options without a value, written one after another.
const longestFlags = 300

// apply applies one option to the key. The assignment is either empty or ="VALUE". It fails if the option cannot be read.
func (k *Key) apply(name, assignment string) (err error) {
	value := strings.TrimSuffix(strings.TrimPrefix(assignment, `="`), `"`)
	switch form := harmlessWithValue[name]; {
	case assignment == "" && slices.Contains(harmless, name), assignment != "" && form != nil && form.MatchString(value):
	case assignment == "" && (name == "restrict" || name == "no-pty" || name == "pty"):
		k.noTerminal = name != "pty"
	case slices.Contains(unenforceable, name) && (name == "command") == (assignment != ""):
		k.disable(fmt.Sprintf("the arcade cannot enforce its option %q; take that out to let the key in without it", name))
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

// readExpiry applies an expiry-time option. As in sshd, the form is YYYYMMDD[HHMM[SS]], in the system's time zone, or in UTC if Z follows.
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
