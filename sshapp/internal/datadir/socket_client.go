package datadir

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// AdminClient makes one request of a running server.
type AdminClient struct{ conn net.Conn }

// DialAdmin fails if no server is running on the folder.
func (d Dir) DialAdmin() (c AdminClient, err error) {
	err = d.withSocketPath(func(path string) (err error) {
		c.conn, err = net.Dial("unix", path)
		return err
	})
	return c, err
}

// Close hangs up.
func (c AdminClient) Close() error { return c.conn.Close() }

// Run has the server carry out a command. Confirm may be nil.
func (c AdminClient) Run(args []string, out io.Writer, confirm func(question string) bool) error {
	_, err := c.ask(request{Args: args, Terminal: confirm != nil}, out, confirm)
	return err
}

func (c AdminClient) backup(path string, verify persist.Verifier) error {
	backup, err := c.ask(request{Backup: true}, io.Discard, nil)
	if err != nil {
		return err
	}
	return persist.CopyBackup(backup, path, verify)
}

// ask returns what follows the last response.
func (c AdminClient) ask(r request, out io.Writer, confirm func(string) bool) (attachment io.Reader, err error) {
	encoder, decoder := json.NewEncoder(c.conn), json.NewDecoder(c.conn)
	err = encoder.Encode(r)
	for {
		var reply response
		if err := cmp.Or(err, decoder.Decode(&reply)); err != nil {
			return nil, fmt.Errorf("the server did not answer: %w", err)
		}
		if _, err := io.WriteString(out, reply.Output); err != nil {
			return nil, err
		}
		switch {
		case reply.Question != "":
			err = encoder.Encode(confirm(reply.Question))
		case reply.Usage:
			return nil, words.UsageError{Message: reply.Error}
		case reply.Error != "":
			return nil, errors.New(reply.Error)
		case !reply.More:
			return io.MultiReader(decoder.Buffered(), c.conn), nil
		}
	}
}
