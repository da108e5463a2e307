package term

import (
	"slices"
	"strings"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/text/width"

	"github.com/arcade/arcade/games"
)

// Event is a Key, a Paste, or a report of the mouse.
type Event interface{ event() }

// Key is a key press.
type Key struct {
	// Code is what the key means as a command: one of the constants below, or
	// the lower-case character on that key of a US keyboard.
	Code  rune
	Typed rune // the character as typed, if the key has one
	Far   bool // an arrow with Shift or Ctrl
}

// Paste is the start of a pasted text.
type Paste string

func (Key) event()   {}
func (Paste) event() {}

// The codes of keys that type nothing. The arrows are in the order of games.Direction.
const (
	Up rune = unicode.MaxRune + 1 + iota
	Right
	Down
	Left
	Enter
	Escape
	Backspace
	Delete
	Tab
	Home
	End
	PageUp
	PageDown
	CtrlC
	CtrlL
	CtrlU
	CtrlD
	CtrlA
	CtrlE
	CtrlK
	CtrlW
)

// Direction reads the arrows.
func (k Key) Direction() (d games.Direction, ok bool) {
	return games.Direction(k.Code-Up) & 3, k.Code >= Up && k.Code <= Left
}

// Chooses reports whether the key is Enter or Space.
func (k Key) Chooses() bool { return k.Code == Enter || k.Code == ' ' }

// GoesBack reports whether the key is q or Esc.
func (k Key) GoesBack() bool { return k.Code == 'q' || k.Code == Escape }

// Russian and AZERTY characters, and what the same keys type on a US keyboard.
var (
	foreignKeys = []rune(`йцукенгшщзфывапролдячсмитьбюі&é"'(-è_çà`)
	usKeys      = []rune(`qwertyuiopasdfghjklzxcvbnm,.s1234567890`)
)

func typedKey(r rune) Key {
	code := r
	if narrow := width.LookupRune(r); narrow.Kind() == width.EastAsianFullwidth {
		code = narrow.Narrow()
	}
	code = unicode.ToLower(code)
	if i := slices.Index(foreignKeys, code); i >= 0 {
		code = usKeys[i]
	}
	return Key{Code: code, Typed: r}
}

// controlKeys has the code of each control byte that means something, and 0 for the others.
var controlKeys = [0x80]rune{
	'\r': Enter, '\n': Enter, '\b': Backspace, 0x7f: Backspace, '\t': Tab,
	'A' - '@': CtrlA, 'C' - '@': CtrlC, 'D' - '@': CtrlD, 'E' - '@': CtrlE,
	'K' - '@': CtrlK, 'L' - '@': CtrlL, 'U' - '@': CtrlU, 'W' - '@': CtrlW,
}

var namedKeys = map[rune]rune{
	uv.KeyUp: Up, uv.KeyRight: Right, uv.KeyDown: Down, uv.KeyLeft: Left,
	uv.KeyKpUp: Up, uv.KeyKpRight: Right, uv.KeyKpDown: Down, uv.KeyKpLeft: Left,
	uv.KeyEnter: Enter, uv.KeyKpEnter: Enter, uv.KeyEscape: Escape, uv.KeyTab: Tab, uv.KeyBackspace: Backspace,
	uv.KeyHome: Home, uv.KeyFind: Home, uv.KeyEnd: End, uv.KeySelect: End, uv.KeyPgUp: PageUp, uv.KeyPgDown: PageDown,
	uv.KeyKp0: '0', uv.KeyKp1: '1', uv.KeyKp2: '2', uv.KeyKp3: '3', uv.KeyKp4: '4',
	uv.KeyKp5: '5', uv.KeyKp6: '6', uv.KeyKp7: '7', uv.KeyKp8: '8', uv.KeyKp9: '9',
	uv.KeyF1: '?', uv.KeyDelete: Delete, uv.KeyKpDelete: Delete,
}

// decodeSequence returns nil for a whole escape sequence that means nothing here.
func decodeSequence(sequence []byte) Event {
	// The decoder needs a large stack, which a player who only steers can do without.
	if i := strings.IndexByte("ACBD", sequence[len(sequence)-1]); i >= 0 && len(sequence) == len("\x1b[A") {
		return arrows[i]
	}
	return decodeRare(sequence)
}

var arrows = [...]Event{Key{Code: Up}, Key{Code: Right}, Key{Code: Down}, Key{Code: Left}}

func decodeRare(sequence []byte) Event {
	var decoder uv.EventDecoder
	_, decoded := decoder.Decode(sequence)
	switch e := decoded.(type) {
	case uv.KeyPressEvent:
		if code, known := namedKeys[e.Code]; known && e.Mod&(uv.ModAlt|uv.ModMeta) == 0 {
			return Key{Code: code, Far: code >= Up && code <= Left && e.Mod&(uv.ModShift|uv.ModCtrl) != 0}
		}
		if e.Code == 'c' && e.Mod == uv.ModCtrl {
			return Key{Code: CtrlC}
		}
	case uv.MouseEvent:
		return decodeMouse(e)
	}
	return nil
}
