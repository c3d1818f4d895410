// Package save writes files so that each holds all of its old content or all of
// the new, even if the disk fills up or the process is killed.
package save

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// File creates a file, or replaces a writable one, which keeps its permissions
// and, where that is allowed, its owner. A symbolic link is followed, and stays
// a link.
func File(path string, content []byte) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = replace(target(path), content, nil)
	case err == nil && old.Mode().IsRegular():
		err = replace(target(path), content, old)
	case err == nil:
		err = errors.New("not a regular file")
	}
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the temporary file's name
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// target follows a chain of symbolic links, whose last file need not exist.
func target(path string) string {
	link, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if !filepath.IsAbs(link) {
		folder, _ := filepath.Split(path) // not cleaned, for ".." may follow a link
		link = folder + link
	}
	return target(link)
}

// replace fills a temporary file, and gives it the path. old is nil for a new file.
func replace(path string, content []byte, old fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		writable, err := os.OpenFile(path, os.O_WRONLY, 0) // a rename would replace a read-only file too
		if err != nil {
			return err
		}
		writable.Close()
		mode = 0o600
	}
	folder, _ := filepath.Split(path)
	temporary := folder + ".new-" + rand.Text()
	defer os.Remove(temporary)
	file, err := openUnnamed(folder+".", mode)
	isUnnamed := err == nil
	if !isUnnamed {
		file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
	}
	err = fill(file, content, old)
	if err == nil && isUnnamed {
		err = link(file, temporary)
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// fill writes a file through to the disk, and makes it like the old one, if any.
func fill(file *os.File, content []byte, old fs.FileInfo) error {
	if _, err := file.Write(content); err != nil {
		return err
	}
	if old != nil {
		copyOwner(file, old)
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}
