package front

import (
	"cmp"
	"iter"
	"slices"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A feed yields the tokens of a file in batches, from the generated lexer, the plain one,
// or Go code. It is made for reuse. Between open and the first read, its owner may
// set the Reader's Batch, Context and Bare.
type feed struct {
	lex.Reader
	language *Language
	lexer    lex.ReadFunc // of the patterns, if they are used

	// These are used only if the tokens come from Go code; see filter.go.
	file      *source.File    // nil if there is none to run
	given     iter.Seq[Coded] // in place of a lexer; or nil
	out       *flat.Stream    // of the current call of read
	tokens    []flat.Token    // out's tokens, with this batch so far; nil after an error
	stop      int             // their length at the end of this batch; 0 once no more are wanted
	resume    func() (struct{}, bool)
	cancel    func()
	firstPass filterInput // of a filter; later passes allocate their own

	// nextLineEnd is the lesser of the offsets of the next LF and CR. Before it, "%insert ... after" has nothing to do.
	nextLineEnd, nextLF, nextCR int
}

var noLexer lex.Spec

// open starts on a file, for an entry point. Given tokens, if any, take the place of
// the lexer. With plain, generated code is not used. The caller must close f.
func (f *feed) open(l *Language, file *source.File, start int, given iter.Seq[Coded], plain bool) {
	f.Reset(cmp.Or(l.Lexer, &noLexer), file.Text())
	f.language, f.Unended = l, l.Starts[start].Unended
	if given != nil || l.Tokens != nil || l.Filter != nil {
		f.file, f.given = file, given
	}
	if given == nil && l.Tokens == nil {
		f.lexer = l.Scan
		if plain || l.Scan == nil {
			f.lexer = l.compiledLexer().Read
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
		f.resume, f.cancel = iter.Pull(f.pullCoded)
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

// close ends any Go code that is still running, and lets go of the file.
func (f *feed) close() {
	if f.cancel != nil {
		f.cancel()
		f.firstPass.Close()
		f.firstPass.held = heldBack{}
	}
	f.Close()
	if f.file != nil {
		f.file, f.given, f.out, f.tokens, f.resume, f.cancel = nil, nil, nil, nil, nil, nil
	}
}

// UseLexer gives l a lexer that is compiled already.
func (l *Language) UseLexer(compiled *lex.Lexer) {
	l.Lexer = new(compiled.Spec())
	l.lexer.get(func() *lex.Lexer { return compiled })
}

func (l *Language) compiledLexer() *lex.Lexer {
	return l.lexer.get(l.Lexer.Compiled)
}

func (l *Language) hasPatterns() bool { return l.Lexer != nil && len(l.Lexer.Rules) > 0 }

func (l *Language) hasContextual() bool {
	return l.hasPatterns() && slices.ContainsFunc(l.Lexer.Traits, func(t lex.Trait) bool { return t&lex.Contextual != 0 })
}
