package expand

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// MaxPattern is the length in bytes of a pattern whose sub-patterns are written out.
const MaxPattern = 1 << 16

type lexerTable struct {
	subs         map[string]syntax.Word              // each %pattern, written out, at its name
	states       map[string]source.Span              // where each is declared
	stateUses    []syntax.Word                       // after %push and %include
	firstRule    map[*grammar.Symbol]grammar.LexRule // of each token that has one
	skipped      map[*grammar.Symbol]source.Span     // the names of %skip
	inState      map[stateToken]bool                 // it has a rule there
	contextualAt []source.Span                       // where %contextual names each of its tokens
	bare         []int                               // the rules that name a token, and do not say what it matches
}

type stateToken struct {
	state string
	token *grammar.Symbol
}

// needsLexer reports whether the grammar has its own, which a declaration needs.
func (e *expander) needsLexer(keyword syntax.Word) bool {
	if e.Lexer == nil {
		e.errorf(keyword.Span, "lexer", "`%s` needs the grammar's own lexer", keyword.Text).Hint = "give the tokens patterns, as in `%token NAME /[a-z]+/`"
	}
	return e.Lexer != nil
}

func (e *expander) nocase(d *syntax.Decl) {
	if e.fits(d, "") && e.needsLexer(d.Keyword) {
		e.Lexer.NoCase = true
	}
}

// goFunc takes %lexer or %filter.
func (e *expander) goFunc(d *syntax.Decl) {
	isFunc := func(w syntax.Word) bool {
		pkg, name, isQualified := strings.Cut(w.Text, ".")
		return isGoName(syntax.Word{Text: pkg}) && (!isQualified || isGoName(syntax.Word{Text: name}))
	}
	switch {
	case !e.fits(d, "tokens", isFunc) || !e.needsLexer(d.Keyword):
	case d.Keyword.Text == "%lexer":
		e.Lexer.Func = d.Args[0].Text
	default:
		e.Lexer.Filter = d.Args[0].Text
	}
}

func (e *expander) layout(d *syntax.Decl) {
	var tokens []*grammar.Symbol
	for _, entry := range d.Entries {
		if s := e.token(d, entry); !s.IsLiteral() && s.Number > grammar.UnknownToken && !slices.Contains(tokens, s) {
			tokens = append(tokens, s)
		}
	}
	switch {
	case len(tokens) != len(d.Entries) || len(tokens) != 1 && len(tokens) != 3:
		e.errorf(d.Span, "syntax", "`%%layout` is written as in `%%layout NEWLINE INDENT DEDENT`, or `%%layout NEWLINE`")
	case !e.needsLexer(d.Keyword):
	case len(tokens) == 1:
		e.Lexer.Newline = tokens[0]
	default:
		e.Lexer.Newline, e.Lexer.Indent, e.Lexer.Dedent = tokens[0], tokens[1], tokens[2]
	}
}

// put sets an entry of a map that may be nil.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func (e *expander) state(d *syntax.Decl) {
	put(&e.states, d.Args[0].Text, d.Args[0].Span)
	for _, inner := range d.Body {
		e.lexRules(inner, d.Args[0].Text)
	}
}

func (e *expander) inMainState(d *syntax.Decl) { e.lexRules(d, grammar.MainState) }

// lexRules takes %token, %skip or %include in a state.
func (e *expander) lexRules(d *syntax.Decl, state string) {
	if d.Keyword.Text == "%include" && e.fitsList(d, grammar.MainState, isName) && e.needsLexer(d.Keyword) {
		for _, word := range d.Args {
			e.stateUses = append(e.stateUses, word)
			e.Lexer.Rules = append(e.Lexer.Rules, grammar.LexRule{State: state, Include: word.Text, Span: word.Span})
		}
	}
	for _, entry := range d.Entries {
		rule := grammar.LexRule{State: state, Skip: d.Keyword.Text == "%skip", Push: entry.Push.Text, Pop: !entry.Pop.IsZero(), Span: entry.Name.Span}
		if !entry.Name.IsZero() && !(rule.Skip && entry.Name.IsQuoted()) {
			rule.Token = e.token(d, entry)
		}
		if entry.Pattern.IsZero() {
			e.checkQuoted(cmp.Or(entry.Display, entry.Name))
		}
		if e.Lexer == nil {
			if rule.Pop || rule.Push != "" {
				e.needsLexer(syntax.Word{Text: cmp.Or(entry.Pop.Text, "%push"), Span: cmp.Or(entry.Pop.Span, entry.Push.Span)})
			}
			continue
		}
		if rule.Push != "" {
			e.stateUses = append(e.stateUses, entry.Push)
		}
		switch {
		case !entry.Pattern.IsZero():
			rule.Pattern, rule.Span = e.writeOut(entry.Pattern, false), entry.Pattern.Span
		case entry.Name.IsQuoted() && (rule.Skip || rule.Token.IsLiteral() || !isDescription(rule.Token.Display)):
			rule.Literal = e.unquote(entry.Name)
		}
		e.addLexRule(rule)
	}
}

// likePattern finds a class with a range, a negated one, or one that is repeated.
var likePattern = regexp.MustCompile(`\[.*\w-\w.*\]|\[\^.+\]|(\[.+\]|\\[dsw])[+*]`)

// checkQuoted warns of a pattern that is written in quotes.
func (e *expander) checkQuoted(word syntax.Word) {
	if !word.IsZero() && word.IsQuoted() && likePattern.MatchString(word.Text) {
		e.warnf(word.Span, quotedPattern, "%s looks like a pattern, but in quotes it is plain text", word.Text).Hint =
			"a pattern goes between slashes, as in `%token NAME /[a-z]+/`; if the text is meant, add `%nowarn " + quotedPattern + "`"
	}
}

// addLexRule adds a rule. One that does not yet say what it matches is completed later.
func (e *expander) addLexRule(rule grammar.LexRule) {
	s := rule.Token
	switch {
	case s != nil && s.Number <= grammar.UnknownToken:
		e.errorf(rule.Span, "lexer", "`%s` is the parser's own token, so the lexer cannot make it", s)
	case rule.Pattern == "" && rule.Literal == "":
		e.bare = append(e.bare, len(e.Lexer.Rules))
	case s != nil:
		if first, ok := e.firstRule[s]; !ok {
			put(&e.firstRule, s, rule)
		} else if first.Skip != rule.Skip {
			e.again(rule.Span, first.Span, "`%s` is both a token and skipped text", s)
		}
		if rule.Skip {
			put(&e.skipped, s, rule.Span)
		}
		put(&e.inState, stateToken{rule.State, s}, true)
	}
	e.Lexer.Rules = append(e.Lexer.Rules, rule)
}

// finishLexer adds the rules of literals, once the grammar's rules are known.
func (e *expander) finishLexer() {
	if e.Lexer == nil {
		return
	}
	if e.Lexer.Func != "" {
		e.checkNoPatterns()
		return
	}
	for _, i := range e.bare {
		e.complete(&e.Lexer.Rules[i])
	}
	e.Lexer.Rules = slices.DeleteFunc(e.Lexer.Rules, func(r grammar.LexRule) bool { return r.Pattern+r.Literal+r.Include == "" })
	for _, s := range e.Tokens[grammar.UnknownToken:] {
		switch first, hasRule := e.firstRule[s]; {
		case hasRule && e.IsLayout(s):
			e.errorf(first.Span, "lexer", "%%layout makes `%s`, so it cannot have a pattern", s)
		case hasRule || e.IsLayout(s) || !e.inRight[s]:
		case s.IsLiteral():
			e.addLexRule(grammar.LexRule{State: grammar.MainState, Token: s, Literal: s.Display, Span: s.Span})
		case e.Lexer.Filter == "" && !e.isInserted(s):
			e.errorf(s.Span, "lexer", "the token `%s` has no pattern", s).Hint = "the grammar has its own lexer, so write it as in `%token " + s.Name + " /[a-z]+/`"
		}
	}
	for i, s := range e.Lexer.Contextual {
		if _, hasRule := e.firstRule[s]; !hasRule && (e.hasNoText(s) || e.Lexer.Filter != "") {
			e.errorf(e.contextualAt[i], "lexer", "`%s` has no pattern, so it cannot be contextual", s)
		}
	}
	states := append(slices.Sorted(maps.Keys(e.states)), grammar.MainState)
	for _, use := range e.stateUses {
		if _, ok := e.states[use.Text]; !ok && use.Text != grammar.MainState {
			e.suggest(e.errorf(use.Span, "undefined", "there is no %%state `%s`", use.Text), use, states)
		}
	}
}

// complete makes a token that is only named match what it does elsewhere, or
// else the display name that spells it.
func (e *expander) complete(rule *grammar.LexRule) {
	s := rule.Token
	first, hasRule := e.firstRule[s]
	moves := rule.Push != "" || rule.Pop
	switch {
	case e.IsLayout(s):
		return
	case hasRule && !moves && (rule.State == grammar.MainState && first.Literal == "" || e.inState[stateToken{rule.State, s}]):
		return // the mention gives a type or a code
	case hasRule:
		rule.Pattern, rule.Literal, rule.Skip = first.Pattern, first.Literal, first.Skip
	case s.Display != "" && !isDescription(s.Display):
		rule.Literal = s.Display
		put(&e.firstRule, s, *rule)
	}
	put(&e.inState, stateToken{rule.State, s}, true)
}

func (e *expander) checkNoPatterns() {
	for _, rule := range e.Lexer.Rules {
		if rule.Pattern != "" || rule.Skip || rule.State != grammar.MainState || rule.Push != "" || rule.Pop {
			e.errorf(rule.Span, "lexer", "`%s` makes all the tokens, so this would not be used", e.Lexer.Func).Hint =
				"to work on the tokens that patterns make, use %filter in place of %lexer"
		}
	}
	e.Lexer.Rules = nil
}

func (e *expander) subpatterns(d *syntax.Decl) {
	for _, entry := range d.Entries {
		if first, ok := e.subs[entry.Name.Text]; ok {
			e.again(entry.Name.Span, first.Span, "there is already a %%pattern `%s`", entry.Name.Text)
		}
		put(&e.subs, entry.Name.Text, syntax.Word{Text: e.writeOut(entry.Pattern, true), Span: entry.Name.Span})
	}
}

// writeOut returns a pattern without its slashes, and with its sub-patterns in
// place. The groups of a sub-pattern capture nothing, so that it shifts no \1.
func (e *expander) writeOut(pattern syntax.Word, isSub bool) string {
	var out strings.Builder
	at := 1
	for piece := range syntax.Pieces(pattern.Text[1 : len(pattern.Text)-1]) {
		span := pattern.Span.Sub(at, at+len(piece))
		at += len(piece)
		switch {
		case piece[0] == '{' && len(piece) > 1:
			out.WriteString("(?:" + e.subpattern(syntax.Word{Text: piece[1 : len(piece)-1], Span: span.Sub(1, len(piece)-1)}) + ")")
		case isSub && piece[0] == '(' && piece != "(?":
			out.WriteString("(?:")
		case isSub && len(piece) == 2 && piece[0] == '\\' && '1' <= piece[1] && piece[1] <= '9':
			e.errorf(span, "pattern", "a %%pattern cannot refer back to a group").Hint = "put the group and this in the token's own pattern"
		case piece == `\/` || strings.HasPrefix(piece, `\Q`):
			out.WriteString(strings.ReplaceAll(piece, `\/`, "/"))
		default:
			out.WriteString(piece)
		}
		if out.Len() > MaxPattern {
			e.stop(pattern.Span, "", "with its sub-patterns written out, this pattern passes %d bytes", MaxPattern)
		}
	}
	e.spend(out.Len(), pattern.Span)
	return out.String()
}

func (e *expander) subpattern(name syntax.Word) string {
	sub, ok := e.subs[name.Text]
	if !ok {
		d := e.errorf(name.Span, "undefined", "there is no %%pattern `%s` before this", name.Text)
		d.Hint = "declare it as in `%pattern " + name.Text + " /[0-9]+/`; a brace that stands for itself is `\\{`"
		e.suggest(d, name, slices.Sorted(maps.Keys(e.subs)))
	}
	return sub.Text
}
