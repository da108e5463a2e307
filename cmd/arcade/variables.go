package main

import (
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/arcade/arcade/sshapp/typed"
)

const variablePrefix = "ARCADE_"

func variableOf(flag string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

func knownVariables(flags *pflag.FlagSet) (known []string) {
	flags.VisitAll(func(f *pflag.Flag) { known = append(known, variableOf(f.Name)) })
	return known
}

// fillFromEnvironment sets each flag that is not on the command line from its ARCADE_ variable. It fails if a value is wrong, or if a
// variable that would protect the arcade seems to be misspelt.
func fillFromEnvironment(flags *pflag.FlagSet) error {
	err := refuseNearMisses(knownVariables(flags))
	flags.VisitAll(func(f *pflag.Flag) {
		if !f.Changed && f.Name != "help" && f.Name != "check" && err == nil {
			err = fillFlag(flags, f)
		}
	})
	return err
}

func fillFlag(flags *pflag.FlagSet, f *pflag.Flag) error {
	variable := variableOf(f.Name)
	value := os.Getenv(variable)
	if value == "" {
		return nil
	}
	kind := kindOf(f)
	if kind == textValue || f.Value.Type() != "string" { // Spaces around a text, a number or a list do not change its meaning.
		value = strings.TrimSpace(value)
	}
	if err := checkValue(variable, value, kind); err != nil {
		return err
	}
	if err := flags.Set(f.Name, value); err != nil {
		return usageError(fmt.Sprintf("%s: %v", variable, err))
	}
	return nil
}

// valueKind says what a flag takes, and so which characters are out of place in its value.
type valueKind int

const (
	plainValue valueKind = iota // an address, a URL, a number or a choice
	pathValue
	textValue // which may hold nearly anything, such as "Arcade #1"
)

// kindOf returns the kind of a flag's value, going by the placeholder in the flag's help, such as DIR.
func kindOf(f *pflag.Flag) valueKind {
	word, _ := pflag.UnquoteUsage(f)
	return map[string]valueKind{"DIR": pathValue, "FILE": pathValue, "TEXT": textValue}[word]
}

var notText = []valueKind{plainValue, pathValue}

// shellSyntax lists the syntax that a shell would have removed from a value, or expanded. Docker's --env-file and systemd's EnvironmentFile
// leave some of it in the value, where as part of a path it would name a new, empty folder.
var shellSyntax = []struct {
	kinds   []valueKind
	pattern *regexp.Regexp
	fault   string
}{
	{notText, regexp.MustCompile(`\r`), "has a carriage return in it; save the file that sets it with Unix line ends"},
	{notText, regexp.MustCompile(`\s[#;]`), commentFault},
	{[]valueKind{textValue}, regexp.MustCompile(`\s#\s`), commentFault},
	{notText, regexp.MustCompile(`^["'“‘]|["'”’]$`), quotesFault},
	{[]valueKind{textValue}, regexp.MustCompile(`^("[^"]*"|'[^']*')$`), quotesFault},
	{notText, regexp.MustCompile(`^[\s\pZ]|[\s\pZ]$`), "starts or ends with a space; take that out"},
	{notText, regexp.MustCompile(`[\p{Cc}\p{Cf}]`), "has an invisible character in it; type it again"},
	{[]valueKind{pathValue}, regexp.MustCompile(`^~`), "starts with a ~ that no shell has expanded; write the path in full"},
	{notText, regexp.MustCompile(`(^|/)\$\w|\$[{(]`), "has a $VARIABLE that no shell has expanded; write it in full"},
}

const (
	commentFault = "has a comment as part of its value; put the comment on a line of its own"
	quotesFault  = "has quotes as part of its value; write it without them"
)

// checkValue returns an error if a value has shell syntax left in it. The error quotes the value only if it is a path, since another value
// could be a secret.
func checkValue(name, value string, kind valueKind) error {
	if kind == pathValue {
		name = fmt.Sprintf("%s, which is %.200q,", name, value)
	}
	for _, syntax := range shellSyntax {
		if slices.Contains(syntax.kinds, kind) && syntax.pattern.MatchString(value) {
			return usageError(name + " " + syntax.fault)
		}
	}
	return nil
}

// warnOfStrayVariables logs the name of each ARCADE_ variable that matches no flag. It never logs a value, which could be a secret.
func warnOfStrayVariables(flags *pflag.FlagSet, log *slog.Logger) {
	known := knownVariables(flags)
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(strings.ToUpper(name), variablePrefix) && !slices.Contains(known, name) && !serviceLink.MatchString(entry) {
			log.Warn("this variable means nothing, and is ignored", "variable", name, "did_you_mean", typed.Nearest(name, known))
		}
	}
}
