package transport

import (
	"cmp"
	"context"
	"io"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// maxUnread is how many bytes of input may wait on all the channels of one connection.
	maxUnread = 64 << 10
	// guaranteedUnread is how many bytes may wait on a channel even if the connection's other channels have used up maxUnread.
	guaranteedUnread = 4 << 10
	// mouseRate is how many bytes a second a full-screen session may send on top of Limits.InputRate, to allow for mouse reports.
	mouseRate = 12 << 10
	readSize  = 256
)

// input buffers what a client has typed on a channel until the session reads it. The channel itself is always drained into this buffer,
// because the SSH library would queue up to 2 MB for each channel, packet by packet, and at one byte a packet that takes 100 MB.
//
// If more than maxUnread bytes wait on the connection, the channel that went over loses all its input. A session that reads its input is
// then ended, since a game must not go on after keys have been lost. A command that reads nothing is not disturbed.
type input struct {
	connection *connection

	mu         sync.Mutex
	arrived    sync.Cond
	unread     []byte
	wanted     bool // the session reads its input
	overflowed bool
	ended      bool
}

func newInput(c *connection) *input {
	in := &input{connection: c}
	in.arrived.L = &in.mu
	return in
}

// fill copies a channel into the buffer until the channel ends.
func (in *input) fill(channel io.Reader) {
	for buffer, err := make([]byte, readSize), error(nil); err == nil; {
		var n int
		n, err = channel.Read(buffer)
		in.add(buffer[:n], err != nil)
	}
}

func (in *input) add(data []byte, last bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	defer in.arrived.Signal()
	if in.overflowed || in.ended {
		return
	}
	in.unread, in.ended = append(in.unread, data...), last
	if in.connection.unread.Add(int64(len(data))) > maxUnread && len(in.unread) > guaranteedUnread {
		in.overflowed = true
		in.drop(len(in.unread))
		if in.wanted {
			in.connection.flooded()
		}
	}
}

// drop removes the first n bytes from the buffer. The caller holds the lock.
func (in *input) drop(n int) {
	in.connection.unread.Add(-int64(n))
	in.unread = in.unread[:copy(in.unread, in.unread[n:])]
	if len(in.unread) == 0 && cap(in.unread) > readSize {
		in.unread = nil
	}
}

// close discards the unread input, so that it no longer counts towards the connection's maxUnread.
func (in *input) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.ended = true
	in.drop(len(in.unread))
	in.arrived.Signal()
}

// Read returns io.EOF once the client has ended its input and all of it is read, or once the channel is closed.
func (in *input) Read(p []byte) (int, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.wanted = true
	if in.overflowed {
		in.connection.flooded()
	}
	for len(in.unread) == 0 && !in.ended {
		in.arrived.Wait()
	}
	if len(in.unread) == 0 {
		return 0, io.EOF
	}
	n := copy(p, in.unread)
	in.drop(n)
	return n, nil
}

// pacedReader limits how many bytes a second can be read from a reader, by making Read wait.
type pacedReader struct {
	ctx   context.Context
	from  io.Reader
	limit *rate.Limiter
}

func pace(ctx context.Context, r io.Reader, bytesPerSecond int) io.Reader {
	return pacedReader{ctx, r, rate.NewLimiter(rate.Limit(bytesPerSecond), bytesPerSecond)}
}

func (r pacedReader) Read(p []byte) (int, error) {
	n, err := r.from.Read(p[:min(len(p), r.limit.Burst())])
	if !r.limit.AllowN(time.Now(), n) { // tried first because WaitN allocates even when it need not wait
		err = cmp.Or(r.limit.WaitN(r.ctx, n), err)
	}
	return n, err
}
