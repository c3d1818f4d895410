package expand

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// The codes of warnings.
const (
	ambiguousName      = "ambiguous-name"
	displayName        = "display-name"
	ignoredDeclaration = "ignored-declaration"
	quotedPattern      = "quoted-pattern"
	secondStart        = "second-start"
	staleValue         = "stale-value"
	unusedRule         = "unused"
	unusedToken        = "unused-token"
)

// warnings holds the codes that %nowarn takes: this package's, and those of the later stages.
var warnings = []string{
	ambiguousName, displayName, ignoredDeclaration, quotedPattern, secondStart, staleValue, unusedRule, unusedToken,
	"cycle", "lost-lookahead", "merged-state", "slow", "unrun", "unused-precedence",
}

// suggest offers the known name that is nearest to a wrong one, if any is near.
func (e *expander) suggest(d *diag.Diagnostic, wrong syntax.Word, known []string) {
	const maxLength = 64
	if len(e.found) > diag.MaxErrors || len(wrong.Text) > maxLength {
		return
	}
	best, least := "", max(1, len(wrong.Text)/3)+1
	text := strings.ToLower(wrong.Text)
	for _, name := range known {
		lower := strings.ToLower(name)
		if name == wrong.Text || len(name) > maxLength {
			continue
		}
		distance := levenshtein.ComputeDistance(text, lower)
		if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(text))), slices.Sorted(slices.Values([]rune(lower)))) {
			distance = 1 // two letters have changed places
		}
		if distance < least && distance < len(text) {
			best, least = name, distance
		}
	}
	if best != "" {
		d.Fix = diag.Replacement("did you mean `"+best+"`?", wrong.Span, best)
	}
}

// names returns those of the symbols that the author can write.
func names(symbols []*grammar.Symbol) []string {
	var list []string
	for _, s := range symbols {
		if s.Helper == grammar.NoHelper && s.Name[0] != '$' && !s.IsLiteral() && (s.IsToken || len(s.Rules) > 0) {
			list = append(list, s.Name)
		}
	}
	return list
}

func (e *expander) checkSymbols() {
	known := slices.Concat(names(e.Nonterminals), names(e.Tokens))
	for _, s := range e.Nonterminals[1:] {
		switch {
		case len(s.Rules) > 0:
		case e.templates[s.Name] != nil:
			e.errorf(s.Span, "arguments", "`%s` has parameters, so it cannot be a start symbol", s)
		default:
			d := e.errorf(s.Span, "undefined", "`%s` is not defined", s)
			d.Hint = cmp.Or(syntax.SpaceHint(s.Name), "give it a rule, or declare it with %token")
			if s.Name == "list" {
				d.Hint = "in `list(X, sep)` the `(` must touch the name, or it starts a group"
			}
			e.suggest(d, syntax.Word{Text: s.Name, Span: s.Span}, known)
		}
	}
	byCode := map[int]*grammar.Symbol{}
	for _, s := range e.Tokens {
		if other := byCode[s.Code]; other != nil {
			d := e.errorf(s.Span, grammar.Miscompile, "the tokens `%s` and `%s` have the same code, %d", other, s, s.Code)
			d.Hint = "the parser could not tell them apart"
			if other.Span.Len() > 0 {
				d.Labels = []diag.Label{{Span: other.Span, Message: "the other one"}}
			}
		}
		byCode[s.Code] = s
		e.checkUse(s)
	}
	for _, name := range slices.Sorted(maps.Keys(e.templates)) {
		if t := e.templates[name]; t.instances == nil {
			e.warnf(t.name().Span, unusedRule, "`%s` is never used", t)
		}
	}
	e.checkDisplays()
}

// checkUse warns of a token that does nothing. The tables show whether a precedence does.
func (e *expander) checkUse(s *grammar.Symbol) {
	_, isSkipped := e.skipped[s]
	if s.Number > grammar.UnknownToken && !e.used[s] && !isSkipped && s.Precedence.Level == 0 {
		e.warnf(s.Span, unusedToken, "no rule uses the token `%s`", s).Hint = "if that is meant, add `%nowarn " + unusedToken + "`"
	}
}

// checkDisplays minds the grammars that goyacc and letyacc would both take, and
// read differently: to goyacc, %token NUM "+" declares two tokens.
func (e *expander) checkDisplays() {
	isLong := func(entry syntax.Entry) bool { return utf8.RuneCountInString(e.unquote(entry.Display)) > 1 }
	if len(e.displays) == 0 || e.Lexer != nil || slices.ContainsFunc(e.displays, isLong) {
		return // goyacc would not take this file
	}
	isYacc := isYacc(e.written)
	for _, entry := range e.displays {
		name, word := entry.Name.Text, entry.Display
		switch {
		case e.inRules[word.Text] && e.inRules[name]:
			e.errorf(word.Span, "name", "%s could be the display name of `%s`, or another token", word.Text, name).Hint =
				"for a token of its own, use single quotes; for a display name, spell the token one way in the rules"
		case isYacc:
			e.warnf(word.Span, displayName, "%s is the display name of `%s`, but goyacc would take it for another token", word.Text, name).Hint =
				"for a token of its own, use single quotes; if a display name is meant, add `%nowarn " + displayName + "`"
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
	isNew := func(item *syntax.Item) bool {
		return !item.Label.IsZero() || item.Kind != syntax.Symbol && item.Kind != syntax.MidRule
	}
	hasLocation := func(a *syntax.Action) bool {
		return slices.ContainsFunc(a.Refs, func(ref syntax.Ref) bool { return ref.IsLocation })
	}
	for _, rule := range file.Rules {
		for _, a := range rule.Alternatives {
			if !a.Node.IsZero() || !a.Empty.IsZero() || slices.ContainsFunc(a.Items, isNew) || slices.ContainsFunc(actionsOf(a), hasLocation) {
				return false
			}
		}
	}
	return true
}

// checkRepetitions refuses one that could go round without reading anything.
func (e *expander) checkRepetitions() {
	if len(e.bodies) == 0 {
		return
	}
	nullable := automaton.Nullable(e.Grammar)
	isNeeded := func(s *grammar.Symbol) bool { return s.IsToken || !nullable[s.Number] }
	for _, s := range e.Nonterminals {
		for _, rule := range s.Rules {
			if s.Helper == grammar.Repetition && len(rule.Right) > 0 && rule.Right[0] == s && !slices.ContainsFunc(rule.Right[1:], isNeeded) {
				e.errorf(s.Span, "repetition", "`%s` repeats something that may be empty", s).Hint =
					"any input could then be read in endless ways; repeat only what takes at least one token"
			}
		}
	}
}
