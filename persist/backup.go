package persist

import (
	"bytes"
	"errors"
	"io"
	"os"

	bolt "go.etcd.io/bbolt"
)

// A backup is a compacted database with one more bucket, of files by name.
const inFiles bucketName = "files"

// Backup writes a copy of the store and the given files to path, while the
// store stays in use. The copy gets its name only after it has passed Check.
// It replaces an earlier backup, and no other file.
func (s *Store) Backup(path string, files map[string][]byte, verify Verifier) error {
	return writeBackup(path, verify, func(temp string) error {
		return s.copyTo(temp, func(raw *bolt.Tx) error {
			b, err := raw.CreateBucket([]byte(inFiles))
			for name, content := range files {
				if err == nil {
					err = b.Put([]byte(name), content)
				}
			}
			return err
		})
	})
}

// CopyBackup writes what Backup wrote to another path, with the same care.
func CopyBackup(backup io.Reader, path string, verify Verifier) error {
	return writeBackup(path, verify, func(temp string) error {
		file, err := os.OpenFile(temp, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, backup)
		return errors.Join(err, file.Close())
	})
}

func writeBackup(path string, verify Verifier, fill func(temp string) error) error {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !isBackup(path)) {
		return errors.New("something that is not a backup has that name")
	}
	return writeAside(path, func(temp string) error {
		if err := fill(temp); err != nil {
			return err
		}
		return checkCopy(temp, verify)
	}, os.Rename)
}

// checkCopy brings a copy up to date, which leaves its original as it was, and checks it.
func checkCopy(path string, verify Verifier) error {
	written, err := Open(path)
	if err != nil {
		return err
	}
	_, err = written.Check(verify)
	return errors.Join(err, written.Close())
}

func isBackup(path string) (hasFiles bool) {
	s, err := openReadOnly(path)
	if err != nil {
		return false
	}
	defer s.Close()
	err = s.View(func(tx *Tx) error {
		hasFiles = tx.bucket(inFiles) != nil
		return nil
	})
	return hasFiles && err == nil
}

// Restore checks a backup, writes its database to path and returns its files.
// The caller moves aside whatever path held.
func Restore(backup, path string, verify Verifier) (map[string][]byte, error) {
	s, err := openReadOnly(backup)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	files := map[string][]byte{}
	err = s.View(func(tx *Tx) error {
		if b := tx.bucket(inFiles); b != nil {
			for name, content := range forwards(b, nil) {
				files[string(name)] = bytes.Clone(content)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return files, writeAside(path, func(temp string) error {
		if err := s.copyTo(temp, func(*bolt.Tx) error { return nil }); err != nil {
			return err
		}
		return checkCopy(temp, verify)
	}, os.Rename)
}

// copyTo copies the live entries alone, so deleted data does not travel.
func (s *Store) copyTo(path string, finish func(*bolt.Tx) error) error {
	db, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true})
	if err != nil {
		return err
	}
	err = guarded(func() error { return bolt.Compact(db, s.db, 4<<20) })
	if err == nil {
		err = db.Update(func(raw *bolt.Tx) error {
			if raw.Bucket([]byte(inFiles)) != nil {
				if err := raw.DeleteBucket([]byte(inFiles)); err != nil {
					return err
				}
			}
			return finish(raw)
		})
	}
	return errors.Join(err, db.Close())
}
