package text

import (
	"bytes"
	"cmp"
	"io"
	"unicode/utf8"

	xterm "golang.org/x/term"

	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// editor lets the player correct a line, and recall earlier ones. It is the terminal that the library's line editor reads and writes.
type editor struct {
	*conversation
	lines *xterm.Terminal
	echo  []byte // what has yet to be sent, so that a pasted line is echoed in one piece
	typed int    // how many characters have been typed for this line, including any that were erased
}

func newEditor(c *conversation) *editor {
	e := &editor{conversation: c}
	e.lines = xterm.NewTerminal(e, "")
	e.lines.History = shortLines{e.lines.History}
	return e
}

// shortLines is a history that forgets a line that is too long. One key recalls a line, and echoes all of it.
type shortLines struct{ xterm.History }

func (h shortLines) Add(line string) {
	if utf8.RuneCountInString(line) <= maxLine {
		h.History.Add(line)
	}
}

// mostTyped limits the characters that one line takes, since a correction near its start echoes all the rest again.
const mostTyped = 4 * maxLine

// readLine returns io.EOF if the player leaves.
func (e *editor) readLine() (line string, tooLong bool, err error) {
	defer e.flush()
	e.typed = 0
	if e.o.Echo {
		_ = e.lines.SetSize(e.o.Width(), 1) // it fails only if Write does
	}
	if line, err = e.lines.ReadLine(); err != nil && e.typed > 0 {
		e.echo = append(e.echo, '\n')
	}
	return line, e.typed > mostTyped || utf8.RuneCountInString(line) > maxLine, err
}

func (e *editor) flush() {
	if e.o.Echo && len(e.echo) > 0 {
		e.write(string(e.echo))
	}
	e.echo = e.echo[:0]
}

func (e *editor) Write(p []byte) (int, error) {
	e.echo = append(e.echo, bytes.ReplaceAll(p, []byte("\r\n"), []byte("\n"))...)
	return len(p), nil
}

// editingKeys has the bytes by which the library knows each key. Terminals send some of them in several ways.
var editingKeys = map[rune]string{
	term.Enter: "\r", term.Backspace: "\x7f", term.Delete: "\x1b[3~", term.Tab: " ",
	term.Up: "\x1b[A", term.Down: "\x1b[B", term.Right: "\x1b[C", term.Left: "\x1b[D",
	term.Home: "\x01", term.CtrlA: "\x01", term.End: "\x05", term.CtrlE: "\x05",
	term.CtrlC: "\x03", term.CtrlD: "\x04", term.CtrlK: "\x0b", term.CtrlU: "\x15", term.CtrlW: "\x17",
}

// Read waits for one key.
func (e *editor) Read(p []byte) (int, error) {
	for in := e.input; !e.quit; {
		if len(in.pending) == 0 {
			e.flush()
			e.wait(e.await)
			continue
		}
		key, _ := in.pending[0].(term.Key)
		in.pending = in.pending[1:]
		if key.Typed != 0 || key.Code == term.Tab {
			e.typed++
		}
		switch {
		case e.typed > mostTyped && key.Code != term.Enter && key.Code != term.CtrlC:
		case key.Code == term.CtrlC && e.typed > 0 && e.o.Echo: // as in a shell, it drops the line, and leaves only on an empty one
			e.typed = 0
			return copy(p, editingKeys[term.CtrlE]+editingKeys[term.CtrlU]), nil
		case key.Typed == utf8.RuneError: // the library would drop it, which could turn one word into another
			return copy(p, "?"), nil
		case key.Typed != 0 || editingKeys[key.Code] != "":
			return copy(p, cmp.Or(editingKeys[key.Code], string(key.Typed))), nil
		}
	}
	return 0, io.EOF
}
