// Package expand turns a grammar as it is written into plain rules, with a map
// back to the source. Its stages are the packages below it:
//
//	symbols  names and literals, precedence and display names
//	lexdecl  the grammar's own lexer
//	gocode   the package, its code, and the types of values
//	bison    advice on bison's declarations
//	ebnf     options, groups, repetitions, parameters, guards and forks
//	actions  each action, rewritten for each plain rule
//	report   errors, warnings and the budget, which they all share
package expand

import (
	"regexp"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/actions"
	"github.com/letlang-go/letc/internal/yacc/expand/ebnf"
	"github.com/letlang-go/letc/internal/yacc/expand/gocode"
	"github.com/letlang-go/letc/internal/yacc/expand/lexdecl"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/expand/symbols"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// A reader holds the stages of one expansion.
type reader struct {
	g       *grammar.Grammar
	log     *report.Log
	symbols *symbols.Table
	lexer   *lexdecl.Reader
	types   *gocode.Types
	rules   *ebnf.Expander
}

// Read parses a file and expands it. Generated names will start with prefix.
// It returns a grammar, perhaps with warnings, only if there is no error.
func Read(file *source.File, prefix string) (*grammar.Grammar, diag.List) {
	written, errs := syntax.Parse(file)
	if len(errs) > 0 {
		return nil, errs
	}
	return Grammar(written, prefix)
}

// Grammar is like [Read], for a file that was parsed without error.
//
// If the grammar may be written for bison, what keeps it from giving a parser
// in Go is no error here, and goes to its NotGo.
func Grammar(written *syntax.File, prefix string) (*grammar.Grammar, diag.List) {
	g := &grammar.Grammar{File: written.Source, Prefix: prefix, Names: map[string]*grammar.Symbol{}}
	r := &reader{g: g, log: report.NewLog(written.Source)}
	r.log.Go.List = slices.Clone(written.NotGo)
	r.run(written)

	found, ofGo := g.Silence(r.log.List), g.Silence(r.log.Go.List)
	if ofGo.HasErrors() && !found.HasErrors() && isForBison(written, g, ofGo) {
		g.NotGo = slices.DeleteFunc(ofGo, mayFollowFromError)
		g.NotGo.Sort()
	} else {
		found = append(found, ofGo...)
	}
	found.Sort()
	if found.HasErrors() {
		return nil, slices.DeleteFunc(found, mayFollowFromError)
	}
	return g, found
}

// isForBison reports whether a grammar with errors as Go is meant for bison. It must have no
// package, lexer, arrow or EBNF. If nothing shows another language, its actions are taken for
// Go when they use values and end no statement with a semicolon.
func isForBison(written *syntax.File, g *grammar.Grammar, ofGo diag.List) bool {
	isForeign := slices.ContainsFunc(ofGo, func(d diag.Diagnostic) bool { return d.Code == "not-go" || d.Code == "bison" })
	usesValues := false
	for a := range written.Alternatives() {
		if !a.IsPlain() {
			return false
		}
		for _, action := range a.Actions() {
			usesValues = usesValues || action.Refs != nil
			isForeign = isForeign || lastSemicolon.MatchString(g.File.Slice(action.Span))
		}
	}
	return g.Package == "" && g.Lexer == nil && !g.IsTree && (isForeign || !usesValues)
}

var lastSemicolon = regexp.MustCompile(`(?m);\s*($|\}|/[*/])`)

// mayFollowFromError reports whether a warning could be only the result of some error.
func mayFollowFromError(d diag.Diagnostic) bool {
	return d.Code == report.UnusedToken || d.Code == report.UnusedRule
}

func (r *reader) run(written *syntax.File) {
	defer func() {
		if p := recover(); p != nil && p != (report.Stopped{}) {
			panic(p)
		}
	}()
	g := r.g
	if len(written.Rules) == 0 {
		r.log.Errorf(source.Span{}, "syntax", "the grammar has no rules")
		return
	}
	dialect := r.classify(written)
	r.symbols = symbols.NewTable(g, written, r.log)
	r.types = gocode.NewTypes(g, dialect, r.symbols, r.log.Go)
	r.lexer = lexdecl.NewReader(g, r.symbols, r.log)
	r.rules = ebnf.NewExpander(g, written, r.symbols, r.lexer, r.log)

	if !r.declarations(written.Decls) {
		return
	}
	if g.Epilogue = g.File.Slice(written.Epilogue); g.Epilogue != "" {
		g.GoCode = append(g.GoCode, written.Epilogue.Sub(len("%%"), len(g.Epilogue)))
	}
	r.rules.Expand()
	r.lexer.Finish()
	r.symbols.Check(written)
	if r.log.List.HasErrors() {
		return
	}
	r.rules.CheckRepetitions()
	if !g.IsTree {
		actions.Write(g, r.lexer, r.types, r.rules, r.log)
	}
	r.symbols.Renumber()
}

// classify finds out whether the grammar has its own lexer and builds a tree, and returns the dialect of its Go.
func (r *reader) classify(written *syntax.File) gocode.Dialect {
	g, has := r.g, map[string]bool{}
	for _, d := range written.Decls {
		has[d.Keyword.Text] = true
		if d.Keyword.Text == "%token" && slices.ContainsFunc(d.Entries, func(e syntax.Entry) bool { return !e.Pattern.IsZero() }) {
			has["%lexer"] = true
		}
	}
	hasLexer := has["%lexer"] || has["%skip"] || has["%state"]
	var codes []*syntax.Action
	for a := range written.Alternatives() {
		codes = append(codes, a.Actions()...)
	}
	arrow := written.FirstArrow()
	if codes != nil && arrow.Len() > 0 {
		d := r.log.Errorf(arrow, "mixed", "a grammar cannot have both arrows and actions")
		d.Labels = []diag.Label{{Span: codes[0].Span, Message: "an action"}}
		d.Hint = "arrows build a tree, and actions build what you like: use one or the other"
	}
	g.IsTree = codes == nil && (hasLexer || arrow.Len() > 0)
	if hasLexer {
		g.Lexer, g.Locations, g.Repair = &grammar.Lexer{}, !g.IsTree, !g.IsTree
	}
	switch {
	case !hasLexer && !has["%package"]:
		return gocode.Yacc
	case has["%union"]:
		return gocode.FieldTags
	}
	return gocode.TypeTags
}

// Print returns a grammar's plain rules: in goyacc's language if that can hold them, and else in letyacc's.
func Print(written *syntax.File, g *grammar.Grammar) []byte {
	if g.FitsGoyacc() {
		return g.Plain()
	}
	var kept []source.Span
	for _, d := range written.Decls {
		if !slices.Contains([]string{"%union", "%type", "%nterm", "%fork"}, d.Keyword.Text) {
			kept = append(kept, d.Span)
		}
	}
	return g.Expanded(kept)
}
