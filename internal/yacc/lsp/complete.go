package lsp

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// A keyword is a word of the notation that starts with %.
type keyword struct {
	example, meaning string
	inRules          bool // it belongs in an alternative, and not among the declarations
}

func (k keyword) word() string { return strings.Fields(k.example)[0] }

var keywords = []keyword{
	{`%token NAME /[a-z]+/ "a name"`, "A token, perhaps with a pattern and a display name.", false},
	{`%skip COMMENT /#.*/`, "Text that the parser never sees. A tree keeps it.", false},
	{`%pattern DIGITS /[0-9]+/`, "A sub-pattern, which later patterns use as `{DIGITS}`.", false},
	{`%left '+' '-'`, "A level of precedence that groups to the left. Later levels bind more tightly.", false},
	{`%right '^'`, "A level of precedence that groups to the right.", false},
	{`%nonassoc '<'`, "A level of precedence whose operators cannot be chained.", false},
	{`%precedence THEN`, "A level of precedence with no associativity.", false},
	{`%type <T> expr "an expression"`, "A rule's type, its display name, or both.", false},
	{`%start file expr`, "The entry points. The first is the default.", false},
	{`%fork param`, "Reducing these rules is tried beside any other move, until one reading is left.", false},
	{`%glr-parser`, "Every rule forks.", false},
	{`%contextual REGEX`, "These tokens match only where the parser can take them.", false},
	{`%insert ';' after NAME ')'`, "Puts a token in after those that end a line. With `before`, only where the next token cannot stand.", false},
	{`%soft NAME "match"`, "Keywords that may be read as that token too.", false},
	{`%layout NEWLINE INDENT DEDENT`, "Tokens for line ends and indentation, by Python's rules.", false},
	{`%nocase`, "Literals match in any letter case.", false},
	{`%state text { ... }`, "A state of the lexer, with its own tokens.", false},
	{`%push text`, "After a pattern: its match enters that state.", false},
	{`%pop`, "After a pattern: its match returns to the state before.", false},
	{`%include main`, "In a state: the other state's rules stand here.", false},
	{`%message "let x 1;" "a value needs ="`, "The words for every error that shows where this input's does.", false},
	{`%mistake "print $X" "print($X)"`, "A habit and its correction, and perhaps the words for it.", false},
	{`%example "let x = 1;"`, "Correct input, from which the repair learns what is likely.", false},
	{`%package main`, "The Go package of the parser.", false},
	{`%code { import "fmt" }`, "Go imports and declarations.", false},
	{`%parse-param {b *Builder}`, "An argument of the parser, which every action sees.", false},
	{`%union { n int }`, "The fields that tags name.", false},
	{`%lexer f`, "A Go function that makes all the tokens.", false},
	{`%filter f`, "A Go function that changes the tokens of the patterns.", false},
	{`%expect 1`, "The number of shift/reduce conflicts that are allowed.", false},
	{`%nowarn unused-token`, "Silences warnings by their codes.", false},
	{`%prec SIGN`, "The alternative has that token's precedence.", true},
	{`%dprec 1`, "Of two readings of one text as this rule, the higher wins.", true},
	{`%empty`, "Marks an empty alternative.", true},
	{`%sameline`, "A guard: the next token has no line end before it. `!%sameline` is the opposite.", true},
	{`%touching`, "A guard: the next token has nothing before it. `!%touching` is the opposite.", true},
}

// keywordAt returns the span of the % and the word around an offset, if that is in the notation itself.
func (x *index) keywordAt(offset int32) (source.Span, bool) {
	const letters = "abcdefghijklmnopqrstuvwxyz-"
	text := x.Source.Text()
	start := len(strings.TrimRight(text[:offset], letters)) - 1
	if strings.HasPrefix(text[offset:], "%") && !strings.HasSuffix(text[:offset], "%") {
		start = int(offset)
	}
	if start < 0 || text[start] != '%' || strings.HasSuffix(text[:start], "%") || x.isInCodeOrText(int32(start)+1) {
		return source.Span{}, false
	}
	return source.NewSpan(start, len(text)-len(strings.TrimLeft(text[start+1:], letters))), true
}

func (x *index) hoverKeyword(offset int32) *lsp.Hover {
	span, _ := x.keywordAt(offset)
	for _, k := range keywords {
		if k.word() == x.Source.Slice(span) {
			return &lsp.Hover{Span: span, Code: k.example, Syntax: "yacc", Prose: k.meaning}
		}
	}
	return nil
}

// offerKeywords returns those that can stand in the part of the file where a span is.
func (x *index) offerKeywords(span source.Span) (offers []lsp.Completion) {
	inRules := len(x.Rules) > 0 && x.Rules[0].Span.Start < span.Start
	for _, k := range keywords {
		if k.inRules == inRules {
			offers = append(offers, lsp.Completion{Label: k.word(), Role: lsp.Keyword, Detail: k.example, Doc: k.meaning, Replaces: span})
		}
	}
	return offers
}

// isInCodeOrText reports whether the byte before an offset is Go code, or in a comment, a pattern or quotes.
func (x *index) isInCodeOrText(offset int32) bool {
	within := func(span source.Span) bool { return span.Start < offset && offset <= span.End }
	here := x.at(offset)
	return slices.ContainsFunc(x.code, within) || here != nil && here.IsQuoted() && within(here.Span) ||
		slices.ContainsFunc(x.colours, func(c lsp.Colour) bool { return c.Role != lsp.Keyword && within(c.Span) })
}

// complete offers the keywords after a %, and elsewhere the rule's parameters, the rules and the named tokens.
func (s *grammarServer) complete(c lsp.Cursor, triggered bool) (offers []lsp.Completion, _ error) {
	x := s.indexOf(c.Text)
	if span, isKeyword := x.keywordAt(c.Offset); isKeyword && span.Start < c.Offset {
		return x.offerKeywords(span), nil
	}
	if triggered || x.isInCodeOrText(c.Offset) {
		return nil, nil
	}
	within := func(span source.Span) bool { return span.Start < c.Offset && c.Offset <= span.End }
	var directive string // of the declaration that the cursor is in, or just after
	for _, d := range x.Decls {
		if within(source.Span{Start: d.Span.Start, End: d.Span.End + 1}) {
			directive = d.Keyword.Text
		}
	}
	wantsRules, wantsTokens := directive == "%fork" || directive == "%start", directive == "%contextual" || directive == "%insert"
	offered := map[*entity]bool{}
	for _, m := range x.mentions {
		if !m.defines() || offered[m.entity] {
			continue
		}
		offered[m.entity] = true
		switch {
		case m.kind == paramKind && within(source.Span{Start: m.scope.Start, End: m.scope.End + 1}):
			offers = slices.Insert(offers, 0, lsp.Completion{Label: m.Text, Role: lsp.TypeParameter})
		case m.kind != symbolKind || m.IsQuoted():
		case m.isToken() && !wantsRules:
			offers = append(offers, lsp.Completion{Label: m.Text, Role: lsp.Constant, Detail: x.declaration(m.decls[0])})
		case m.rules != nil && !wantsTokens:
			offers = append(offers, lsp.Completion{Label: m.Text, Role: lsp.Function, Detail: m.rules[0].Head(), Doc: m.rules[0].Comment})
		}
	}
	return offers, nil
}
