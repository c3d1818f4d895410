package symbols

import (
	"cmp"
	"maps"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// Check reports symbols that are undefined, unused, or not told apart.
func (t *Table) Check(written *syntax.File) {
	known := slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(t.RuleNames)), maps.Keys(t.TokenNames)))
	for _, s := range t.g.Nonterminals[1:] {
		switch {
		case len(s.Rules) > 0:
		case !t.InRules[s] && !s.InStart: // bison only warns of one that %type alone names
			t.log.Suggest(t.log.Go.Errorf(s.Span, "undefined", "`%s` is not defined", s), syntax.Word{Text: s.Name, Span: s.Span}, known)
		case t.RuleNames[s.Name]:
			t.log.Errorf(s.Span, "arguments", "`%s` has parameters, so it cannot be a start symbol", s)
		default:
			d := t.log.Errorf(s.Span, "undefined", "`%s` is not defined", s)
			d.Hint = cmp.Or(syntax.SpaceHint(s.Name), "give it a rule, or declare it with %token")
			if s.Name == "list" {
				d.Hint = "in `list(X, sep)` the `(` must touch the name, or it starts a group"
			}
			t.log.Suggest(d, syntax.Word{Text: s.Name, Span: s.Span}, known)
		}
	}
	byCode := map[int]*grammar.Symbol{}
	for _, s := range t.g.Tokens {
		if other := byCode[s.Code]; other != nil {
			d := t.log.Go.Errorf(s.Span, grammar.Miscompile, "the tokens `%s` and `%s` have the same code, %d", other, s, s.Code)
			d.Hint = "the parser could not tell them apart"
			if other.Span.Len() > 0 {
				d.Labels = []diag.Label{{Span: other.Span, Message: "the other one"}}
			}
		}
		byCode[s.Code] = s
		t.checkUse(s)
	}
	t.checkDisplays(written)
}

// checkUse warns of a token that does nothing. The tables show whether a precedence does.
func (t *Table) checkUse(s *grammar.Symbol) {
	if s.Number > grammar.UnknownToken && !t.Used[s] && s.Precedence.Level == 0 {
		t.log.Go.Warnf(s.Span, report.UnusedToken, "no rule uses the token `%s`", s).Hint = "if that is meant, add `%nowarn " + report.UnusedToken + "`"
	}
}

// checkDisplays reports the grammars that goyacc and letyacc would both take, and
// read differently: to goyacc, %token NUM "+" declares two tokens.
func (t *Table) checkDisplays(written *syntax.File) {
	isLong := func(entry syntax.Entry) bool { return isLongString(entry.Display) }
	if len(t.displays) == 0 || t.g.Lexer != nil || slices.ContainsFunc(t.displays, isLong) {
		return // goyacc would not take this file
	}
	isYacc := isYacc(written)
	for _, entry := range t.displays {
		name, word := entry.Name.Text, entry.Display
		switch {
		case t.spelt[word.Text] && t.spelt[name]:
			t.log.Go.Errorf(word.Span, "name", "%s could be the display name of `%s`, or another token", word.Text, name).Hint =
				"for a token of its own, use single quotes; for a display name, spell the token one way in the rules"
		case isYacc:
			t.log.Go.Warnf(word.Span, report.DisplayName, "%s is the display name of `%s`, but goyacc would take it for another token", word.Text, name).Hint =
				"for a token of its own, use single quotes; if a display name is meant, add `%nowarn " + report.DisplayName + "`"
		}
	}
}

var yaccDeclarations = []string{"%{", "%union", "%token", "%type", "%left", "%right", "%nonassoc", "%start", "%error"}

// isYacc reports whether a grammar has nothing that goyacc would refuse to read, but for display names.
func isYacc(file *syntax.File) bool {
	for _, d := range file.Decls {
		if !slices.Contains(yaccDeclarations, d.Keyword.Text) || d.Keyword.Text == "%start" && len(d.Args) > 1 {
			return false
		}
	}
	hasLabel := func(item *syntax.Item) bool { return !item.Label.IsZero() }
	hasLocation := func(a *syntax.Action) bool {
		return slices.ContainsFunc(a.Refs, func(ref syntax.Ref) bool { return ref.IsLocation })
	}
	for a := range file.Alternatives() {
		if !a.IsPlain() || a.Node.Text+a.Empty.Text != "" || slices.ContainsFunc(a.Items, hasLabel) || slices.ContainsFunc(a.Actions(), hasLocation) {
			return false
		}
	}
	return true
}
