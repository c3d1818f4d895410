package lsp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// hover shows a name's declaration and doc comment, or an expression's type.
func (c cursor) hover() *lsp.Hover {
	code, doc := c.explain()
	if code == "" {
		return nil
	}
	return &lsp.Hover{Span: c.node(0).Span(), Code: code, Syntax: "letlang", Prose: doc}
}

// explain returns a line of code about what is under the cursor, and some prose.
func (c cursor) explain() (code, doc string) {
	if m := c.module(); m != nil {
		return "module " + moduleName(m), m.Doc()
	}
	id, sym := c.name()
	switch {
	case sym != nil && sym.Kind == check.Variable:
		return typed(id.Name, c.TypeOf(id)), "" // as narrow as it is here
	case sym != nil:
		return declaration(sym), documentation(sym)
	case id != nil:
		if value := fieldValue(id, c.node(1)); value != nil {
			return typed(id.Name, c.TypeOf(value)), ""
		}
	case c.onOwnToken():
		if expr, ok := c.node(0).(ast.Expr); ok && c.TypeOf(expr) != types.Unknown {
			return c.TypeOf(expr).String(), ""
		}
	}
	return "", ""
}

// fieldValue returns the node whose type is that of the field that id names; or
// nil if id names no field.
func fieldValue(id *ast.Ident, parent ast.Node) ast.Node {
	var name *ast.Ident
	var value ast.Node
	switch n := parent.(type) {
	case *ast.Select:
		name, value = n.Name, n
	case *ast.Field:
		name, value = n.Name, n.Value
	case *ast.FieldPattern:
		name, value = n.Name, n.Pattern
	case *ast.FieldType:
		name, value = n.Name, n.Type
	}
	if name != id {
		return nil
	}
	return value
}

// onOwnToken reports whether the cursor is on a token of the innermost node, and
// not in the blanks or comments between its children.
func (c cursor) onOwnToken() bool {
	span := c.node(0).Span()
	for token := range lexer.Tokens([]byte(c.file.Slice(span))) {
		if span.Start+token.Span.End > c.at {
			return span.Start+token.Span.Start <= c.at
		}
	}
	return false
}

// declaration returns one line that shows how sym is declared, without its body.
func declaration(sym *check.Symbol) string {
	sym = cmp.Or(sym.Target(), sym)
	switch sym.Kind {
	case check.Variable, check.Constraint:
		return typed(sym.Name(), sym.Type)
	case check.Const:
		return "const " + typed(sym.Name(), sym.Type)
	case check.Func, check.Effect, check.Class:
		decl := sym.Decl.(*ast.LetDecl)
		return oneLine(sym.Module.Unit.File, source.Span{Start: decl.Start, End: decl.Def.Span().Start}) + " " + definition(sym.Module.Unit.File, decl.Def)
	}
	return sym.Kind.String() + " " + sym.Name()
}

// definition returns a definition as it is written, up to its clauses.
func definition(file *source.File, def ast.Definition) string {
	switch def := def.(type) {
	case *ast.FuncDef:
		return oneLine(file, def.Span().To(def.Signature.Span()))
	case *ast.ClassDef:
		return "class[" + oneLine(file, def.Base.Span()) + "]"
	case *ast.EffectDef:
		return oneLine(file, def.Span())
	}
	panic(fmt.Sprintf("lsp: unexpected %T", def))
}

// typed returns "name: type". A constant is shown with its class: "n: int = 3".
func typed(name string, t *types.Type) string {
	if t == nil || t == types.Unknown {
		return name
	}
	switch t.Kind() {
	case types.KindNumberConst:
		if t.Number().IsInt() {
			return fmt.Sprintf("%s: int = %s", name, t)
		}
		return fmt.Sprintf("%s: number = %s", name, t)
	case types.KindStringConst:
		return fmt.Sprintf("%s: string = %s", name, t)
	case types.KindBoolConst:
		return fmt.Sprintf("%s: bool = %s", name, t)
	}
	return fmt.Sprintf("%s: %s", name, t)
}

// oneLine returns the tokens of a span on one line, without comments.
func oneLine(file *source.File, span source.Span) string {
	text := file.Slice(span)
	var line []byte
	var last lexer.Token
	for token := range lexer.Tokens([]byte(text)) {
		gap := text[last.Span.End:token.Span.Start]
		closes := token.Kind == lexer.RParen || token.Kind == lexer.RBracket || token.Kind == lexer.RBrace
		opened := last.Kind == lexer.LParen || last.Kind == lexer.LBracket || last.Kind == lexer.LBrace
		if gap != "" && line != nil && !closes && !opened {
			line = append(line, ' ')
		}
		line, last = append(line, text[token.Span.Start:token.Span.End]...), token
	}
	return string(line)
}

func documentation(sym *check.Symbol) string {
	sym = cmp.Or(sym.Target(), sym)
	if sym.Kind == check.Builtin {
		return builtinDocs[sym.Name()]
	}
	return sym.Doc()
}

var builtinDocs = map[string]string{
	"term":     "Every value.",
	"number":   "Every number: the exact whole numbers, and 64-bit floats.",
	"int":      "The finite numbers with no fraction.",
	"list":     "`list<t>` holds the lists whose items are all in `t`.",
	"proplist": "`proplist<t>` holds the lists of `(atom, t)`.",
	"pid":      "The identifiers of processes.",
	"iocap":    "The capabilities to read or write.",
}

func moduleName(m *check.Module) string {
	if header := m.Unit.Module; header != nil {
		return header.Path.String()
	}
	return strconv.Quote(filepath.Base(m.Path))
}
