package keyfile

import (
	"fmt"
	"net/netip"
	"path"
	"regexp"
	"strings"
)

// addressPattern is one entry of a from= option: an address or a CIDR range, or else a pattern with the wildcards * and ?.
type addressPattern struct {
	negated bool
	network netip.Prefix
	text    string
}

var (
	patternText = regexp.MustCompile(`^[0-9a-z.:*?_-]+$`)
	// oddAddress matches forms such as 127.1 and 0x7f000001, which sshd reads as addresses and netip does not. They are refused, because as
	// patterns they would match nothing, and "!127.1" would then fail to keep that address out.
	oddAddress = regexp.MustCompile(`^(\d[0-9a-fx.]*|[^*?]*:[^*?]*)$`)
)

func parsePatterns(list string) (patterns []addressPattern, err error) {
	for entry := range strings.SplitSeq(strings.ToLower(list), ",") {
		var p addressPattern
		p.text, p.negated = strings.CutPrefix(entry, "!")
		if address, err := netip.ParseAddr(p.text); err == nil && address.Zone() == "" {
			p.network = netip.PrefixFrom(address, address.BitLen())
		} else if network, err := netip.ParsePrefix(p.text); err == nil && network == network.Masked() {
			p.network = network
		} else if !patternText.MatchString(p.text) || oddAddress.MatchString(p.text) {
			return nil, fmt.Errorf("has %.50q, which is no address, range or pattern of * and ?", entry)
		}
		patterns = append(patterns, p)
	}
	return patterns, nil
}

func (p addressPattern) isHostName() bool { return strings.ContainsAny(p.text, "ghijklmnopqrstuvwxyz") }

func (p addressPattern) matches(address netip.Addr) bool {
	if p.network.IsValid() {
		return p.network.Contains(address)
	}
	matched, _ := path.Match(p.text, address.String()) // patternText allows no bad pattern
	return matched
}

// allows reports whether an address matches at least one pattern, and no negated pattern. That is what sshd does without UseDNS.
func allows(patterns []addressPattern, address netip.Addr) (allowed bool) {
	for _, p := range patterns {
		if p.matches(address) {
			if p.negated {
				return false
			}
			allowed = true
		}
	}
	return allowed
}
