package javascript

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

var (
	step   = flag.Int("step", 10, "compare only every `N`th file with acorn")
	folder = flag.String("folder", "", "compare the files in this `folder`, in place of npm's source")
)

// TestAgreesWithAcorn compares the kind and the span of every node. Of the files
// that acorn refuses it logs how many are taken here.
func TestAgreesWithAcorn(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is missing")
	}
	library := []string{fmt.Sprint(*step)}
	if *folder != "" {
		library = append(library, *folder)
	}
	for _, args := range [][]string{{"1", "testdata"}, library} {
		out, err := exec.Command("node", append([]string{"--expose-internals", "testdata/nodes.js"}, args...)...).Output()
		if err != nil {
			t.Fatalf("nodes.js %v: %v", args, err)
		}
		valid, invalid, taken := 0, 0, 0
		for line := range bytes.Lines(out) {
			var want struct {
				Path  string
				Nodes []string
			}
			if err := json.Unmarshal(line, &want); err != nil {
				t.Fatal(err)
			}
			file, err := source.ReadFile(want.Path)
			if err != nil {
				t.Fatal(err)
			}
			switch got, errs := Parse(file); {
			case want.Nodes == nil:
				invalid++
				if len(errs) == 0 {
					taken++
					t.Logf("only acorn refuses %s", want.Path)
				}
			case len(errs) > 0:
				valid++
				t.Error(errs[0])
			default:
				valid++
				compare(t, got, want.Nodes)
			}
		}
		t.Logf("compared %d files; acorn refuses %d more, of which %d are taken here", valid, invalid, taken)
	}
}

func compare(t *testing.T, got *tree.Tree, want []string) {
	file, surplus := got.File(), map[string]int{}
	note := func(kind string, start, end int32, n int) {
		if kind == "Program" || start == end { // acorn's root takes in the comments, and an empty node has no place
			start, end = 0, 0
		}
		surplus[fmt.Sprintf("%s at %d to %d", kind, start, end)] += n
	}
	for n := range got.Root().All() {
		if !n.IsToken() {
			note(n.Kind(), n.Span().Start, n.Span().End, 1)
		}
	}
	for _, node := range want {
		var kind string
		var start, end int32
		if _, err := fmt.Sscan(node, &kind, &start, &end); err != nil {
			t.Fatal(err)
		}
		note(kind, start, end, -1)
	}
	for node, n := range surplus {
		if n != 0 {
			t.Errorf("%s: %+d of %s, against acorn", file.Name(), n, node)
			break
		}
	}
	var text strings.Builder
	for n := range got.Tokens() {
		text.WriteString(n.Text())
	}
	if text.String() != file.Text() {
		t.Errorf("the tokens of %s do not give its bytes back", file.Name())
	}
}
