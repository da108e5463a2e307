package datadir

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// IsStream reports whether a backup's name stands for standard output or input.
func IsStream(name string) bool { return name == "-" || name == "/dev/stdin" || name == "/dev/stdout" }

// BackupFile is a backup that is being read.
type BackupFile struct {
	Name    string // how messages refer to the backup
	path    string
	scratch scratch // holds the temporary copy of a backup that came through a pipe
}

// OpenBackup opens the backup at path, or in stream if IsStream(path). A database needs random access, so a backup that comes through a
// pipe is first copied to a temporary file. Call Close afterwards.
func OpenBackup(path string, stream io.Reader, pass persist.Pass) (b BackupFile, err error) {
	b = BackupFile{Name: path, path: path}
	var open func() (io.ReadCloser, error)
	switch info, err := os.Stat(path); {
	case IsStream(path):
		b.Name, open = "standard input", func() (io.ReadCloser, error) { return io.NopCloser(stream), nil }
	case err != nil || info.Mode().IsRegular(): // unpack will report any failure
		return b, nil
	case info.Mode().Type() == fs.ModeNamedPipe:
		open = func() (io.ReadCloser, error) { return os.Open(path) }
	case info.IsDir():
		return b, fmt.Errorf("%s is a folder, and a backup is one file", path)
	default:
		return b, fmt.Errorf("%s is a terminal or a device; give a backup's file, or a pipe", path)
	}
	b.scratch, err = newScratch()
	if err != nil {
		return b, err
	}
	b.path = b.scratch.path("backup.db")
	if err := copyPipe(open, b.path, pass); err != nil {
		b.Close()
		return b, fmt.Errorf("cannot copy %s to %s: %w", b.Name, os.TempDir(), words.Cause(err))
	}
	return b, nil
}

// copyPipe copies a pipe to a file. It keeps reporting progress while it waits, so that the operator can interrupt it even if nothing ever
// opens the pipe or writes to it.
func copyPipe(open func() (io.ReadCloser, error), to string, pass persist.Pass) error {
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	defer file.Close()
	copied := make(chan error, 1)
	go func() {
		pipe, err := open()
		if err == nil {
			defer pipe.Close()
			_, err = io.Copy(file, pipe)
		}
		copied <- err
	}()
	for ticks := time.Tick(100 * time.Millisecond); ; {
		select {
		case err := <-copied:
			return errors.Join(err, file.Close())
		case <-ticks:
		}
		if info, err := file.Stat(); err == nil && pass.Progress != nil {
			if err := pass.Progress("reading", int(info.Size()), 0); err != nil {
				return err
			}
		}
	}
}

// Close removes the temporary copy, if there is one.
func (b BackupFile) Close() { b.scratch.remove() }

var compressions = map[string]string{"\x1f\x8b": "gzip", "\x28\xb5\x2f\xfd": "zstd", "\xfd7zXZ": "xz", "BZh": "bzip2", "PK\x03\x04": "zip"}

// unpack checks the backup, writes its database to a path, and returns its host keys.
func (b BackupFile) unpack(pass persist.Pass, to string) (map[string][]byte, error) {
	if file, err := os.Open(b.path); err == nil {
		defer file.Close()
		start, _ := bufio.NewReader(file).Peek(8) // a shorter file is refused below
		for magic, program := range compressions {
			if strings.HasPrefix(string(start), magic) {
				return nil, fmt.Errorf("it is compressed with %s, and must be unpacked first", program)
			}
		}
	}
	keys, err := pass.Restore(b.path, to)
	return keys, words.Cause(err)
}

// Check restores the backup into a temporary folder, to see whether it can be restored. It returns how many players, runs and host keys the
// backup has.
func (b BackupFile) Check(pass persist.Pass) (counts persist.Counts, hostKeys int, err error) {
	dir, err := newScratch()
	if err != nil {
		return counts, 0, err
	}
	defer dir.remove()
	keys, err := b.unpack(pass, dir.path("arcade.db"))
	if err == nil {
		counts, err = persist.CountFile(b.path)
	}
	return counts, len(keys), err
}

// BackupTo is like Backup, but writes to a stream. It writes nothing until the backup has passed its check.
func (d Dir) BackupTo(out io.Writer, pass persist.Pass) (persist.Counts, error) {
	return d.withBackup(pass, func(backup io.Reader) error {
		_, err := io.Copy(out, backup)
		return err
	})
}

// withBackup makes a temporary backup, and calls use only if that has passed its check.
func (d Dir) withBackup(pass persist.Pass, use func(backup io.Reader) error) (counts persist.Counts, err error) {
	dir, err := newScratch()
	if err != nil {
		return counts, err
	}
	defer dir.remove()
	counts, err = d.Backup(dir.path("backup.db"), pass)
	if err != nil {
		return counts, err
	}
	file, err := os.Open(dir.path("backup.db"))
	if err != nil {
		return counts, err
	}
	defer file.Close()
	dir.remove() // remove the files before writing, since a broken pipe would kill the process
	return counts, use(file)
}
