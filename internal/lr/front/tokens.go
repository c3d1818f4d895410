package front

// This file joins a language to its source of tokens: the generated lexer, the plain
// one, or Go code. Go code yields codes and spans one at a time, so it runs as a
// coroutine, and the tokens of layout and of "%insert ... after" are added behind it.

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Coded is a token as Go code yields it. It is the same type as lalr.Token, which
// a parser need not link for that.
type Coded = struct {
	Code      int
	Span      source.Span
	Invented  bool
	LineStart int32
}

// invalidCode is lalr.Invalid.
const invalidCode = 0xE001

// A feed yields the tokens of a file in batches. It is made for reuse. Between
// open and the first read, its owner may set the Reader's Batch, Context and Bare.
type feed struct {
	lex.Reader
	language *Language
	lexer    lex.ReadFunc // of the patterns; nil if they are not used

	// These serve Go code.
	file   *source.File    // nil if there is none to run
	given  iter.Seq[Coded] // in place of a lexer; or nil
	out    *flat.Stream    // of the present read
	tokens []flat.Token    // what out's will be; nil after an error
	stop   int             // their length at the end of this batch
	resume func() (struct{}, bool)
	cancel func()
	inner  lex.Reader // of the patterns, for a filter
	batch  flat.Stream

	// Offsets for catchUp: the end of the last match, and the start of a token whose line has been started.
	matched, started int
}

var noLexer lex.Spec

// open starts on a file, for an entry point. Given tokens, if any, take the place of
// the lexer. With plain, generated code is not used. The caller must close f.
func (f *feed) open(l *Language, file *source.File, start int, given iter.Seq[Coded], plain bool) {
	spec := &noLexer
	if l.Lexer != nil {
		spec = l.Lexer
	}
	f.Reset(spec, file.Text())
	f.language, f.Unended = l, l.Starts[start].Unended
	f.lexer, f.file, f.given, f.matched, f.started = nil, nil, given, 0, 0
	if given != nil || l.Tokens != nil || l.Filter != nil {
		f.file = file
	}
	if given == nil && l.Tokens == nil {
		f.lexer = l.Scan
		if plain || l.Scan == nil {
			f.lexer = l.plainLexer()
		}
	}
}

// read appends the next batch, as a [lex.ReadFunc] does. After false, the plain
// lexer may still succeed.
func (f *feed) read(out *flat.Stream) bool {
	if f.file == nil {
		return f.lexer(&f.Reader, out)
	}
	if f.resume == nil {
		f.resume, f.cancel = iter.Pull(f.runGo)
	}
	f.out = out
	f.tokens, f.stop = f.Begin(out)
	_, more := f.resume()
	switch {
	case f.tokens == nil:
		return false
	case more:
		return f.Pause(out, f.tokens, f.Offset)
	}
	return f.Finish(out, f.tokens)
}

// readAll appends all the batches, and reports whether it could.
func (f *feed) readAll(out *flat.Stream) bool {
	return lex.ReadFunc(func(*lex.Reader, *flat.Stream) bool { return f.read(out) }).All(nil, out)
}

// close ends any Go code that is still running, and lets go of the file.
func (f *feed) close() {
	if f.cancel != nil {
		f.cancel()
		f.inner.Reset(&noLexer, "")
	}
	f.Reset(&noLexer, "")
	f.file, f.given, f.out, f.tokens, f.batch.Skipped, f.resume, f.cancel = nil, nil, nil, nil, nil, nil, nil
}

// runGo appends the tokens of Go code to f.tokens, and pauses after each batch.
// That code may give any spans, so they are cut until they lie in the file, in order.
func (f *feed) runGo(pause func(struct{}) bool) {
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
	spec, size, kinds := f.Spec, int32(len(f.Text)), l.kindsByCode()
	addsTokens := spec.Newline != 0 || spec.Inserted != 0
	for given := range tokens {
		if given.Code <= 0 || f.tokens == nil {
			return
		}
		token := flat.Token{Start: min(max(given.Span.Start, int32(f.Offset)), size)}
		token.End = min(max(given.Span.End, token.Start), size)
		if given.Code < len(kinds) {
			token.Kind = kinds[given.Code]
		} else {
			token.Kind = l.kind(given.Code)
		}
		if addsTokens {
			f.add(token, int(given.LineStart))
		} else {
			f.tokens = append(f.tokens, token)
		}
		f.Offset = int(token.End)
		if f.tokens == nil || len(f.tokens) >= f.stop && !pause(struct{}{}) {
			f.tokens = nil
			return
		}
	}
}

// add appends a token of Go code, after the empty ones that go before it. Under
// layout, it leaves out the layout tokens that the code made itself.
func (f *feed) add(token flat.Token, lineStart int) {
	if spec := f.Spec; spec.Newline != 0 {
		switch {
		case token.Kind == spec.Newline, token.Kind == spec.Indent, token.Kind == spec.Dedent:
			return
		case token.Kind == flat.Invalid && token.Start == token.End:
			return
		case lineStart > f.started && f.LinesCount():
			f.Line = min(lineStart, int(token.Start))
		case f.Line >= 0: // the first token
			f.Line = min(max(f.Line, strings.LastIndexAny(f.Text[:token.Start], "\r\n")+1), int(token.Start))
		}
	}
	f.tokens = f.Add(f.tokens, token)
}

// unfiltered yields what the patterns match, for a filter. A filter may range over it more than once.
func (f *feed) unfiltered(pause func(struct{}) bool) iter.Seq[Coded] {
	isFirst := true
	return func(yield func(Coded) bool) {
		l, r := f.language, &f.inner
		if !isFirst {
			l.matches(f.Text, new([]flat.Token))(yield)
			return
		}
		isFirst = false
		r.Reset(f.Spec, f.Text)
		r.Bare, r.Batch, r.Context = true, filterBatch, f.Context
		isContextual := slices.ContainsFunc(f.Spec.Traits, func(t lex.Trait) bool { return t&lex.Contextual != 0 })
		var lineStart int32
		for f.tokens != nil {
			f.batch.Tokens, f.batch.Skipped = f.batch.Tokens[:0], f.out.Skipped
			if !f.lexer(r, &f.batch) {
				f.tokens = nil
				return
			}
			f.out.Skipped = f.batch.Skipped
			if !l.yieldCodes(f.Text, f.batch.Tokens, &lineStart, yield) {
				return
			}
			if isContextual && !f.catchUp(pause) {
				f.tokens = nil
			}
		}
	}
}

// catchUp lets the parser read what the filter has yielded, since the patterns may
// ask it next. If they stopped after empty tokens, and the filter holds none back, it
// adds those first. It reports whether to go on.
func (f *feed) catchUp(pause func(struct{}) bool) bool {
	var last flat.Token
	for _, last = range f.batch.Tokens {
		if last.Kind != lex.LineMark && last.Start < last.End {
			f.matched = int(last.End)
		}
	}
	if (last.Kind == lex.LineMark || last.Start == last.End) && f.Offset == f.matched {
		if last.Kind == lex.LineMark && f.LinesCount() {
			f.Line = int(last.Start)
		}
		f.tokens, f.started = f.AddEmpty(f.tokens, f.inner.Offset), f.inner.Offset
	}
	return f.tokens != nil && (len(f.tokens) == len(f.out.Tokens) || pause(struct{}{}))
}

const filterBatch = 256

// yieldCodes yields the tokens of a bare stream as Go code takes them, without
// the empty ones. It keeps the start of a line in lineStart until that line's first token
// comes. It reports whether more are wanted, and there are more.
func (l *Language) yieldCodes(text string, tokens []flat.Token, lineStart *int32, yield func(Coded) bool) bool {
	for _, token := range tokens {
		code := l.code(token.Kind)
		switch {
		case token.Kind == lex.LineMark:
			if text[:token.Start] != "\uFEFF" {
				*lineStart = token.Start
			}
			continue
		case token.Kind == flat.End:
			return false
		case token.Kind == flat.Invalid:
			code = invalidCode
		case token.Start == token.End:
			continue
		}
		if !yield(Coded{Code: code, Span: token.Span(), LineStart: *lineStart}) {
			return false
		}
		*lineStart = 0
	}
	return true
}

// matches yields what the patterns match in any text, and first appends its named skips to skipped.
func (l *Language) matches(text string, skipped *[]flat.Token) iter.Seq[Coded] {
	return func(yield func(Coded) bool) {
		var r lex.Reader
		r.Reset(l.Lexer, text)
		r.Bare = true
		out := flat.Stream{Skipped: *skipped}
		l.plainLexer().All(&r, &out)
		*skipped = out.Skipped
		l.yieldCodes(text, out.Tokens, new(int32), yield)
	}
}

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

// UseLexer gives l a lexer that is compiled already.
func (l *Language) UseLexer(compiled *lex.Lexer) {
	l.Lexer = new(compiled.Spec())
	l.lexer.get(func() *lex.Lexer { return compiled })
}

func (l *Language) compiledLexer() *lex.Lexer {
	return l.lexer.get(l.Lexer.Compiled)
}

func (l *Language) plainLexer() lex.ReadFunc { return l.compiledLexer().Read }

func (l *Language) hasPatterns() bool { return l.Lexer != nil && len(l.Lexer.Rules) > 0 }

// code returns the code of a kind of token, and 0 for none.
func (l *Language) code(kind uint16) int { return int(l.Codes[kind]) }

// kind is the inverse of code. What the grammar lacks is flat.Invalid.
func (l *Language) kind(code int) uint16 {
	if kinds := l.kindsByCode(); code >= 0 && code < len(kinds) {
		return kinds[code]
	}
	return uint16(max(slices.IndexFunc(l.Codes, func(c int32) bool { return int(c) == code }), flat.Invalid))
}

// kindsByCode returns the kinds of the codes that fit 16 bits, as nearly all do.
func (l *Language) kindsByCode() []uint16 {
	return l.kinds.get(func() []uint16 {
		kinds := slices.Repeat([]uint16{flat.Invalid}, int(min(slices.Max(l.Codes), math.MaxUint16))+1)
		for kind := flat.Invalid; kind < len(l.Codes); kind++ {
			if code := l.Codes[kind]; code > 0 && int(code) < len(kinds) {
				kinds[code] = uint16(kind)
			}
		}
		return kinds
	})
}
