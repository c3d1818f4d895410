package lsp

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/lsp"
)

// placeholder stands for the word being typed, which may be empty or a keyword so far.
const placeholder = "letc_placeholder"

// complete offers what may stand at the cursor, and leaves it to the editor to
// filter that by the letters typed so far.
//
// The parser says which tokens can come next. If a name can, the file is checked
// with a placeholder there, and its tree and scopes say which names make sense.
func (s *server) complete(at lsp.Cursor, triggered bool) ([]lsp.Completion, error) {
	c := s.asked.cursorAt(at.Offset)
	src := []byte(c.file.Text())
	site, ok := siteAt(src, c.at)
	if !ok || triggered && site.qualifier == "" && site.after != lexer.Dot { // the `:` of `:=`
		return nil, nil
	}
	next := gen.Expected(src, int(site.word.Start))
	var offers offers
	if slices.Contains(next, lexer.Name) && !slices.Contains(next, lexer.Wildcard) { // a clause's patterns bind new names
		draft := diag.Apply(src, []diag.Edit{{Span: site.word, Text: placeholder}})
		snap := s.analyse([]string{c.path}, map[string][]byte{c.path: draft})
		offers.names(snap.at[c.path].cursorAt(site.word.Start+1), site)
	}
	offers.tokens(next)
	return offers, nil
}

// offers holds completions, the likeliest first.
type offers []lsp.Completion

func (o *offers) add(label string, kind lsp.Role, detail, doc string) {
	*o = append(*o, lsp.Completion{Label: label, Role: kind, Detail: detail, Doc: doc})
}

// tokens offers the keywords among kinds, and then the symbols.
func (o *offers) tokens(kinds []lexer.Kind) {
	for _, kind := range kinds {
		if kind.IsKeyword() {
			o.add(kind.Text(), lsp.Keyword, "", "")
		} else if kind.Text() != "" {
			o.add(kind.Text(), lsp.Operator, "", "")
		}
	}
}

// names offers the names that fit where c, the placeholder, stands.
func (o *offers) names(c cursor, site site) {
	switch site.after {
	case lexer.Const, lexer.Let, lexer.Pub, lexer.As, lexer.Module: // a new name
		return
	case lexer.Import, lexer.From:
		o.modules(c.path, site.qualifier)
		return
	case lexer.Dot:
		if field, ok := c.node(1).(*ast.Select); ok {
			o.fields(c.snapshot.program.Types, c.TypeOf(field.X))
		}
		return
	}
	switch c.node(1).(type) {
	case *ast.FieldType, *ast.FieldPattern, *ast.LetDecl: // a field's name, or a type parameter's
	case *ast.ImportName:
		if m := c.ModuleOf(c.node(2).(*ast.FromDecl).Origin); m != nil {
			o.symbols(m.Publics(), nil)
		}
	case *ast.ExportDecl:
		o.symbols(slices.DeleteFunc(slices.Clone(c.Globals), func(sym *check.Symbol) bool {
			return sym.Public || sym.Kind == check.Namespace
		}), nil)
	default:
		o.inScope(c, site)
	}
}

// inScope offers what is visible at c or, after a qualifier, in that module.
func (o *offers) inScope(c cursor, site site) {
	kinds := fitting(c, site)
	visible := c.InScope(c.at)
	if site.qualifier == "" {
		o.symbols(slices.DeleteFunc(slices.Clone(visible), func(sym *check.Symbol) bool { return sym.Name() == placeholder }), kinds)
	}
	for _, sym := range visible {
		if sym.Kind != check.Namespace {
			continue
		}
		if sym.Name()+"::" == site.qualifier && sym.Imported() != nil {
			o.symbols(sym.Imported().Publics(), kinds)
		} else if rest, ok := strings.CutPrefix(sym.Name(), site.qualifier); ok {
			o.add(rest, lsp.Namespace, declaration(sym), "")
		}
	}
}

// fitting returns the kinds of symbol that can be named at c.
func fitting(c cursor, site site) []check.Kind {
	classes := []check.Kind{check.Class, check.Builtin, check.TypeParam}
	callable := []check.Kind{check.Variable, check.Constraint, check.Const, check.Func}
	parent := c.node(1)
	if _, ok := parent.(*ast.Path); ok {
		parent = c.node(2)
	}
	_, isType := parent.(*ast.RefType)
	switch {
	case isType || site.after == lexer.Is:
		return classes
	case site.after == lexer.Perform || site.after == lexer.Intercept:
		return []check.Kind{check.Effect}
	case site.after == lexer.Less: // a comparison, or type arguments that are not closed yet
		return append(callable, classes...)
	}
	return callable
}

// symbols offers those of the given kinds, or all if kinds is nil.
func (o *offers) symbols(symbols []*check.Symbol, kinds []check.Kind) {
	for _, sym := range symbols {
		kind := cmp.Or(sym.Target(), sym).Kind
		if kinds == nil || kind == check.Alias || slices.Contains(kinds, kind) {
			o.add(sym.Name(), roles[kind], declaration(sym), documentation(sym))
		}
	}
}

// fields offers the fields of the named tuples among the values of t.
func (o *offers) fields(table *types.Table, t *types.Type) {
	for _, name := range slices.Compact(slices.Sorted(table.FieldNames(t))) {
		o.add(name, lsp.Property, typed(name, table.FieldOf(t, name)), "")
	}
}

// modules offers the rest of an import's path: the files and folders beside
// the importing file, the modules of its project, and the standard library.
func (o *offers) modules(importer, qualifier string) {
	folder := filepath.Join(filepath.Dir(importer), strings.ReplaceAll(qualifier, "::", "/"))
	entries, _ := os.ReadDir(folder) // with no such folder, there is nothing to offer
	for _, entry := range entries {
		name, path := strings.TrimSuffix(entry.Name(), extension), filepath.Join(folder, entry.Name())
		if !load.IsName(name) || path == importer {
			continue
		}
		if entry.IsDir() {
			o.add(name, lsp.Folder, "", "")
		} else if isSource(path) {
			o.add(name, lsp.Namespace, "", "")
		}
	}
	modules := std.Modules()
	if project := load.FindProject(filepath.Dir(importer)); project != nil {
		modules = append(project.Modules(), modules...)
	}
	beside := *o
	for _, module := range modules {
		rest, ok := strings.CutPrefix(module, qualifier)
		if ok && !slices.ContainsFunc(beside, func(c lsp.Completion) bool { return c.Label == rest }) {
			o.add(rest, lsp.Namespace, "", "")
		}
	}
}
