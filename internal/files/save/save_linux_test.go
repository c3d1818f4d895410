package save

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holds checks the names and the contents of all the files in a folder.
func holds(t *testing.T, dir, want string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	var got []string
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		check(t, err)
		got = append(got, entry.Name()+"="+string(content))
	}
	if text := strings.Join(got, " "); text != want {
		t.Errorf("the folder holds %.100q, want %q", text, want)
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	dir := t.TempDir()
	link, file := filepath.Join(dir, "link"), filepath.Join(dir, "real")
	check(t, os.Symlink("real", link))
	check(t, File(link, []byte("one")))
	check(t, os.Chmod(file, 0o640))
	check(t, File(link, []byte("two")))
	holds(t, dir, "link=two real=two")
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o640 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestFullDisk(t *testing.T) {
	dir := t.TempDir()
	check(t, File(filepath.Join(dir, "old"), []byte("text")))
	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	defer syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)
	for _, name := range []string{"old", "new"} {
		if err := File(filepath.Join(dir, name), make([]byte, 2<<20)); err == nil || strings.Contains(err.Error(), ".new-") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	holds(t, dir, "old=text")
}

// The child saves a file, and is killed as soon as it has written a part.
func TestKilled(t *testing.T) {
	if path := os.Getenv("SAVE_TO"); path != "" {
		go func() {
			for {
				if counts, _ := os.ReadFile("/proc/self/io"); !bytes.Contains(counts, []byte("wchar: 0\n")) {
					syscall.Kill(os.Getpid(), syscall.SIGKILL)
				}
			}
		}()
		check(t, File(path, make([]byte, 16<<20)))
		select {}
	}
	dir := t.TempDir()
	if file, err := openUnnamed(dir, 0o600); err != nil {
		t.Skip("this file system has no unnamed files")
	} else {
		file.Close()
	}
	path := filepath.Join(dir, "new")
	child := exec.Command(os.Args[0], "-test.run=TestKilled")
	child.Env = append(os.Environ(), "SAVE_TO="+path)
	if err := child.Run(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Fatalf("the child ended with %v", err)
	}
	if info, err := os.Stat(path); err == nil && info.Size() == 16<<20 { // it was quick enough
		check(t, os.Remove(path))
	}
	holds(t, dir, "")
}
