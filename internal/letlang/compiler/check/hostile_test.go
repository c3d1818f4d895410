package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/testkit/sample"
)

// each joins the format, filled with i and i+1, for each i below n.
func each(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"%.0[3]s", i, i+1, "")
	}
	return text.String()
}

func nested(n int, opener, middle, closer string) string {
	return strings.Repeat(opener, n) + middle + strings.Repeat(closer, n)
}

func function(signature, clauses string) string {
	return "let pub f: func[" + signature + "] { " + clauses + " };"
}

// extremes are programs of size n that would make a careless checker quadratic or worse.
var extremes = map[string]func(n int) string{
	"classes that double": func(n int) string {
		return each(n, "let a%[1]d: class[(a%[2]d, a%[2]d)]; let b%[1]d: class[(b%[2]d, b%[2]d)];") +
			fmt.Sprintf("let a%d: class[int]; let b%[1]d: class[string];", n) + function("(a0) -> b0", "(x) -> x")
	},
	"type arguments that double": func(n int) string {
		return each(n, "let a%d<t>: class[a%d<(t, t)> | a%[2]d<list<t>>];") + fmt.Sprintf("let a%d<t>: class[t];", n) +
			function("(a0<int>) -> a0<string>", "(((x, _))) -> x, (x) when x is a1 -> x.y")
	},
	"a cycle of classes": func(n int) string {
		return each(n, "let a%d: class[a%d | a0];") + fmt.Sprintf("let a%d: class[a0];", n)
	},
	"a cycle of constants": func(n int) string {
		return each(n, "const a%d := a%d + a0;") + fmt.Sprintf("const a%d := a0;", n)
	},
	"constants that nest": func(n int) string {
		return each(n, "const a%d := [a%d];") + fmt.Sprintf("const a%d := 0; const b := a0 = a0 <> a0;", n)
	},
	"a chain of joins": func(n int) string {
		return `const a := ""` + each(n, ` <> "item %d"`) + "; const b := []" + each(n, " ++ [%d]") + ";"
	},
	"a deep class": func(n int) string {
		return function("("+nested(n/2, "list<", "int", ">")+") -> "+nested(n/2, "list<", "number", ">"), "(x) -> x")
	},
	"a deep pattern": func(n int) string {
		return function("("+nested(n, "(", "int", ",)")+") -> int", "("+nested(n, "(", "x", ",)")+") -> x, (y) -> 0")
	},
	"a wide union": func(n int) string {
		return function("(@z"+each(n, " | @a%d")+") -> term", each(n, "(@a%d) -> %d,"))
	},
	"a wide named tuple": func(n int) string {
		return function("({"+each(n, "a%d: int,")+"}) -> term", "(r) -> ["+each(n, "r.a%d,")+"]")
	},
	"variables that double": func(n int) string {
		return function("(int) -> int", "(x0) -> {"+each(n, "x%[2]d := (x%[1]d, [x%[1]d]);")+"}")
	},
	"a chain of tests": func(n int) string {
		return function("(term) -> bool", "(x) -> true"+each(n, " and (x is !%d)"))
	},
	"nested lets": func(n int) string {
		return function("() -> int", "() -> "+nested(n/4, "let (x: int) { x := 1; ", "x", "; }"))
	},
	"a wide let": func(n int) string {
		return function("() -> int", "() -> let ("+each(n, "x%d: int,")+") with true {"+each(n, "x%d := 1;")+"}")
	},
	"mismatches on a wide named tuple": func(n int) string {
		return function("() -> term", "() -> { r := {"+each(90, "a%d: 1,")+"}; ["+each(n, "r.b%d,")+"]; }")
	},
	"slips on a wide named tuple": func(n int) string {
		return function("({"+each(n, "a%d: int,")+"}) -> term", "(r) -> ["+each(n, "r.b%d,")+"]")
	},
	"a wide union with missing cases": func(n int) string {
		return function("(@z"+each(n/2, " | (@a%d, int) | @b%[1]d")+") -> term", each(n, "((@a%d, 0)) -> %d, ((_, %[1]d)) -> 0,"))
	},
	"a chain of tests on a known value": func(n int) string {
		return "const k := [" + each(500, "%d,") + "];" + function("(term) -> term", "(x) -> x"+each(n/2, " and x != %d and %[1]d not in [k]")+" and k + 1")
	},
	"known values that double": func(n int) string {
		return function("() -> term", `() -> { x0 := ([0], "a");`+each(n, `(l, s) := x%d; x%d := (l ++ l, s <> s <> l);`)+`"a" + 1; }`)
	},
	"one value of a class that doubles": func(n int) string {
		return each(n, "let a%d<t>: class[a%d<(t, t)>];") + fmt.Sprintf("let a%d<t>: class[(t,)];", n) +
			function("(a0<0>) -> term", `((x,)) -> (x = x, "a" + 1)`)
	},
	"a chain of guarded functions": func(n int) string {
		return "const k := @none;" + each(n, "let g%d: func[(int) -> term] { (0) -> k + 1, (n) -> g%d(n) };") +
			fmt.Sprintf("let g%d: func[(int) -> term] { (n) -> g0(n) };", n) + function("() -> term", "() -> g0(1)")
	},
	"inferred types that double": func(n int) string {
		return "let two<t>: func[(t) -> (t, t)] { (x) -> (x, x) };" + function("(int) -> term", "(x0) -> {"+each(n, "x%[2]d := two(x%[1]d);")+"}")
	},
	"unknown names": func(n int) string {
		return each(n, "const name%d := nome%[1]d;")
	},
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// TestGrowthIsLinear measures allocation, which unlike time is the same on every run.
func TestGrowthIsLinear(t *testing.T) {
	for name, program := range extremes {
		cost := func(n int) uint64 {
			text := program(n)
			return allocated(func() {
				if _, m := checkText(t, text); m.Broken {
					t.Fatalf("%s: %v", name, m.Diagnostics)
				}
			})
		}
		if small, large := cost(1000), cost(4000); large > 7*small {
			t.Errorf("%s: 4 times the size takes %d times the memory", name, large/small)
		}
	}
}

func BenchmarkExtremes(b *testing.B) {
	for name, program := range extremes {
		for _, n := range []int{2000, 8000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				text := program(n)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					checkText(b, text)
				}
			})
		}
	}
}

// FuzzCheck parses and checks any text, and then asks all that an editor would.
func FuzzCheck(f *testing.F) {
	for seed := range uint64(100) {
		text := sample.Random(seed)
		f.Add(string(text))
		f.Add(string(text[:len(text)/3]) + string(text[len(text)/2:]))
	}
	paths, _ := filepath.Glob("../../../../tests/cases/*.txt")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		for _, chunk := range strings.Split(strings.NewReplacer("«", "", "»", "").Replace(string(text)), "\n=== ")[1:] {
			_, body, _ := strings.Cut(chunk, "\n")
			source, _, _ := strings.Cut(body, "\n--")
			f.Add(source)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, m := checkText(t, text)
		for _, d := range p.Diagnostics {
			if d.Span.Start < 0 || d.Span.Len() < 0 || int(d.Span.End) > len(d.File.Text()) || d.Message == "" {
				t.Errorf("malformed: %v at %v", d, d.Span)
			}
		}
		if m.Broken && len(m.Diagnostics) != len(m.Module.Diagnostics) {
			t.Errorf("semantic diagnostics in a file with syntax errors:\n%v", m.Diagnostics)
		}
		ast.Inspect(m.Unit, func(n ast.Node) bool {
			m.Annotation(n)
			if call, ok := n.(*ast.Call); ok {
				m.Signature(call)
				if !p.Diagnostics.HasErrors() && m.SymbolOf(call.Func) == nil {
					t.Errorf("no error, yet `%s` is not resolved", call.Func)
				}
			}
			return true
		})
		for _, sym := range m.InScope(int32(len(text) / 2)) {
			sym.Doc()
		}
		m.Main()
	})
}

func TestConstantsThatDouble(t *testing.T) {
	for op, first := range map[string]string{"<>": `"ab"`, "++": "[1, 2]"} {
		doubling := func(n int) string {
			return "const _0 := " + first + ";" + each(n, "const _%[2]d := _%[1]d "+op+" (_%[1]d);")
		}

		_, m := checkText(t, doubling(17)+"const _same := _17 = _16 "+op+" _15 "+op+" _15;")
		last, _ := m.Globals[17].Value()
		same, _ := m.Globals[18].Value()
		if n := strings.Count(last.String(), "a") + strings.Count(last.String(), "1"); n != 1<<17 || !same.IsTrue() {
			t.Errorf("%s: got %d repeats, and equality is %v", op, n, same)
		}

		var p *check.Program
		bytes := allocated(func() { p, _ = checkText(t, doubling(100)) })
		if len(p.Diagnostics) != 1 || p.Diagnostics[0].Code != "limit" || bytes > 8<<20 {
			t.Errorf("%s: after %d bytes, got %v", op, bytes, p.Diagnostics)
		}
	}
}

func TestVastNamesAreAbridged(t *testing.T) {
	name, path := strings.Repeat("a", 100_000), strings.Repeat("ab::", 100_000)+"c"
	for _, text := range []string{"const b := " + name + ";", "const b := " + path + ";", "import " + path + ";"} {
		program, _ := checkText(t, text)
		var out strings.Builder
		if err := program.Diagnostics.WriteText(&out, false); err != nil {
			t.Fatal(err)
		}
		if !program.Diagnostics.HasErrors() || out.Len() > 10_000 {
			t.Errorf("%.20s gives %d bytes: %.300s", text, out.Len(), out.String())
		}
	}
}
