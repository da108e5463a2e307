package datadir

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Stream is the name of a backup that goes through standard output or input.
const Stream = "-"

// BackupFile is a backup that is being read.
type BackupFile struct {
	Name    string // for people
	path    string
	scratch scratch // holds the copy of a stream
}

// OpenBackup takes a path, or Stream. Call Close afterwards.
func OpenBackup(path string, stream io.Reader) (b BackupFile, err error) {
	b = BackupFile{Name: path, path: path}
	if path != Stream {
		return b, nil
	}
	b.Name = "standard input"
	b.scratch, err = newScratch()
	if err != nil {
		return b, err
	}
	b.path = b.scratch.path("backup.db")
	file, err := os.Create(b.path)
	if err == nil {
		_, err = io.Copy(file, stream)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		b.Close()
	}
	return b, err
}

// Close removes the copy of a stream.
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

// Check does all that a restore would, in a temporary folder. It returns how many host keys there are.
func (b BackupFile) Check(pass persist.Pass) (hostKeys int, err error) {
	dir, err := newScratch()
	if err != nil {
		return 0, err
	}
	defer dir.remove()
	keys, err := b.unpack(pass, dir.path("arcade.db"))
	return len(keys), err
}

// BackupTo writes nothing until the backup has passed its check.
func (d Dir) BackupTo(out io.Writer, pass persist.Pass) error {
	dir, err := newScratch()
	if err != nil {
		return err
	}
	defer dir.remove()
	path := dir.path("backup.db")
	if err := d.Backup(path, pass); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	dir.remove() // now, since a broken pipe ends the process
	_, err = io.Copy(out, file)
	return err
}
