package persist

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
)

// filesBucket exists only in a backup, which is a compacted copy of the database. The bucket holds other files, by name.
const filesBucket Bucket = "files"

// Backup writes a copy of the store and the given files to path, while the store stays in use. The copy is given that path
// only after it has passed Check. Backup replaces an earlier backup or an empty file, and refuses to replace anything
// else.
func (p Pass) Backup(s *Store, path string, files map[string][]byte) error {
	if files == nil {
		files = map[string][]byte{} // Even an empty bucket of files marks the database as a backup.
	}
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !isBackup(path)) {
		return errors.New("something that is not a backup has that name")
	}
	return writeViaTemp(path, func(temp string) error {
		if err := p.copy(s, temp, files); err != nil {
			return err
		}
		return p.checkWithoutUpgrading(temp)
	}, os.Rename)
}

// WriteTo writes the whole database file to w, and needs no spare room on the disk. It holds a read transaction meanwhile,
// so w must not block for long.
func (s *Store) WriteTo(w io.Writer) (n int64, err error) {
	err = s.View(func(tx *Tx) (err error) {
		n, err = tx.raw.WriteTo(w)
		return err
	})
	return n, err
}

// BackupFrom makes a backup, as Backup does, from a snapshot that WriteTo wrote. It keeps the snapshot in a temporary file
// beside path while it works.
func (p Pass) BackupFrom(snapshot io.Reader, path string, files map[string][]byte) error {
	return writeViaTemp(path, func(temp string) error {
		if err := p.receive(snapshot, temp); err != nil {
			return err
		}
		return p.BackupFile(temp, path, files)
	}, func(string, string) error { return nil })
}

// BackupFile makes a backup, as Backup does, of a database file that is not open. It changes nothing in that file, whatever the schema.
func (p Pass) BackupFile(store, path string, files map[string][]byte) error {
	s, err := openReadOnly(store)
	if err != nil {
		return err
	}
	defer s.Close()
	return p.Backup(s, path, files)
}

func (p Pass) receive(r io.Reader, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	for done := 0; err == nil; done += copyStep {
		err = p.report("fetching", done, 0)
		if err == nil {
			_, err = io.CopyN(file, r, copyStep)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, file.Close())
}

// checkWithoutUpgrading checks the database at path. If an earlier release wrote the database, an upgraded copy is checked
// instead, so that the earlier release can still restore the original.
func (p Pass) checkWithoutUpgrading(path string) error {
	s, err := openReadOnly(path)
	if err != nil {
		return err
	}
	var earlier bool
	err = s.View(func(tx *Tx) error {
		earlier = tx.upgradingFrom() != 0
		return nil
	})
	if err != nil || !earlier {
		return cmp.Or(err, s.Close(), p.upgradeAndCheck(path))
	}
	defer s.Close()
	return writeViaTemp(path, func(temp string) error { return p.copyChecked(s, temp) }, func(string, string) error { return nil })
}

func (p Pass) copyChecked(s *Store, path string) error {
	if err := p.copy(s, path, nil); err != nil {
		return err
	}
	return p.upgradeAndCheck(path)
}

// upgradeAndCheck upgrades the database at path if necessary, and checks it. The database is already a copy, so no further copy is kept.
func (p Pass) upgradeAndCheck(path string) error {
	s, err := p.open(path, func(*Store) error { return nil })
	if err != nil {
		return err
	}
	_, err = p.Check(s)
	return errors.Join(err, s.Close())
}

// CountFile returns how many players and runs a store or a backup of any release has. It changes nothing.
func CountFile(path string) (c Counts, err error) {
	s, err := openReadOnly(path)
	if err != nil {
		return c, err
	}
	defer s.Close()
	err = s.View(func(tx *Tx) error {
		c.Players, c.Runs = count(tx.bucket(playersBucket), nil), count(tx.bucket(runsBucket), nil)
		return nil
	})
	return c, err
}

func isBackup(path string) (hasFiles bool) {
	s, err := openReadOnly(path)
	if err != nil {
		return false
	}
	defer s.Close()
	err = s.View(func(tx *Tx) error {
		hasFiles = tx.bucket(filesBucket) != nil
		return nil
	})
	return hasFiles && err == nil
}

// Restore checks a backup, writes the backup's database to path and returns the other files that the backup holds. Any
// file at path is replaced, so the caller should move it aside first.
func (p Pass) Restore(backup, path string) (map[string][]byte, error) {
	s, err := openReadOnly(backup)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	files := map[string][]byte{}
	err = s.View(func(tx *Tx) error {
		if b := tx.bucket(filesBucket); b != nil {
			for name, content := range forwards(b, nil) {
				files[string(name)] = bytes.Clone(content)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return files, writeViaTemp(path, func(temp string) error { return p.copyChecked(s, temp) }, os.Rename)
}
