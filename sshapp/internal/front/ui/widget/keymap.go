package widget

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Keymap turns a player's steering keys into arrows. If a steering key is also the letter of a command, the command moves to a spare
// letter, so the two never collide.
type Keymap struct {
	typed, meant []rune
	displaces    bool // at least one command has moved to a spare letter
}

// spareLetters are letters that no screen uses for a command, and that are not among games.ActionKeys.
const spareLetters = "axzwdshjkl"

// NewKeymap takes the keys for up, left, down and right, in that order. If steering is "", both WASD and hjkl steer.
func NewKeymap(steering string) (k Keymap) {
	steering = cmp.Or(steering, "wasd"+"khjl")
	spare := slices.DeleteFunc([]rune(spareLetters), func(r rune) bool { return strings.ContainsRune(steering, r) })
	for i, r := range []rune(steering) {
		k.typed, k.meant = append(k.typed, r), append(k.meant, [...]rune{term.Up, term.Left, term.Down, term.Right}[i%4])
		if r >= 'a' && r <= 'z' && !strings.ContainsRune(spareLetters, r) && len(spare) > 0 {
			k.typed, k.meant, spare = append(k.typed, spare[0]), append(k.meant, r), spare[1:]
			k.displaces = true
		}
	}
	return k
}

// CanSteer reports whether a player may choose a key for steering.
func CanSteer(key term.Key) bool {
	return key.Typed != 0 && term.Width(key.Code) == 1 && !strings.ContainsRune(" ?0123456789", key.Code)
}

// Translate returns the key that a typed key stands for, and reports whether the keymap changed it.
func (k Keymap) Translate(key term.Key) (meant term.Key, changed bool) {
	i := slices.Index(k.typed, key.Code)
	if i >= 0 {
		key.Code = k.meant[i]
	}
	return key, i >= 0
}

// Label names the keys of a hint as this player must type them.
func (k Keymap) Label(keys string) string {
	if !k.displaces {
		return keys
	}
	names := strings.Split(keys, " ")
	for i, name := range names {
		if r, size := utf8.DecodeRuneInString(name); size == len(name) && slices.Contains(k.meant, r) {
			names[i] = string(k.typed[slices.Index(k.meant, r)])
		}
	}
	return strings.Join(names, " ")
}

// Steerings are the ready-made values of Settings.Steering, the default first.
var Steerings = []string{"", "wasd", "zqsd", "khjl"}

// SteeringName returns what a value of Settings.Steering is called.
func SteeringName(steering string) string {
	if i := slices.Index(Steerings, steering); i >= 0 {
		return [...]string{"WASD, hjkl", "WASD", "ZQSD", "hjkl"}[i]
	}
	return strings.ToUpper(steering)
}
