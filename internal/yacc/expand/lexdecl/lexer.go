// Package lexdecl reads the declarations of a grammar's own lexer into a [grammar.Lexer].
package lexdecl

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/expand/symbols"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// A Reader takes the declarations of a grammar's own lexer. Without one it takes only %token, and refuses the rest.
type Reader struct {
	g       *grammar.Grammar
	log     *report.Log
	symbols *symbols.Table

	subs         map[string]syntax.Word              // each %pattern, written out, at its name
	states       map[string]source.Span              // where each is declared
	stateUses    []syntax.Word                       // after %push and %include
	firstRule    map[*grammar.Symbol]grammar.LexRule // of each token that has one
	skipped      map[*grammar.Symbol]source.Span     // the names of %skip
	inState      map[stateToken]bool                 // it has a rule there
	bare         []int                               // the rules that name a token, and do not say what it matches
	contextualAt []source.Span                       // where %contextual names each of its tokens
}

type stateToken struct {
	state string
	token *grammar.Symbol
}

// NewReader returns a reader that fills in g.Lexer, if that is not nil.
func NewReader(g *grammar.Grammar, table *symbols.Table, log *report.Log) *Reader {
	return &Reader{
		g: g, log: log, symbols: table,
		subs: map[string]syntax.Word{}, states: map[string]source.Span{grammar.MainState: {}}, inState: map[stateToken]bool{},
		firstRule: map[*grammar.Symbol]grammar.LexRule{}, skipped: map[*grammar.Symbol]source.Span{},
	}
}

// Require reports whether the grammar has its own lexer, and if not refuses the keyword that needs one.
func (l *Reader) Require(keyword syntax.Word) bool { return l.require(l.log, keyword) }

// RequireForGo is like Require, but a grammar for bison may have the keyword.
func (l *Reader) RequireForGo(keyword syntax.Word) bool { return l.require(l.log.Go, keyword) }

func (l *Reader) require(log *report.Log, keyword syntax.Word) bool {
	if l.g.Lexer == nil {
		log.Errorf(keyword.Span, "lexer", "`%s` needs the grammar's own lexer", keyword.Text).Hint = "give the tokens patterns, as in `%token NAME /[a-z]+/`"
	}
	return l.g.Lexer != nil
}

// NoCase takes %nocase.
func (l *Reader) NoCase(d *syntax.Decl) {
	if l.log.Fits(d, "") && l.Require(d.Keyword) {
		l.g.Lexer.NoCase = true
	}
}

// GoFunc takes %lexer or %filter.
func (l *Reader) GoFunc(d *syntax.Decl) {
	isFunc := func(w syntax.Word) bool {
		pkg, name, isQualified := strings.Cut(w.Text, ".")
		return report.IsGoName(syntax.Word{Text: pkg}) && (!isQualified || report.IsGoName(syntax.Word{Text: name}))
	}
	switch {
	case !l.log.Fits(d, "tokens", isFunc) || !l.Require(d.Keyword):
	case d.Keyword.Text == "%lexer":
		l.g.Lexer.Func = d.Args[0].Text
	default:
		l.g.Lexer.Filter = d.Args[0].Text
	}
}

// Layout takes %layout.
func (l *Reader) Layout(d *syntax.Decl) {
	var tokens []*grammar.Symbol
	for _, entry := range d.Entries {
		if s := l.symbols.DeclareToken(entry); !s.IsLiteral() && s.Number > grammar.UnknownToken && !slices.Contains(tokens, s) {
			tokens = append(tokens, s)
		}
	}
	switch {
	case len(tokens) != len(d.Entries) || len(tokens) != 1 && len(tokens) != 3:
		l.log.Errorf(d.Span, "syntax", "`%%layout` is written as in `%%layout NEWLINE INDENT DEDENT`, or `%%layout NEWLINE`")
	case !l.Require(d.Keyword):
	case len(tokens) == 1:
		l.g.Lexer.Newline = tokens[0]
	default:
		l.g.Lexer.Newline, l.g.Lexer.Indent, l.g.Lexer.Dedent = tokens[0], tokens[1], tokens[2]
	}
}

// State takes %state.
func (l *Reader) State(d *syntax.Decl) {
	l.states[d.Args[0].Text] = d.Args[0].Span
	for _, inner := range d.Body {
		l.lexRules(inner, d.Args[0].Text)
	}
}

// InMainState takes %token, %skip or %include outside any %state.
func (l *Reader) InMainState(d *syntax.Decl) { l.lexRules(d, grammar.MainState) }

// lexRules takes %token, %skip or %include in a state.
func (l *Reader) lexRules(d *syntax.Decl, state string) {
	if d.Keyword.Text == "%include" && l.log.FitsList(d, grammar.MainState, report.IsName) && l.Require(d.Keyword) {
		for _, word := range d.Args {
			l.stateUses = append(l.stateUses, word)
			l.g.Lexer.Rules = append(l.g.Lexer.Rules, grammar.LexRule{State: state, Include: word.Text, Span: word.Span})
		}
	}
	for _, entry := range d.Entries {
		rule := grammar.LexRule{State: state, Skip: d.Keyword.Text == "%skip", Push: entry.Push.Text, Pop: !entry.Pop.IsZero(), Span: entry.Name.Span}
		if !entry.Name.IsZero() && !(rule.Skip && entry.Name.IsQuoted()) {
			rule.Token = l.symbols.DeclareToken(entry)
		}
		if entry.Pattern.IsZero() {
			l.checkQuoted(cmp.Or(entry.Display, entry.Name))
		}
		if l.g.Lexer == nil {
			if rule.Pop || rule.Push != "" {
				l.Require(syntax.Word{Text: cmp.Or(entry.Pop.Text, "%push"), Span: cmp.Or(entry.Pop.Span, entry.Push.Span)})
			}
			continue
		}
		if rule.Push != "" {
			l.stateUses = append(l.stateUses, entry.Push)
		}
		switch {
		case !entry.Pattern.IsZero():
			rule.Pattern, rule.Span = l.writeOut(entry.Pattern, false), entry.Pattern.Span
		case entry.Name.IsQuoted() && (rule.Skip || rule.Token.IsLiteral() || !symbols.IsDescription(rule.Token.Display)):
			rule.Literal = l.symbols.Unquote(entry.Name)
		}
		l.addLexRule(rule)
	}
}

// addLexRule adds a rule. One that does not yet say what it matches is completed later.
func (l *Reader) addLexRule(rule grammar.LexRule) {
	s := rule.Token
	switch {
	case s != nil && s.Number <= grammar.UnknownToken:
		l.log.Errorf(rule.Span, "lexer", "`%s` is the parser's own token, so the lexer cannot make it", s)
	case rule.Pattern == "" && rule.Literal == "":
		l.bare = append(l.bare, len(l.g.Lexer.Rules))
	case s != nil:
		if first, ok := l.firstRule[s]; !ok {
			l.firstRule[s] = rule
		} else if first.Skip != rule.Skip {
			l.log.Again(rule.Span, first.Span, "`%s` is both a token and skipped text", s)
		}
		if rule.Skip {
			l.skipped[s] = rule.Span
			l.symbols.Used[s] = true
		}
		l.inState[stateToken{rule.State, s}] = true
	}
	l.g.Lexer.Rules = append(l.g.Lexer.Rules, rule)
}

// Finish adds the rules of literals, once the grammar's rules are known.
func (l *Reader) Finish() {
	if l.g.Lexer == nil {
		return
	}
	if l.g.Lexer.Func != "" {
		l.checkNoPatterns()
		return
	}
	for _, i := range l.bare {
		l.complete(&l.g.Lexer.Rules[i])
	}
	l.g.Lexer.Rules = slices.DeleteFunc(l.g.Lexer.Rules, func(r grammar.LexRule) bool { return r.Pattern+r.Literal+r.Include == "" })
	for _, s := range l.g.Tokens[grammar.UnknownToken:] {
		switch first, hasRule := l.firstRule[s]; {
		case hasRule && l.g.IsLayout(s):
			l.log.Errorf(first.Span, "lexer", "%%layout makes `%s`, so it cannot have a pattern", s)
		case hasRule || l.g.IsLayout(s) || !l.symbols.InRules[s]:
		case s.IsLiteral():
			l.addLexRule(grammar.LexRule{State: grammar.MainState, Token: s, Literal: s.Display, Span: s.Span})
		case l.g.Lexer.Filter == "" && !l.isInserted(s):
			l.log.Errorf(s.Span, "lexer", "the token `%s` has no pattern", s).Hint = "the grammar has its own lexer, so write it as in `%token " + s.Name + " /[a-z]+/`"
		}
	}
	for i, s := range l.g.Lexer.Contextual {
		if _, hasRule := l.firstRule[s]; !hasRule && (l.HasNoText(s) || l.g.Lexer.Filter != "") {
			l.log.Errorf(l.contextualAt[i], "lexer", "`%s` has no pattern, so it cannot be contextual", s)
		}
	}
	l.checkSkips()
	for _, use := range l.stateUses {
		if _, ok := l.states[use.Text]; !ok {
			l.log.Suggest(l.log.Errorf(use.Span, "undefined", "there is no %%state `%s`", use.Text), use, maps.Keys(l.states))
		}
	}
}

// complete fills in a rule that only names its token. It copies the token's first
// pattern or literal, or else takes its display name as the literal.
func (l *Reader) complete(rule *grammar.LexRule) {
	s := rule.Token
	first, hasRule := l.firstRule[s]
	moves := rule.Push != "" || rule.Pop
	switch {
	case l.g.IsLayout(s):
		return
	case hasRule && !moves && (rule.State == grammar.MainState && first.Literal == "" || l.inState[stateToken{rule.State, s}]):
		return // the mention gives a type or a code
	case hasRule:
		rule.Pattern, rule.Literal, rule.Skip = first.Pattern, first.Literal, first.Skip
	case s.Display != "" && !symbols.IsDescription(s.Display):
		rule.Literal = s.Display
		l.firstRule[s] = *rule
	}
	l.inState[stateToken{rule.State, s}] = true
}

func (l *Reader) checkNoPatterns() {
	for _, rule := range l.g.Lexer.Rules {
		if rule.Pattern != "" || rule.Skip || rule.State != grammar.MainState || rule.Push != "" || rule.Pop {
			l.log.Errorf(rule.Span, "lexer", "`%s` makes all the tokens, so this would not be used", l.g.Lexer.Func).Hint =
				"to work on the tokens that patterns make, use %filter in place of %lexer"
		}
	}
	l.g.Lexer.Rules = nil
}

// IsFixed reports whether a token's text is always the same, so that its value tells nothing.
func (l *Reader) IsFixed(s *grammar.Symbol) bool {
	return s.IsLiteral() || l.firstRule[s].Literal != "" || l.HasNoText(s)
}
