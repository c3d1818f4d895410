package lalr

import (
	"iter"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

// A Lexer adapts an existing lexer, whose tokens have values of the type V, which
// is yySymType. It starts a new one on a file. Each call of next then reads one
// token and sets its value. With an error, the token is [Invalid] and has that message.
//
// The lexer must take any text, and its tokens must depend on that text alone.
type Lexer[V any] func(file *source.File) (next func(value *V) (Token, error))

// Tokens yields a file's tokens. It suits [Options.Lexer] and [Options.Examples].
func (l Lexer[V]) Tokens(file *source.File) iter.Seq[Token] { return l.record(file, nil) }

// record yields a file's tokens, and notes the lexer's errors in a map that may be nil.
func (l Lexer[V]) record(file *source.File, lexerErrors map[source.Span]string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		next, value := l(file), new(V)
		var end int32 // of the token before
		for stalled := false; ; {
			tok, err := next(value)
			if err != nil {
				tok.Code = Invalid
			}
			// A lexer that cannot get past an error has no more to give.
			if tok.Code <= 0 || err != nil && tok.Span.End <= end && stalled {
				return
			}
			stalled = err != nil
			if err != nil && lexerErrors != nil {
				lexerErrors[tok.Span] = err.Error()
			}
			if tok.LineStart == 0 && tok.Span.Start > end {
				tok.LineStart = lang.LineStartIn(file, source.Span{Start: end, End: tok.Span.Start})
			}
			if !yield(tok) {
				return
			}
			end = max(end, tok.Span.End)
		}
	}
}

// Parse is like [Grammar.Parse] with [Options.Confirm]. The parser that run calls
// takes its tokens and their values from lex, and not from [Input.Next]. Each run
// gets fresh values from a new lexer, so actions may change them. An invented token
// has the value that the lexer gives to the text of the fix.
//
// If the parser fails, or an action refuses the input, run must call [Input.Error].
func (l Lexer[V]) Parse(g *Grammar, file *source.File, run func(in *Input, lex func(value *V) int)) diag.List {
	return l.ParseWith(parse.Options{}, g, file, run)
}

// ParseWith is to [Lexer.Parse] what [Grammar.ParseWith] is to [Grammar.Parse].
func (l Lexer[V]) ParseWith(opts parse.Options, g *Grammar, file *source.File, run func(in *Input, lex func(value *V) int)) diag.List {
	lexerErrors := map[source.Span]string{}
	replay := func(in *Input) { run(in, l.replayer(in)) }
	return g.parse(&job{opts: opts, file: file, tokens: l.record(file, lexerErrors), run: replay, confirms: true, lexerErrors: lexerErrors})
}

// replayer returns a Lex function that reads an input's tokens, and keeps a new lexer in step with them.
func (l Lexer[V]) replayer(in *Input) func(*V) int {
	next, read := l(in.file), 0
	return func(value *V) int {
		tok := in.Next()
		origin := in.origin
		if origin.Text != "" {
			_, _ = l(source.NewFile("", []byte(origin.Text)))(value) // a token that it cannot read alone goes without a value
		}
		for ; read <= origin.Index; read++ {
			_, _ = next(value) // any error was noted when the tokens were recorded
		}
		return tok.Code
	}
}
