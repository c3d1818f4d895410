package javascript

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/testkit/golden"
	"github.com/letlang-go/letc/internal/testkit/treecheck"
	"github.com/letlang-go/letc/internal/yacc"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

func forms(tb testing.TB) []byte {
	src, err := os.ReadFile("testdata/forms.js")
	if err != nil {
		tb.Fatal(err)
	}
	return src
}

func TestHowTheFileWasSavedDoesNotMatter(t *testing.T) {
	kinds := func(text string) string {
		tree, errs := Parse(source.NewFile("forms.js", []byte(text)))
		if len(errs) > 0 {
			t.Error(errs)
		}
		var out strings.Builder
		for n := range tree.Root().All() {
			out.WriteString(n.Kind() + " ")
		}
		return out.String()
	}
	text := string(forms(t))
	for name, saved := range map[string]string{
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"byte-order mark": "\uFEFF" + text,
		"no last newline": strings.TrimSpace(text),
	} {
		if kinds(saved) != kinds(text) {
			t.Errorf("%s changes the tree", name)
		}
	}
}

func ExampleParse() {
	tree, _ := Parse(source.NewFile("a.js", []byte("function area(r) {\n  return Math.PI * square(r)\n}\n")))
	for n := range tree.Root().All() {
		switch n := Typed(n).(type) {
		case FunctionDeclaration:
			fmt.Println("defines", n.Id().Text())
		case CallExpression:
			fmt.Println("calls", n.Callee().Untyped().Text(), "at", tree.File().Position(n.Span().Start))
		}
	}
	// Output:
	// defines area
	// calls square at a.js:2:20
}

func TestGeneratedParserAgreesWithTry(t *testing.T) {
	grammar, err := source.ReadFile("javascript.y")
	if err != nil {
		t.Fatal(err)
	}
	bench, found := workbench.Load(grammar, workbench.Options{})
	if len(found) > 0 {
		t.Fatal(found)
	}
	paragraphs := bytes.Split(forms(t), []byte("\n\n"))
	r := rand.New(rand.NewPCG(5, 6))
	for i := range 4 * len(paragraphs) {
		src, cut := paragraphs[i%len(paragraphs)], i/len(paragraphs) // the first round leaves each whole
		at, from := r.IntN(len(src)-10), r.IntN(len(src)-10)
		file := source.NewFile("a.js", slices.Concat(src[:at], src[from:from+cut%3], src[at+cut%7:]))
		tree, errs := Parse(file)
		treecheck.Properties(t, tree)
		if treecheck.Dump(tree, errs) != treecheck.Dump(bench.Parse(file, 0)) {
			t.Fatalf("the two differ on:\n%s", file.Text())
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("let [a, {b = /c/}] = async (d, ...e) => `${d}$`\n++a // f\n")
	f.Fuzz(func(t *testing.T, text string) {
		tree, _ := Parse(source.NewFile("a.js", []byte(text)))
		treecheck.Properties(t, tree)
	})
}

// BenchmarkParse parses each script in -folder, or else the forms in testdata.
func BenchmarkParse(b *testing.B) {
	paths := []string{"testdata/forms.js"}
	if *folder != "" {
		paths, _ = filepath.Glob(filepath.Join(*folder, "*.js"))
	}
	for _, path := range paths {
		file, err := source.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(filepath.Base(path), func(b *testing.B) {
			b.SetBytes(int64(len(file.Text())))
			for b.Loop() {
				if _, errs := Parse(file); len(errs) > 0 {
					b.Fatal(errs[0])
				}
			}
		})
	}
}

func TestCases(t *testing.T) {
	args := []string{"test", "javascript.y", "testdata/cases.txt"}
	if golden.Update() {
		args = append(args, "--update")
	}
	var stderr strings.Builder
	if status := yacc.Main(args, &stderr); status != 0 || stderr.Len() > 0 {
		t.Errorf("status %d\n%s", status, &stderr)
	}
}
