package term

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

var someTime = time.Unix(1_000_000, 0)

// decodeApart decodes pieces of input, with a silence after each, and returns the events.
func decodeApart(silence time.Duration, pieces ...string) (events []Event) {
	d, now := newDecoder(4096, func(e Event) { events = append(events, e) }), someTime
	for _, piece := range pieces {
		d.feed([]byte(piece), now)
		now = now.Add(silence)
		d.expire(now)
	}
	return events
}

func codes(events []Event) (all []rune) {
	for _, e := range events {
		key, _ := e.(Key)
		all = append(all, key.Code)
	}
	return all
}

var keyCases = map[string][]rune{
	"\x1b[A\x1bOB\x1b[1;5C\x1b[D":               {Up, Down, Right, Left},
	"\r\n\r\r\n\n\x1bOM":                        {Enter, Enter, Enter, Enter, Enter},
	"\b\x7f\x0c\x03\x1a":                        {Backspace, Backspace, CtrlL, CtrlC},
	"\x1b[3~\x1b[3;5~":                          {Delete, Delete},
	"WцЫｑ１　é&\"":                                {'w', 'w', 's', 'q', '1', ' ', '2', '1', '3'},
	"\x1bb\x1b\x1b[A\x1b[1;3D\x1b\r\x1bжw":      {'w'},
	"\x1b[5~\x1b[H\x1b[4~\x1b[[A":               {PageUp, Home, End},
	"\x1b[?62;22c\x1b[I\xff\xd1w":               {'w'},
	"\x1b[1;\x03":                               {CtrlC},
	"\x1b[200~never closed\x03w":                {CtrlC, 'w'},
	"\x1b[" + strings.Repeat("1;", 5000) + "Aw": {'w'},
}

func TestKeysHoweverTheyAreSplit(t *testing.T) {
	for input, want := range keyCases {
		var bytes []string
		for i := range len(input) {
			bytes = append(bytes, input[i:i+1])
		}
		for _, pieces := range [][]string{{input}, bytes} {
			if got := codes(decodeApart(time.Millisecond, pieces...)); !slices.Equal(got, want) {
				t.Errorf("%.40q in %d pieces: got %q, want %q", input, len(pieces), got, want)
			}
		}
	}
}

func TestLateTailsRepliesClicksAndPastes(t *testing.T) {
	for name, c := range map[string]struct{ got, want []Event }{
		"a late tail":     {decodeApart(time.Second, "\x1b", "[", "A"), []Event{Key{Code: Escape}, Key{Code: Up}}},
		"Esc, much later": {decodeApart(time.Minute, "\x1b", "O"), []Event{Key{Code: Escape}, Key{Code: 'o', Typed: 'O'}}},
		"Alt+[ and Alt+O": {decodeApart(50*time.Millisecond, "\x1b[", "1", "\x1bO", "q"),
			[]Event{Key{Code: '1', Typed: '1'}, Key{Code: 'q', Typed: 'q'}}},
		"Esc, then a key": {decodeApart(50*time.Millisecond, "\x1b", "b"), []Event{Key{Code: Escape}, Key{Code: 'b', Typed: 'b'}}},
		"a reply":         {decodeApart(0, "\x1b]11;rgb:aaaa/dddd/0000\x1b\\q"), []Event{Key{Code: 'q', Typed: 'q'}}},
		"clicks": {decodeApart(0, "\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<64;1;1M\x1b[M wa"),
			[]Event{Click{X: 2, Y: 3}, Wheel(-1), Click{X: 86, Y: 64}}},
		"column 95, and the middle button": {decodeApart(0, "\x1b[M \x7f!\x1b[<1;1;1M"), []Event{Click{X: 94}, Click{Middle: true}}},
		"the pointer": {decodeApart(0, "\x1b[<35;3;4M\x1b[<32;5;6M\x1b[<2;1;1M\x1b[<65;1;1M"), []Event{
			Motion{2, 3, false}, Motion{4, 5, true}, Click{X: 0, Y: 0, Right: true}, Wheel(1),
		}},
		"a paste":       {decodeApart(0, "\x1b[200~wa\x1b\x1b[2", "01~s"), []Event{Paste("wa\x1b"), Key{Code: 's', Typed: 's'}}},
		"an open paste": {decodeApart(time.Minute, "\x1b[200~wa", "s"), []Event{Key{Code: 's', Typed: 's'}}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, c.got, c.want)
		}
	}
}

func TestAFloodIsDroppedInWholeSequences(t *testing.T) {
	got := codes(decodeApart(time.Second, strings.Repeat("\x1b[D", 10_000)+"\x03", "w"))
	if want := append(slices.Repeat([]rune{Left}, 4096/3), CtrlC, 'w'); !slices.Equal(got, want) {
		t.Fatalf("%d events, ending in %q", len(got), got[len(got)-3:])
	}
}

func FuzzInput(f *testing.F) {
	for input := range keyCases {
		f.Add([]byte(input), 2)
	}
	f.Fuzz(func(t *testing.T, data []byte, cut int) {
		var last Event
		d := newDecoder(4096, func(e Event) { last = e })
		cut = max(0, min(cut, len(data)))
		d.feed(data[:cut], someTime)
		d.feed(data[cut:], someTime)
		if len(d.pending) > maxSequence || len(d.pasted) > maxPaste {
			t.Fatalf("holding %d and %d bytes", len(d.pending), len(d.pasted))
		}
		d.feed([]byte{3}, someTime)
		if last != (Key{Code: CtrlC}) {
			t.Fatalf("Ctrl+C gave %+v", last)
		}
	})
}

func TestASlowReaderOfAFloodEarnsNoMoreOfIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := 0
		ReadEvents(strings.NewReader(strings.Repeat("w", 100_000)), 4096, func(batch []Event) {
			events += len(batch)
			time.Sleep(time.Second) // on the test's own clock
		})
		if events != 4096 {
			t.Fatal(events)
		}
	})
}

func TestMotionHasABudgetOfItsOwnAndPastItTheNewestCounts(t *testing.T) {
	var got []Event
	d := newDecoder(10, func(e Event) { got = append(got, e) })
	for i := range 3000 {
		d.feed(fmt.Appendf(nil, "\x1b[<35;%d;1M", i+1), time.Unix(1, 0))
	}
	d.feed([]byte("x"), time.Unix(1, 0))
	if want := []Event{Motion{X: 1999}, Motion{X: 2999}, Key{Code: 'x', Typed: 'x'}}; len(got) != 2002 || !slices.Equal(got[1999:], want) {
		t.Fatalf("%d events, ending in %v", len(got), got[len(got)-3:])
	}
}
