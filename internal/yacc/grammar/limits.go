package grammar

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

// Past these limits goyacc's packed fields overflow, and it says nothing.
const (
	maxLevels = 63
	maxTags   = 63
	maxTokens = 4095
	maxStates = 8190 // where state numbers run into the codes for "error" and "accept"
)

// Miscompile is the code of a refusal: goyacc would take the grammar, and
// write a parser that does something else.
const Miscompile = "miscompile"

// CheckGoyacc returns the reasons why goyacc cannot make the parser of a
// grammar with so many states. No other use of the grammar has these limits.
func (g *Grammar) CheckGoyacc(states int) diag.List {
	if g.IsForBison() {
		return g.NotGo
	}
	var list diag.List
	refuse := func(span source.Span, code, hint, format string, args ...any) {
		d := diag.Errorf(g.File, span, code, format, args...)
		d.Hint = hint
		list = append(list, d)
	}
	tags, tooHigh := map[string]bool{}, false
	for _, s := range g.Tokens[UnknownToken:] {
		if s.Precedence.Level > maxLevels && !tooHigh {
			tooHigh = true
			refuse(s.Precedence.Span, Miscompile, "goyacc keeps a level in six bits, so later ones would wrap round; merge levels, or give some rules of their own",
				"more than %d precedence levels", maxLevels)
		}
		if s.Tag != "" && len(tags) < maxTags {
			tags[s.Tag] = true
		}
		if s.Tag != "" && !tags[s.Tag] {
			refuse(s.Span, Miscompile, "goyacc keeps a token's tag in six bits, so its value would be read from another field; let tokens share fields",
				"the token `%s` has a type tag that is not among the first %d", s, maxTags)
		}
		if !s.IsLiteral() && s.Name[0] != '$' && !token.IsIdentifier(s.Name) {
			refuse(s.Span, "name", "each named token becomes a Go constant", "`%s` cannot be the name of a token", s)
		}
	}
	if len(g.Tokens) > maxTokens {
		refuse(g.Tokens[maxTokens].Span, Miscompile, "goyacc would take this one and the rest for nonterminals", "more than %d tokens", maxTokens)
	}
	if states >= maxStates {
		refuse(g.Start().Span, Miscompile, "goyacc would take a shift to a later state for an error, or for the end of the parse; split the grammar",
			"the grammar has %d states or more", maxStates)
	}
	for _, span := range g.RawStrings {
		text := g.File.Slice(span)
		misleads := func(r *Rule) bool { return r.Action.Contains(span) && isMisread(r.Code) }
		if strings.ContainsAny(text, "\r\n") || mayMislead(text) && slices.ContainsFunc(g.Rules, misleads) {
			refuse(span, Miscompile, "goyacc reads a raw string as code: it indents its lines, expands `$`, and counts its quotes and braces; use double quotes, or a constant",
				"goyacc would misread this raw string")
		}
	}
	return list
}

// How goyacc finds a string or a character in an action, and the start of a `$` value.
const (
	quotedText  = `"([^"\\\r\n]|\\.)*"|'([^'\\\r\n]|\\.)*'`
	dollarValue = `\$([$<\w.\x{A0}-\x{10FFFF}]|-[\w.$])`
)

var (
	quoted  = regexp.MustCompile(quotedText)
	special = regexp.MustCompile(`["']|/[/*]|` + dollarValue)
)

// mayMislead reports whether a raw string of one line holds something that goyacc, which
// reads it as code, would act on. Only isMisread can tell whether that does harm.
func mayMislead(text string) bool {
	code := quoted.ReplaceAllString(text, " ")
	depth := 0
	for _, c := range code {
		switch c {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth < 0 {
			return true
		}
	}
	return depth > 0 || special.MatchString(code)
}

// pieces matches what goyacc looks for in an action: comments, strings, `$` values, and single marks.
const pieces = `//[^\r\n]*|/\*(?s:.*?)\*/|` + quotedText + `|` + dollarValue + `|/\*|["'{};]`

var asGoyacc, asGo = regexp.MustCompile(pieces), regexp.MustCompile("`[^`]*`|" + pieces)

// isMisread reports whether goyacc, which knows no raw strings, would find other
// `$` values in an action than there are, or another end.
func isMisread(code string) bool {
	return !slices.Equal(landmarks(code, asGoyacc), landmarks(code, asGo))
}

// landmarks returns the offsets of an action's `$` values and of its end, or nil if it has no end.
func landmarks(code string, reading *regexp.Regexp) (offsets []int) {
	depth := 0
	for _, at := range reading.FindAllStringIndex(code, -1) {
		piece := code[at[0]:at[1]]
		switch {
		case piece == `"` || piece == "'" || piece == "/*":
			return nil
		case piece[0] == '$':
			offsets = append(offsets, at[0])
		case piece == "{":
			depth++
		case piece == "}":
			depth--
		}
		if depth == 0 && (piece == "}" || piece == ";") {
			return append(offsets, at[0])
		}
	}
	return nil
}
