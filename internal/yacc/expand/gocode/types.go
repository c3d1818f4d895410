// Package gocode reads the Go in a grammar's declarations: its code, its parameters, and the types of its values.
package gocode

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/expand/symbols"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// A Dialect says how a grammar's tags and actions are read.
type Dialect uint8

// The dialects. The last two are for a grammar with %package or its own lexer, whose actions can call yyErrorf.
const (
	Yacc      Dialect = iota // as goyacc reads them
	FieldTags                // a tag is a field of the %union
	TypeTags                 // there is no %union, and a tag is a Go type
)

// Types holds the %union, and gives symbols their types.
type Types struct {
	Dialect    Dialect
	IsTyped    bool              // values are fields of the %union; before any tag, goyacc gives actions the whole of it
	FieldTypes map[string]string // the Go type of each field of the %union

	g           *grammar.Grammar
	log         *report.Log
	symbols     *symbols.Table
	fieldsOf    map[string][]string    // the fields of each Go type
	knowsFields bool                   // the author wrote a %union, and FieldTypes has all its fields
	tags        map[string]syntax.Word // a declaration of each field as a tag
	taggedAt    map[*grammar.Symbol]source.Span
	packageAt   source.Span
	badUnion    source.Span // the keyword of a %union that is not Go
}

// NewTypes returns the types of a grammar that has declared none yet.
func NewTypes(g *grammar.Grammar, dialect Dialect, table *symbols.Table, log *report.Log) *Types {
	return &Types{
		Dialect: dialect, IsTyped: g.Lexer != nil, FieldTypes: map[string]string{}, g: g, log: log, symbols: table,
		fieldsOf: map[string][]string{}, tags: map[string]syntax.Word{}, taggedAt: map[*grammar.Symbol]source.Span{},
	}
}

// A Type says which field of the %union holds a value, what its Go type is, or
// both. The zero Type is that of something that has no value.
type Type struct{ Field, GoType string }

// TypeOf returns the type that is declared for a symbol.
func TypeOf(s *grammar.Symbol) Type { return Type{s.Tag, s.Type} }

// Same reports whether two types are known to be one.
func (v Type) Same(other Type) bool {
	return v.Field != "" && v.Field == other.Field || v.GoType != "" && v.GoType == other.GoType
}

// GoName matches a name in Go, with the dot before it if it has one.
var GoName = regexp.MustCompile(`\.?[\pL_][\pL\d_]*`)

// Union takes a %union. Several, such as Vitess's %struct and %union, make one.
func (t *Types) Union(d *syntax.Decl) {
	if t.g.IsTree {
		return
	}
	inner := syntax.Inner(d.Args[0])
	text := t.g.File.Slice(inner)
	t.knowsFields = t.knowsFields || t.g.Union == nil
	if trimmed := strings.TrimLeft(text, "\r\n"); trimmed != text {
		text, inner = trimmed, inner.Sub(len(text)-len(trimmed), len(text))
	}
	t.g.Union = append(t.g.Union, grammar.Code{Text: text, Span: inner})
	parsed, err := parser.ParseExpr("struct{" + text + "\n}")
	union, ok := parsed.(*ast.StructType)
	if err != nil || !ok { // with a package, the error is reported with those in the other Go code
		t.badUnion = d.Keyword.Span
		t.knowsFields = false
		return
	}
	for _, field := range union.Fields.List {
		t.knowsFields = t.knowsFields && field.Names != nil
		for _, name := range field.Names {
			t.addField(name.Name, typeText(field.Type))
		}
	}
}

// typeText writes a Go type on one line. The tags of its structs are part of it, and
// [types.ExprString] leaves them out, so each is first joined to its field's type.
func typeText(goType ast.Expr) string {
	ast.Inspect(goType, func(n ast.Node) bool {
		if field, ok := n.(*ast.Field); ok && field.Tag != nil {
			tag, _ := strconv.Unquote(field.Tag.Value)
			field.Type, field.Tag = ast.NewIdent(typeText(field.Type)+" "+hideBraces.Replace(strconv.Quote(tag))), nil
		}
		return true
	})
	return types.ExprString(goType)
}

// hideBraces escapes the braces in a string, since goyacc counts them to find the end of the %union.
var hideBraces = strings.NewReplacer("{", `\x7b`, "}", `\x7d`)

func (t *Types) addField(name, goType string) {
	t.FieldTypes[name] = goType
	if name != "_" {
		t.fieldsOf[goType] = append(t.fieldsOf[goType], name)
	}
}

// Field returns the nth field of a Go type, from 0, and adds it to the %union if need be.
func (t *Types) Field(goType string, n int, at source.Span) string {
	for len(t.fieldsOf[goType]) <= n {
		base := fieldName(goType)
		if t.Dialect != TypeTags {
			base = "yy" + UpperFirst(base)
		}
		name := base
		for i := 2; t.FieldTypes[name] != "" || token.IsKeyword(name) || name == "yys" || name == grammar.SpanField; i++ {
			name = fmt.Sprint(base, i)
		}
		t.addField(name, goType)
		t.g.Union = append(t.g.Union, grammar.Code{Text: "\t" + name + " " + goType, Span: at})
	}
	return t.fieldsOf[goType][n]
}

var (
	typeWord  = regexp.MustCompile(`\[\]|\*|\pL[\pL\d_]*`)
	typeMarks = map[string]string{"[]": "slice", "*": "ptr"}
)

// fieldName names a field after its type: int for int, sliceAstExpr for []ast.Expr.
func fieldName(goType string) string {
	name := ""
	for i, word := range typeWord.FindAllString(goType, -1) {
		word = cmp.Or(typeMarks[word], word)
		if i > 0 {
			word = UpperFirst(word)
		}
		name += word
	}
	return cmp.Or(name, "value")
}

// UpperFirst returns a text with a capital first letter.
func UpperFirst(text string) string {
	if text == "" {
		return ""
	}
	c, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(c)) + text[size:]
}

// TagType returns what a tag stands for.
func (t *Types) TagType(tag syntax.Word) Type {
	t.IsTyped = true
	if t.Dialect != TypeTags {
		return Type{Field: tag.Text, GoType: t.FieldTypes[tag.Text]}
	}
	params := parseParams("_ " + tag.Text)
	if len(params) != 1 {
		t.log.Errorf(tag.Span, "type", "`%s` is not a Go type", tag.Text).Hint = "the grammar has no %union, so a tag is a type, as in `<[]ast.Expr>`"
		return Type{}
	}
	return Type{Field: t.Field(params[0].Type, 0, tag.Span), GoType: params[0].Type}
}

// SetTag gives a symbol, mentioned at a span, the type of a tag that may be absent.
func (t *Types) SetTag(s *grammar.Symbol, tag syntax.Word, at source.Span) {
	if tag.IsZero() || t.g.IsTree {
		return
	}
	v := t.TagType(tag)
	if s.Tag != "" && s.Tag != v.Field {
		t.log.Again(at, t.taggedAt[s], "`%s` already has another type", s)
	}
	if s.IsToken && t.g.Lexer != nil && v.GoType != "" && v.GoType != "string" {
		t.log.Errorf(tag.Span, "type", "a token of the grammar's own lexer gives its text, which is a `string`").Hint =
			"convert it in a rule of its own, as in `number: NUMBER { $$ = convert($1) }`"
	}
	s.Tag, s.Type = v.Field, v.GoType
	t.taggedAt[s] = at
	t.tags[v.Field] = tag
}

// CheckField refuses a value in a field that the %union does not have.
func (t *Types) CheckField(ref syntax.Ref, field string) {
	name := GoName.FindString(field)
	isCalled := strings.HasPrefix(field[len(name):]+t.g.File.Text()[ref.Span.End:ref.Span.End+1], "(") // it may be a method
	if !t.knowsFields || isCalled || t.FieldTypes[name] != "" || name == "yys" || name == grammar.SpanField {
		return
	}
	d := t.log.Errorf(ref.Span, "type", "`%s` has the tag `<%s>`, but the %%union has no such field", t.g.File.Slice(ref.Span), field)
	tag := cmp.Or(ref.Tag, t.tags[field])
	if tag != ref.Tag {
		d.Labels = []diag.Label{{Span: tag.Span, Message: "the tag"}}
	}
	if t.g.Package == "" {
		d.Hint = "if the %union is C's, write it in Go, with each name before its type, and add `%package name`"
	}
	t.log.Suggest(d, tag, maps.Keys(t.FieldTypes))
}
