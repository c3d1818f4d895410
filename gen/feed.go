package gen

import (
	"slices"

	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// A tokenSource fills buf with the next tokens, and returns 0 at the end.
type tokenSource func(buf []scan.Token) int

// scanSource reads src.
func scanSource(src []byte) tokenSource {
	scanner := lexer.Definition().Scan(src, 0)
	return scanner.Read
}

// listSource reads a list.
func listSource(tokens []scan.Token) tokenSource {
	return func(buf []scan.Token) int {
		n := copy(buf, tokens)
		tokens = tokens[n:]
		return n
	}
}

// A feed hands tokens to the parser. It sets comments aside, tells a `<` that
// opens type arguments from one that compares, and splits `>>` and `>=`.
type feed struct {
	read     tokenSource
	batch    int          // the number of tokens to ask for at a time
	end      int32        // the offset of the end of the file
	queue    []scan.Token // read ahead
	next     int          // the index in queue of the next token
	comments []source.Span

	span   source.Span // of the last token handed over
	recent uint32      // the kinds of the last tokens, a byte each, the newest lowest

	probed int32 // a probe has decided every `<` before this offset...
	opener int32 // ...and only the one here, if any, opens type arguments
}

// Lex implements yyLexer.
func (f *feed) Lex(value *yySymType) int {
	for {
		if f.next >= len(f.queue) {
			f.queue, f.next = f.queue[:0], 0
			f.fill()
		}
		tok := &f.queue[f.next]
		f.next++
		kind := lexer.Kind(tok.Kind)
		if !special[kind] {
			f.recent = f.recent<<8 | uint32(kind)
			value.span = tok.Span // alone, this is one store; two halves would stall the parser's load
			f.span = tok.Span
			return int(codes[kind])
		}
		if kind == lexer.Comment {
			f.comments = append(f.comments, tok.Span)
			continue
		}
		code, span := f.angle(tok)
		f.recent = f.recent<<8 | uint32(kind)
		f.span, value.span = span, span
		return int(code)
	}
}

// special marks the kinds that Lex cannot simply look up, for one test in its loop.
var special = [len(codes)]bool{lexer.Comment: true, lexer.Less: true, lexer.ShiftRight: true, lexer.GreaterEqual: true}

// angle decides how a `<`, `>>` or `>=`, just taken from the queue, reaches the parser.
func (f *feed) angle(tok *scan.Token) (code int32, span source.Span) {
	kind, span := lexer.Kind(tok.Kind), tok.Span
	if kind == lexer.Less {
		if f.last() == lexer.Name && lexer.Kind(f.recent>>8&0xFF) != lexer.Dot && f.opensArgs(span) {
			return tOpenArgs, span
		}
		return '<', span
	}
	span.End = min(span.Start+1, span.End)
	tok.Kind, tok.Span.Start = scan.Kind(secondHalf(kind)), span.End
	f.next--
	return codes[kind], span
}

// secondHalf returns what is left of `>>` or `>=` after the first `>`.
func secondHalf(kind lexer.Kind) lexer.Kind {
	if kind == lexer.ShiftRight {
		return lexer.Greater
	}
	return lexer.Equal
}

// last returns the kind of the last token handed over.
func (f *feed) last() lexer.Kind { return lexer.Kind(f.recent & 0xFF) }

// fill adds at least one token to the queue: EOF, if no other is left.
func (f *feed) fill() {
	have := len(f.queue)
	f.queue = slices.Grow(f.queue, f.batch)
	f.queue = f.queue[:have+f.read(f.queue[have:have+f.batch])]
	if len(f.queue) == have {
		f.queue = append(f.queue, scan.Token{Kind: scan.EOF, Span: source.Span{Start: f.end, End: f.end}})
	}
}

// stop ends the input early.
func (f *feed) stop() {
	f.queue, f.read = f.queue[:0], func([]scan.Token) int { return 0 }
}
