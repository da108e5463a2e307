package term

import (
	"bytes"
	"io"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/time/rate"
)

const (
	esc         = 0x1b
	pasteStart  = "\x1b[200~"
	pasteEnd    = "\x1b[201~"
	x10Mouse    = "\x1b[M" // starts an X10 mouse report, in which three bytes of any value follow
	maxSequence = 32
	maxPaste    = 256

	// escapeWait is how long a lone Esc byte is held back, in case it is the start of an escape sequence such as an arrow key.
	escapeWait = 150 * time.Millisecond
	// chordWait is the longest gap between an Esc byte and the next byte for the two to count as a key pressed with Alt.
	chordWait = 10 * time.Millisecond
	// lateWait is how long the rest of an escape sequence is still recognised after its Esc byte. It is also how long a silence ends a
	// paste that was never closed.
	lateWait = 3 * time.Second

	// motionRate is how many mouse movements a second are passed on. They do not count towards the limit on other input.
	motionRate = 2000
	// motionWait is how long the newest mouse movement beyond motionRate is held back before it is passed on.
	motionWait = 10 * time.Millisecond
)

// ReadEvents decodes r into events until reading fails. It calls emit with each batch, and emit must not keep the slice. Input beyond
// bytesPerSecond is dropped in whole events, but Ctrl+C is never dropped.
func ReadEvents(r io.Reader, bytesPerSecond int, emit func([]Event)) {
	var mu sync.Mutex
	var events []Event
	d := newDecoder(bytesPerSecond, func(e Event) { events = append(events, e) })
	flush := func() {
		if len(events) > 0 {
			emit(events)
			events = events[:0]
		}
	}
	var timer *time.Timer
	arm := func() {
		if d.held != nil {
			timer.Reset(motionWait)
		} else if d.loneEscape() {
			timer.Reset(escapeWait)
		}
	}
	timer = time.AfterFunc(time.Hour, func() {
		mu.Lock()
		defer mu.Unlock()
		d.expire(time.Now())
		flush()
		arm()
	})
	defer func() {
		timer.Stop()
		mu.Lock()
		defer mu.Unlock()
		emit = func([]Event) {} // Go may keep a stopped timer for a while, and with it the session that emit leads to
	}()
	buffer := make([]byte, 256)
	for {
		n, err := r.Read(buffer)
		mu.Lock()
		now := time.Now()
		d.feed(buffer[:n], now)
		flush()
		d.busy += time.Since(now)
		arm()
		mu.Unlock()
		if err != nil {
			return
		}
	}
}

// decoder turns a stream of bytes into events, in bounded memory, no matter where the network has split the stream.
type decoder struct {
	emit    func(Event)
	limit   *rate.Limiter
	motions *rate.Limiter
	held    Event // the newest mouse movement beyond motionRate, or nil
	// busy is the total time spent handling events, which is left out when the rate limits are refilled. Otherwise, the more a flood of
	// input slowed its session down, the more of the flood would be let through.
	busy    time.Duration
	now     time.Time // when the latest bytes came
	pending []byte    // the start of a sequence or a character
	last    byte

	escapeSent bool // the Esc byte in pending has already been emitted as the Esc key
	paused     bool // the current byte came more than chordWait after the previous byte
	alt        bool // the sequence in pending followed an Esc byte, so its key was pressed with Alt
	inString   bool // inside a terminal's reply to some other program's query, which is skipped
	pasting    bool
	pasted     []byte
	closing    int // how many bytes of pasteEnd have come
}

func newDecoder(bytesPerSecond int, emit func(Event)) *decoder {
	return &decoder{
		emit:    emit,
		limit:   rate.NewLimiter(rate.Limit(bytesPerSecond), bytesPerSecond),
		motions: rate.NewLimiter(motionRate, motionRate),
	}
}

func (d *decoder) loneEscape() bool { return len(d.pending) == 1 && d.pending[0] == esc }

// expire emits what has been held back: a mouse movement, and an Esc byte that nothing has followed for escapeWait.
func (d *decoder) expire(now time.Time) {
	d.release()
	if d.loneEscape() && now.Sub(d.now) >= escapeWait {
		d.sendEscape()
	}
}

func (d *decoder) sendEscape() {
	if !d.escapeSent {
		d.escapeSent = true
		d.send(Key{Code: Escape}, 1)
	}
}

func (d *decoder) feed(data []byte, now time.Time) {
	if now.Sub(d.now) > lateWait {
		d.pasting = false
		if bytes.HasPrefix(d.pending, []byte(x10Mouse)) {
			d.pending = d.pending[:0]
		}
		if d.loneEscape() {
			d.sendEscape()
			d.pending = d.pending[:0]
		}
	}
	d.now, d.paused, d.inString = now, now.Sub(d.now) > chordWait, false
	for _, b := range data {
		d.take(b)
		d.last, d.paused = b, false
	}
}

// send emits an event that took size bytes, if the rate limits allow it. A nil event is only counted.
func (d *decoder) send(e Event, size int) {
	at := d.now.Add(-d.busy)
	if _, moves := e.(Motion); moves {
		d.held = e
		if d.motions.AllowN(at, 1) {
			d.release()
		}
	} else if d.limit.AllowN(at, size) && e != nil {
		d.release()
		d.emit(e)
	}
}

func (d *decoder) take(b byte) {
	switch {
	case b == 'C'-'@':
		d.pending, d.pasting, d.inString = d.pending[:0], false, false
		d.emit(Key{Code: CtrlC})
	case d.pasting:
		d.takePasted(b)
	case d.inString:
		d.inString = b != '\a' && (b != '\\' || d.last != esc)
	case bytes.HasPrefix(d.pending, []byte(x10Mouse)):
		d.takeInSequence(b)
	case d.loneEscape():
		d.takeAfterEscape(b)
	case b == esc:
		d.pending, d.escapeSent, d.alt = append(d.pending[:0], esc), false, false
	case d.paused && len(d.pending) == 2 && d.pending[0] == esc && strings.IndexByte("ABCD<", b) < 0:
		d.pending = d.pending[:0] // the two bytes were Alt+[ or Alt+O, and not an arrow or a click that lag has split
		d.take(b)
	case b < ' ' || b == 0x7f:
		d.pending = d.pending[:0]
		if code := controlKeys[b]; code != 0 && (b != '\n' || d.last != '\r') {
			d.send(Key{Code: code}, 1)
		}
	case len(d.pending) > 0 && d.pending[0] == esc:
		d.takeInSequence(b)
	default:
		d.takeInCharacter(b)
	}
}

func (d *decoder) takeAfterEscape(b byte) {
	switch {
	case b == '[' || b == 'O':
		d.pending = append(d.pending, b)
	case !d.escapeSent && bytes.IndexByte([]byte("]P_^"), b) >= 0:
		d.pending, d.inString = d.pending[:0], true
	case !d.escapeSent && !d.paused && b == esc:
		d.alt = true
	case !d.escapeSent && !d.paused: // an Alt chord, which does nothing
		d.pending = d.pending[:0]
	default:
		d.sendEscape()
		d.pending = d.pending[:0]
		d.take(b)
	}
}

func (d *decoder) takeInSequence(b byte) {
	if len(d.pending) < maxSequence {
		d.pending = append(d.pending, b)
	}
	sequence := d.pending
	switch {
	case bytes.HasPrefix(sequence, []byte(x10Mouse)):
		if len(sequence) < 6 {
			return
		}
	case b < '@', string(sequence) == "\x1b[[": // the sequence is unfinished; on the Linux console, Esc [ [ starts a function key
		return
	}
	d.pending = d.pending[:0]
	if string(sequence) == pasteStart {
		d.pasting, d.pasted, d.closing = true, nil, 0
	} else if len(sequence) < maxSequence && !d.alt {
		d.send(decodeSequence(sequence), len(sequence))
	}
}

func (d *decoder) takeInCharacter(b byte) {
	if utf8.RuneStart(b) {
		d.pending = d.pending[:0]
	}
	d.pending = append(d.pending, b)
	if !utf8.FullRune(d.pending) {
		return
	}
	r, size := utf8.DecodeRune(d.pending)
	d.pending = d.pending[:0]
	if r != utf8.RuneError && unicode.IsGraphic(r) {
		d.send(typedKey(r), size)
	}
}

func (d *decoder) takePasted(b byte) {
	if len(d.pasted) < maxPaste {
		d.pasted = append(d.pasted, b)
	}
	if b != pasteEnd[d.closing] {
		d.closing = 0
	}
	if b == pasteEnd[d.closing] {
		d.closing++
	}
	if d.closing == len(pasteEnd) {
		d.pasting = false
		text := bytes.TrimSuffix(d.pasted, []byte(pasteEnd))
		d.send(Paste(bytes.ToValidUTF8(text, nil)), len(d.pasted))
	}
}

// release emits the mouse movement that was held back, if there is one.
func (d *decoder) release() {
	if d.held != nil {
		d.emit(d.held)
		d.held = nil
	}
}
