// Package driver writes the parser of a plain yacc grammar.
//
// It keeps goyacc's declarations and tables. It replaces the loop with
// a faster one that makes the same moves (see [table]) and only those copies of
// values that an action could notice (see [flow]), or it patches goyacc's own.
// Either way it adds what the grammar and the options ask for: locations, a
// limit on depth, parameters, and the glue for package lalr.
package driver

import (
	"context"
	"fmt"
	"path"
	"slices"
	"text/template"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/actions"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/goyacc"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

const module = "github.com/letlang-go/letc"

// Options say what to write.
type Options struct {
	gofile.Options
	Goyacc  string // the program to run; empty for the pinned one
	Plain   bool   // keep goyacc's loop and moves
	Replay  bool   // add yyTables and yyReplay
	Setters bool   // add a method setF for each field F that a token has

	packed bool // never use dense tables
	mended bool // correct goyacc's moves even with Plain
}

type writer struct {
	Options
	grammar   *grammar.Grammar
	automaton *automaton.Automaton
	file      *gofile.File
	parser    *goyacc.Parser
	templates *template.Template
	err       error     // the first patch that did not apply
	actions   []*action // by rule
	flow      *flow     // nil for goyacc's loop
}

// Write returns the finished Go file, and any warnings. If the fault is the grammar's, the error is a diag.List.
func Write(ctx context.Context, a *automaton.Automaton, opts Options) ([]byte, diag.List, error) {
	w, err := newWriter(a, opts)
	if err != nil {
		return nil, nil, err
	}
	var warnings diag.List
	if w.parser, warnings, err = goyacc.Run(ctx, a, opts.Goyacc, opts.Plain && !opts.mended); err != nil {
		return nil, nil, err
	}
	warnings = append(warnings, w.chooseLoop()...)
	l := loop{Grammar: w.grammar, MaxDepth: w.MaxDepth, Replay: w.Replay, Cleared: w.cleared()}
	if w.Setters {
		l.Setters = w.tokenFields()
	}
	head, parse := w.cut(w.parser.Code, w.code("func ($$rcvr *$$ParserImpl) Parse("))
	if w.flow != nil {
		l.LocalStack = len(w.flow.escaping) == 0
		parse = w.fastLoop(l, len(parse))
	} else {
		parse = w.plainLoop(l, parse)
	}
	code := w.union() + w.addParams(w.patchHead(head, l)+parse) + w.expand("extras", l) + actions.Helpers(w.grammar)
	if w.err != nil {
		return nil, nil, w.err
	}
	file, err := w.file.Assemble(w.imports(), code)
	return file, warnings, err
}

// newWriter reads the grammar's Go code.
func newWriter(a *automaton.Automaton, opts Options) (*writer, error) {
	file, err := gofile.Read(a.Grammar, opts.Options)
	if err != nil {
		return nil, err
	}
	w := &writer{Options: opts, grammar: a.Grammar, automaton: a, file: file}
	w.loadTemplates()
	for i, code := range file.Actions() {
		action, err := w.newAction(a.Grammar.Rules[i], code)
		if err != nil {
			return nil, err
		}
		w.actions = append(w.actions, action)
	}
	return w, nil
}

func (w *writer) imports() []string {
	g, imports := w.grammar, []string{`__yyfmt__ "fmt"`}
	add := func(paths ...string) {
		for _, name := range paths {
			imports = append(imports, fmt.Sprintf("__yy%s__ %q", path.Base(name), name))
		}
	}
	if g.Locations || w.Replay {
		add(module + "/source")
	}
	if g.Repair || w.Replay {
		add(module + "/lalr")
	}
	if w.Replay {
		add(module+"/diag", "iter", "slices", "strings", "sync")
	}
	return imports
}

// union returns the declaration of yySymType, unless that is left to the author.
func (w *writer) union() string {
	switch {
	case w.grammar.Locations:
		return w.code("type $$SymType struct {\nyys int\nyyspan __yysource__.Span\n%s}\n\n", w.file.Union)
	case w.grammar.Union != nil:
		return w.code("type $$SymType struct {\nyys int\n%s}\n\n", w.file.Union)
	}
	return ""
}

// patchHead changes the part of goyacc's code that comes before its loop.
func (w *writer) patchHead(head string, l loop) string {
	if w.Replay {
		anchor := w.code("type $$ParserImpl struct {\n")
		head = w.patch(head, anchor, anchor+w.expand("replayFields", nil))
	}
	if l.LocalStack {
		head = w.patch(head, w.code("\tstack [$$InitialStackSize]$$SymType\n"), "")
	}
	if slices.ContainsFunc(w.grammar.Tokens, func(s *grammar.Symbol) bool { return s.Display != "" }) {
		anchor := w.code("func $$Tokname(c int) string {\n")
		head = w.patch(head, anchor, anchor+w.expand("displays", w.grammar.Tokens))
	}
	return head
}

// tokenFields returns the fields of the %union that some token has.
func (w *writer) tokenFields() []gofile.Field {
	return slices.DeleteFunc(slices.Clone(w.file.Fields), func(f gofile.Field) bool {
		return !slices.ContainsFunc(w.grammar.Tokens, func(s *grammar.Symbol) bool { return s.Tag == f.Name })
	})
}

// addParams gives each %parse-param to goyacc's yyParse, and to its method Parse.
func (w *writer) addParams(code string) string {
	for _, p := range slices.Backward(w.grammar.Params) {
		add := func(list, more string) { code = w.patch(code, w.code(list), w.code(list)+", "+more) }
		add("\tParse($$Lexer", p.Type)
		add("func $$Parse($$lex $$Lexer", p.Name+" "+p.Type)
		add("return $$NewParser().Parse($$lex", p.Name)
		add("*$$ParserImpl) Parse($$lex $$Lexer", p.Name+" "+p.Type)
	}
	return code
}
