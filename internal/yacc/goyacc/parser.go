package goyacc

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/yacc/actions"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// FmtImport is the line that goyacc puts after the package clause.
const FmtImport = "import __yyfmt__ \"fmt\"\n"

// A Parser is the Go file that goyacc wrote, taken apart.
type Parser struct {
	Tables  lr.Goyacc
	Code    string
	Parse   *ast.FuncDecl      // the method that holds the loop
	Actions map[int][]ast.Stmt // by rule, without goyacc's line that sets yyDollar
	Fields  []Field            // that the %union names; nil if the grammar has none

	Declared map[string]bool // the names at the file's top level

	file   *token.File
	fields map[string]Field
	values map[string]ast.Expr // of the constants and variables that have the prefix, by the rest of their names
	pkg    goPackage
}

// A Field is one of the %union's, with what its type shows by its form alone.
type Field struct {
	Name, Type string
	IsPointer  bool
	Refers     bool // its parts and methods lie outside it, as a pointer's or a slice's do
}

// readParser takes goyacc's output apart. The error is a diag.List if the
// grammar's Go code is malformed.
func readParser(g *grammar.Grammar, code string) (*Parser, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", code, parser.SkipObjectResolution)
	if list := (scanner.ErrorList{}); errors.As(err, &list) {
		return nil, diag.List{goError(g, code, list)}
	}
	p := &Parser{
		Code: code, Actions: map[int][]ast.Stmt{}, Declared: map[string]bool{},
		file: files.File(file.Pos()), fields: map[string]Field{}, values: map[string]ast.Expr{},
		pkg: goPackage{files: files, parser: file, union: g.Prefix + "SymType"},
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				p.readSpec(spec, g.Prefix)
			}
		case *ast.FuncDecl:
			p.readFunc(decl)
		}
	}
	if !p.readActions() {
		return nil, fmt.Errorf("goyacc wrote a parser of an unknown form; use that of golang.org/x/tools %s", Version)
	}
	return p, nil
}

// mendLines has the line directives count the author's lines. It makes up for
// the two that goyacc adds to the grammar's code: its import, and the first
// field of the %union.
func mendLines(g *grammar.Grammar, code string) string {
	const directive = "//line " + InputName + ":"
	var out strings.Builder
	done := 0
	for _, at := range regexp.MustCompile(regexp.QuoteMeta(directive)+`(\d+)\n`).FindAllStringSubmatchIndex(code, -1) {
		line, _ := strconv.Atoi(code[at[2]:at[3]])
		before, after := strings.TrimRight(code[:at[0]], "\n"), code[at[1]:]
		switch {
		case strings.HasSuffix(before, strings.TrimSpace(FmtImport)):
			line = g.Line(line + 1)
		case strings.HasPrefix(after, "type "+g.Prefix+"SymType struct"):
			line = max(1, g.Line(line)-1)
		default:
			line = g.Line(line)
		}
		out.WriteString(strings.TrimRight(code[done:at[0]], "\t") + directive + strconv.Itoa(line)) // goyacc indents those in actions
		done = at[3]
	}
	out.WriteString(code[done:])
	return strings.Replace(out.String(), FmtImport, "\n"+FmtImport, 1) // it may share the line of "package p %}"
}

// Offset returns the place of pos in p.Code.
func (p *Parser) Offset(pos token.Pos) int { return p.file.Offset(pos) }

// Text returns a stretch of p.Code.
func (p *Parser) Text(from, to token.Pos) string { return p.Code[p.Offset(from):p.Offset(to)] }

// Field returns the field of the %union with a name, or the zero Field.
func (p *Parser) Field(name string) Field { return p.fields[name] }

// goError places the first syntax error in the grammar's Go code.
func goError(g *grammar.Grammar, code string, list scanner.ErrorList) diag.Diagnostic {
	if !strings.Contains(code, FmtImport) {
		d := diag.Errorf(g.File, source.Span{}, "go", "the grammar has no package clause")
		d.Hint = "start it with the three lines `%{`, `package main` and `%}`"
		return d
	}
	first := list[0] // the list is in order of the names in line directives
	for _, e := range list {
		if e.Pos.Offset < first.Pos.Offset {
			first = e
		}
	}
	span := source.NewSpan(len(g.File.Text()), len(g.File.Text())) // something was left open
	if first.Pos.Filename == InputName {
		span = actions.LineText(g.File, first.Pos.Line)
	}
	return diag.Errorf(g.File, span, "go", "in Go code: %s", first.Msg)
}

func (p *Parser) readSpec(spec ast.Spec, prefix string) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		p.Declared[spec.Name.Name] = true
		if union, ok := spec.Type.(*ast.StructType); ok && spec.Name.Name == prefix+"SymType" {
			p.readFields(union)
		}
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			p.Declared[name.Name] = true
		}
		if name, ok := strings.CutPrefix(spec.Names[0].Name, prefix); ok && len(spec.Values) == 1 {
			p.readTable(name, spec.Values[0])
		}
	}
}

func (p *Parser) readFunc(decl *ast.FuncDecl) {
	p.Parse = decl // the last one
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		p.Declared[decl.Name.Name] = true
	}
}

// integer returns the value of a number, and 0 for any other expression.
func (p *Parser) integer(e ast.Expr) int {
	n, _ := strconv.Atoi(p.Text(e.Pos(), e.End()))
	return n
}

func (p *Parser) readFields(union *ast.StructType) {
	for _, field := range union.Fields.List {
		f := Field{Type: p.Text(field.Type.Pos(), field.Type.End())}
		switch t := field.Type.(type) {
		case *ast.StarExpr:
			f.IsPointer, f.Refers = true, true
		case *ast.ArrayType:
			f.Refers = t.Len == nil
		case *ast.MapType, *ast.InterfaceType:
			f.Refers = true
		case *ast.Ident:
			f.Refers = t.Name == "string" // goyacc's own code keeps that name from being redeclared
		}
		for _, name := range field.Names {
			f.Name = name.Name
			p.Fields = append(p.Fields, f)
			p.fields[f.Name] = f
		}
	}
}

// readActions reads the switch that ends the loop, just before "goto yystack".
// It reports false if there is none.
func (p *Parser) readActions() bool {
	if p.Parse == nil || p.Parse.Body == nil || len(p.Parse.Body.List) < 2 {
		return false
	}
	body := p.Parse.Body.List
	cases, ok := body[len(body)-2].(*ast.SwitchStmt)
	if !ok {
		return false
	}
	for _, stmt := range cases.Body.List {
		clause := stmt.(*ast.CaseClause)
		if len(clause.List) != 1 || len(clause.Body) == 0 {
			return false
		}
		p.Actions[p.integer(clause.List[0])] = clause.Body[1:]
	}
	return true
}
