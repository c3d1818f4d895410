package lsp

import (
	"go/scanner"
	"go/token"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// addGo colours some Go code, and notes where it names a token's constant.
func (x *index) addGo(code source.Span) {
	members := sync.OnceValue(func() map[int32]bool { return x.members(code) })
	for kind, word := range x.goWords(code) {
		switch {
		case kind == token.IDENT:
			if e := x.entities[keyOf(word)]; e != nil && e.isToken() && !members()[word.Span.Start] {
				x.mentions = append(x.mentions, mention{Word: word, entity: e, inGo: true})
			}
		case kind == token.COMMENT:
			x.colour(word.Span, lsp.Comment)
		case kind == token.STRING || kind == token.CHAR:
			x.colour(word.Span, lsp.String)
		case kind.IsKeyword():
			x.colour(word.Span, lsp.Keyword)
		default:
			x.colour(word.Span, lsp.Number)
		}
	}
}

// goWords yields the keywords, names, literals and comments of some Go code. It
// leaves out a name after a dot or C's arrow, and what is part of a $ or an @ reference.
func (x *index) goWords(code source.Span) iter.Seq2[token.Token, syntax.Word] {
	return func(yield func(token.Token, syntax.Word) bool) {
		// The scanner drops a CR from a comment or a raw string, which would lose its length.
		text := strings.ReplaceAll(x.Source.Slice(code), "\r", "\n")
		file := token.NewFileSet().AddFile("", -1, len(text))
		var s scanner.Scanner
		s.Init(file, []byte(text), nil, scanner.ScanComments)
		for previous := token.EOF; ; {
			pos, kind, spelling := s.Scan()
			if kind == token.EOF {
				return
			}
			start := file.Offset(pos)
			follows := func(mark string) bool { return strings.HasSuffix(text[:start], mark) }
			isPart := previous == token.PERIOD || slices.ContainsFunc([]string{"->", "$", "@", "$<"}, follows)
			previous = kind
			if kind != token.COMMENT && (isPart || !kind.IsLiteral() && !kind.IsKeyword()) {
				continue
			}
			if !yield(kind, syntax.Word{Text: spelling, Span: code.Sub(start, start+len(spelling))}) {
				return
			}
		}
	}
}
