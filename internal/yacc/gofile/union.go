package gofile

import (
	"go/ast"
	"go/printer"
	"go/token"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A Field is one of the %union's.
type Field struct {
	Name, Type  string
	IsReference bool // the form of its type shows that its parts lie outside it, as a pointer's or a slice's do
}

// Field returns the field of the %union with a name, or the zero Field.
func (f *File) Field(name string) Field { return f.fields[name] }

// readUnion fills in Union and Fields. Without a %union, the author may declare its type in the grammar's code.
func (f *File) readUnion() error {
	if f.g.Locations {
		f.fields[grammar.SpanField] = Field{Name: grammar.SpanField, Type: grammar.SourcePackage + ".Span"}
	}
	var union strings.Builder
	for _, piece := range f.g.Union {
		text, line := grammar.LineEnds.Replace(piece.Text), f.g.File.Position(piece.Span.Start).Line
		_, file, err := f.parse("type "+f.g.Prefix+"SymType struct {"+text+"\n}", line)
		if err != nil {
			return err
		}
		f.readFields(file)
		union.WriteString(f.directive(line) + strings.TrimSuffix(text, "\n") + "\n")
	}
	f.readFields(f.Syntax)
	f.Union = union.String() + f.ownLines()
	return nil
}

// readFields adds the fields of yySymType, if a file declares that type.
func (f *File) readFields(file *ast.File) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.TypeSpec:
			return n.Name.Name == f.g.Prefix+"SymType"
		case *ast.Field:
			var goType strings.Builder
			printer.Fprint(&goType, token.NewFileSet(), n.Type)
			for _, name := range n.Names {
				f.fields[name.Name] = Field{name.Name, goType.String(), isReference(n.Type)}
				f.Fields = append(f.Fields, f.fields[name.Name])
			}
		case *ast.File, *ast.GenDecl, *ast.StructType, *ast.FieldList:
			return true
		}
		return false
	})
}

func isReference(goType ast.Expr) bool {
	switch t := goType.(type) {
	case *ast.StarExpr, *ast.MapType, *ast.InterfaceType:
		return true
	case *ast.ArrayType:
		return t.Len == nil
	case *ast.Ident:
		return t.Name == "string" // goyacc's own code keeps that name from being redeclared
	}
	return false
}
