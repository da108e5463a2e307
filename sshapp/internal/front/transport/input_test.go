package transport

import (
	"io"
	"testing"
)

func TestTheChannelsOfAConnectionShareTheRoomForInput(t *testing.T) {
	flooded := false
	c := &connection{flooded: func() { flooded = true }}
	read := func(in *input) string {
		in.add(nil, true)
		text, _ := io.ReadAll(in)
		return string(text)
	}
	idle, typing := newInput(c), newInput(c)
	idle.add(make([]byte, maxUnread), false)
	typing.add([]byte("top"), false)
	if got := read(typing); got != "top" || flooded {
		t.Errorf("beside a full channel, a line arrived as %q; disconnected: %v", got, flooded)
	}

	idle.close()
	large := newInput(c)
	large.add(make([]byte, maxUnread), false)
	if got := read(large); len(got) != maxUnread || flooded {
		t.Errorf("after the full channel closed, %d bytes arrived; disconnected: %v", len(got), flooded)
	}

	excessive := newInput(c)
	excessive.add(make([]byte, maxUnread+1), false)
	if flooded || c.unread.Load() != 0 {
		t.Errorf("input that nobody wants left %d bytes; disconnected: %v", c.unread.Load(), flooded)
	}
	if excessive.close(); read(excessive) != "" || !flooded {
		t.Error("a session went on from input that had been thrown away")
	}
}
