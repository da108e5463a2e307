package solver

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
)

const cacheName = "fifteen-663.pdb"

// checksum covers the groups of tiles as well as the tables, so a cache that was made for other groups is rebuilt.
func (p *patterns) checksum() []byte {
	table := crc32.MakeTable(crc32.Castagnoli)
	return binary.BigEndian.AppendUint32(nil, crc32.Update(crc32.Checksum(fmt.Append(nil, groups), table), table, p[:]))
}

// obtainPatterns reads the tables from the cache, or else builds them and tries to cache them. Trouble with the cache only costs a
// rebuild.
func obtainPatterns(cacheDir string) *patterns {
	p := new(patterns)
	useHugePages(p[:])
	if cacheDir != "" && p.read(filepath.Join(cacheDir, cacheName)) {
		return p
	}
	p.build()
	debug.FreeOSMemory() // The builder's working memory is as large as the tables.
	if cacheDir != "" {
		_ = p.write(cacheDir)
	}
	return p
}

func (p *patterns) read(path string) (whole bool) {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	if _, err := io.ReadFull(file, p[:]); err != nil {
		return false
	}
	sum, err := io.ReadAll(io.LimitReader(file, 5))
	return err == nil && bytes.Equal(sum, p.checksum())
}

// write stores the tables in dir. It needs no temporary file: the checksum comes last, so read rejects a file that was cut short.
func (p *patterns) write(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	path := filepath.Join(dir, cacheName)
	_ = os.Remove(path) // The old file may be another user's, or a link, which must not be written through.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	giveToOwnerOf(dir, file)
	_, err = io.Copy(file, io.MultiReader(bytes.NewReader(p[:]), bytes.NewReader(p.checksum())))
	if err != nil {
		_ = os.Remove(file.Name()) // If the disk is full, the partial file would waste its space.
	}
	return err
}
