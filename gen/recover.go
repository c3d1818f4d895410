package gen

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"sync"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/idiom"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// Expected returns the kinds of token that may stand at an offset in src, in
// order, with [lexer.EOF] if the file may end there. Only the text before the
// offset counts, and it may have mistakes. To complete a word, pass its start.
//
// `_`, `...` and `${` are among the kinds only in a clause's patterns.
func Expected(src []byte, offset int) []lexer.Kind {
	return language().Expected(src[:min(max(offset, 0), len(src), source.MaxSize)])
}

var language = sync.OnceValue(func() *idiom.Language {
	tables, err := lr.Goyacc{
		Exca: widen(yyExca[:]), Act: widen(yyAct[:]), Pact: widen(yyPact[:]), Pgo: widen(yyPgo[:]),
		R1: widen(yyR1[:]), R2: widen(yyR2[:]), Chk: widen(yyChk[:]), Def: widen(yyDef[:]), Flag: yyFlag,
	}.Tables()
	if err != nil {
		panic(err) // the tables are constant
	}
	numbers := make([]lang.Kind, len(codes))
	for kind, code := range codes {
		numbers[kind] = number(int(code))
	}
	return idiom.New(idiom.Parser{Tables: tables, MaxDepth: maxStack, Numbers: numbers, Feed: feedAll, Check: check})
})

func widen[T int8 | uint8 | int16 | int32](table []T) []int32 {
	wide := make([]int32, len(table))
	for i, n := range table {
		wide[i] = int32(n)
	}
	return wide
}

// number returns the grammar's number for the code of a token.
func number(code int) lang.Kind {
	if code < len(yyTok1) {
		return lang.Kind(yyTok1[code])
	}
	return lang.Kind(yyTok2[code-yyPrivate])
}

// mendAndRun parses a file that has syntax errors, and returns the builder with all its errors.
func mendAndRun(file *source.File) *builder {
	mended := language().Mend(file)
	b := newBuilder(file, listSource(mended.Tokens))
	b.comments = mended.Comments
	b.run()
	b.errs = append(slices.DeleteFunc(b.errs, mended.Follows), mended.Errors...)
	markDropped(b.unit, mended.Dropped)
	return b
}

// markDropped adds a Bad for each stretch that was dropped between statements.
func markDropped(unit *ast.Unit, dropped []source.Span) {
	stmts, end := unit.Stmts, int32(0)
	if unit.Module != nil {
		end = unit.Module.End
	}
	for _, span := range dropped {
		next := sort.Search(len(stmts), func(i int) bool { return stmts[i].Span().End > span.Start })
		if span.Start >= end && (next == len(stmts) || span.End <= stmts[next].Span().Start) {
			unit.Stmts, end = append(unit.Stmts, &ast.Bad{Extent: ast.Extent(span)}), span.End
		}
	}
	slices.SortStableFunc(unit.Stmts, func(a, b ast.Stmt) int { return cmp.Compare(a.Span().Start, b.Span().Start) })
}

func feedAll(next func() scan.Token) iter.Seq[lang.Lexeme] {
	read := func(buf []scan.Token) int {
		if buf[0] = next(); buf[0].Kind == scan.EOF {
			return 0
		}
		return 1
	}
	return func(yield func(lang.Lexeme) bool) {
		f := feed{read: read, batch: 1, end: source.MaxSize}
		var value yySymType
		for code := f.Lex(&value); code != 0; code = f.Lex(&value) {
			if !yield(lang.Lexeme{Kind: number(code), Span: value.span}) {
				return
			}
		}
	}
}

func check(file *source.File, tokens []scan.Token) diag.List {
	b := newBuilder(file, listSource(tokens))
	b.run()
	return b.errs
}
