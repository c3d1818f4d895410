// Package version names the release that the commands belong to.
package version

import (
	"fmt"
	"runtime"
)

// Release is the number of this release.
const Release = "0.2.0"

// Line returns what a command prints for --version.
func Line(command string) string {
	return fmt.Sprintf("%s %s (%s %s/%s)\n", command, Release, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
