// Package literal writes the runtime's data as Go literals, which cost nothing at start-up.
package literal

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr"
)

// renamed holds the types that package yyrt has under another name than their own.
var renamed = map[reflect.Type]string{
	reflect.TypeFor[lex.Spec]():  "LexerSpec",
	reflect.TypeFor[lex.Rule]():  "LexerRule",
	reflect.TypeFor[lr.Row]():    "Row",
	reflect.TypeFor[lr.Cell]():   "Cell",
	reflect.TypeFor[lr.Option](): "Option",
	reflect.TypeFor[lr.Rule]():   "Rule",
}

// A Writer writes values that are made of structs, slices, strings, integers and booleans.
// It leaves out the fields that are zero or not exported.
type Writer struct {
	Runtime string            // the name under which package yyrt is imported
	Fields  map[string]string // by "Type.Field": an expression that stands for that field, unless it is empty
}

// Of returns the literal of what a pointer points to.
func Of[T any](w Writer, value *T) string { return w.typed(reflect.ValueOf(value).Elem()) }

// typed returns a literal with its type, as the value of a field needs.
func (w Writer) typed(v reflect.Value) string {
	if v.Kind() == reflect.Struct || v.Kind() == reflect.Slice {
		return w.typeName(v.Type()) + w.untyped(v)
	}
	return w.untyped(v)
}

func (w Writer) typeName(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Slice:
		return "[]" + w.typeName(t.Elem())
	case t.Kind() == reflect.Struct || t.PkgPath() != "":
		return w.Runtime + "." + cmp.Or(renamed[t], t.Name())
	}
	return t.Name()
}

func (w Writer) untyped(v reflect.Value) string {
	var items []string
	switch v.Kind() {
	case reflect.String:
		return quote(v.String())
	case reflect.Slice:
		for _, item := range v.Seq2() {
			items = append(items, w.untyped(item))
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			switch given := w.Fields[v.Type().Name()+"."+field.Name]; {
			case v.Type().Name() == "": // go vet asks for no keys here
				items = append(items, w.typed(value))
			case given != "":
				items = append(items, field.Name+": "+given)
			case field.IsExported() && !value.IsZero():
				items = append(items, field.Name+": "+w.typed(value))
			}
		}
	default:
		return fmt.Sprint(v)
	}
	return "{" + List(items) + "}"
}

// quote prefers a raw string where that spares escapes.
func quote(text string) string {
	quoted := strconv.Quote(text)
	hasOnlyPlainEscapes := len(quoted) == len(text)+len(`""`)+strings.Count(text, `\`)+strings.Count(text, `"`)
	if hasOnlyPlainEscapes && strings.ContainsAny(text, `\"`) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return quoted
}

// List joins the items of a composite literal, in lines of a modest length.
func List(items []string) string {
	const width = 100
	if oneLine := strings.Join(items, ", "); len(oneLine) <= width {
		return oneLine
	}
	var out strings.Builder
	column := width
	for _, item := range items {
		if column+len(item) > width {
			out.WriteByte('\n')
			column = 0
		}
		out.WriteString(item + ", ")
		column += len(item) + len(", ")
	}
	return out.String() + "\n"
}
