package lex

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// A ReadFunc is a lexer: [Lexer.Read], or one that was generated. Each call appends
// the next tokens of r's text to out, at least one, and the last call appends an End.
// It reports false at an error in the text, or if generated code gives up; r and
// out are then in any state. It never looks at what earlier calls appended.
type ReadFunc func(r *Reader, out *flat.Stream) bool

// LineMark is the kind of a token that only a bare [Reader] yields. Under layout,
// one covers the text from the start of each line to its first token.
const LineMark = 0

// defaultBatch is small enough that the parser finds the tokens in the processor's cache.
const defaultBatch = 1024

// A Reader is the state of a lexer as it reads a text. [Reader.Reset] readies it, and keeps its memory.
type Reader struct {
	Spec    *Spec
	Text    string       // of at most source.MaxSize bytes
	Context flat.Context // decides on contextual tokens; if nil, the token before does
	Outer   []int        // for generated code: the states to go back to
	readerState

	brackets    []Trait       // the open ones, the innermost last
	blocks      []Indentation // of the open blocks, from the whole text
	cursor      dfa.Cursor    // of the plain lexer; zero until its first call
	followTable followTable
	trial       *trialReader
}

// A readerState is the part of a Reader that has no pointers, and so can be cleared without write barriers.
type readerState struct {
	Batch   int  // a call stops once it has appended this many tokens; 0 leaves that to the lexer
	Unended bool // the last line gets no NEWLINE, and no token of "%insert ... after"

	// Bare is for repair and filters, which do layout later. It asks for a LineMark in place of layout
	// tokens, inside brackets too. The plain lexer then never fails, but yields Invalid tokens.
	Bare bool

	Offset int // of the next match
	Line   int // where the next token's line starts, if it is the first there; or -1

	// Only generated code uses these.
	Mode   int // the lexer's state, by its index
	Wasted int // the bytes that failed matches have read
	Entry  int // not 0 in a trial, which finds one match from this entry point: see [Reader.ChooseRules]

	previous flat.Token // the last token of the calls before; zero at the start
	first    int        // the index of this call's first token

	searched, lineEnd int // how far the text has been searched for line ends, and an offset after the last
}

// Reset puts r at the start of a text, after any byte-order mark, and clears its options.
func (r *Reader) Reset(spec *Spec, text string) {
	r.Close()
	start := len(text) - len(strings.TrimPrefix(text, dfa.ByteOrderMark))
	r.Spec, r.Text, r.readerState = spec, text, readerState{Offset: start, Line: -1}
	r.Outer, r.brackets = r.Outer[:0], r.brackets[:0]
	r.blocks = append(r.blocks[:0], Indentation{})
	if spec.Newline != 0 {
		r.Line = start
	}
}

// Close lets go of the text and the parser.
func (r *Reader) Close() {
	r.Text, r.Context = "", nil
	if r.cursor.Mode != nil {
		r.cursor = dfa.Cursor{}
	}
}

// The methods below serve lexers. They take and return the array of tokens, so that
// generated code can keep it in registers.

// Begin starts a call. It returns out's tokens, with room for a batch, and the length at which to stop.
func (r *Reader) Begin(out *flat.Stream) (tokens []flat.Token, stop int) {
	batch := r.Batch
	if batch <= 0 {
		batch = defaultBatch
	}
	batch = min(batch, len(r.Text)-r.Offset+1)
	r.first = len(out.Tokens)
	return slices.Grow(out.Tokens, batch), r.first + batch
}

// Pause ends a call, so that the next goes on at an offset. It returns true.
func (r *Reader) Pause(out *flat.Stream, tokens []flat.Token, offset int) bool {
	out.Tokens, r.previous, r.Offset = tokens, r.Last(tokens), offset
	return true
}

// Last returns the latest token, or the zero Token at the start.
func (r *Reader) Last(tokens []flat.Token) flat.Token {
	if len(tokens) > r.first {
		return tokens[len(tokens)-1]
	}
	return r.previous
}

// Add appends a token of the text, after any that [Reader.AddEmpty] puts before it. It
// returns nil if the token's indentation is wrong.
func (r *Reader) Add(tokens []flat.Token, token flat.Token) []flat.Token {
	tokens = r.AddEmpty(tokens, int(token.Start))
	if tokens == nil {
		return nil
	}
	if trait := r.Spec.Trait(token.Kind); trait&(Closes|Opens) != 0 {
		r.Bracket(trait)
	}
	return append(tokens, token)
}

// AddEmpty appends the inserted and layout tokens that go before a token at an offset,
// unless that has been done. It returns nil if the indentation is wrong.
func (r *Reader) AddEmpty(tokens []flat.Token, offset int) []flat.Token {
	if last := r.Last(tokens); r.Spec.Trait(last.Kind)&Inserts != 0 && r.gap(tokens, offset) == flat.LineEnd {
		tokens = appendEmpty(tokens, r.Spec.Inserted, int(last.End))
	}
	if r.Line >= 0 {
		return r.StartLine(tokens, offset)
	}
	return tokens
}

// gap returns what lies between the latest token and an offset. It searches no text twice.
func (r *Reader) gap(tokens []flat.Token, offset int) flat.Gap {
	last := r.Last(tokens)
	end := int(last.End)
	if HasLineEnd(r.Text[max(end, r.searched):offset]) {
		r.lineEnd = offset
	}
	r.searched = offset
	switch {
	case r.lineEnd > end || last.Kind == 0:
		return flat.LineEnd
	case offset > end:
		return flat.Spaced
	}
	return flat.Touching
}

// Finish ends the last call: it appends what goes at the end of the text, and the End. It returns true.
func (r *Reader) Finish(out *flat.Stream, tokens []flat.Token) bool {
	last, end := r.Last(tokens), len(r.Text)
	isInserted := len(tokens) > r.first && last.Kind != 0 && last.Kind == r.Spec.Inserted && last.Start == last.End
	switch {
	case r.Unended && isInserted:
		tokens = tokens[:len(tokens)-1]
	case !r.Unended && r.Spec.Trait(last.Kind)&Inserts != 0:
		tokens = appendEmpty(tokens, r.Spec.Inserted, int(last.End))
	}
	if r.Spec.Newline != 0 && !r.Bare {
		if !r.Unended {
			tokens = r.endLine(tokens)
		}
		tokens = r.indent(tokens, Indentation{}, end)
	}
	return r.Pause(out, appendEmpty(tokens, flat.End, end), end)
}

func appendEmpty(tokens []flat.Token, kind uint16, offset int) []flat.Token {
	return append(tokens, flat.Token{Start: int32(offset), End: int32(offset), Kind: kind})
}

// HasLineEnd reports whether a text holds an LF or a CR.
func HasLineEnd(text string) bool {
	return strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0
}
