package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
	"github.com/letlang-go/letc/internal/testkit/sample"
)

// The diagnostics themselves are tested in the language, by tests/cases/semantic*.txt.

const library = `# Helps.
module lib;

# Adds one.
#   Indented.
let pub inc: func[(int) -> int] { (n) -> n + 1 }; # not above anything
const unit := 1;
export unit;
`

// checkText checks main.let, beside a module lib.
func checkText(tb testing.TB, text string) (*check.Program, *check.Module) {
	tb.Helper()
	loaded, err := load.Config{Overlay: map[string][]byte{"main.let": []byte(text), "lib.let": []byte(library)}}.Load("main.let")
	if err != nil {
		tb.Skip(err) // a fuzzed import has found some unreadable file
	}
	p := check.Check(loaded, check.Options{})
	return p, p.Roots[0]
}

// all returns the nodes of one type, in source order.
func all[N ast.Node](m *check.Module) (nodes []N) {
	ast.Inspect(m.Unit, func(n ast.Node) bool {
		if match, ok := n.(N); ok {
			nodes = append(nodes, match)
		}
		return true
	})
	return nodes
}

func TestInference(t *testing.T) {
	const prelude = `import std::list as list; import std::map as map; import std::string as string; import std::env as env;
		let tally: func[(map::map<string, int>, string) -> map::map<string, int>] { (m, k) -> map::put(m, k, 1) };
		let top<t>: func[(tree<t>) -> t] { ((_, x)) -> x };
		let even: class[int] { (n) -> n % 2 = 0 };
		let tree<t>: class[@leaf | (tree<t>, t)];
		let first<t>: func[(list<t>) -> t] { ([x | _]) -> x };
		let ask<t>: effect[() -> t];
		const table := {size: 2 ** 3};
		const size := table.size;
		let f: func[(int, int | string | @none, list<even>, tree<string>) -> term] { (n, u, l, t) -> `
	for body, want := range map[string]string{
		`(1, -2.5, "a", @b, true, [], {x: n})`:             `(1, -2.5, "a", @b, true, [], {x: int})`,
		`(n - 1, n % n, -n, n & n, n + n, n * 2, n + 0.5)`: `(int, int, int, int, number, number, number)`,
		`(n <> n, n < 1, n is int, l ++ l, [n | l], size)`: `(string, bool, bool, list<even>, [int | list<even>], 8)`,
		`[1, 2] ++ ["a"]`:                                                             `list<"a" | 1 | 2>`,
		`(first(l), l |> first<even>(), first)`:                                       `(even, even, func[(list<term>) -> term])`,
		`(list::map(["a"], string::trim), list::at(l, 0))`:                            `(list<string>, (@error, @not_found) | (@ok, even))`,
		`list::filter_map(["1"], string::to_int)`:                                     `list<int>`,
		`list::zip(l, list::flatten([[], ["a"]]))`:                                    `list<(even, "a")>`,
		`map::get_or(map::from_list([("a", n)]), "a", @none)`:                         `int | @none`,
		`list::fold(["a"], map::new(), tally)`:                                        `map<string, int>`,
		`map::values(map::put(map::new(), 1, 2))`:                                     `list<2>`,
		`map::keys(map::group_by(["a"], string::length))`:                             `list<int>`,
		`(list::map<int>(l, string::length), list::map(l, first), list::reverse([]))`: `(list<int>, list<term>, list<term>)`,
		`(top(t), top((@leaf, n)), top(@leaf))`:                                       `(string, int, term)`,
		`env::exit(0)`:                                                                `!term`,
		`{ g := first; g(l); }`:                                                       `term`,
		`(perform ask<bool>(), spawn first(l))`:                                       `(bool, (@ok, pid))`,
		`cond { u is int -> 0, u is atom -> "", else -> u }`:                          `string | 0`,
		`match u { (@none) -> throw 1, (v) -> v }`:                                    `int | string`,
		`match t { (@leaf) -> (), ((left, x)) -> (x, left) }`:                         `() | (string, tree<string>)`,
		`match l { ([]) -> throw 1, (_) -> l }`:                                       `[even | list<even>]`,
		`{ (a, [b | c]) := (n, l); (a, b, c); }`:                                      `(int, even, list<even>)`,
		`let (x: string) { x := u; x; }`:                                              `string`,
		`let (x: string) { (x, ${y := x}) := (u, u); y; }`:                            `int | string | @none`,
		`do { n; } catch { (_) -> "" }`:                                               `int | ""`,
		`receive { (tag, sender, _) -> (tag, sender) }`:                               `(@message | @exited, pid)`,
		`{ x := (n, n); ` + strings.Repeat(`x := (x, x); `, 6) + `x; }`:               `(...)`,
	} {
		p, m := checkText(t, prelude+body+"};")
		if p.Diagnostics.HasErrors() {
			t.Errorf("%s: %v", body, p.Diagnostics)
			continue
		}
		defs := all[*ast.FuncDef](m)
		if got := m.TypeOf(defs[len(defs)-1].Clauses[0].Body).String(); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestConstantValues(t *testing.T) {
	_, m := checkText(t, `import lib;
		const all := (b.y <> 1 <> ["s"], [0 | [lib::unit]] ++ [2] ++ [], 7 / 2, -7 % 3, 2 in [2], "a" < "b" or 1, ~6, 1e308 * 10);
		const b := {y: "y", x: @x};`)
	const want = `("y1[\"s\"]", [0, 1, 2], 3.5, -1, true, true, -7, inf)`
	if v, ok := m.Globals[1].Value(); !ok || v.String() != want {
		t.Errorf("got %v, want %s", v, want)
	}
}

func TestNames(t *testing.T) {
	_, m := checkText(t, `import lib as l; from lib import { inc, unit as one };
let f<t>: func[(t) -> int] { (x) -> { x := (x, one); let (y: int) with y > 0 { y := inc(l::unit); y; }; } };`)
	var got []string
	for _, id := range all[*ast.Ident](m) {
		switch sym := m.NameAt(id); {
		case sym == nil:
			got = append(got, id.Name+"?")
		case sym.Module == m:
			got = append(got, fmt.Sprint(id.Name, sym.Ident.Start))
		default:
			got = append(got, id.Name)
		}
	}
	const want = "lib? l14 lib? inc unit one48 f59 t61 t61 int x85 x93 x85 one48 y113 int y113 y134 inc l14 unit y134"
	if text := strings.Join(got, " "); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
	var docs []string
	for _, sym := range m.Globals {
		docs = append(docs, sym.Doc())
	}
	if want := []string{"Helps.", "Adds one.\n  Indented.", "", ""}; !slices.Equal(docs, want) {
		t.Errorf("docs: got %q, want %q", docs, want)
	}
}

func TestInScope(t *testing.T) {
	for marked, want := range map[string]string{
		"let f<t>: func[(t) -> t] { (a) -> { b := 1; do { c := 1; }; ‸b; d := 1; } };": "b a t f",
		"let f: func[(int) -> int] { (f) -> b := ‸1, (c) -> 2 };":                      "f",
		"let f: func[(int) -> int] { (a) -> let (x: int) with ‸x { 1; } };":            "x a f",
		"let f: func[(int) -> int] { (a) -> let (x: int) with x { ‸1; } };":            "a f",
		"import lib; let f<t>: class[t]; ‸":                                            "lib f",
	} {
		_, m := checkText(t, strings.Replace(marked, "‸", "", 1))
		var names []string
		for _, sym := range m.InScope(int32(strings.Index(marked, "‸"))) {
			if sym.Kind != check.Builtin {
				names = append(names, sym.Name())
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %s, want %s", marked, got, want)
		}
	}
}

func TestBindingAfter(t *testing.T) {
	_, m := checkText(t, `let f: func[(int) -> int] { (x) -> let (x: int, y: int) with x > y {
		y := do { x := 1; };
		x := y := 2;
		match 3 { (x) -> y := x };
	} };`)
	x := m.NameAt(all[*ast.Let](m)[0].Constraints[0].Name)
	var got []string
	for _, bind := range all[*ast.Bind](m) {
		text := "none"
		if v := x.BindingAfter(bind); v != nil {
			text = m.Unit.File.Slice(v.Decl.Span())
		}
		got = append(got, text)
	}
	if want := []string{"none", "x := 1", "x := y := 2", "none", "x := y := 2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTailCalls(t *testing.T) {
	_, m := checkText(t, `let tail: func[(term) -> term] { (_) -> 1 };
		let other: func[(term) -> term] { (_) -> 1 };
		let c: class[term] { (x) -> other(x) };
		let f: func[(term) -> term] {
		  (0) -> other(0) |> tail(),
		  (1) -> { other(1); (tail(other(1))); },
		  (2) -> do { other(2); } catch { (_) -> tail(2) },
		  (3) -> receive { (_) -> tail(3) } after other(3) { tail(3); },
		  (tail) -> let (x: int) { cond { other(4) -> tail(4), else -> other(4) or other(4) }; },
		};
		let g: tailrec[() -> term] { () -> final[other(5)] };`)
	for _, call := range all[*ast.Call](m) {
		if got := m.IsTail(call); got != (call.Func.String() == "tail") {
			t.Errorf("%s: IsTail is %v", m.Unit.File.Position(call.Start), got)
		}
	}
}

func TestMainFunction(t *testing.T) {
	for text, want := range map[string]string{
		"let pub main: func[() -> @ok] { () -> @ok };":                   "",
		"let main: tailrec[() -> term] { () -> final[1] }; export main;": "",
		"let main: func[() -> @ok] { () -> @ok };":                       "must be public",
		"let pub main: func[(int) -> @ok] { (_) -> @ok };":               "without parameters",
		"const main := 1; export main;":                                  "must be a function",
		"let pub mian: func[() -> @ok] { () -> @ok };":                   "no `main`",
	} {
		_, m := checkText(t, text)
		sym, err := m.Main()
		if (sym != nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// TestFixes applies the fix of each program's one diagnostic, which must leave none.
func TestFixes(t *testing.T) {
	in := func(body string) string { return "let pub f: func[(term, int) -> term] { (a, _n) -> " + body + " };" }
	for _, c := range []struct{ text, want string }{
		{in("a is int and a is int"), "(a is int) and (a is int)"},
		{in("_n > 0 or not a is int"), "_n > 0 or not (a is int)"},
		{in("not a = 1"), "not (a = 1)"},
		{in("not _n + 1 > a"), "not (_n + 1 > a)"},
		{in("a & 1 = 0"), "(a & 1) = 0"},
		{in("0 != a ^ 1"), "0 != (a ^ 1)"},
		{in("-a ** 2"), "-(a ** 2)"},
		{in("a ** 2 ** 3"), "a ** (2 ** 3)"},
		{"import lib;" + in("throw a |> lib::inc()"), "throw (a |> lib::inc())"},
		{in("{ width := a; widht; }"), "width; }"},
		{in("{ _b = a; a; }"), "_b := a"},
		{in("{ b = a; b + b; }"), "b := a"},
		{in("{ (@ok, [b | c], {k: d}) = a; (b, c, d); }"), "d}) := a"},
		{"import lib;" + in("{ b = a |> lib::inc(); b; }"), "b := a |>"},
		{in("{ a = a + 1; a; }"), "a := a + 1"},
		{in("a = True"), "a = true"},
		{in("(ok, a)"), "(@ok, a)"},
		{in("a is list<Float>"), "list<number>"},
		{in("a is any"), "is term"},
		{"import std::io as io;" + in("io::printn(a)"), "io::println"},
		{in("{size: a}.sise"), ".size"},
		{in("a is Int"), "is int"},
		{in("0"), "(_a, _n)"},
		{in("println(a)"), "from std::io import { println };\nlet"},
		{"module m;\r\n" + in("std::io::println(a)"), "module m;\r\nimport std::io;\r\n"},
		{"module m; # why\n" + in("std::io::println(a)"), "module m; # why\nimport std::io;\n"},
		{"#!/usr/bin/env -S letc run\n" + in("std::io::println(a)"), "letc run\nimport std::io;\nlet"},
		{"\uFEFF" + in("io::println(a)"), "\uFEFFimport std::io as io;\n"},
		{in("lib::inc(a)"), "import lib;\n"},
		{"import std::io;" + in("println(a)"), "std::io::println(a)"},
		{"import std::io;" + in("io::println(a)"), "-> std::io::println(a)"},
		{"import lib as l;" + in("lib::inc(a)"), "l::inc(a)"},
		{"import lib;" + in("lib::incr(a)"), "lib::inc(a)"},
		{"from io import { print };" + in("print(a)"), "from std::io"},
		{"# A.\n  import lib;\n" + in("a"), "# A.\nlet"},
		{"# A.\nimport lib; " + in("a"), "# A.\nlet"},
		{"import std::io; import lib;\n" + in("std::io::println(a)"), "import std::io;\nlet"},
		{"module m;\timport lib; \r\n" + in("a"), "module m;\r\nlet"},
		{"module m;\n  from lib import {\n    inc,\n  };\n" + in("a"), "module m;\nlet"},
		{"# letc:allow unused\nimport lib; # why\n" + in("std::io::println(a)"), "import lib; # why\nimport std::io;\n"},
		{"from lib import { unit, inc };" + in("inc(a)"), "{ inc }"},
		{"from lib import { inc, unit as u };" + in("inc(a)"), "{ inc }"},
		{"const total := 1; export totl;", "export total;"},
		{"let main: func[() -> @ok] { () -> @ok };", "let pub main"},
		{"let pub f: tailrec[(int) -> int] { (n) -> n + 1 };", "final[n + 1]"},
		{"let pub f: tailrec[(int) -> int] { (n) -> f(n - 1) };", "recurse[n - 1]"},
	} {
		p, _ := checkText(t, c.text)
		if len(p.Diagnostics) != 1 || p.Diagnostics[0].Fix == nil {
			t.Errorf("%s: want one diagnostic with a fix, got:\n%v", c.text, p.Diagnostics)
			continue
		}
		fixed := string(diag.Apply([]byte(c.text), p.Diagnostics[0].Fix.Edits))
		p, _ = checkText(t, fixed)
		if !strings.Contains(fixed, c.want) || len(p.Diagnostics) > 0 {
			t.Errorf("got %q, want %q in it\n%v", fixed, c.want, p.Diagnostics)
		}
	}
}

func TestOnlySomeFixesAreSure(t *testing.T) {
	for text, want := range map[string]bool{
		"import lib;":         true,
		"import lib; # stays": true,
		"from lib import { unit, # goes\n inc }; export inc;":        false,
		"from lib import { inc, unit }; export inc;":                 true,
		"let pub f: func[() -> term] { () -> std::io::println(1) };": true,
		"let main: func[() -> @ok] { () -> @ok };":                   true,
		"let pub f: func[() -> term] { () -> println(1) };":          false,
		"let pub f: func[() -> term] { () -> nowhere::f(1) };":       false,
		"let pub f: func[({name: int}) -> term] { (r) -> r.nmae };":  false,
	} {
		if p, _ := checkText(t, text); len(p.Diagnostics) != 1 || p.Diagnostics[0].Fix.Sure != want {
			t.Errorf("%s: want one fix whose Sure is %v, got:\n%v", text, want, p.Diagnostics)
		}
	}
}

func TestCommentsWinOverDeny(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll("\uFEFF#\tletc:allow unused\nconst a := 1;\nconst b := 1;\t# letc:allow unused\nconst c := 1;", "\n", lineEnd)
		loaded, _ := load.Config{Overlay: map[string][]byte{"main.let": []byte(text)}}.Load("main.let")
		d := check.Check(loaded, check.Options{Deny: []string{"unused"}}).Diagnostics
		if len(d) != 1 || !d.HasErrors() || !strings.Contains(d[0].Message, "`c`") {
			t.Errorf("%q: got %v", text, d)
		}
	}
}

func TestExcusedMismatchesHideNoError(t *testing.T) {
	p, _ := checkText(t, `let pub f: func[() -> term] { () -> (cond { 1 > 2 -> [`+strings.Repeat(`"a" + 1, `, 500)+`], else -> 0 }, nope) };`)
	if last := p.Diagnostics[len(p.Diagnostics)-1]; last.Code != "unknown-name" || p.Diagnostics[:len(p.Diagnostics)-1].HasErrors() {
		t.Errorf("got %v", p.Diagnostics)
	}
}

func TestHints(t *testing.T) {
	for body, want := range map[string]string{
		"null":                                 "@none",
		"do { a; return; }":                    "no `return`",
		"a is tuple":                           "(int, string)",
		"match a { (_max) -> 1, (_) -> 2 }":    "`${_max}` matches",
		"match a { (_b) -> 1, (0) -> 2 }":      "`${_b}` matches",
		"match a { (_new) -> 1, (_new) -> 2 }": "",
	} {
		p, _ := checkText(t, "const _max := 9; let pub f: func[(term, term) -> term] { (a, _b) -> (a, "+body+") };")
		if d := p.Diagnostics; len(d) != 1 || !strings.Contains(d[0].Hint, want) || want == "" && d[0].Hint != "" {
			t.Errorf("%s: want one diagnostic with the hint %q, got:\n%v", body, want, d)
		}
	}
}

func TestOnlyTheFirstErrorsAreKept(t *testing.T) {
	// The duplicates are found first, but come last.
	p, _ := checkText(t, "const a := ["+strings.Repeat("x, ", 500)+"];\n"+strings.Repeat("const a := 1;", 500)+"export a;")
	last := p.Diagnostics[len(p.Diagnostics)-1]
	if len(p.Diagnostics) != diag.MaxErrors || !last.More || int(last.Span.Start) != len("const a := [")+3*99 {
		t.Errorf("got %d, ending in %v", len(p.Diagnostics), last)
	}
}

func TestOnlyTheFirstWarningsAreKept(t *testing.T) {
	for n, more := range map[int]bool{1000: false, 1001: true, 5000: true} {
		p, _ := checkText(t, each(n, "const a%d := 0;")+"export nothing;")
		last := p.Diagnostics[999].Message
		if len(p.Diagnostics) != 1001 || !p.Diagnostics.HasErrors() || !strings.Contains(last, "`a999`") || strings.Contains(last, "more") != more {
			t.Errorf("of %d warnings, got %d diagnostics with %q", n, len(p.Diagnostics), last)
		}
	}
}

func TestTablesOfDataAreStillChecked(t *testing.T) {
	p, m := checkText(t, each(2000, "const _a%d := %d;")+`let pub f: func[(list<int>) -> term] {
		(_) -> (f([`+each(2000, "%d,")+`"a", 100000000000000000001.5]), _a1999 ++ []) };`)
	var codes []string
	for _, d := range p.Diagnostics {
		codes = append(codes, d.Code)
	}
	if want := []string{"non-tail-recursion", "type-mismatch", "inexact-number", "possible-mismatch"}; !slices.Equal(codes, want) {
		t.Errorf("got %v, want %v", codes, want)
	}
	if v, _ := m.Globals[1999].Value(); v.Number() != 2000 {
		t.Errorf("the last constant is %v", v)
	}
}

func TestValidProgramsHaveNoError(t *testing.T) {
	var imports strings.Builder
	for _, module := range std.Modules() {
		fmt.Fprintf(&imports, "import %s;", module)
	}
	texts := []string{imports.String()}
	for seed := range uint64(20) {
		texts = append(texts, string(sample.Program(seed, 30_000)))
	}
	for _, text := range texts {
		if p, _ := checkText(t, text); p.Diagnostics.HasErrors() {
			t.Fatal(p.Diagnostics)
		}
	}
}

func TestLibraryNames(t *testing.T) {
	for name, want := range map[string]string{
		"list::first": "[first | rest]", "list::reduce": "`fold`", "list::contains": "item in items", "list::count": "`length`",
		"list::revrese": "`reverse`", "map::length": "`size`", "map::max": "`std::list`", "map::put_all": "",
	} {
		module, _, _ := strings.Cut(name, "::")
		p, _ := checkText(t, fmt.Sprintf("import std::%s; let pub f: func[() -> term] { () -> std::%s() };", module, name))
		if d := p.Diagnostics; len(d) != 1 || d[0].Code != "unknown-name" || !strings.Contains(d[0].Message+d[0].Hint, want) {
			t.Errorf("%s: want one unknown name with %q, got:\n%v", name, want, d)
		}
	}
}
