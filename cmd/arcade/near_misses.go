package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/arcade/arcade/sshapp/typed"
)

// guards lists the flags that protect the arcade, so that a misspelt variable for one of them would leave the arcade more open than its
// operator meant. The data folder is among them, since another folder has none of the bans. Each flag has a pattern that matches other
// names that people might guess for it.
var guards = []struct {
	flag    string
	guesses *regexp.Regexp
}{
	{"no-guests", regexp.MustCompile(`GUEST|ANONYMOUS|REQUIREKEY`)},
	{"admin-keys", regexp.MustCompile(`ADMINS?(KEY|FILE|LIST|$)`)},
	{"allow-keys", regexp.MustCompile(`ALLOW|WHITELIST|AUTHORI[SZ]ED|^(PRIVATE|KEY|KEYFILE)$|KEYS(FILE)?$`)},
	{"web-proxy-from", regexp.MustCompile(`WEBPROX`)},
	{"proxy-required", regexp.MustCompile(`PROXY.*REQUIRE|REQUIRE.*PROXY`)},
	{"proxy-from", regexp.MustCompile(`PROX(Y|IES)`)},
	{"blocked-names", regexp.MustCompile(`^(BLOCK|BLACKLIST|BANNED)`)},
	{"listen", regexp.MustCompile(`^(SSH)?(LISTEN|BIND)`)},
	{"data", regexp.MustCompile(`^DATA|^DIR$`)},
}

// serviceLink matches what Kubernetes sets for each service in the namespace, such as one named arcade or arcade-admin.
var serviceLink = regexp.MustCompile(`^\w+_(SERVICE_HOST=|SERVICE_PORT(_\w+)?=|PORT_\d+_(TCP|UDP|SCTP)(_\w+)?=|PORT=(tcp|udp|sctp)://)`)

// refuseNearMisses returns an error if the environment has an unknown variable whose name looks meant for one of the guards.
func refuseNearMisses(known []string) error {
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if value == "" || slices.Contains(known, name) || serviceLink.MatchString(entry) {
			continue
		}
		if meant := guardMeantBy(name, known); meant != "" {
			return usageError(fmt.Sprintf("the variable %.60q means nothing, so the arcade could be more open than you intend; "+
				"rename it to %s, or unset it", name, meant))
		}
	}
	return nil
}

// guardMeantBy returns the name of the guard's variable for which an unknown name was most likely meant, or "" if there is none.
func guardMeantBy(name string, known []string) string {
	prefix := lettersOf(variablePrefix)
	rest, hasPrefix := strings.CutPrefix(lettersOf(strings.TrimPrefix(name, "export ")), prefix)
	var choices []string
	for _, variable := range known {
		choices = append(choices, lettersOf(strings.TrimPrefix(variable, variablePrefix)))
	}
	nearest := typed.Nearest(rest, choices)
	for _, guard := range guards {
		variable := variableOf(guard.flag)
		whole := lettersOf(variable)
		var meant bool
		switch {
		case !hasPrefix: // The variable may be another program's, so only a small typing mistake counts.
			meant = levenshtein.ComputeDistance(rest, whole) <= len(whole)/7
		case nearest != "":
			meant = prefix+nearest == whole && len(rest) > 2
		default:
			meant = guard.guesses.MatchString(rest)
		}
		if meant && slices.Contains(known, variable) {
			return variable
		}
	}
	return ""
}

var notLetters = regexp.MustCompile(`[^A-Z]`)

// lettersOf returns only the letters of a name, in upper case.
func lettersOf(name string) string { return notLetters.ReplaceAllString(strings.ToUpper(name), "") }
