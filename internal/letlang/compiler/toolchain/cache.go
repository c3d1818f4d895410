package toolchain

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	cacheVariable = "LETC_CACHE"
	workPrefix    = "letc-work-" // starts the name of a build's scratch folder

	maxCacheSize = 256 << 20      // bytes of binaries
	inUse        = time.Minute    // a binary used this recently may be about to start
	abandoned    = 24 * time.Hour // a scratch folder this old is left from a killed build
)

// A Cache is a folder of binaries, each named by a hash of all that went into
// it. A binary is renamed into place only when it is whole, so the cache needs
// no locks. Its modification time is that of its last use.
type Cache struct {
	dir   string // absolute
	limit int64  // bytes
}

// OpenCache returns the user's cache, and creates it if need be. It is the
// folder that LETC_CACHE names, or else "letc" in the user's cache folder. A
// user who has none gets a private folder among the temporary files.
func OpenCache() (*Cache, error) {
	dir, err := cacheDir()
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, unusable(err)
	}
	return &Cache{dir: dir, limit: maxCacheSize}, nil
}

func cacheDir() (string, error) {
	if dir := os.Getenv(cacheVariable); dir != "" {
		return dir, os.MkdirAll(dir, 0o700)
	}
	if dir, ok := userCache("letc"); ok {
		return dir, nil
	}
	dir := filepath.Join(os.TempDir(), fmt.Sprint("letc-", os.Getuid()))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	// Whoever can write here chooses what the user runs.
	if info, err := os.Lstat(dir); err != nil || !isPrivateDir(info) {
		return "", fmt.Errorf("%s is not private to this user", dir)
	}
	return dir, nil
}

// userCache returns a folder in the user's cache folder, and whether it exists
// or could be made.
func userCache(name string) (string, bool) {
	root, err := os.UserCacheDir()
	dir := filepath.Join(root, name)
	return dir, err == nil && os.MkdirAll(dir, 0o700) == nil
}

func unusable(err error) error {
	return fmt.Errorf("cannot use the build cache: %w (set %s to a folder that you can write to)", err, cacheVariable)
}

// key returns a hash of everything that a binary depends on.
func key(module Module, target Target) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q\n", buildFlags(), target.settings(), target.compiler)
	for _, name := range slices.Sorted(maps.Keys(module)) {
		fmt.Fprintf(hash, "%q %d\n", name, len(module[name]))
		hash.Write(module[name])
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// isKey reports whether a file's name is that of a cached binary.
func isKey(name string) bool {
	sum, err := hex.DecodeString(strings.TrimSuffix(name, ".exe"))
	return err == nil && len(sum) == sha256.Size
}

// use reports whether a binary is in the cache, and marks it as just used.
func use(binary string) bool {
	_ = os.Chtimes(binary, time.Time{}, time.Now()) // a read-only cache still serves
	info, err := os.Stat(binary)
	return err == nil && info.Size() > 0
}

// store moves a finished binary into the cache.
func store(built, binary string) error {
	// Without this, a power cut could leave the name on disk but not the content.
	if file, err := os.Open(built); err == nil {
		_ = file.Sync() // not every system can
		file.Close()
	}
	// Windows cannot replace a binary that another letc has stored and started.
	if err := os.Rename(built, binary); err != nil && !use(binary) {
		return err
	}
	return nil
}

// trim removes the least recently used binaries that do not fit the limit, and
// abandoned scratch folders. It touches no other file, and ignores failures,
// since another process may be doing the same.
func (c *Cache) trim() {
	entries, _ := os.ReadDir(c.dir)
	var binaries []fs.FileInfo
	for _, entry := range entries {
		switch info, err := entry.Info(); {
		case err != nil:
		case isKey(info.Name()) && info.Mode().IsRegular():
			binaries = append(binaries, info)
		case strings.HasPrefix(info.Name(), workPrefix) && time.Since(info.ModTime()) > abandoned:
			os.RemoveAll(filepath.Join(c.dir, info.Name()))
		}
	}
	slices.SortFunc(binaries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, info := range binaries {
		size += info.Size()
		if size > c.limit && time.Since(info.ModTime()) > inUse {
			os.Remove(filepath.Join(c.dir, info.Name()))
		}
	}
}
