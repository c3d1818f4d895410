package front

import (
	"iter"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/bind"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/source"
)

// Repair holds what only repair needs of a grammar.
type Repair struct {
	Tokens, Displays []string // by kind: its name in the grammar file, and its display name or ""
	Nonterminals     []string // the words for each, or "" if no message should name it
	Messages         []repair.Message
	Mistakes         []guess.Mistake
	Examples         []string
}

// Repairs returns the language as repair sees it, from one entry point. The first has the messages.
func (l *Language) Repairs(start int) *repair.Language {
	all := l.repairs.get(func() []lazy[*repair.Language] { return make([]lazy[*repair.Language], len(l.Starts)) })
	return all[start].get(func() *repair.Language {
		spec := repair.Spec{Language: l.describe(start), Mistakes: l.Repair.Mistakes}
		spec.Words.Nonterminals = l.Repair.Nonterminals
		if start == 0 {
			spec.Messages = l.Repair.Messages
		}
		spec.Examples = func(yield func([]lang.Lexeme) bool) {
			for _, example := range l.Repair.Examples {
				if !yield(repair.Lexemes(&spec.Language, example)) {
					return
				}
			}
		}
		repairs, _ := repair.New(spec) // letyacc reports a message or a mistake that cannot be used
		return repairs
	})
}

func (l *Language) describe(start int) lang.Spec {
	s := lang.Spec{Tables: &l.Parser.Tables, Start: l.Starts[start].Token}
	names := func(kind lang.Kind) (string, string) { return l.Repair.Tokens[kind], l.Repair.Displays[kind] }
	s.Contextual = l.hasContextual()
	s.Terminals = lang.NewTerminals(s.Tables, s.Start, names, len(l.Codes))
	if own := l.Lexer; own != nil {
		s.Layout = lang.Layout{Newline: own.Newline, Indent: own.Indent, Dedent: own.Dedent, Inserted: own.Inserted, Unended: l.Starts[start].Unended}
		for kind, trait := range own.Traits {
			s.Terminals[kind].EndsLine = trait&lex.Inserts != 0
		}
	}
	if l.CanLex() {
		s.Lexer = l.bareLexer(start, nil, nil)
	}
	if !l.hasPatterns() {
		bind.Probe(&s)
		return s
	}
	s.Scanner = l.compiledLexer().Machine()
	s.RuleKinds = make([]lang.Kind, len(s.Scanner.Names()))
	for _, rule := range l.Lexer.Rules {
		if !rule.Skip && rule.Include == "" {
			s.RuleKinds[rule.Kind] = rule.Kind
		}
	}
	bind.Exactly(&s)
	return s
}

// bareLexer returns a lexer that takes any text, and makes no layout tokens. Given tokens, if
// any, take the place of the language's own. It appends the named skips to skipped, unless that is nil.
func (l *Language) bareLexer(start int, given iter.Seq[Coded], skipped *[]flat.Token) lang.Lexer {
	const firstBatch, maxBatch = 16, 1024 // Most callers want only a few tokens.
	return func(file *source.File, parser flat.Context) iter.Seq[lang.Lexeme] {
		return func(yield func(lang.Lexeme) bool) {
			var f feed
			var out flat.Stream
			f.open(l, file, start, given, true)
			defer f.close()
			f.Bare, f.Batch, f.Context = true, firstBatch, parser
			var lineStart int32
			for ; f.read(&out); f.Batch = min(2*f.Batch, maxBatch) {
				if skipped != nil {
					*skipped = append(*skipped, out.Skipped...)
				}
				for _, t := range out.Tokens {
					switch {
					case t.Kind == lex.LineMark:
						lineStart = t.Start
						continue
					case t.Kind == flat.End || !yield(lang.Lexeme{Kind: t.Kind, Span: t.Span(), LineStart: lineStart}):
						return
					}
					lineStart = 0
				}
				out.Tokens, out.Skipped = out.Tokens[:0], out.Skipped[:0]
			}
		}
	}
}

// maxRepairDepth is the depth up to which input is repaired. Repair's stacks take more memory than the parser's.
const maxRepairDepth = 1 << 16

// firstError describes the error at which the parser has stopped, without searching for a repair.
func (s *session) firstError() diag.Diagnostic {
	var states []int32
	if !s.FailedAhead() {
		for _, frame := range s.Stack[max(len(s.Stack)-maxRepairDepth, 1):] {
			states = append(states, frame.State)
		}
	}
	found := s.Tokens[s.At]
	return s.language.Repairs(s.start).Unexpected(s.file, states, lang.Lexeme{Kind: found.Kind, Span: found.Span()})
}
