package datadir

import (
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

// Run has the server carry out a command.
func (c AdminClient) Run(args []string, out io.Writer) error {
	_, err := c.ask(request{Args: args}, out)
	return err
}

func (c AdminClient) backup(path string, verify persist.Verifier) error {
	backup, err := c.ask(request{Backup: true}, io.Discard)
	if err != nil {
		return err
	}
	return persist.CopyBackup(backup, path, verify)
}

// ask returns what follows the response.
func (c AdminClient) ask(r request, out io.Writer) (attachment io.Reader, err error) {
	var reply response
	decoder := json.NewDecoder(c.conn)
	if err := errors.Join(json.NewEncoder(c.conn).Encode(r), decoder.Decode(&reply)); err != nil {
		return nil, fmt.Errorf("the server did not answer: %w", err)
	}
	_, err = io.WriteString(out, reply.Output)
	switch {
	case reply.Usage:
		err = words.UsageError{Message: reply.Error}
	case reply.Error != "":
		err = errors.New(reply.Error)
	}
	return io.MultiReader(decoder.Buffered(), c.conn), err
}
