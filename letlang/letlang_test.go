package letlang_test

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/testkit/sample"
	"github.com/letlang-go/letc/letlang"
)

func loadText(text string) (*letlang.Program, error) {
	return letlang.Config{Include: []string{"libs"}, Overlay: map[string][]byte{
		"main.let":       []byte(text),
		"libs/a/b.let":   []byte("# letc:allow unused\n# One.\nconst one := 1; export one;"),
		"libs/relay.let": []byte("from a::b import { one as uno }; export uno;"),
	}}.Load("main.let")
}

func TestSymbols(t *testing.T) {
	p, err := loadText(`module m; import a::b; import relay as r; from a::b import { one };
let pub f<t>: func[(t) -> int] { (x) -> { x := {k: x}; let (y: int) with y > one { y := a::b::one + r::uno; x.k; }; } };`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	ast.Inspect(p.Roots[0].Unit, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			text := id.Name + "?"
			if sym := p.SymbolOf(id); sym != nil {
				text = fmt.Sprintf("%.1s:%s*%d", sym.Kind, sym.Name, len(sym.Uses))
			}
			got = append(got, text)
		}
		return true
	})
	const want = "m? i:a::b*1 i:a::b*1 relay? i:r*1 a? b? c:one*8 f:f*0 t:t*1 t:t*1 c:int*2 v:x*1 v:x*1 k? v:x*1 " +
		"v:y*1 c:int*2 v:y*1 c:one*8 v:y*0 i:a::b*1 i:a::b*1 c:one*8 i:r*1 c:one*8 v:x*1 k?"
	if text := strings.Join(got, " "); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
	imports := p.Roots[0].Imports
	if one := imports[0].Symbols[0]; len(imports) != 2 || one.Doc != "One." || !one.Public || one.Module != imports[0] || one.Type.String() != "1" {
		t.Errorf("got %d imports, and %+v", len(imports), one)
	}
}

func TestNodesOfAnotherProgramAreUnknown(t *testing.T) {
	p, _ := loadText("const _a := 1;")
	other, _ := loadText("const _a := 1;")
	decl := other.Roots[0].Unit.Stmts[0].(*ast.ConstDecl)
	for _, n := range []ast.Node{nil, decl.Value, p.Roots[0].Unit} {
		if typ, ok := p.TypeOf(n); ok || typ.String() != "term" {
			t.Errorf("%#v has the type %s", n, typ)
		}
	}
	if p.SymbolOf(decl.Name) != nil || p.SymbolOf(nil) != nil {
		t.Error("a foreign name is resolved")
	}
}

func TestErrors(t *testing.T) {
	for text, code := range map[string]string{"const a := b; export a;": "unknown-name", "const a := ; export a;": "syntax"} {
		p, err := loadText(text)
		if list, _ := errors.AsType[diag.List](err); len(list) != 1 || list[0].Code != code || p.Roots[0].Symbols[0].Name != "a" {
			t.Errorf("%s: got %v", text, err)
		}
	}
	if p, err := loadText("const a := 1;"); err != nil || len(p.Diagnostics) != 1 {
		t.Errorf("a warning gives %v, and %v", err, p.Diagnostics)
	}
	if p, err := (letlang.Config{}).Load("missing.let", "../examples/hello.let"); !errors.Is(err, fs.ErrNotExist) || len(p.Roots[1].Symbols) == 0 {
		t.Errorf("a missing file gives %v", err)
	}
	if text, err := letlang.Format("a.let", []byte("const")); text != nil || !errors.As(err, new(diag.List)) {
		t.Errorf("Format gives %q and %v", text, err)
	}
}

// Whole or damaged, each name that has a symbol declares it or is among its uses.
func TestUsesAgreeWithSymbolOf(t *testing.T) {
	for seed := range uint64(40) {
		text := string(sample.Program(seed, 3000))
		if seed%2 == 1 {
			text = text[:len(text)/3] + text[len(text)/2:]
		}
		p, _ := loadText(text)
		m := p.Roots[0]
		ast.Inspect(m.Unit, func(n ast.Node) bool {
			id, _ := n.(*ast.Ident)
			sym := p.SymbolOf(id)
			if sym != nil && sym.Kind != letlang.Import && (sym.Ident == id) == slices.Contains(sym.Uses, letlang.Use{Module: m, Ident: id}) {
				t.Errorf("seed %d: %s at %d", seed, id.Name, id.Start)
			}
			return true
		})
	}
}

func TestProjectInMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	p, err := letlang.Config{Overlay: map[string][]byte{
		"app/letproject.toml": []byte(`dependencies.geo.path = "../geo"`),
		"app/src/own.let":     []byte("const one := 1; export one;"),
		"app/tests/both.let":  []byte("from own import { one }; from geo::units import { two }; export one, two;"),
		"geo/src/u.let":       []byte("module geo::units; const two := 2; export two;"),
	}}.Load("app/tests/both.let")
	if err != nil || len(p.Modules) != 3 || len(p.Diagnostics) != 0 {
		t.Errorf("got %d modules, and %v", len(p.Modules), p.Diagnostics)
	}
}

func TestLoadTakesAFolder(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"letproject.toml":    {},
		"src/main.let":       {Data: []byte("module hello::main; import geo::shapes; from geo::shapes import { area }; const _a := 1;")},
		"src/geo/shapes.let": {Data: []byte("const area := 1; export area;")},
		"notes/readme.txt":   {},
	})
	if err != nil {
		t.Fatal(err)
	}
	p, err := letlang.Config{Overlay: map[string][]byte{filepath.Join(dir, "src/new.let"): []byte("import std::env;")}}.Load(dir)
	var names []string
	for _, m := range p.Roots {
		names = append(names, m.Name)
	}
	if want := []string{"geo::shapes", "hello::main", "new"}; err != nil || !slices.Equal(names, want) || p.Roots[2].Imports[0].Name != "std::env" {
		t.Errorf("got %v and %v, want %v", names, err, want)
	}
	if p, err := letlang.Load(filepath.Join(dir, "notes")); p == nil || !strings.Contains(fmt.Sprint(err), "no .let files") {
		t.Errorf("a folder without sources gives %v", err)
	}
}

func TestPartsOfTypes(t *testing.T) {
	p, err := loadText(`let point<t>: class[{y: t, x: int}] { (_) -> true };
		let step: class[func[(int) -> string]];
		let pub f: func[(point<string> | @none, step) -> list<int>] { (_, _) -> [] };`)
	if err != nil {
		t.Fatal(err)
	}
	f := p.Roots[0].Symbols[2].Type
	result, _ := f.Result()
	inner, _ := f.Params()[1].Result()
	const want = "[point<string> | @none step] list<int> [{x int} {y string}] [int] string"
	if got := fmt.Sprint(f.Params(), " ", result, " ", f.Params()[0].Fields(), " ", f.Params()[1].Params(), " ", inner); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for _, other := range []letlang.Type{{}, result} {
		if _, ok := other.Result(); ok || other.Params() != nil || other.Fields() != nil {
			t.Errorf("%s has parts", other)
		}
	}
}

func TestEnclosing(t *testing.T) {
	p, _ := loadText("export a; const a := 1; const _b := a; let _f: func[() -> int] { () -> a }; export a;")
	var got []string
	for _, use := range p.Roots[0].Symbols[0].Uses {
		got = append(got, cmp.Or(use.Enclosing(), &letlang.Symbol{Name: "-"}).Name)
	}
	if want := []string{"-", "_b", "_f", "-"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
