package idiom_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/gen"
	programs "github.com/letlang-go/letc/internal/testkit/sample"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// outline lists a tree's statements, and what in them was invented.
func outline(unit *ast.Unit) string {
	var parts []string
	for _, stmt := range unit.Stmts {
		parts = append(parts, strings.TrimPrefix(fmt.Sprintf("%T", stmt), "*ast."))
		ast.Inspect(stmt, func(n ast.Node) bool {
			if name, ok := n.(*ast.Ident); ok && name.Name == "" {
				parts = append(parts, "(no name)")
			} else if _, ok := n.(*ast.Bad); ok && n != ast.Node(stmt) {
				parts = append(parts, "(bad)")
			}
			return true
		})
	}
	return strings.Join(parts, " ")
}

func TestTreeIsUsable(t *testing.T) {
	for src, want := range map[string]string{
		"const a := 1 + ; const b := 2;": "ConstDecl (bad) ConstDecl",
		"const a := ;":                   "ConstDecl (bad)",
		"const a := \"b;\nconst c := 1;": "ConstDecl (bad) ConstDecl",
		"const a := {...p, b: 2};":       "ConstDecl (bad)",
		"let f: func[() -> int] { () -> {\n s := \"hi;\n s;\n} };\nlet g: class[int];": "LetDecl (bad) LetDecl",
		"const match := 1;":                                   "ConstDecl (no name)",
		"const a := f(1; import b;":                           "ConstDecl ImportDecl",
		"import a; class c(n) { 1; } const b := 2;":           "ImportDecl Bad ConstDecl",
		"import a; func f() -> int { 1; } const b := 2;":      "ImportDecl LetDecl (no name) ConstDecl",
		"import a; ) ] * const b := 2;":                       "ImportDecl Bad ConstDecl",
		"import a; let f: func[() -> int] { () -> match x { ": "ImportDecl LetDecl (bad)",
	} {
		unit, err := gen.Parse("a.let", []byte(src))
		if got := outline(unit); got != want || len(parse(src)) != 1 {
			t.Errorf("%s\ngives %s, want %s; errors:\n%v", src, got, want, err)
		}
	}
}

func TestCommentsSurvive(t *testing.T) {
	unit, _ := gen.Parse("a.let", []byte("# one\nconst a := (1; // two\n# three"))
	var got []string
	for _, c := range unit.Comments {
		got = append(got, unit.File.Slice(c))
	}
	if want := []string{"# one", "// two", "# three"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTooManyErrors(t *testing.T) {
	for _, line := range []string{"const a := 1 + ;", "const a := ?;", "const a := 0x;", "func f() {}"} {
		for count, more := range map[int]bool{diag.MaxErrors: false, 5 * diag.MaxErrors: true} {
			errs := parse(strings.Repeat(line+"\n", count))
			if len(errs) != diag.MaxErrors || errs[len(errs)-1].More != more {
				t.Errorf("%d of %s: %d errors, want %d with More %v", count, line, len(errs), diag.MaxErrors, more)
			}
		}
	}
}

// BenchmarkRepeated times the habits' patterns where they match at every token.
func BenchmarkRepeated(b *testing.B) {
	src := "const a := " + strings.Repeat("return ", 10_000)
	for b.Loop() {
		parse(src)
	}
}

func TestARepeatedHabitGetsOneMessage(t *testing.T) {
	for _, line := range []string{"const a := b == c;", "const a := 1; // c", "const a := if b { 1 } else { 2 };", "const\u00A0a := 1;"} {
		src := strings.Repeat(line+"\n", 5*diag.MaxErrors)
		errs := parse(src)
		if text, all := fixed(src, errs); len(errs) != 1 || errs[0].More || !all || parse(text) != nil {
			t.Errorf("%s: %d errors, and after the fixes %d", line, len(errs), len(parse(text)))
		}
	}
}

// checkRecovery checks what holds for any text at all.
func checkRecovery(t *testing.T, src []byte) {
	unit, err := gen.Parse("a.let", src)
	errs, _ := errors.AsType[diag.List](err)
	whole := source.NewSpan(0, len(src))
	var check func(ast.Node)
	check = func(parent ast.Node) {
		end := parent.Span().Start
		ast.EachChild(parent, func(n ast.Node) {
			if s := n.Span(); s.Len() < 0 || s.Start < end || !parent.Span().Contains(s) {
				t.Fatalf("%q: %T at %v is out of place in %T at %v", src, n, s, parent, parent.Span())
			}
			end = n.Span().End
			check(n)
		})
	}
	check(unit)
	for _, d := range errs {
		if d.Code == "unclosed" || d.Code == "indentation" {
			t.Fatalf("%q: %v has a code that Letlang does not list", src, d)
		}
		if !whole.Contains(d.Span) || d.Span.Len() < 0 || d.File != unit.File {
			t.Fatalf("%q: %v is at %v", src, d, d.Span)
		}
		for i, end := 0, int32(0); d.Fix != nil && i < len(d.Fix.Edits); i++ {
			s := d.Fix.Edits[i].Span
			if s.Start < end || s.Len() < 0 || !whole.Contains(s) {
				t.Fatalf("%q: %v has the edits %v", src, d, d.Fix.Edits)
			}
			end = s.End
		}
	}
	gen.Expected(src, len(src))
}

func FuzzRecovery(f *testing.F) {
	for _, path := range goldenFiles(f) {
		samples := readSamples(f, path)
		for _, s := range samples {
			f.Add([]byte(s.src))
		}
	}
	f.Fuzz(checkRecovery)
}

// A habit that is itself damaged, or cut short, must not lead a row astray.
func TestDamagedHabits(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, path := range goldenFiles(t) {
		for _, s := range readSamples(t, path) {
			src := []byte(s.src)
			tokens := slices.Collect(lexer.Tokens(src))
			place, other := tokens[rng.IntN(len(tokens))].Span, tokens[rng.IntN(len(tokens))].Span
			replaced := diag.Apply(src, []diag.Edit{{Span: place, Text: s.src[other.Start:other.End]}})
			damaged := [][]byte{src[place.Start:], src[:place.End], replaced}
			checkRecovery(t, damaged[rng.IntN(len(damaged))])
		}
	}
}

// A file cut short anywhere has one mistake, and its fix ends every open construct.
func TestCutShort(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(300) {
		src := programs.Program(seed, 1000)
		tokens := slices.Collect(lexer.Tokens(src))
		src = src[:tokens[rng.IntN(len(tokens))].Span.End]
		checkRecovery(t, src)
		errs := parse(string(src))
		if text, all := fixed(string(src), errs); len(errs) > 1 || all && parse(text) != nil {
			t.Errorf("%s\ngives\n%v\nand with its fixes\n%v", src[bytes.LastIndex(src, []byte("\n\n"))+1:], errs, parse(text))
		}
	}
}

func TestExpected(t *testing.T) {
	const function = "let f: func[(int) -> int] { "
	for _, c := range []struct{ src, has, lacks string }{
		{"", "EOF Module Const Let Import", "Name"},
		{"import a; ", "EOF Const", "Module"},
		{"let f: ", "Class Effect Func Tailrec", "Name LParen"},
		{"const a := ", "Name Int Match", "Wildcard Ellipsis DollarBrace Const"},
		{"const a := 1 + ; const b := do { 1; } ", "Intercept Catch Semicolon ShiftRight", "Name"},
		{"const a := [1 2, 3, 4, x ", "Comma RBracket Bar", "Name"},
		{function + "(a, [", "Name Wildcard DollarBrace RBracket", "Match Not"},
		{function + "(${", "Name Match", "Wildcard"},
		{function + "(a) ", "When Arrow", "Comma"},
		{function + "(a) -> (", "Name Match", "Wildcard"},
		{function + "(a) -> match a { (", "Wildcard", "Match"},
	} {
		var got []string
		for _, kind := range gen.Expected([]byte(c.src+") ignored"), len(c.src)) {
			got = append(got, kind.String())
		}
		for _, name := range strings.Fields(c.has + " " + c.lacks) {
			if slices.Contains(got, name) != slices.Contains(strings.Fields(c.has), name) {
				t.Errorf("after %q: %v is wrong about %s", c.src, got, name)
			}
		}
	}
}
