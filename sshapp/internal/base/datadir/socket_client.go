package datadir

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// AdminClient makes one request of a running server.
type AdminClient struct{ conn net.Conn }

// DialAdmin connects to the admin socket. It fails if no server is running on the folder.
func (d Dir) DialAdmin() (c AdminClient, err error) {
	err = d.withSocketPath(func(path string) (err error) {
		c.conn, err = net.Dial("unix", path)
		return err
	})
	return c, err
}

// Served reports whether a server is running on the folder.
func (d Dir) Served() bool {
	server, err := d.DialAdmin()
	if err == nil {
		_ = server.Close()
	}
	return err == nil
}

// Close closes the connection.
func (c AdminClient) Close() error { return c.conn.Close() }

// Run has the server carry out a command.
func (c AdminClient) Run(args []string, console Console) error {
	_, err := c.ask(request{Args: args, Terminal: console.Confirm != nil}, console)
	return err
}

func (c AdminClient) snapshot() (io.Reader, error) {
	return c.ask(request{Backup: true}, Console{Out: io.Discard})
}

// ask sends a request, and passes each response to the console. It returns a reader of whatever follows the last response.
func (c AdminClient) ask(r request, console Console) (attachment io.Reader, err error) {
	encoder, decoder := json.NewEncoder(c.conn), json.NewDecoder(c.conn)
	err = encoder.Encode(r)
	for {
		var reply response
		if err := cmp.Or(err, decoder.Decode(&reply)); err != nil {
			return nil, fmt.Errorf("the server did not answer: %w", err)
		}
		if _, err := io.WriteString(console.Out, reply.Output); err != nil {
			return nil, err
		}
		switch {
		case reply.Question != "":
			err = encoder.Encode(console.Confirm(reply.Question))
		case reply.Progress != "" && console.Progress != nil:
			if err := console.Progress(reply.Progress); err != nil {
				return nil, err
			}
		case reply.Usage:
			return nil, words.UsageError{Message: reply.Error}
		case reply.Error != "":
			return nil, errors.New(reply.Error)
		case !reply.More:
			return io.MultiReader(decoder.Buffered(), c.conn), nil
		}
	}
}
