package grep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/source"
)

// A language is what a search needs to know of a grammar. In its rules a symbol is a
// token's kind, or a negated nonterminal.
type language struct {
	*front.Language
	spellings []string          // by kind
	rights    [][]int32         // by rule
	rulesOf   map[int32][]int32 // by nonterminal
	unnamed   map[usage]bool    // the tokens that $X does not stand for
	optional  map[int32]bool    // the tokens that a pattern may leave out
}

// A usage is a kind of token as the child of a kind of node, or of any if that is empty.
type usage struct{ token, node string }

func newLanguage(from *front.Language) *language {
	l := &language{Language: from, spellings: from.Spellings(), rulesOf: map[int32][]int32{}, unnamed: map[usage]bool{}}
	rest := l.Names.Rights
	for i, rule := range l.Parser.Rules {
		l.rights, rest = append(l.rights, rest[:rule.Length]), rest[rule.Length:]
		l.rulesOf[-rule.Left] = append(l.rulesOf[-rule.Left], int32(i))
	}
	l.findUnnamed()
	l.optional = map[int32]bool{}
	for _, token := range l.LexIn(source.NewFile("", []byte("\n")), nil) {
		l.optional[int32(token.Kind)] = true
	}
	for kind := range l.Names.Tokens {
		if l.spellings[kind] == ";" || slices.Contains(l.Names.Layout, uint16(kind)) {
			l.optional[int32(kind)] = true
		}
	}
	return l
}

// findUnnamed finds the keywords and operators, which $X does not match. A literal is one of
// those unless it is a value, like `true` in JSON: that is, unless some rule has a named token
// or a node where an otherwise equal rule has the literal.
func (l *language) findUnnamed() {
	type place struct {
		node uint16
		rule string // with a gap for one symbol
	}
	symbolsAt := map[place][]int32{}
	for i, right := range l.rights {
		for at, symbol := range right {
			shape := l.Parser.Shapes[i]
			key := place{shape.Node, fmt.Sprint(l.Parser.Rules[i].Left, shape.Fields, right[:at], right[at+1:])}
			symbolsAt[key] = append(symbolsAt[key], symbol)
		}
	}
	isValue := map[int32]bool{}
	for at, symbols := range symbolsAt {
		literals, hasOthers := l.literalsOf(symbols)
		for _, kind := range literals {
			isValue[kind] = isValue[kind] || hasOthers
			if !hasOthers && at.node != 0 {
				l.unnamed[usage{l.Names.Tokens[kind], l.Names.Nodes[at.node]}] = true
			}
		}
	}
	for kind, is := range isValue {
		l.unnamed[usage{token: l.Names.Tokens[kind]}] = !is
	}
}

// literalsOf returns the literals that some symbols can be, with no node around them,
// and whether they can also be a named token or a node.
func (l *language) literalsOf(symbols []int32) (literals []int32, hasOthers bool) {
	seen := map[int32]bool{}
	for ; len(symbols) > 0; symbols = symbols[1:] {
		symbol := symbols[0]
		if seen[symbol] {
			continue
		}
		seen[symbol] = true
		if symbol > 0 && l.spellings[symbol] != "" {
			literals = append(literals, symbol)
		} else if symbol > 0 && !slices.Contains(l.Names.Layout, uint16(symbol)) {
			hasOthers = true
		}
		for _, rule := range l.rulesOf[symbol] {
			if l.Parser.Shapes[rule].Node != 0 {
				hasOthers = true
			} else if len(l.rights[rule]) == 1 {
				symbols = append(symbols, l.rights[rule][0])
			}
		}
	}
	return literals, hasOthers
}

// hasBlocks reports whether indentation makes blocks.
func (l *language) hasBlocks() bool { return l.Lexer != nil && l.Lexer.Indent != 0 }

// maxPieces is the most tokens and holes in a pattern.
const maxPieces = 1000

// check returns why some pieces are no pattern, or nil.
func (l *language) check(file *source.File, pieces []piece) *diag.Diagnostic {
	fail := func(span source.Span, format string, args ...any) *diag.Diagnostic {
		return new(diag.Errorf(file, span, "pattern", format, args...))
	}
	switch {
	case len(pieces) == 0:
		return fail(source.Span{}, "the pattern is empty")
	case len(pieces) > maxPieces:
		return fail(pieces[maxPieces].span, "the pattern has more than %d tokens", maxPieces)
	}
	for _, x := range pieces {
		switch {
		case x.hole != noHole:
		case x.kind == flat.Invalid:
			return fail(x.span, "`%s` is no token of this language, and no hole such as `$X`", x.text)
		case x.holdsHole() && !strings.ContainsAny(x.text, "\"'`"):
			return fail(x.span, "`%s` is one token, so a hole cannot stand for a part of it", x.text)
		}
	}
	switch read, isWhole := l.recognise(pieces); {
	case read < len(pieces):
		return fail(pieces[read].span, "`%s` cannot stand here in any text of this language", pieces[read].text)
	case !isWhole:
		return fail(pieces[read-1].span, "the pattern is only a part of a construct; add the rest, with `$X` or `$$$` for what may vary")
	}
	return nil
}
