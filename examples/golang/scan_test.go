package golang

import (
	"go/build"
	"go/scanner"
	"go/token"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/testkit/lextest"
	"github.com/letlang-go/letc/lalr"
	"github.com/letlang-go/letc/source"
)

// FuzzScan holds the generated scanner to the plain lexer.
func FuzzScan(f *testing.F) {
	lextest.Fuzz(f, &yyLexerSpec, yyScan,
		"\uFEFFpackage p // é\r\ntype 名 interface{}\nfunc f() { fallthrough /*\n*/ i++ }",
		"var x = []any{0x_1p-2i, '\\u00e9', `a\n`, \"\\xff\", a &^= 1., 1..x}\n",
	)
}

// scanAll runs the generated scanner on a text, in memory that is kept.
func scanAll(tb testing.TB, r *lex.Reader, out *flat.Stream, text string) {
	r.Reset(&yyLexerSpec, text)
	out.Tokens, out.Skipped = out.Tokens[:0], out.Skipped[:0]
	if !lex.ReadFunc(yyScan).All(r, out) {
		tb.Fatal("the scanner gave up")
	}
}

func TestAReaderIsReusedWithoutAllocation(t *testing.T) {
	var r lex.Reader
	var out flat.Stream
	if count := testing.AllocsPerRun(10, func() { scanAll(t, &r, &out, "package p // é\nfunc f() {}\n") }); count > 0 {
		t.Errorf("got %v allocations", count)
	}
}

// BenchmarkScan compares the scanner with go/scanner, and a parse with one through
// a filter that changes nothing. It reads package net/http, and keeps the best time of each file.
func BenchmarkScan(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(build.Default.GOROOT, "src/net/http/*.go"))
	if len(paths) == 0 {
		b.Skip("set GOROOT")
	}
	var r lex.Reader
	var out flat.Stream
	var files []*source.File
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		files = append(files, source.NewFile(path, src))
	}
	total := func(work func(*source.File)) (sum time.Duration) {
		best := slices.Repeat([]time.Duration{time.Hour}, len(files))
		for range 9 * b.N {
			for i, file := range files { // in turn, so that the processor cannot learn one
				start := time.Now()
				work(file)
				best[i] = min(best[i], time.Since(start))
			}
		}
		for _, d := range best {
			sum += d
		}
		return sum
	}
	tokens := 0
	for _, file := range files {
		scanAll(b, &r, &out, file.Text())
		tokens += len(out.Tokens)
	}
	own := total(func(file *source.File) { scanAll(b, &r, &out, file.Text()) })
	peer := total(func(file *source.File) {
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(file.Text())), []byte(file.Text()), nil, scanner.ScanComments)
		for kind := token.ILLEGAL; kind != token.EOF; {
			_, kind, _ = s.Scan()
		}
	})
	unfiltered := total(func(file *source.File) { Parse(file) })
	yyLanguage.Filter = passOn
	filtered := total(func(file *source.File) { Parse(file) })
	yyLanguage.Filter = nil
	b.ReportMetric(float64(own)/float64(tokens), "ns/token")
	b.ReportMetric(float64(peer)/float64(own), "x-go/scanner")
	b.ReportMetric(float64(filtered)/float64(unfiltered), "filter-cost")
}

func passOn(_ *source.File, tokens iter.Seq[lalr.Token]) iter.Seq[lalr.Token] {
	return func(yield func(lalr.Token) bool) {
		for t := range tokens {
			if !yield(t) {
				return
			}
		}
	}
}
