package setup

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ufwRule lets a source in on a port. Its action is "allow" or "limit", and its source is "any" or an address.
type ufwRule struct{ action, source string }

var openToAll = ufwRule{"allow", "any"}

// ufwRules returns the rules that let anything in on a port, and whether ufw is on.
func (m *Machine) ufwRules(ctx context.Context, port int) (rules []ufwRule, on bool) {
	status, _ := m.Run(ctx, "ufw", "status", "verbose") // a machine without ufw blocks nothing
	pattern := regexp.MustCompile(fmt.Sprintf(`(?m)^%d(?:/tcp)?(?: \(\w+\))? +(ALLOW|LIMIT) IN +(\S+)`, port))
	for _, match := range pattern.FindAllStringSubmatch(status, -1) {
		if rule := (ufwRule{strings.ToLower(match[1]), strings.Replace(match[2], "Anywhere", "any", 1)}); !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	return rules, strings.Contains(status, "Status: active")
}

// ufwBlocks reports whether ufw is on, and has no rule that lets everyone in on a port without a limit.
func (m *Machine) ufwBlocks(ctx context.Context, port int) bool {
	rules, on := m.ufwRules(ctx, port)
	return on && !slices.Contains(rules, openToAll)
}

func (p *plan) addRule(rule ufwRule, port int) {
	says := fmt.Sprintf("let port %d through the firewall ufw, from %s", port, strings.Replace(rule.source, "any", "anywhere", 1))
	if rule.action == "limit" {
		says += ", with a limit"
	}
	p.command(says, "ufw", rule.action, "proto", "tcp", "from", rule.source, "to", "any", "port", strconv.Itoa(port))
}

// openPort adds a step that lets everyone in on a port, if ufw does not do so yet.
func (p *plan) openPort(ctx context.Context, port int) {
	if p.ufwBlocks(ctx, port) {
		p.addRule(openToAll, port)
	}
}

// openSSHDPort adds the steps that let in on sshd's new port whoever may come in on 22. A ufw that is off gets a rule too, since turning
// it on later would otherwise lock the operator out.
func (p *plan) openSSHDPort(ctx context.Context, own int) {
	rules, on := p.ufwRules(ctx, own)
	if !on {
		added, err := p.Run(ctx, "ufw", "show", "added")
		if err == nil && !regexp.MustCompile(fmt.Sprintf(`\b%d\b`, own)).MatchString(added) {
			p.addRule(openToAll, own)
		}
		return
	}
	if rules != nil {
		return
	}
	if rules, _ = p.ufwRules(ctx, sshPort); rules == nil {
		rules = []ufwRule{openToAll}
	}
	for _, rule := range rules {
		p.addRule(rule, own)
	}
}

// narrowPort22 adds the steps that take back the opening of port 22 to everyone, if sshd's own port is less open than that.
func (p *plan) narrowPort22(ctx context.Context, own int) {
	rules, _ := p.ufwRules(ctx, own)
	if rules == nil || slices.Contains(rules, openToAll) || p.ufwBlocks(ctx, sshPort) {
		return
	}
	p.command("stop letting everyone through the firewall ufw on port 22", "ufw", "delete", "allow", "22/tcp")
	for _, rule := range rules {
		p.addRule(rule, sshPort)
	}
}
