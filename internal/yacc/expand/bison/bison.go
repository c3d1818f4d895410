// Package bison says what takes the place of each declaration of bison's that letyacc does not have.
package bison

import (
	"cmp"
	"maps"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// An equivalent says what takes the place of one of bison's declarations.
type equivalent struct {
	advice  string
	matters bool // to leave it out would change the parser's language or its interface
}

var (
	prefixFlag = equivalent{"pass the prefix to letyacc with `-p`", true}
	reentrant  = equivalent{"a parser keeps no global state, so it is reentrant already", false}
	verbose    = equivalent{"%repair gives full messages; without it, set `yyErrorVerbose = true`", false}
	traces     = equivalent{"`letyacc try` traces a parse; or pass `-plain`, and set `yyDebug`", false}
	noHeader   = equivalent{"Go needs no header: the tokens are constants of the parser's package", false}
	outputFlag = equivalent{"name the output with `-o`", false}
	onlyLALR   = equivalent{"letyacc makes LR parsers in Go; with the grammar's own lexer they are LR(1), and %fork lets them try several readings", true}
)

var declarations = map[string]equivalent{
	"%debug":                   traces,
	"%default-prec":            {"a rule takes the precedence of its last token already", false},
	"%defines":                 noHeader,
	"%destructor":              {"Go's collector frees discarded values; to release anything else, note it in a %parse-param", false},
	"%error-verbose":           verbose,
	"%file-prefix":             outputFlag,
	"%fixed-output-files":      outputFlag,
	"%header":                  noHeader,
	"%initial-action":          {"run that code before the call of the parser, and pass its results with %parse-param", true},
	"%language":                onlyLALR,
	"%lex-param":               {"make it a field of the value whose method `Lex` is", true},
	"%name-prefix":             prefixFlag,
	"%no-default-prec":         {"give each such rule a %prec that names a token with no precedence", true},
	"%no-lines":                {"pass `-l`", false},
	"%nondeterministic-parser": onlyLALR,
	"%output":                  outputFlag,
	"%printer":                 traces,
	"%pure-parser":             reentrant,
	"%require":                 {"go.mod fixes the version of letyacc", false},
	"%skeleton":                onlyLALR,
	"%token-table":             {"`yyToknames` is always there", false},
	"%verbose":                 {"pass `-v y.output`", false},
	"%yacc":                    {"letyacc takes yacc's grammars as they are", false},
}

// variables is keyed by a variable of %define, or by a variable and its value where the value matters.
var variables = map[string]equivalent{
	"api.header.include": noHeader,
	"api.location.type":  {"a location is always a `source.Span`", true},
	"api.package":        {"write `%package name`", true},
	"api.prefix":         prefixFlag,
	"api.pure":           reentrant,
	"api.push-pull":      {"the parser pulls its tokens; `iter.Pull` turns a source that pushes into one", true},
	"api.push-pull pull": {"the parser always pulls its tokens", false},
	"api.token.prefix":   {"put the prefix in the tokens' names", true},
	"api.value.type":     {"with %package and no %union, each tag is a Go type, as in `%type <int> expr`", true},
	"lr.type":            onlyLALR,
	"lr.type lalr":       {"the tables are always LALR(1)", false},
	"parse.assert":       {"Go checks the types of values when it compiles the parser", false},
	"parse.error":        verbose,
	"parse.lac":          {"%repair names exactly the tokens that could come next", false},
	"parse.trace":        traces,
}

// Advise reports a declaration, and returns true, if it is one of bison's.
func Advise(log *report.Log, keyword syntax.Word) bool {
	other, ok := declarations[keyword.Text]
	if ok {
		instead(log, keyword, other)
	}
	return ok
}

// Define reports a %define, and returns its variable and value.
func Define(log *report.Log, d *syntax.Decl) (setting string) {
	if len(d.Args) == 0 {
		log.Fits(d, "api.pure", report.IsName)
		return ""
	}
	variable := d.Args[0]
	whole := syntax.Word{Text: "%define " + variable.Text, Span: d.Keyword.Span.To(variable.Span)}
	value := strings.Trim(d.Args[len(d.Args)-1].Text, `{}" `)
	other := cmp.Or(variables[variable.Text+" "+value], variables[variable.Text])
	if other.advice != "" {
		instead(log, whole, other)
	} else {
		found := log.Go.Errorf(whole.Span, "bison", "letyacc has no `%s`", whole.Text)
		found.Hint = "remove it: letyacc's settings are its flags and its own declarations"
		log.Suggest(found, variable, maps.Keys(variables))
	}
	return variable.Text + " " + value
}

func instead(log *report.Log, what syntax.Word, other equivalent) {
	if other.matters {
		log.Go.Errorf(what.Span, "bison", "letyacc has no `%s`", what.Text).Hint = other.advice
	} else {
		log.Go.Warnf(what.Span, report.IgnoredDeclaration, "`%s` has no effect in letyacc", what.Text).Hint = other.advice
	}
}
