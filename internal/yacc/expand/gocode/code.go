package gocode

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// Prologue takes a %{ %} block.
func (t *Types) Prologue(d *syntax.Decl) {
	block := d.Args[0]
	t.g.Prologue = append(t.g.Prologue, block.Text)
	t.g.GoCode = append(t.g.GoCode, block.Span.Sub(len("%{"), len(block.Text)-len("%}")))
}

// Code takes bison's %code. Go has no header files, so a qualifier such as "requires" is ignored.
func (t *Types) Code(d *syntax.Decl) {
	shapes := []report.Shape{report.IsCode}
	if len(d.Args) > 1 {
		shapes = []report.Shape{report.IsName, report.IsCode}
	}
	if !t.log.Fits(d, `{ import "fmt" }`, shapes...) {
		return
	}
	inner := syntax.Inner(d.Args[len(d.Args)-1])
	text := t.g.File.Slice(inner)
	if at := strings.Index(strings.ReplaceAll(text, "%%", "  "), "%}"); at >= 0 {
		t.log.Errorf(inner.Sub(at, at+2), "syntax", "goyacc would end the code at this `%%}`").Hint = "move the code below the second `%%`"
	}
	t.g.Prologue, t.g.GoCode = append(t.g.Prologue, "%{"+text+" %}"), append(t.g.GoCode, inner)
}

// PackageName takes %package.
func (t *Types) PackageName(d *syntax.Decl) {
	if t.log.Fits(d, "main", report.IsGoName) {
		t.g.Package, t.packageAt = d.Args[0].Text, d.Args[0].Span
	}
}

// PackageClause finds the package clause in the author's code, or else writes one for
// %package. With neither, it reports code that is in another language.
func (t *Types) PackageClause() {
	for _, code := range t.g.GoCode {
		text := t.g.File.Slice(code)
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
		if _, first, _ := s.Scan(); first != token.PACKAGE {
			continue
		}
		_, _, name := s.Scan()
		if _, next, _ := s.Scan(); next == token.PERIOD { // Java's
			continue
		}
		if t.g.Package != "" && t.g.Package != name {
			t.log.Errorf(t.packageAt, "duplicate", "the grammar's Go code says `package %s`", name).Hint = "%package stands for that clause, so remove it"
		}
		t.g.Package = name
		return
	}
	const hint = "only the generated parser needs Go: write the code, the %union and the actions in it, and add `%package name`"
	switch code := t.g.GoCode; {
	case t.g.Package == "" && t.badUnion.Len() > 0:
		t.log.Errorf(t.badUnion, "not-go", "the fields of this %%union are not Go").Hint = hint
	case t.g.Package == "" && code != nil && t.g.Lexer == nil && !t.g.IsTree && !isGo(t.g.File.Slice(code[0])):
		t.log.Errorf(code[0].Sub(0, 0), "not-go", "the grammar's code is not Go").Hint = hint
	case t.g.Package != "":
		t.g.Prologue = slices.Insert(t.g.Prologue, 0, "%{\npackage "+t.g.Package+"\n%}")
	}
}

// isGo reports whether some code holds declarations in Go.
func isGo(code string) bool {
	_, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+code, parser.SkipObjectResolution)
	return err == nil
}

// Params takes %parse-param.
func (t *Types) Params(d *syntax.Decl) {
	if !t.log.FitsList(d, "{b *Builder}", report.IsCode) {
		return
	}
	for _, arg := range d.Args {
		params := parseParams(t.g.File.Slice(syntax.Inner(arg)))
		if params == nil {
			t.log.Errorf(arg.Span, "syntax", "a parameter is a name and then a Go type, as in `{b *Builder}`")
		}
		for _, p := range params {
			p.Span = arg.Span
			t.param(p)
		}
	}
}

// parseParams reads Go's parameters, which must have names. It returns nil for anything else.
func parseParams(text string) []grammar.Param {
	parsed, err := parser.ParseExpr("func(" + text + ")")
	signature, ok := parsed.(*ast.FuncType)
	if err != nil || !ok || signature.Results != nil {
		return nil
	}
	var params []grammar.Param
	for _, field := range signature.Params.List {
		if _, isVariadic := field.Type.(*ast.Ellipsis); isVariadic {
			return nil
		}
		for _, name := range field.Names {
			params = append(params, grammar.Param{Name: name.Name, Type: typeText(field.Type)})
		}
	}
	return params
}

// parserNeeds holds the predeclared names that generated code uses where the parameters are in scope.
var parserNeeds = []string{"append", "copy", "false", "int", "len", "make", "new", "nil", "string", "true", "uint"}

func (t *Types) param(p grammar.Param) {
	switch i := slices.IndexFunc(t.g.Params, func(other grammar.Param) bool { return other.Name == p.Name }); {
	case i >= 0:
		t.log.Again(p.Span, t.g.Params[i].Span, "there is already a parameter `%s`", p.Name)
	case p.Name == "_" || t.symbols.TokenNames[p.Name]:
		t.log.Errorf(p.Span, "name", "`%s` cannot be the name of a parameter", p.Name)
	case slices.Contains(parserNeeds, p.Name):
		t.log.Errorf(p.Span, "name", "`%s` cannot be the name of a parameter, since it would hide Go's own from the parser", p.Name)
	case t.g.IsTree:
		t.log.Errorf(p.Span, "mixed", "the grammar has no actions, so nothing could use `%s`", p.Name)
	}
	t.g.Params = append(t.g.Params, p)
}
