package front

// This file feeds the parser from Go code: a %filter, a %lexer, or a caller's tokens.
// That code yields codes and spans one at a time, so it runs as a coroutine, and the
// tokens of layout and of "%insert ... after" are added to its output.

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Coded is a token as Go code yields it. It is the same type as lalr.Token, and is
// declared here so that a parser need not link package lalr.
type Coded = struct {
	Code      int
	Span      source.Span
	Invented  bool
	LineStart int32
}

// pullCoded is the coroutine. It appends the tokens of Go code to f.tokens, and pauses after each batch.
func (f *feed) pullCoded(pause func(struct{}) bool) {
	l, tokens := f.language, f.given
	switch {
	case tokens != nil:
	case l.Tokens != nil:
		tokens = l.Tokens(f.file)
	default:
		tokens = f.unfiltered(pause)
	}
	if l.Filter != nil && f.given == nil {
		tokens = l.Filter(f.file, tokens)
	}
	kinds := l.kindsByCode()
	f.nextLineEnd, f.nextLF, f.nextCR = -1, -1, -1
	tokens(func(given Coded) bool {
		// The fast path: most tokens need no layout, no insertion and no clamping.
		span, count := given.Span, len(f.tokens)
		inOrder := int(span.Start) >= f.Offset && span.Start <= span.End && int(span.End) <= f.nextLineEnd
		if inOrder && uint(given.Code) < uint(len(kinds)) && kinds[given.Code].isSimple && given.LineStart == 0 && count+1 < f.stop {
			f.tokens = append(f.tokens, flat.Token{Start: span.Start, End: span.End, Kind: kinds[given.Code].kind})
			f.Offset = int(span.End)
			return true
		}
		if given.Code <= 0 || f.stop == 0 {
			f.stop = 0
			return false
		}
		f.add(given)
		if f.tokens == nil || len(f.tokens) >= f.stop && !pause(struct{}{}) {
			f.fail()
		}
		return f.stop != 0
	})
}

// add appends a token of Go code, after any layout or inserted tokens that go before it.
// Its span is clamped to lie in the file, in order. Layout tokens that the code yields are ignored.
func (f *feed) add(given Coded) {
	size := int32(len(f.Text))
	token := flat.Token{Start: min(max(given.Span.Start, int32(f.Offset)), size), Kind: f.language.kind(given.Code)}
	token.End = min(max(given.Span.End, token.Start), size)
	if spec := f.Spec; spec.Newline != 0 {
		switch lineStart := int(given.LineStart); {
		case spec.IsLayout(token.Kind), token.Kind == flat.Invalid && token.Start == token.End:
			return
		case lineStart > 0 && f.LinesCount():
			f.Line = min(lineStart, int(token.Start))
		case f.Line >= 0: // the first token
			f.Line = min(max(f.Line, strings.LastIndexAny(f.Text[:token.Start], "\r\n")+1), int(token.Start))
		}
	}
	f.tokens, f.Offset, f.nextLineEnd = f.Add(f.tokens, token), int(token.End), len(f.Text)
	if f.Spec.Inserted != 0 {
		f.nextLF, f.nextCR = f.find('\n', f.nextLF), f.find('\r', f.nextCR)
		f.nextLineEnd = min(f.nextLF, f.nextCR)
	}
}

// find returns the offset of the next occurrence of a byte, or the text's size. It reuses
// its last result if that is still ahead.
func (f *feed) find(b byte, last int) int {
	if last >= f.Offset {
		return last
	}
	if i := strings.IndexByte(f.Text[f.Offset:], b); i >= 0 {
		return f.Offset + i
	}
	return len(f.Text)
}

// fail ends the tokens with an error.
func (f *feed) fail() { f.tokens, f.stop = nil, 0 }

// replayable collects a caller's tokens, which may be good for only one pass. Nil stays nil.
func replayable(given iter.Seq[Coded]) iter.Seq[Coded] {
	if given == nil {
		return nil
	}
	var tokens []Coded
	for token := range given {
		if token.Code <= 0 {
			break
		}
		tokens = append(tokens, token)
	}
	return slices.Values(tokens)
}

// code returns the code of a kind of token, and 0 for none.
func (l *Language) code(kind uint16) int { return int(l.Codes[kind]) }

// kind is the inverse of code. What the grammar lacks is flat.Invalid.
func (l *Language) kind(code int) uint16 {
	if kinds := l.kindsByCode(); uint(code) < uint(len(kinds)) {
		return max(kinds[code].kind, flat.Invalid)
	}
	return uint16(max(slices.IndexFunc(l.Codes, func(c int32) bool { return int(c) == code }), flat.Invalid))
}

// A codedKind is the kind of a code, or 0 for none. It is simple if it is neither a layout token nor a bracket.
type codedKind struct {
	kind     uint16
	isSimple bool
}

// kindsByCode returns the kinds of the codes that fit 16 bits, as nearly all do.
func (l *Language) kindsByCode() []codedKind {
	return l.kinds.get(func() []codedKind {
		spec, kinds := cmp.Or(l.Lexer, &noLexer), make([]codedKind, min(slices.Max(l.Codes), math.MaxUint16)+1)
		for kind := uint16(flat.Invalid + 1); int(kind) < len(l.Codes); kind++ {
			if code := l.code(kind); code > 0 && code < len(kinds) {
				kinds[code] = codedKind{kind, !spec.IsLayout(kind) && spec.Trait(kind)&(lex.Opens|lex.Closes) == 0}
			}
		}
		return kinds
	})
}
