package javascript

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

func TestRefusals(t *testing.T) {
	for _, text := range []string{
		"a b", "1 = 2", "a + b = c", "(a, b) = c", "([a]) = b", "a?.b = 1", "1++", "[a + 1] = b", "({a = 1})", "var [a.b] = c",
		"var [a]", "const a", "(a.b) => c", "((a)) => b", "(...a, b) => c", "a\n=> b", "() => {} * 2", "()",
		"-a ** b", "a ?? b || c", "a && b ?? c", "new a?.b()", "a?.b`c`", "super", "throw\na", "if (a) else b",
		"for (a\nb\nc) d", "while (a) function f() {}", "if (a) class B {}", "function () {}", "async function () {}", "{ import a from 'b' }",
		"for (var a = 0 of b);", "try {}", "switch (a) { default: default: }", "({ get a(b) {} })", "class A { a b }", "var if", "({ if })",
		"'\\x1'", "'\\u{110000}'", "1_", "0b2", "`${}`", "/a\n/",
	} {
		if _, errs := Parse(source.NewFile("a.js", []byte(text))); len(errs) == 0 {
			t.Errorf("%q is taken", text)
		}
	}
}

func TestFixes(t *testing.T) {
	for _, test := range []struct{ wrong, right string }{
		{"if a > 1 { b() }", "if (a > 1) { b() }"},
		{"while a { b() }", "while (a) { b() }"},
		{"if (a) { b() } elif (c) { d() }", "if (a) { b() } else if (c) { d() }"},
		{"if (a) { b() } elseif (c) { d() }", "if (a) { b() } else if (c) { d() }"},
		{"for a in b { c() }", "for (const a of b) { c() }"},
		{"for (const a : b) c()", "for (const a of b) c()"},
		{"def f(a, b) { c() }", "function f(a, b) { c() }"},
		{"func f(a) { c() }", "function f(a) { c() }"},
		{"int a = 1", "let a = 1"},
		{"from 'm' import a, b", "import {a, b} from 'm'"},
		{"try { a() } except (e) { b() }", "try { a() } catch (e) { b() }"},
		{"if (a and b) c()", "if (a && b) c()"},
		{"x = a or b", "x = a || b"},
		{"if (not a) b()", "if (!a) b()"},
		{"f((a, b) -> a + b)", "f((a, b) => a + b)"},
		{"x = {\n  a: 1\n  b: 2,\n}\n", "x = {\n  a: 1,\n  b: 2,\n}\n"},
		{"f(a, g(b)\nh()\n", "f(a, g(b))\nh()\n"},
		{"throw\n  new Error()\n", "throw new Error()\n"},
		{"function f() {\n  if (a) {\n    b()\n  c()\n}\n", "function f() {\n  if (a) {\n    b()\n  }\n  c()\n}\n"},
	} {
		_, errs := Parse(source.NewFile("a.js", []byte(test.wrong)))
		var edits []diag.Edit
		for _, d := range errs {
			if d.Fix != nil {
				edits = append(edits, d.Fix.Edits...)
			}
		}
		if got := string(diag.Apply([]byte(test.wrong), edits)); got != test.right {
			t.Errorf("%q is fixed as %q, want %q\n%v", test.wrong, got, test.right, errs)
		}
	}
}

func TestOfferedFixesParse(t *testing.T) {
	scraps := strings.Fields("/ / /x/ /x// ${ ${/ ` a ( ) { } ; = if '")
	r, fixed := rand.New(rand.NewPCG(1, 2)), 0
	for range 1200 {
		var text []byte
		for range 1 + r.IntN(6) {
			text = append(text, scraps[r.IntN(len(scraps))]+[]string{"", " ", "\n"}[r.IntN(3)]...)
		}
		_, errs := Parse(source.NewFile("a.js", text))
		if errs == nil || slices.ContainsFunc(errs, func(d diag.Diagnostic) bool { return d.Fix == nil }) {
			continue
		}
		fixed++
		result := diag.Apply(text, errs.Edits())
		if _, errs := Parse(source.NewFile("a.js", result)); errs != nil {
			t.Errorf("%q is fixed to %q: %v", text, result, errs[0])
		}
	}
	if fixed < 200 {
		t.Errorf("only %d texts were fixed", fixed)
	}
}
