package datadir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// sentFile holds a sentRecord as JSON. The record is not in the database, because it must also be written when the database is broken.
const sentFile = "sent-backup.json"

// sentRecord holds neither the command's text nor its output, since either may have a secret in it.
type sentRecord struct {
	Last    time.Time `json:"last,omitzero"`
	Failure string    `json:"failure,omitzero"`
}

// SentBackup returns when SendBackup last succeeded, and why its latest try failed, if it did.
func (d Dir) SentBackup() (last time.Time, failure string) {
	// Root may be reading what the folder's owner has put there, so a link is not followed and a named pipe is not waited for.
	file, err := os.OpenFile(d.path(sentFile), os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return last, ""
	}
	defer file.Close()
	var record sentRecord
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		_ = json.NewDecoder(io.LimitReader(file, 1<<16)).Decode(&record) // A broken record counts as none.
	}
	return record.Last, words.Printable(record.Failure)
}

// SendBackup makes a backup, and once that has passed its check, runs a command with the backup as its standard input. It records the
// outcome for SentBackup. While the command runs, it is stopped as soon as interrupted returns an error.
func (d Dir) SendBackup(to *exec.Cmd, pass persist.Pass, c clock.Clock, interrupted func() error) (persist.Counts, error) {
	counts, err := d.withBackup(pass, func(backup io.Reader) error { return feed(to, backup, interrupted) })
	record := sentRecord{Last: c.Now().UTC().Truncate(time.Second)}
	if err != nil {
		record.Last, _ = d.SentBackup()
		record.Failure = err.Error()
	}
	content, _ := json.Marshal(record) // A text and a present time always encode.
	recordErr := errors.Join(writeFile(d.path(sentFile), content), d.giveToOwner())
	switch {
	case err != nil:
		return counts, fmt.Errorf("no backup was sent: %w", err)
	case recordErr != nil:
		return counts, fmt.Errorf("the backup was sent, but admin status will not show it: %w", d.unwritable(recordErr))
	}
	return counts, nil
}

// feed runs a command with the backup as its standard input. It fails unless the command reads all of the backup and then succeeds.
func feed(command *exec.Cmd, backup io.Reader, interrupted func() error) error {
	input, pipe, err := os.Pipe()
	if err != nil {
		return err
	}
	defer input.Close()
	copied, exited := make(chan error, 1), make(chan error, 1)
	go func() {
		_, err := io.Copy(pipe, backup)
		copied <- errors.Join(err, pipe.Close())
	}()
	command.Stdin = input
	if err := command.Start(); err != nil {
		return err
	}
	go func() { exited <- command.Wait() }()
	for ticks := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-ticks:
			if err := interrupted(); err != nil {
				_ = command.Process.Signal(syscall.SIGTERM) // It may have had the signal too, and be gone.
				return err
			}
		case err := <-exited:
			if err != nil {
				return fmt.Errorf("the command failed (%w)", err)
			}
			// A small backup fits in the pipe, so only what is left there shows that the command did not read it.
			if unread, _ := input.Read(make([]byte, 1)); unread > 0 {
				return errors.New("the command ended without reading the whole backup from its standard input")
			}
			return <-copied
		}
	}
}
