package goyacc

import (
	"bytes"
	"cmp"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Version is that of golang.org/x/tools, which holds goyacc.
const Version = "v0.53.0"

const (
	toolsModule = "golang.org/x/tools"
	toolPackage = toolsModule + "/cmd/goyacc"
)

// goyacc is built in a module of its own, so that nothing around the user
// chooses its version. With the sums at hand, the module cache is enough.
const (
	goMod = "module letyacc\n\ngo 1.26.0\n\ntool " + toolPackage + "\n\nrequire " + toolsModule + " " + Version + "\n"
	goSum = toolsModule + " " + Version + " h1:T3bIVp3zjHG9/aEiFk6BXxFh5/Vcbk7JA5hRq1cG8IU=\n" +
		toolsModule + " " + Version + "/go.mod h1:vg+Vrb7y5mTTtxZLTdbTK8G745wcaLcsCtgCWgQONCI=\n"
)

// named returns the absolute path of the program that the user asked for.
func named(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("cannot run goyacc: %w", err)
	}
	return filepath.Abs(path)
}

// find returns the path of goyacc at [Version]: from the module cache, or from
// the module around a folder, which may have vendored it, or else downloaded.
func find(ctx context.Context, temp, folder string) (string, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("cannot run goyacc: the go command is not on the PATH; or name a goyacc with -goyacc")
	}
	for name, text := range map[string]string{"go.mod": goMod, "go.sum": goSum} {
		if err := os.WriteFile(filepath.Join(temp, name), []byte(text), 0o666); err != nil {
			return "", err
		}
	}
	pinned := func(env ...string) (string, error) {
		return runGo(ctx, temp, append(env, "GOWORK=off", "GOFLAGS=-mod=readonly"), "tool", "-n", "goyacc")
	}
	if path, err := pinned("GOPROXY=off"); err == nil {
		return path, nil
	}
	own := filepath.Join(temp, "goyacc.exe")
	version := buildOwn(ctx, folder, own)
	if version == Version {
		return own, nil
	}
	path, err := pinned()
	if err == nil {
		return path, nil
	}
	advice := "the flag -goyacc names one that is already built"
	if _, noHome := os.UserHomeDir(); noHome != nil {
		advice = fmt.Sprintf("the go command keeps its caches in the home folder, but %v; %s", noHome, advice)
	} else {
		advice += fmt.Sprintf("; to vendor it, run `go get -tool %s@%s` and `go mod vendor`", toolPackage, Version)
	}
	if version != "" {
		advice = fmt.Sprintf(`this module has %s; to use its goyacc all the same, build it, and name it with -goyacc`, version)
	}
	return "", fmt.Errorf("cannot run goyacc from %s %s:\n%w\n%s", toolsModule, Version, err, advice)
}

// buildOwn builds the goyacc of the module around a folder, with no network. It
// returns its version, or "" if the module has none.
func buildOwn(ctx context.Context, folder, program string) string {
	if _, err := runGo(ctx, folder, []string{"GOPROXY=off", "GOFLAGS=-buildvcs=false"}, "build", "-o", program, toolPackage); err != nil {
		return ""
	}
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return ""
	}
	if info.Main.Replace != nil {
		return "a replaced " + toolsModule
	}
	return info.Main.Version
}

// runGo runs the go command for this machine, and returns what it prints. The
// error is in the command's own words.
func runGo(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	if temp, err := filepath.Abs(os.TempDir()); err == nil {
		cmd.Env = append(cmd.Env, "TMPDIR="+temp) // a relative one would be taken from dir
	}
	cmd.Env = append(cmd.Env, env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it clears up
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", errors.New(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSpace(string(out)), nil
}
