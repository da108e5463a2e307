package news

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// MaxMessage is the length of the longest message of the day, in characters.
const MaxMessage = 150

// ParseMessage turns the content of a file into a message of the day: a single line of printable text. It returns an error if the
// message is longer than MaxMessage.
func ParseMessage(content []byte) (string, error) {
	lines, err := keyfile.Lines(content)
	if err != nil {
		return "", err
	}
	text := words.Printable(strings.Join(strings.Fields(ansi.Strip(strings.Join(lines, " "))), " "))
	if n := utf8.RuneCountInString(text); n > MaxMessage {
		return "", fmt.Errorf("the message is %d characters long, and the lobby has room for %d", n, MaxMessage)
	}
	return text, nil
}

// SetMessage replaces the message of the day.
func (b *Board) SetMessage(text string) {
	if b.Message() != text {
		b.message.Store(&text)
		b.Changed()
	}
}

// Message returns the message of the day, or "".
func (b *Board) Message() string {
	if text := b.message.Load(); text != nil {
		return *text
	}
	return ""
}
