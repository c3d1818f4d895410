package lr_test

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/testkit/randforks"
	"github.com/letlang-go/letc/internal/testkit/treecheck"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

const head = "%token N /[a-z]+/\n%skip /\\s+/\n"

func load(t *testing.T, text string) *workbench.Bench {
	t.Helper()
	b, found := workbench.Load(source.NewFile("g.y", []byte(text)), workbench.Options{})
	if found.HasErrors() {
		t.Fatal(found)
	}
	return b
}

func parseWith(b *workbench.Bench, input string, opts parse.Options) (*tree.Tree, diag.List) {
	return b.Language.Parse(source.NewFile("in", []byte(input)), 0, &front.Options{Options: opts})
}

func codes(errs diag.List) string {
	var all []string
	for _, d := range errs {
		all = append(all, d.Code)
	}
	return strings.Join(all, " ")
}

// allocated returns the bytes that some work allocates.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// takes is the definition of "%insert ... before", on a stepper of the same
// grammar with no such line. It returns the tokens as the parser should have them.
func takes(s *lr.Stepper, input []lr.Symbol, inserted, listed uint16) (kinds []uint16, ok bool) {
	top := s.Start(0)
	for _, sym := range input {
		next := s.Step(top, sym)
		if next == lr.Rejected && (sym.Gap() == flat.LineEnd || sym.Kind() == listed) {
			next = s.Step(top, lr.NewSymbol(inserted, sym.Gap()))
			if next != lr.Rejected {
				next, kinds = s.Step(next, sym), append(kinds, inserted)
			}
		}
		if next == lr.Rejected {
			return nil, false
		}
		live := []lr.Stack{next}
		s.Keep(live)
		top, kinds = live[0], append(kinds, sym.Kind())
	}
	return kinds, true
}

func TestATokenIsInsertedOnlyWhereTheNextCannotStand(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	insertions := 0
	for range 2500 {
		g := randforks.New(r)
		without, _ := workbench.Load(source.NewFile("g.y", []byte(g.String())), workbench.Options{})
		if without.Language == nil || without.Language.Parser.Soft != nil {
			continue
		}
		with := load(t, strings.Replace(g.String(), "%%", "%insert 'c' before 'b'\n%%", 1))
		kindOf := func(letter rune) uint16 { return uint16(4 + letter - 'a') } // they are declared in order
		for range 20 {
			text := strings.Replace(g.Input(r), "c", "", r.IntN(3))
			var input []lr.Symbol
			gap := "\n"
			for _, c := range text {
				if c == ' ' || c == '\n' {
					gap += string(c)
				} else {
					input, gap = append(input, lr.NewSymbol(kindOf(c), flat.GapOf(gap))), ""
				}
			}
			input = append(input, lr.NewSymbol(flat.End, flat.LineEnd))
			want, ok := takes(lr.NewStepper(&without.Language.Parser.Tables, 0), input, kindOf('c'), kindOf('b'))

			parsed, errs := parseWith(with, text, parse.Options{FirstError: true})
			var got []uint16
			for _, token := range flat.ArraysOf(parsed).Tokens {
				got = append(got, token.Kind)
			}
			if ok != (len(errs) == 0) || ok && !slices.Equal(got, want) {
				t.Fatalf("%s\n%q gives %v %v, want %v", g, text, got, errs, want)
			}
			insertions += max(len(want)-len(input), 0)
		}
	}
	if insertions < 1000 {
		t.Errorf("only %d tokens were inserted", insertions)
	}
}

func TestTheDepthLimitBindsAtItsEdge(t *testing.T) {
	for name, rules := range map[string]string{
		"plain":        "%%\ne: '(' e ')' | N",
		"under a fork": "%glr-parser\n%%\ns: x e '!' | y e '?' | e\nx: %empty\ny: %empty\ne: '(' e ')' | N",
	} {
		b := load(t, head+rules)
		for _, limit := range []int{3, 10, 64, 65, 1000} {
			for levels, want := range map[int]string{limit - 3: "", limit - 2: "", limit - 1: "limit", 10 * limit: "limit"} {
				input := strings.Repeat("(", levels) + "a" + strings.Repeat(")", levels) // its deepest is "( e )"
				parsed, errs := parseWith(b, input, parse.Options{MaxDepth: limit})
				treecheck.Properties(t, parsed)
				if name != "plain" && levels == limit-2 {
					continue // a reading that loses is one deeper
				}
				if codes(errs) != want || want != "" && !errs[0].Unchecked {
					t.Errorf("%s: %d levels under a limit of %d give %v", name, levels, limit, errs)
				}
			}
		}
	}
}

func TestDepthHasALimitByDefault(t *testing.T) {
	b := load(t, head+"%%\ne: '(' e ')' | N")
	parsed, errs := parseWith(b, strings.Repeat("(", 4<<20), parse.Options{})
	treecheck.Properties(t, parsed)
	if codes(errs) != "limit" || errs[0].Span.Start != parse.DefaultMaxDepth {
		t.Errorf("got %v", errs)
	}
}

func TestACancelledParseEndsWithAWholeTree(t *testing.T) {
	b := load(t, head+"%%\ns: N*")
	ctx, cancel := context.WithCancel(t.Context())
	moves := 0
	parsed, errs := b.Language.Parse(source.NewFile("in", []byte(strings.Repeat("a ", 100_000))), 0, &front.Options{
		Options: parse.Options{Context: ctx},
		Watch: func() lr.Observer {
			return lr.Observer{OnMove: func(int32, lr.Move, int32) { moves++; cancel() }}
		},
	})
	treecheck.Properties(t, parsed)
	if codes(errs) != "cancelled" || moves > 5000 {
		t.Errorf("after %d moves: %v", moves, errs)
	}
}

// The budget of work is linear, so these would meet the limit if they were not.
func TestNestedForksAreLinear(t *testing.T) {
	const n = 50_000
	const arrows = "%fork param\n%%\ne: N | N '=' e | '(' e ')' | '(' param ')' \"=>\" e | '[' list(e, ',') ']'\nparam: N | N '=' e"
	for _, test := range []struct{ rules, input string }{
		{arrows, strings.Repeat("(a = ", n) + "b" + strings.Repeat(")", n)},
		{arrows, strings.Repeat("(a = ", n) + "b" + strings.Repeat(") => c", n)},
		{arrows, strings.Repeat("(a) => ", n) + "b"},
		{"%fork type\n%%\ne: N | '(' e ')' | '(' type ')' e\ntype: N", strings.Repeat("(a) ", n) + "b"},
		{arrows, "(a = [" + strings.Repeat("(b), ", n) + "c]) => d"},
		{"%soft N \"async\"\n%%\ne: N | N '(' e ')' | \"async\" '(' e ')' \"=>\" N", strings.Repeat("async(", n) + "x" + strings.Repeat(")", n)},
		{"%glr-parser\n%%\ns: x '!' '!' | y '!' '?'\nx: N | N x\ny: N | N y", strings.Repeat("a ", n) + "!?"},
		{"%glr-parser\n%%\ns: (x | y)*\nx: N ';'\ny: N ';'", strings.Repeat("a;", n)},
	} {
		if _, errs := parseWith(load(t, head+test.rules), test.input, parse.Options{}); len(errs) > 0 {
			t.Errorf("%s\n%.40s gives %v", test.rules, test.input, errs)
		}
	}
}

func TestOneForkHoldsBoundedMemory(t *testing.T) {
	b := load(t, head+"%glr-parser\n%%\ns: x '!' '!' | y '!' '?'\nx: N | x N\ny: N | y N")
	if _, errs := parseWith(b, strings.Repeat("a ", 2_000_000)+"!?", parse.Options{}); codes(errs) != "limit" {
		t.Errorf("got %v", errs)
	}
}

func TestAWildGrammarMeetsItsLimit(t *testing.T) {
	for _, rules := range []string{"e: e e | N", "e: e e e e e e | e e | N", "e: x N | e x e\nx: %empty | N x x"} {
		b := load(t, head+"%glr-parser\n%%\n"+rules)
		if _, errs := parseWith(b, strings.Repeat("a ", 12), parse.Options{}); len(errs) > 0 {
			t.Errorf("%s: a short input gives %v", rules, errs)
		}
		var errs diag.List
		bytes := allocated(func() { _, errs = parseWith(b, strings.Repeat("a ", 50_000), parse.Options{}) })
		if codes(errs) != "limit" || !strings.Contains(errs[0].Message, " as `") || bytes > 64<<20 {
			t.Errorf("%s: got %v, in %d MiB", rules, errs, bytes>>20)
		}
	}
}

func TestTheMemoryOfALargeParseIsGivenBack(t *testing.T) {
	b := load(t, head+"%%\ns: N*")
	parseWith(b, strings.Repeat("a ", 4<<20), parse.Options{})
	for range 3 {
		parseWith(b, "a", parse.Options{})
		runtime.GC()
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if stats.HeapAlloc > 24<<20 {
		t.Errorf("%d MiB are still in use", stats.HeapAlloc>>20)
	}
}
