package expand

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/bison"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// Passes over the declarations. Without its own lexer a grammar has its tokens
// declared among the other symbols, as goyacc numbers them.
const (
	settingsPass = iota
	tokensPass
	symbolsPass
)

// A declarer takes one kind of declaration.
type declarer struct {
	take func(*syntax.Decl)
	pass int  // the declarations of one pass are taken in order, after those of the pass before
	once bool // a grammar may have only one
}

func (r *reader) declarers() map[string]declarer {
	return map[string]declarer{
		"%{":               {take: r.types.Prologue},
		"%code":            {take: r.types.Code},
		"%package":         {take: r.types.PackageName, once: true},
		"%union":           {take: r.types.Union},
		"%parse-param":     {take: r.types.Params},
		"%param":           {take: r.types.Params},
		"%expect":          {take: r.allowance, once: true},
		"%expect-rr":       {take: r.allowance, once: true},
		"%locations":       {take: r.locations},
		"%repair":          {take: r.locations},
		"%nowarn":          {take: r.nowarn},
		"%message":         {take: r.lexer.Message},
		"%mistake":         {take: r.lexer.Mistake},
		"%example":         {take: r.lexer.Example},
		"%fork":            {take: r.rules.Fork},
		"%glr-parser":      {take: r.rules.Fork},
		"%define":          {take: r.define},
		"%nocase":          {take: r.lexer.NoCase},
		"%pattern":         {take: r.lexer.Patterns},
		"%lexer":           {take: r.lexer.GoFunc, once: true},
		"%filter":          {take: r.lexer.GoFunc, once: true},
		"%token":           {take: r.lexer.InMainState, pass: tokensPass},
		"%skip":            {take: r.lexer.InMainState, pass: tokensPass},
		"%include":         {take: r.lexer.InMainState, pass: tokensPass},
		"%state":           {take: r.lexer.State, pass: tokensPass},
		"%layout":          {take: r.lexer.Layout, pass: tokensPass, once: true},
		"%soft":            {take: r.lexer.Soft, pass: symbolsPass},
		"%contextual":      {take: r.lexer.Contextual, pass: symbolsPass},
		"%insert":          {take: r.lexer.Insert, pass: symbolsPass},
		"%type":            {take: r.rules.DeclareTypes, pass: symbolsPass},
		"%nterm":           {take: r.rules.DeclareTypes, pass: symbolsPass},
		"%left":            {take: r.symbols.DeclareLevel, pass: symbolsPass},
		"%right":           {take: r.symbols.DeclareLevel, pass: symbolsPass},
		"%nonassoc":        {take: r.symbols.DeclareLevel, pass: symbolsPass},
		"%precedence":      {take: r.symbols.DeclareLevel, pass: symbolsPass},
		"%start":           {take: r.rules.Start, pass: symbolsPass},
		"%error":           {take: r.errorExample, pass: symbolsPass},
		"%no-default-prec": {take: r.noDefaultPrec},
	}
}

// declarations takes all the declarations, pass by pass. It reports whether each keyword was known, since
// a misspelt one leaves the names that it declares undefined.
func (r *reader) declarations(decls []*syntax.Decl) bool {
	declarers, allKnown := r.declarers(), true
	pass := func(d *syntax.Decl) int {
		if r.g.Lexer == nil {
			return min(declarers[d.Keyword.Text].pass, tokensPass)
		}
		return declarers[d.Keyword.Text].pass
	}
	first := map[string]source.Span{}
	for _, d := range slices.SortedStableFunc(slices.Values(decls), func(a, b *syntax.Decl) int { return pass(a) - pass(b) }) {
		keyword := d.Keyword.Text
		switch how, isKnown := declarers[keyword]; {
		case !isKnown:
			if !bison.Advise(r.log, d.Keyword) {
				r.unknown(d.Keyword, maps.Keys(declarers))
				allKnown = false
			}
		case how.once && first[keyword].Len() > 0:
			r.log.Go.Again(d.Keyword.Span, first[keyword], "a grammar has only one %s", keyword)
		default:
			first[keyword] = d.Keyword.Span
			how.take(d)
		}
	}
	for _, tag := range r.symbols.Tags {
		r.types.SetTag(tag.Symbol, tag.Word, tag.At)
	}
	r.types.PackageClause()
	return allKnown
}

// otherTools holds what other tools call some of letyacc's declarations.
var otherTools = map[string]string{"%ignore": "%skip", "%whitespace": "%skip", "%extras": "%skip", "%fragment": "%pattern", "%fallback": "%soft", "%conflicts": "%fork"}

func (r *reader) unknown(keyword syntax.Word, known iter.Seq[string]) {
	d := r.log.Errorf(keyword.Span, "syntax", "`%s` is not a declaration that goyacc or letyacc knows", keyword.Text)
	if ours := otherTools[keyword.Text]; ours != "" {
		d.Fix = diag.Replacement("write `"+ours+"`", keyword.Span, ours)
	} else {
		r.log.Suggest(d, keyword, known)
	}
}

func (r *reader) define(d *syntax.Decl) {
	if setting := bison.Define(r.log, d); setting == "lr.type ielr" || setting == "lr.type canonical-lr" {
		r.g.SplitStates = true
	}
}

func (r *reader) noDefaultPrec(d *syntax.Decl) {
	r.rules.NoDefaultPrec = true
	bison.Advise(r.log, d.Keyword)
}

func (r *reader) allowance(d *syntax.Decl) {
	if !r.log.Fits(d, "2", report.IsNumber) {
		return
	}
	allowed := grammar.Allowance{Count: r.log.Number(d.Args[0]), Span: d.Span}
	if d.Keyword.Text == "%expect" {
		r.g.ShiftReduce = allowed
	} else {
		r.g.ReduceReduce = allowed
	}
}

func (r *reader) locations(d *syntax.Decl) {
	if r.log.Fits(d, "") && !r.g.IsTree {
		r.g.Locations = true
		r.g.Repair = r.g.Repair || d.Keyword.Text == "%repair"
	}
}

func (r *reader) nowarn(d *syntax.Decl) {
	if !r.log.FitsList(d, report.UnusedToken, report.IsName) {
		return
	}
	for _, code := range d.Args {
		r.g.NoWarn = append(r.g.NoWarn, code.Text)
		if !slices.Contains(report.Warnings, code.Text) {
			r.log.Suggest(r.log.Warnf(code.Span, report.IgnoredDeclaration, "no warning has the code `%s`", code.Text), code, slices.Values(report.Warnings))
		}
	}
}

// errorExample takes goyacc's %error TOKEN... : "message".
func (r *reader) errorExample(d *syntax.Decl) {
	words, last := []string{"%error"}, len(d.Args)-1
	for _, word := range d.Args[:last] {
		if r.g.Names[word.Text] != nil || r.g.Lexer != nil && word.IsQuoted() {
			word.Text = r.symbols.Lookup(word).Name
		}
		words = append(words, word.Text)
	}
	r.g.ErrorExamples = append(r.g.ErrorExamples, grammar.Code{Text: strings.Join(append(words, ":", d.Args[last].Text), " "), Span: d.Span})
}
