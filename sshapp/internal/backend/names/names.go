// Package names says what a player may be called, and which names count as the same.
package names

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// MaxWidth is the most columns that a name takes.
const MaxWidth = 16

// Rule tells players which names are valid.
const Rule = "A name is 2 to 16 columns wide: letters of one script, digits, dots, dashes and underscores."

// Clean returns a typed name in the normalised form in which it is stored, or an error that says what is wrong with it.
func Clean(typed string) (string, error) {
	name, fault := checkName(typed)
	if fault != "" {
		return "", fmt.Errorf("%s. %s", fault, Rule)
	}
	return name, nil
}

func checkName(typed string) (name, fault string) {
	name = norm.NFKC.String(strings.TrimSpace(typed))
	if fault := checkLetters(name); fault != "" {
		return "", fault
	}
	columns := term.TextWidth(name)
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
	if strings.HasPrefix(name, "-") { // A command would take the name for a flag.
		return "", "a name cannot begin with a dash"
	}
	if strings.Trim(name, ".") == "" { // In a URL, the name would be read as a relative path.
		return "", "dots alone are not allowed"
	}
	for _, reserved := range []string{"admin", "guest", "bot"} {
		if slices.ContainsFunc(Claims(reserved),
			func(claim string) bool { return slices.Contains(Claims(withoutPunctuation.Replace(name)), claim) }) {
			return "", fmt.Sprintf("%q and its look-alikes are reserved", reserved)
		}
	}
	return name, ""
}

var withoutPunctuation = strings.NewReplacer(".", "", "-", "", "_", "")

// maxSigns is how many vowel and tone signs one letter may carry.
const maxSigns = 3

func checkLetters(name string) (fault string) {
	script, signs, previous := "", maxSigns, rune(0)
	for _, r := range name {
		of := scriptOf(r)
		switch {
		case strings.ContainsRune("0123456789_-.", r):
			signs = maxSigns
		case (unicode.IsMark(r) && of == script || isHaraka(r) && script == "Arabic") && signs < maxSigns && r != previous:
			signs++
		case of == "" || term.Width(r) == 0:
			return fmt.Sprintf("%+q is not allowed", r)
		case script != "" && of != script:
			return fmt.Sprintf("that mixes %s and %s letters", script, of)
		default:
			script, signs = of, 0
		}
		previous = r
	}
	return ""
}

// isHaraka reports whether r is an Arabic vowel sign. Unicode does not assign these signs to the Arabic script.
func isHaraka(r rune) bool { return r >= '\u064b' && r <= '\u0652' }

// scriptOf returns the name of the script to which a letter or a combining sign belongs. It returns "" for any other character, and for a
// character that scripts share.
func scriptOf(r rune) string {
	switch {
	case !unicode.In(r, unicode.L, unicode.Mn, unicode.Mc) || unicode.In(r, unicode.Inherited, unicode.Variation_Selector):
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

// Fold returns a name in a form that ignores letter case, for comparisons.
func Fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) { // For ASCII, this is the same and allocates less.
		return strings.ToLower(name)
	}
	return cases.Fold().String(norm.NFKC.String(name))
}

// Claims returns the forms that a name reserves. Two names look too much alike if they share a claim. The claims include the name's
// Unicode confusable skeleton both before and after case folding, because "I" looks like "l" and "i" does not.
func Claims(name string) []string {
	var claims []string
	for _, reading := range []string{name, asCapitals(cmp.Or(strings.Trim(name, "."), name))} {
		claims = append(claims, Fold(reading), Fold(confusables.Skeleton(reading)), Fold(confusables.Skeleton(Fold(reading))))
	}
	slices.Sort(claims)
	return slices.Compact(claims)
}

// Find returns the stored player with the given name, in any letter case. It does not match names that merely look alike.
func Find(tx *persist.Tx, name string) (persist.Player, error) {
	if p, found := tx.PlayerByClaim(Fold(name)); found && Fold(p.Name) == Fold(name) {
		return p, nil
	}
	return persist.Player{}, fmt.Errorf("there is no player named %s", words.Quote(name))
}

// asCapitals replaces "l" or "1" with "I" where it stands among capitals. So "ALlCE" becomes "ALICE" and "ALlce" becomes "ALIce", but
// "Alan" is unchanged.
func asCapitals(name string) string {
	letters := []rune("  " + name + " ")
	for i, r := range letters {
		if r != 'l' && r != '1' {
			continue
		}
		if unicode.IsUpper(letters[i+1]) || unicode.IsUpper(letters[i-1]) && (unicode.IsUpper(letters[i-2]) || !unicode.IsLower(letters[i+1])) {
			letters[i] = 'I'
		}
	}
	return string(letters[2 : len(letters)-1])
}
