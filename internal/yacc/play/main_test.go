package play

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/testkit/playtest"
)

func TestMain(m *testing.M) { playtest.Main(m) }

// TestInBrowser runs the module in the folder browser, which `go test ./...` does not enter.
func TestInBrowser(t *testing.T) {
	_, err := os.ReadDir("browser") // so that a change there outdates a cached result
	playtest.Check(t, err)
	out, err := exec.CommandContext(t.Context(), "go", "test", "-C", "browser", "-count=1", "-v").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if !strings.Contains(string(out), "--- PASS") {
		t.Skipf("%s", out)
	}
}
