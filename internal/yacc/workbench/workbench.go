// Package workbench loads a grammar in process, and parses text with it. It is
// the core of every letyacc command, and needs neither Go nor
// goyacc. It runs no actions, and builds a tree for any grammar.
package workbench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/conflict"
	"github.com/letlang-go/letc/internal/yacc/emit/lexer"
	"github.com/letlang-go/letc/internal/yacc/expand"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/language"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Bench is a grammar, as far as it could be loaded. It is safe for concurrent use.
type Bench struct {
	Syntax    *syntax.File         // never nil
	Grammar   *grammar.Grammar     // nil after a mistake in the file
	Automaton *automaton.Automaton // nil without a Grammar, or past a limit
	Language  *front.Language      // nil after any error
	Lexer     *lex.Lexer           // the grammar's own, or one for the names of its tokens

	language func() (*front.Language, diag.List) // builds the tables once, after the Lexer is known
}

// Options say which findings count.
type Options struct {
	Prefix    string // of generated names; "" is "yy"
	Conflicts conflict.Options
	NoWarn    []string // the codes of warnings to leave out
}

// Load reads, expands and checks a grammar, and readies it for parsing. It
// returns all that it finds, in order.
func Load(file *source.File, opts Options) (*Bench, diag.List) {
	b, found := Check(file, opts)
	if found.HasErrors() {
		return b, found
	}
	var mistakes diag.List
	if b.Lexer == nil {
		b.Lexer, mistakes = namesLexer(b.Grammar)
	}
	if b.Lexer != nil {
		b.Language, mistakes = b.language()
	}
	return b, append(found, mistakes...)
}

func (b *Bench) buildLanguage() (*front.Language, diag.List) {
	l, mistakes := language.Of(b.Automaton)
	if l == nil {
		return nil, mistakes
	}
	l.UseLexer(b.Lexer)
	if !b.HasPatterns() {
		r := &l.Repair
		r.Messages, r.Mistakes, r.Examples = nil, nil, nil // their texts are not the names of tokens
	}
	return l, mistakes
}

// Check is like [Load], but leaves the Language nil.
func Check(file *source.File, opts Options) (*Bench, diag.List) {
	b := &Bench{}
	b.language = sync.OnceValues(b.buildLanguage)
	found := b.check(file, opts)
	found.Sort()
	if opts.Conflicts.All {
		return b, found
	}
	return b, found.Trim()
}

func (b *Bench) check(file *source.File, opts Options) diag.List {
	var found, ofGrammar, ofLexer, ofTables diag.List
	b.Syntax, found = syntax.Parse(file)
	if found.HasErrors() {
		return found
	}
	b.Grammar, ofGrammar = expand.Grammar(b.Syntax, cmp.Or(opts.Prefix, "yy"))
	if b.Grammar == nil {
		return grammar.Silence(append(found, ofGrammar...), opts.NoWarn)
	}
	b.Grammar.NoWarn = append(b.Grammar.NoWarn, opts.NoWarn...)
	if b.HasPatterns() {
		b.Lexer, ofLexer = lexer.Compile(b.Grammar)
	}
	if b.Lexer != nil {
		ofLexer = b.checkLayout()
	}
	b.Automaton, ofTables = automaton.Build(b.Grammar)
	if b.Automaton != nil {
		ofTables = conflict.Check(b.Automaton, opts.Conflicts)
	}
	found = slices.Concat(found, ofGrammar, ofLexer, ofTables)
	if !found.HasErrors() {
		found = append(found, b.checkMistakes()...)
	}
	if !found.HasErrors() {
		found = slices.Concat(found, b.checkMessages(), b.checkExamples())
	}
	return b.Grammar.Silence(found)
}

// HasPatterns reports whether the grammar says how its tokens are written. If
// not, its input is the names of tokens.
func (b *Bench) HasPatterns() bool {
	return b.Grammar.Lexer != nil && b.Grammar.Lexer.Func == ""
}

// Start returns the index of the entry point with a name. The empty name is the first's.
func (b *Bench) Start(name string) (int, error) {
	var names []string
	for i, start := range b.Grammar.Starts {
		if name == "" || name == start.Symbol.String() {
			return i, nil
		}
		names = append(names, start.Symbol.String())
	}
	return 0, fmt.Errorf("%q is not a start symbol; add it to %%start, or choose from: %s", name, strings.Join(names, ", "))
}

// Parse returns a file's tree and its errors, from the entry point with an index.
func (b *Bench) Parse(file *source.File, start int) (*tree.Tree, diag.List) {
	return b.parse(file, start, nil)
}

func (b *Bench) parse(file *source.File, start int, watch func() lr.Observer) (*tree.Tree, diag.List) {
	t, errs := b.Language.Parse(file, start, &front.Options{Watch: watch})
	b.suggestSkip(errs)
	return t, errs
}

// suggestSkip gives a hint to the first blank that cannot be read, if the grammar skips nothing.
func (b *Bench) suggestSkip(errs diag.List) {
	own := b.Grammar.Lexer
	if own == nil || own.Func != "" || slices.ContainsFunc(own.Rules, func(r grammar.LexRule) bool { return r.Skip }) {
		return
	}
	for i, d := range errs {
		if d.Code == "invalid-character" && strings.TrimSpace(d.File.Slice(d.Span)) == "" {
			errs[i].Hint = "the grammar skips nothing; to let it pass over blanks, add `%skip /\\s+/`"
			return
		}
	}
}

// FilterWarnings warns of each %filter. That is Go code, which a Bench does not run, so the generated parser may see other tokens.
func (b *Bench) FilterWarnings() (warnings diag.List) {
	for _, decl := range b.Syntax.Decls {
		if decl.Keyword.Text == "%filter" {
			d := diag.Errorf(b.Syntax.Source, decl.Span, "unrun", "this filter is Go code, so only the generated parser runs it")
			d.Severity = diag.Warning
			warnings = append(warnings, d)
		}
	}
	return b.Grammar.Silence(warnings)
}
