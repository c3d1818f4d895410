package tests

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/testkit/sample"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// A victim is a correct program, ready to be given mistakes.
type victim struct {
	src    []byte
	tokens []lexer.Token
	stmts  []ast.Stmt
}

func newVictim(tb testing.TB, src []byte) victim {
	unit, err := gen.Parse("sample.let", src)
	if err != nil {
		tb.Fatal(err)
	}
	return victim{src, slices.Collect(lexer.Tokens(src)), unit.Stmts}
}

func victims(tb testing.TB, count, size int) []victim {
	var all []victim
	for seed := range uint64(count) {
		all = append(all, newVictim(tb, sample.Program(seed, size)))
	}
	return all
}

// anyToken returns a token of the program, or as often any keyword or symbol.
func (v victim) anyToken(rng *rand.Rand) string {
	if rng.IntN(2) == 0 {
		return (lexer.After + lexer.Kind(rng.IntN(int(lexer.Pipe-lexer.After)+1))).Text()
	}
	span := v.tokens[rng.IntN(len(v.tokens))].Span
	return string(v.src[span.Start:span.End])
}

// mistake drops, adds or changes one token within a span, so that the program no longer parses.
func (v victim) mistake(rng *rand.Rand, within source.Span) diag.Edit {
	for {
		edit := diag.Edit{Span: v.tokens[rng.IntN(len(v.tokens))].Span, Text: " "}
		if !within.Contains(edit.Span) {
			continue
		}
		if kind := rng.IntN(3); kind > 0 {
			edit.Text = " " + v.anyToken(rng) + " "
			if kind == 1 {
				edit.Span.End = edit.Span.Start
			}
		}
		if len(syntaxErrors(diag.Apply(v.src, []diag.Edit{edit}))) > 0 {
			return edit
		}
	}
}

func (v victim) withOneMistake(rng *rand.Rand) []byte {
	return diag.Apply(v.src, []diag.Edit{v.mistake(rng, source.NewSpan(0, len(v.src)))})
}

func syntaxErrors(src []byte) diag.List {
	_, err := gen.Parse("sample.let", src)
	list, _ := errors.AsType[diag.List](err)
	return list
}

// checkFixes applies the fixes on offer. An error that has none must be all that is
// left. A single slip must have one; with more, a fix that would drop text may be withheld.
func checkFixes(t *testing.T, src []byte, errs diag.List, mistakes int) {
	t.Helper()
	var edits []diag.Edit
	unfixed := 0
	for _, d := range errs {
		if d.Fix != nil {
			edits = append(edits, d.Fix.Edits...)
			continue
		}
		unfixed++
		if d.Code == "syntax" && mistakes == 1 {
			t.Errorf("no fix:\n%s", rendered(errs))
		}
	}
	if left := syntaxErrors(diag.Apply(src, edits)); len(left) > unfixed {
		t.Errorf("after the fixes of\n%sthere is still\n%s", rendered(errs), rendered(left))
	}
}

func rendered(errs diag.List) string {
	var out bytes.Buffer
	if err := errs.WriteText(&out, false); err != nil {
		panic(err)
	}
	return out.String()
}

// checkRate gives programs some mistakes each, and checks how often the count of errors is right.
func checkRate(t *testing.T, trials, mistakes int, want float64, damage func(victim, *rand.Rand) []byte) {
	t.Parallel()
	programs, rng := victims(t, 100, 2000), rand.New(rand.NewPCG(1, uint64(mistakes)))
	exact := 0
	for i := range trials {
		src := damage(programs[i%len(programs)], rng)
		errs := syntaxErrors(src)
		if len(errs) == mistakes {
			exact++
		}
		checkFixes(t, src, errs, mistakes)
	}
	rate := 100 * float64(exact) / float64(trials)
	t.Logf("%.2f%% of %d get exactly %d", rate, trials, mistakes)
	if rate < want {
		t.Errorf("want %v%%", want)
	}
}

func TestOneMistakeOneMessage(t *testing.T) {
	checkRate(t, 3000, 1, 99.7, victim.withOneMistake)
}

func TestThreeMistakesThreeMessages(t *testing.T) {
	checkRate(t, 500, 3, 98, func(v victim, rng *rand.Rand) []byte {
		var edits []diag.Edit
		for _, i := range rng.Perm(len(v.stmts))[:3] {
			edits = append(edits, v.mistake(rng, v.stmts[i].Span()))
		}
		return diag.Apply(v.src, edits)
	})
}

// BenchmarkMistake times the whole parse of a program with one mistake. Beyond
// the search, that takes a few more passes over the file.
func BenchmarkMistake(b *testing.B) {
	for _, kilobytes := range []int{2, 20} {
		b.Run(fmt.Sprintf("%dkB", kilobytes), func(b *testing.B) {
			programs, rng := victims(b, 100, kilobytes*1000), rand.New(rand.NewPCG(2, 2))
			var broken [][]byte
			for i := range 2000 {
				broken = append(broken, programs[i%len(programs)].withOneMistake(rng))
			}
			var times []float64
			for b.Loop() {
				start := time.Now()
				syntaxErrors(broken[len(times)%len(broken)])
				times = append(times, time.Since(start).Seconds()*1000)
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*99/100], "p99-ms")
		})
	}
}

// BenchmarkGarbage parses random tokens. The time for each byte must not grow with the size.
func BenchmarkGarbage(b *testing.B) {
	v, rng := victims(b, 1, 20_000)[0], rand.New(rand.NewPCG(3, 3))
	for _, megabytes := range []int{1, 10} {
		var src []byte
		for len(src) < megabytes<<20 {
			src = append(append(src, v.anyToken(rng)...), " \n"[rng.IntN(10)/9])
		}
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				syntaxErrors(src)
			}
		})
	}
}

func TestAnOpenBracketIsClosedAndNotRemoved(t *testing.T) {
	for open, closer := range map[string]string{"(1": ")", "(1 + 2": ")", "[1": "]", "2 * (b + 1": ")"} {
		src := []byte("const a := " + open + ";")
		if got := string(diag.Apply(src, syntaxErrors(src).Edits())); got != "const a := "+open+closer+";" {
			t.Errorf("%s becomes %s", src, got)
		}
	}
}
