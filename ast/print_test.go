package ast_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/testkit/sample"
)

var printers = map[string]func(io.Writer, ast.Node) error{
	"tree":  func(w io.Writer, n ast.Node) error { return ast.WriteTree(w, n, nil) },
	"sexpr": ast.WriteSexpr,
	"json":  ast.WriteJSON,
	"dot":   ast.WriteDOT,
}

func printed(t *testing.T, form string, n ast.Node) string {
	t.Helper()
	var out strings.Builder
	if err := printers[form](&out, n); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheLeastIntHasOneSign(t *testing.T) {
	unit, err := gen.Parse("a.let", []byte("const least := -9223372036854775808;"))
	for form := range printers {
		if got := printed(t, form, unit); err != nil || !strings.Contains(got, "9223372036854775808") || strings.Contains(got, "-922") {
			t.Errorf("%s: %v\n%s", form, err, got)
		}
	}
}

func TestOutputIsLinearInDepth(t *testing.T) {
	var n ast.Expr = &ast.Bad{}
	for range ast.MaxDepth - 1 {
		n = &ast.Unary{Op: ast.Neg, X: n}
	}
	for form := range printers {
		if size := len(printed(t, form, n)); size < ast.MaxDepth || size > 200*ast.MaxDepth {
			t.Errorf("%s: %d bytes", form, size)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const text = "\"'\\N&lt;\x1b\x00\n\u202e"
	n := &ast.Tuple{Items: []ast.Expr{&ast.StringLit{Value: text}, &ast.AtomLit{Value: text}}}
	for form, want := range map[string]string{
		"tree":  `StringLit "\"'\\N&lt;\e\u{0}\n\u{202E}"`,
		"sexpr": `@'"\'\\N&lt;\e\u{0}\n\u{202E}'`,
		"dot":   `"StringLit \"\\\"'\\\\N&amp;lt;\\e\\u{0}\\n\\u{202E}\"\n0..0"`,
	} {
		got := strings.ReplaceAll(printed(t, form, n), "\n", "")
		if !strings.Contains(got, want) || diag.Escape(got) != got {
			t.Errorf("%s: got %s, want it to hold %s", form, got, want)
		}
	}
	var tuple struct{ Items []struct{ Value string } }
	if err := json.Unmarshal([]byte(printed(t, "json", n)), &tuple); err != nil || tuple.Items[0].Value != text {
		t.Errorf("json: got %q, %v", tuple, err)
	}
}

func TestJSONIntegersAreExact(t *testing.T) {
	got := printed(t, "json", &ast.IntLit{Value: math.MaxInt64})
	if want := `{"kind":"IntLit","start":0,"end":0,"value":9223372036854775807}` + "\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSexprOfBrokenTree(t *testing.T) {
	n := &ast.ConstDecl{Name: &ast.Ident{}, Value: &ast.Bad{Inner: &ast.Paren{X: &ast.Bad{}}}}
	if got, want := printed(t, "sexpr", n), "(const (missing) (bad (bad)))\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestWriteErrorsAreReturned(t *testing.T) {
	for form, write := range printers {
		if err := write(brokenWriter{}, &ast.Unit{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v, want the writer's error", form, err)
		}
	}
}

// fieldsByKind adds the fields of each node in a JSON text to kinds, and returns
// the nodes' kinds and spans in the order in which they are written.
func fieldsByKind(t *testing.T, text json.RawMessage, kinds map[string]string) (nodes []string) {
	var list []json.RawMessage
	if json.Unmarshal(text, &list) == nil {
		for _, item := range list {
			nodes = append(nodes, fieldsByKind(t, item, kinds)...)
		}
		return nodes
	}
	var head struct {
		Kind       string
		Start, End int
	}
	if json.Unmarshal(text, &head) != nil {
		return nil
	}
	if head.Kind != "Comment" {
		nodes = append(nodes, fmt.Sprintf("*ast.%s %d..%d", head.Kind, head.Start, head.End))
	}
	var fields []string
	decoder := json.NewDecoder(bytes.NewReader(text))
	for decoder.Token(); decoder.More(); {
		name, _ := decoder.Token()
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			t.Fatal(err)
		}
		fields = append(fields, fmt.Sprintf("`%s`", name))
		nodes = append(nodes, fieldsByKind(t, value, kinds)...)
	}
	kinds[head.Kind] = strings.Join(fields[3:], " ")
	return nodes
}

// Each form shows every node once, and the manual lists every kind's fields.
func TestFormsAgreeWithInspectAndTheManual(t *testing.T) {
	kinds := map[string]string{}
	sources := [][]byte{[]byte("const a := do { 99999999999999999999; } intercept e { (_) -> 1 }; # too large")}
	for seed := range uint64(60) {
		sources = append(sources, sample.Random(seed))
	}
	for _, src := range sources {
		unit, _ := gen.Parse("a.let", src)
		var want []string
		ast.Inspect(unit, func(n ast.Node) bool {
			want = append(want, fmt.Sprintf("%T %s", n, n.Span()))
			return true
		})
		if got := fieldsByKind(t, []byte(printed(t, "json", unit)), kinds); !slices.Equal(got, want) {
			t.Fatalf("JSON has\n%s\nwant\n%s", got, want)
		}
		n := len(want) + len(unit.Comments)
		if tree, dot := strings.Count(printed(t, "tree", unit), "\n"), strings.Count(printed(t, "dot", unit), "\n"); tree != n || dot != 2*n+4 {
			t.Fatalf("%d nodes, but %d lines of tree and %d of DOT, for\n%s", n, tree, dot, src)
		}
	}

	manual, err := os.ReadFile("../docs/letlang/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| (`[A-Z].*) \\| (.*) \\|$").FindAllStringSubmatch(string(manual), -1) {
		for kind := range strings.FieldsSeq(strings.ReplaceAll(row[1], "`", "")) {
			documented[kind] = strings.Join(regexp.MustCompile("`[a-z_]+`").FindAllString(row[2], -1), " ")
		}
	}
	for kind, fields := range kinds {
		if got, ok := documented[kind]; !ok || got != fields {
			t.Errorf("%s has %s, but the manual says %q", kind, fields, got)
		}
	}
	for kind := range documented {
		if _, seen := kinds[kind]; !seen {
			t.Errorf("no sample has a %s", kind)
		}
	}
}
