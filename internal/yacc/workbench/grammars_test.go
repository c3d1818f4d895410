package workbench

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/testkit/treecheck"
	"github.com/letlang-go/letc/source"
)

// TestCases runs testdata/*.txt. A case is "=== name" and a grammar, or the line "use PATH"
// with a path from the project's root. Pairs follow: "--- input [START]" and a text, then one of
//
//	--- tree       the s-expression
//	--- accepted   no error
//	--- rejected   an error
//	--- fixed      one error, whose fix gives this text (blanks within a line aside)
//	--- mended     one error, whose fix only inserts
//	--- all fixed  any number of errors, whose fixes together give this text
//	--- kept       the fixes together keep all the input's words and numbers
//
// Every fixed text must parse.
// Or else there is the one line "--- refused WORD...": the grammar has an error with those words.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, chunk := range strings.Split(string(text), "\n=== ")[1:] {
			name, body, _ := strings.Cut(chunk, "\n")
			t.Run(name, func(t *testing.T) { runCase(t, strings.Split(body, "\n--- ")) })
		}
	}
}

func runCase(t *testing.T, parts []string) {
	text := []byte(parts[0])
	if path, isElsewhere := strings.CutPrefix(parts[0], "use "); isElsewhere {
		var err error
		if text, err = os.ReadFile(filepath.Join("../../..", strings.TrimSpace(path))); err != nil {
			t.Fatal(err)
		}
	}
	b, found := Load(source.NewFile("g.y", text), Options{})
	if words, refused := strings.CutPrefix(parts[1], "refused"); refused {
		var messages strings.Builder
		found.WriteText(&messages, false)
		lacks := func(word string) bool { return !strings.Contains(messages.String(), word) }
		if !found.HasErrors() || slices.ContainsFunc(strings.Fields(words), lacks) {
			t.Errorf("want an error with %q, got:\n%s", words, &messages)
		}
		return
	}
	if found.HasErrors() {
		t.Fatal(found)
	}
	for pair := range slices.Chunk(parts[1:], 2) {
		head, input, _ := strings.Cut(pair[0], "\n")
		start, err := b.Start(strings.TrimSpace(strings.TrimPrefix(head, "input")))
		if err != nil {
			t.Fatal(err)
		}
		kind, want, _ := strings.Cut(pair[1], "\n")
		checkInput(t, b, start, input+"\n", kind, strings.TrimSpace(want))
	}
}

func checkInput(t *testing.T, b *Bench, start int, input, kind, want string) {
	tree, errs := b.Parse(source.NewFile("in.txt", []byte(input)), start)
	treecheck.Properties(t, tree)
	if isCorrect := kind == "tree" || kind == "accepted"; isCorrect == errs.HasErrors() {
		t.Errorf("%s\nwant it %s, got:\n%v", input, kind, errs)
		return
	}
	switch kind {
	case "tree":
		if got := tree.Root().String(); got != want {
			t.Errorf("%s\n got %s\nwant %s", input, got, want)
		}
	case "accepted", "rejected":
	default:
		errs = slices.DeleteFunc(errs, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
		checkFixes(t, b, start, input, errs, kind, want)
	}
}

func checkFixes(t *testing.T, b *Bench, start int, input string, errs diag.List, kind, want string) {
	fixed := string(diag.Apply([]byte(input), errs.Edits()))
	var ok bool
	switch kind {
	case "fixed", "all fixed":
		ok = withoutInnerBlanks(fixed) == withoutInnerBlanks(want) && (kind == "all fixed" || len(errs) == 1)
	case "mended":
		ok = len(errs) == 1 && !slices.ContainsFunc(errs.Edits(), func(e diag.Edit) bool { return e.Span.Len() > 0 })
	case "kept":
		ok = keepsWords(input, fixed)
	default:
		t.Fatalf("%q is no kind of result", kind)
	}
	_, left := b.Parse(source.NewFile("fixed.txt", []byte(fixed)), start)
	if !ok || left.HasErrors() || slices.ContainsFunc(errs, func(d diag.Diagnostic) bool { return d.Fix == nil }) {
		t.Errorf("%s\nwant it %s, but the fixes give:\n%s\n%v", input, kind, fixed, errs)
	}
}

func keepsWords(input, fixed string) bool {
	word, count := regexp.MustCompile(`[\pL\d]+`), map[string]int{}
	for _, w := range word.FindAllString(fixed, -1) {
		count[w]++
	}
	for _, w := range word.FindAllString(input, -1) {
		if count[w]--; count[w] < 0 {
			return false
		}
	}
	return true
}

func withoutInnerBlanks(text string) string {
	return regexp.MustCompile(`(\S) +`).ReplaceAllString(strings.TrimRight(text, "\n"), "$1")
}
