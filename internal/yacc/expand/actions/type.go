package actions

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/ebnf"
	"github.com/letlang-go/letc/internal/yacc/expand/gocode"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// typeOf returns the type of a term's value.
func (w *writer) typeOf(t *ebnf.Term) gocode.Type {
	switch {
	case t.Kind == ebnf.Symbol && t.Symbol.Tag == "" && t.Symbol.IsToken && t.Symbol.Number > grammar.UnknownToken && w.g.Lexer != nil:
		return gocode.Type{GoType: "string"}
	case t.Kind == ebnf.Symbol:
		return gocode.TypeOf(t.Symbol)
	case t.Repeats():
		if item := w.typeOf(t.Parts[0]).GoType; item != "" {
			return gocode.Type{GoType: "[]" + item}
		}
		return gocode.Type{}
	}
	return w.sources(t).Type
}

// sources holds the type of an option, a group or a sequence, and the parts that can give it its value.
type sources struct {
	gocode.Type
	parts []*ebnf.Term
}

// sources returns those of a term. In a sequence, literals and layout count only if nothing else has a value.
func (w *writer) sources(t *ebnf.Term) *sources {
	if known := w.knownSources[t]; known != nil {
		return known
	}
	var parts []*ebnf.Term
	var found []gocode.Type
	onlyFixed := !slices.ContainsFunc(t.Parts, w.hasContent)
	for _, part := range t.Parts {
		v := w.typeOf(part)
		switch {
		case t.Kind == ebnf.Sequence && (v == gocode.Type{} || !onlyFixed && !w.hasContent(part)):
		case t.Kind == ebnf.Group && !slices.ContainsFunc(part.Parts, func(t *ebnf.Term) bool { return t.Kind != ebnf.Guard }): // as if the group were an option
		default:
			parts, found = append(parts, part), append(found, v)
		}
	}
	differs := func(v gocode.Type) bool { return !v.Same(found[0]) }
	w.knownSources[t] = &sources{}
	if len(parts) == 1 || t.Kind == ebnf.Group && !slices.ContainsFunc(found, differs) {
		w.knownSources[t] = &sources{found[0], parts}
	}
	return w.knownSources[t]
}

// hasContent reports whether a term has more in it than fixed text and layout.
func (w *writer) hasContent(t *ebnf.Term) bool {
	if t.Kind != ebnf.Symbol {
		return slices.ContainsFunc(t.Parts, w.hasContent)
	}
	return w.g.Lexer == nil || !w.lexer.IsFixed(t.Symbol)
}

// instanceTag returns the tag of an instance, with the type of each argument for its parameter.
func (w *writer) instanceTag(in *ebnf.Instance) syntax.Word {
	tag, s := in.Tag, in.Symbol
	if w.types.Dialect != gocode.TypeTags {
		return tag
	}
	var edits []diag.Edit
	for _, name := range typeNames(tag.Text) {
		arg := in.Argument(name.Text)
		if arg == nil {
			continue
		}
		goType := w.typeOf(arg).GoType
		if goType == "" {
			w.log.Errorf(s.Span, "type", "the type of `%s` needs that of `%s`, which has none", s, w.rules.Text(arg))
		}
		edits = append(edits, diag.Edit{Span: name.Span, Text: cmp.Or(goType, name.Text)})
	}
	text := string(diag.Apply([]byte(tag.Text), edits))
	w.spend(len(text), tag.Span)
	return syntax.Word{Text: text, Span: tag.Span}
}

// typeNames returns the names in a Go type that may be those of types, with their spans
// in its text. Those of fields, methods and packages are left out, and so is a package's member.
func typeNames(goType string) (names []syntax.Word) {
	files := token.NewFileSet()
	parsed, err := parser.ParseExprFrom(files, "", goType, parser.SkipObjectResolution)
	if err != nil { // it is reported as no type
		return nil
	}
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Field:
			ast.Inspect(n.Type, visit)
		case *ast.SelectorExpr:
		case *ast.Ident:
			start := files.Position(n.Pos()).Offset
			names = append(names, syntax.Word{Text: n.Name, Span: source.NewSpan(start, start+len(n.Name))})
		default:
			return true
		}
		return false
	}
	ast.Inspect(parsed, visit)
	return names
}
