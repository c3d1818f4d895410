package expand

import (
	"cmp"
	"maps"
	"slices"
	"strings"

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

var bisonDeclarations = map[string]equivalent{
	"%debug":                   traces,
	"%default-prec":            {"a rule takes the precedence of its last token already", false},
	"%defines":                 noHeader,
	"%destructor":              {"Go's collector frees discarded values; to release anything else, note it in a %parse-param", false},
	"%error-verbose":           verbose,
	"%file-prefix":             outputFlag,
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
	"%pure_parser":             reentrant,
	"%require":                 {"go.mod fixes the version of letyacc", false},
	"%skeleton":                onlyLALR,
	"%token-table":             {"`yyToknames` is always there", false},
	"%verbose":                 {"pass `-v y.output`", false},
	"%yacc":                    {"letyacc takes yacc's grammars as they are", false},
}

// bisonVariables holds those of %define, and where it matters their values.
var bisonVariables = map[string]equivalent{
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

// foreign reports a declaration that letyacc does not have.
func (e *expander) foreign(d *syntax.Decl, known []string) {
	keyword := d.Keyword
	if other, ok := bisonDeclarations[keyword.Text]; ok {
		e.instead(keyword, other)
		return
	}
	e.suggest(e.errorf(keyword.Span, "syntax", "`%s` is not a declaration that goyacc or letyacc knows", keyword.Text), keyword, known)
}

func (e *expander) define(d *syntax.Decl) {
	if len(d.Args) == 0 {
		e.fits(d, "api.pure", isName)
		return
	}
	variable := d.Args[0]
	whole := syntax.Word{Text: "%define " + variable.Text, Span: d.Keyword.Span.To(variable.Span)}
	value := strings.Trim(d.Args[len(d.Args)-1].Text, `{}" `)
	other := cmp.Or(bisonVariables[variable.Text+" "+value], bisonVariables[variable.Text])
	if other.advice != "" {
		e.instead(whole, other)
		return
	}
	found := e.errorf(whole.Span, "bison", "letyacc has no `%s`", whole.Text)
	found.Hint = "remove it: letyacc's settings are its flags and its own declarations"
	e.suggest(found, variable, slices.Sorted(maps.Keys(bisonVariables)))
}

func (e *expander) instead(what syntax.Word, other equivalent) {
	if other.matters {
		e.errorf(what.Span, "bison", "letyacc has no `%s`", what.Text).Hint = other.advice
	} else {
		e.warnf(what.Span, ignoredDeclaration, "`%s` has no effect in letyacc", what.Text).Hint = other.advice
	}
}
