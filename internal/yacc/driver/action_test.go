package driver

import (
	"strings"
	"testing"
)

// analysed returns the analysis of some rules.
func analysed(t *testing.T, rules string) *writer {
	t.Helper()
	a := compile(t, "%{\npackage p\ntype T struct { text string; part [3]int; list []int; node *T; far other.T }\nfunc (T) show() {}\nfunc (*T) grow() {}\n%}\n%union { tok, node T; ptr *T }\n%token <tok> 'x'\n%type <node> n\n%%\n"+rules, "yy")
	w, err := newWriter(a, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if warnings := w.chooseLoop(); warnings != nil {
		t.Fatal(warnings)
	}
	return w
}

func show(set fields) string {
	if set[whole] {
		return "all"
	}
	return strings.Join(set.list(), " ")
}

// TestWhatAShiftCopies covers each way in which a field of lval can reach an action.
func TestWhatAShiftCopies(t *testing.T) {
	for rule, want := range map[string]string{
		"'x' { $$ = f() }": "",
		"'x' { if f() { $$ = g() } else { return 1 } }": "",
		"'x' { $$ = f($1) } | n 'x'":                    "tok",
		"'x' { f() }":                                   "node",
		"'x' { if f() { $$ = g() } }":                   "node",
		"'x' { if f() { break }; $$ = 1 }":              "node",
		"'x' { $$ = f($$) }":                            "node",
		"'x' { $$ = $<node>1 }":                         "node",
		"'x' { $$ = $<node>0 }":                         "node",
		"'x' { $$ = f(yyDollar) }":                      "all",
	} {
		if got := show(analysed(t, "s: n { use($1) }\nn: "+rule).flow.shifted); got != want {
			t.Errorf("with n: %s, a shift copies %q, want %q", rule, got, want)
		}
	}
}

// TestWhatEscapes covers each way in which an address can outlive its action.
func TestWhatEscapes(t *testing.T) {
	for action, want := range map[string]string{
		"$$ = f($1.text, $1.show, $1.far); $$.show()": "",
		"$$.grow()":                          "node",
		"f($1.unknown)":                      "tok",
		"f($1.far.Len)":                      "tok",
		"$1.node.grow()":                     "",
		"f(&$<ptr>1.part, $<ptr>1.list[1:])": "",
		"defer f($1)":                        "",
		"f(&$$)":                             "node",
		"f(&($1.part[2]))":                   "tok",
		"f($1.list[:])":                      "tok",
		"f(func() T { return $1 })":          "tok",
		"go $$.grow()":                       "node",
		"f($1.lend) }\n%%\nfunc (*T) lend() { g()": "tok",
		"yyVAL := 1; f(yyVAL)":                     "all",
	} {
		if got := show(analysed(t, "s: n\nn: 'x' { "+action+" }").flow.escaping); got != want {
			t.Errorf("%s lets %q escape, want %q", action, got, want)
		}
	}
}

// TestOnlyACopyIsANoOp has look-alikes of "$$ = $1".
func TestOnlyACopyIsANoOp(t *testing.T) {
	for action, want := range map[string]bool{
		"$$ = $1": true, "": true,
		"$$ = regs[$1].node": false, "$$ = f($1).node": false, "$$ = $1.node": false, "$$ += $1": false,
		"$$ = $<tok>1": false, "$$ = $<node>0": false, "$$.node = $1": false, "$$, x = $1, 1": false,
	} {
		w := analysed(t, "n: 'x' { $$ = 1 } | n ';' { "+action+" }")
		if got := w.flow.isNoOp(w.actions[2]); got != want {
			t.Errorf("%s: isNoOp is %v", action, got)
		}
	}
}
