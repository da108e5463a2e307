package lobby

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"
	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/arcade/arcade/persist"
)

// MaxNameWidth is the most columns that a name takes.
const MaxNameWidth = 16

// NameRule says what a name may be.
const NameRule = "A name is 2 to 16 columns wide: letters of one script, digits, dots, dashes and underscores."

// CleanName returns a name in the form in which it is kept, or says what is wrong with it.
func CleanName(typed string) (string, error) {
	name, fault := judgeName(typed)
	if fault != "" {
		return "", fmt.Errorf("%s. %s", fault, NameRule)
	}
	return name, nil
}

func judgeName(typed string) (name, fault string) {
	name = norm.NFKC.String(strings.TrimSpace(typed))
	script, columns := "", 0
	for _, r := range name {
		if columns += displaywidth.Rune(r); strings.ContainsRune("0123456789_-.", r) {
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
	if columns > MaxNameWidth {
		return "", "that is too long"
	}
	if _, err := precis.UsernameCasePreserved.String(name); err != nil {
		return "", "that would not show as it is typed"
	}
	for _, reserved := range []string{"admin", "guest", "bot"} {
		if slices.ContainsFunc(claimsOf(reserved), func(claim string) bool { return slices.Contains(claimsOf(name), claim) }) {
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

func fold(name string) string { return cases.Fold().String(norm.NFKC.String(name)) }

// claimsOf returns the forms under which a name is unique. It takes skeletons
// before and after folding: I looks like l, and i does not.
func claimsOf(name string) []string {
	claims := []string{fold(name), fold(confusables.Skeleton(name)), fold(confusables.Skeleton(fold(name)))}
	slices.Sort(claims)
	return slices.Compact(claims)
}

func playerNamed(tx *persist.Tx, name string) (persist.Player, error) {
	if p, found := tx.PlayerByClaim(fold(name)); found && fold(p.Name) == fold(name) {
		return p, nil
	}
	return persist.Player{}, fmt.Errorf("there is no player named %s", Quote(name))
}

func rename(tx *persist.Tx, p persist.Player, name string) error {
	p.Name, p.Claims = name, claimsOf(name)
	err := tx.PutPlayer(p)
	if errors.Is(err, persist.ErrNameTaken) {
		return fmt.Errorf("%w; try another", err)
	}
	return err
}

var (
	moods = strings.Fields(`agile amber bold brave brisk calm civil cosy crisp deft eager fair fancy fleet fond glad
		grand happy hardy jolly keen kind lucky merry mild neat noble plum proud quick quiet rapid rosy sharp shiny
		silky sleek smart snowy solar spry sunny super swift tidy vivid warm wise witty zesty`)
	animals = strings.Fields(`badger bear beaver bison camel cobra condor crane dingo eagle falcon ferret finch fox
		gecko hare heron ibis jaguar kiwi koala lemur llama lynx magpie marten mole moose newt ocelot orca otter owl
		panda parrot puffin puma quail raven robin seal stork swan tapir tiger toucan walrus whale wombat zebra`)
)

// suggestName returns the first free name of a sequence that only this server
// can tie to the key.
func (l *Lobby) suggestName(tx *persist.Tx, fingerprint string) string {
	for try := 0; ; try++ {
		mac := l.store.Sign(fmt.Sprint("name ", try, " ", fingerprint))
		draw := func(at, n int) int { return int(binary.BigEndian.Uint32(mac[4*at:]) % uint32(n)) }
		number := 10 + draw(2, 90)
		if try > 1 {
			number = 100 + draw(2, 9900)
		}
		name := fmt.Sprint(moods[draw(0, len(moods))], "-", animals[draw(1, len(animals))], number)
		if !slices.ContainsFunc(claimsOf(name), func(claim string) bool { _, taken := tx.PlayerByClaim(claim); return taken }) {
			return name
		}
	}
}
