// Package names says what a player may be called, and which names count as the same.
package names

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"
	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// MaxWidth is the most columns that a name takes.
const MaxWidth = 16

// Rule says what a name may be.
const Rule = "A name is 2 to 16 columns wide: letters of one script, digits, dots, dashes and underscores."

// Clean returns a name in the form in which it is kept, or says what is wrong with it.
func Clean(typed string) (string, error) {
	name, fault := judgeName(typed)
	if fault != "" {
		return "", fmt.Errorf("%s. %s", fault, Rule)
	}
	return name, nil
}

func judgeName(typed string) (name, fault string) {
	name = norm.NFKC.String(strings.TrimSpace(typed))
	script, columns := "", 0
	for _, r := range name {
		columns += displaywidth.Rune(r)
		if strings.ContainsRune("0123456789_-.", r) {
			continue
		}
		of := scriptOf(r)
		if of == "" || displaywidth.Rune(r) == 0 {
			return "", fmt.Sprintf("%+q is not allowed", r)
		}
		if script != "" && of != script {
			return "", fmt.Sprintf("that mixes %s and %s letters", script, of)
		}
		script = of
	}
	if columns < 2 {
		return "", "that is too short"
	}
	if columns > MaxWidth {
		return "", "that is too long"
	}
	if _, err := netip.ParseAddr(name); err == nil {
		return "", "that reads as an address"
	}
	if _, err := precis.UsernameCasePreserved.String(name); err != nil {
		return "", "that would not show as it is typed"
	}
	for _, reserved := range []string{"admin", "guest", "bot"} {
		if slices.ContainsFunc(Claims(reserved), func(claim string) bool { return slices.Contains(Claims(name), claim) }) {
			return "", fmt.Sprintf("%q and its look-alikes are reserved", reserved)
		}
	}
	return name, ""
}

// scriptOf returns "" for anything but a letter of one script.
func scriptOf(r rune) string {
	switch {
	case !unicode.IsLetter(r):
		return ""
	case unicode.Is(unicode.Latin, r):
		return "Latin"
	case r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
		return "Han or kana"
	}
	for name, letters := range unicode.Scripts {
		if name != "Common" && unicode.Is(letters, r) {
			return name
		}
	}
	return ""
}

// Fold returns a name without its letter case.
func Fold(name string) string { return cases.Fold().String(norm.NFKC.String(name)) }

// Claims returns the forms under which a name is unique. It takes skeletons
// before and after folding: I looks like l, and i does not.
func Claims(name string) []string {
	claims := []string{Fold(name), Fold(confusables.Skeleton(name)), Fold(confusables.Skeleton(Fold(name)))}
	slices.Sort(claims)
	return slices.Compact(claims)
}

// Find returns the stored player of that very name, in any letter case.
func Find(tx *persist.Tx, name string) (persist.Player, error) {
	if p, found := tx.PlayerByClaim(Fold(name)); found && Fold(p.Name) == Fold(name) {
		return p, nil
	}
	return persist.Player{}, fmt.Errorf("there is no player named %s", words.Quote(name))
}
