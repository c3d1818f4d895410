// Package toolchain turns a generated Go module into a native program: it runs
// the go command, keeps the results in a cache, and starts or delivers them.
package toolchain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Module is the files of a Go module whose root is a main package, by
// slash-separated path.
type Module map[string][]byte

// ErrNoGo is the error of a build that needs the go command and finds none.
var ErrNoGo = errors.New("cannot find the `go` command, which letc needs to build programs: install Go from https://go.dev/dl and put it on the PATH")

// buildFlags are passed to every build. With -trimpath the folder of a build
// does not matter to Go's own cache, so the runtime is compiled only once.
// Debugging information would describe Go, not Letlang, and is slow to link.
func buildFlags() []string {
	return []string{"-trimpath", "-buildvcs=false", "-pgo=off", "-gcflags=-dwarf=false", "-ldflags=-s -w"}
}

// Build returns the path of the module's binary in the cache. It runs the go
// command only if the binary is not there yet. Any number of processes may
// build at once, and one that is stopped leaves no partial binary.
func (c *Cache) Build(ctx context.Context, module Module, target Target) (string, error) {
	binary := filepath.Join(c.dir, key(module, target)+target.Suffix())
	if !target.chosenByFolder && use(binary) {
		return binary, nil
	}
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return "", ErrNoGo
	}
	work, err := os.MkdirTemp(c.dir, workPrefix)
	if err != nil {
		return "", unusable(err)
	}
	defer os.RemoveAll(work)
	src, built := filepath.Join(work, "src"), filepath.Join(work, "program")
	if err := replaceFiles(module.below(src), 0o666); err != nil {
		return "", unusable(err)
	}

	// The command starts in the user's folder, by which a version manager chooses the Go.
	cmd := exec.CommandContext(ctx, goCommand, slices.Concat([]string{"build", "-C", src, "-o", built}, buildFlags())...)
	cmd.Env = append(c.goEnviron(cmd.Environ(), target), "GOTMPDIR="+work)
	cancelWithChildren(cmd)
	if output, err := cmd.CombinedOutput(); err != nil {
		if ctx.Err() != nil {
			return "", context.Cause(ctx)
		}
		return "", explain(err, output)
	}
	if err := store(built, binary); err != nil {
		return "", unusable(err)
	}
	c.trim()
	return binary, nil
}

// goEnviron returns the environment of the go command. It drops every setting
// of Go's that could change a build or use the network, so that the binary
// depends on nothing that the cache's key leaves out.
func (c *Cache) goEnviron(inherited []string, target Target) []string {
	env := slices.DeleteFunc(inherited, func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		switch name {
		case "GOROOT", "GOPATH", "GOMAXPROCS":
			return false
		case "GOCACHE":
			return !filepath.IsAbs(os.Getenv(name)) // Go refuses any other, "off" included
		}
		// Names such as GOENV_ROOT and GOOGLE_CLOUD_PROJECT are not Go's.
		return strings.HasPrefix(name, "GO_") || strings.HasPrefix(name, "GO") && !strings.Contains(name, "_")
	})
	if !filepath.IsAbs(os.Getenv("GOCACHE")) {
		if _, ok := userCache("go-build"); !ok {
			env = append(env, "GOCACHE="+filepath.Join(c.dir, "go-build"))
		}
	}
	env = append(env, "GOENV=off", "GOWORK=off", "GO111MODULE=on", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0")
	env = append(env, "GOGC=300") // The tools are short-lived, and collecting is a tenth of a rebuild.
	return append(env, target.settings()...)
}

// explain words the failure of a go command. A complaint about a line of code
// is letc's fault; any other is about the machine, the target or Go's version.
func explain(err error, output []byte) error {
	output = bytes.TrimSpace(output)
	switch {
	case regexp.MustCompile(`(?m)^\S.*\.(go|let):\d+(:\d+)?: `).Match(output):
		return fmt.Errorf("the generated Go does not compile, which is a bug in letc; please report it with your program\n%s", output)
	case len(output) == 0:
		return fmt.Errorf("the go command failed: %w", err)
	}
	return fmt.Errorf("the go command failed: %s", bytes.TrimPrefix(output, []byte("go: ")))
}

// below returns the module's files by their paths in a folder.
func (m Module) below(dir string) map[string][]byte {
	files := map[string][]byte{}
	for name, text := range m {
		files[filepath.Join(dir, filepath.FromSlash(name))] = text
	}
	return files
}
