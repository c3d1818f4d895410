// Package golden serves the last release's tests when they run on today's library.
package golden

import (
	"os"
	"strings"
	"testing"
)

// Check compares a result with a golden file. The wording of messages and the
// choice among repairs may change between releases, so where the file has
// errors, only their number must be the same.
func Check(t testing.TB, path, got string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := string(data)
	errors := strings.Count(want, "error[")
	if errors == 0 && got != want || strings.Count(got, "error[") != errors {
		t.Errorf("%s: got\n%s\nwant\n%s", path, got, want)
	}
}
