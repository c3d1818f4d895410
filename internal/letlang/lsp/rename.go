package lsp

import (
	"path/filepath"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

func (s *server) renamable(at lsp.Cursor) (source.Span, error) {
	c, err := s.cursor(at)
	if err != nil {
		return source.Span{}, err
	}
	id, _, err := c.renamable()
	if err != nil {
		return source.Span{}, err
	}
	return id.Span(), nil
}

// rename changes a name wherever it is spelled. It then checks the edited
// program, and refuses if any name has changed its meaning: that covers every
// kind of clash and capture without a second copy of the scope rules.
func (s *server) rename(at lsp.Cursor, name string) ([]lsp.Change, error) {
	c, err := s.cursor(at)
	if err != nil {
		return nil, err
	}
	c = s.widen(c)
	_, sym, err := c.renamable()
	if err != nil {
		return nil, err
	}
	if err := validName(name); err != nil {
		return nil, err
	}
	r := renaming{sym: sym, name: name, before: c.snapshot, edits: map[*view][]diag.Edit{}}
	var changes []lsp.Change
	for _, v := range c.snapshot.views {
		for _, id := range v.mentions(sym, spelling) {
			r.edits[v] = append(r.edits[v], diag.Edit{Span: id.Span(), Text: r.name})
		}
		if v.Err != nil && sym.Public {
			return nil, lsp.Refuse("`%s` may be used in a file that cannot be read: %v", sym.Name(), v.Err)
		}
		if span, found := r.unparsedMention(v); found {
			return nil, lsp.Refuse("mend the syntax error near %s first: `%s` may be used there", v.where(span), sym.Name())
		}
		if r.edits[v] != nil {
			changes = append(changes, lsp.Change{Text: v.text(), Edits: r.edits[v]})
		}
	}
	return changes, r.verify(s)
}

// renamable returns the name under the cursor, or says why it cannot be renamed.
func (c cursor) renamable() (*ast.Ident, *check.Symbol, error) {
	id, sym := c.name()
	switch {
	case c.origin() != nil || sym != nil && sym.Kind == check.Namespace && sym.Decl.(*ast.ImportDecl).Alias == nil:
		return nil, nil, lsp.Refuse("a module is named by its file; rename that, or import it with `as`")
	case id == nil:
		return nil, nil, lsp.Refuse("there is no name here")
	case sym == nil && fieldValue(id, c.node(1)) != nil:
		return nil, nil, lsp.Refuse("`%s` is a field, which any named tuple may have", id.Name)
	case sym == nil:
		return nil, nil, lsp.Refuse("`%s` has no declaration to rename", id.Name)
	case sym.Kind == check.Builtin:
		return nil, nil, lsp.Refuse("`%s` is built in", id.Name)
	case sym.Module.Std != "":
		return nil, nil, lsp.Refuse("`%s` belongs to the standard library", id.Name)
	}
	return id, sym, nil
}

func validName(name string) error {
	for token := range lexer.Tokens([]byte(name)) {
		if token.Span.Len() == len(name) && token.Kind == lexer.Name {
			return nil
		}
		if token.Span.Len() == len(name) && token.Kind.IsKeyword() {
			return lsp.Refuse("`%s` is a keyword", name)
		}
	}
	return lsp.Refuse("`%s` is not a name: use ASCII letters, digits and `_`, and start with no digit", diag.Escape(name))
}

// A renaming is the edits that give a symbol a new name.
type renaming struct {
	sym    *check.Symbol
	name   string
	before *snapshot
	edits  map[*view][]diag.Edit
}

// unparsedMention finds the old name in text that the parser had to skip, and
// where the symbol could be visible.
func (r renaming) unparsedMention(v *view) (source.Span, bool) {
	if !v.Broken || !r.mayBeVisibleIn(v) {
		return source.Span{}, false
	}
	region := ast.Node(v.Unit)
	if v.Module == r.sym.Module && !slices.Contains(v.Globals, r.sym) {
		region = v.cursorAt(r.sym.Ident.Start).nodes[1] // a local's statement
	}
	parsed := map[source.Span]bool{}
	ast.Inspect(region, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && id.Name == r.sym.Name() {
			parsed[id.Span()] = true
		}
		return true
	})
	for token := range lexer.Tokens([]byte(v.file.Text())) {
		if region.Span().Contains(token.Span) && v.file.Slice(token.Span) == r.sym.Name() && !parsed[token.Span] {
			return token.Span, true
		}
	}
	return source.Span{}, false
}

// mayBeVisibleIn reports whether a file names the symbol, or imports a file that does.
// Imported files come earlier in the snapshot, so their edits are known by now.
func (r renaming) mayBeVisibleIn(v *view) bool {
	if r.edits[v] != nil {
		return true
	}
	return r.sym.Public && slices.ContainsFunc(v.Imports, func(imp *load.Import) bool {
		return r.edits[r.before.of(v.ModuleOf(imp.Origin))] != nil
	})
}

// verify checks the edited files, and compares them with what they were.
func (r renaming) verify(s *server) error {
	var roots []string
	for _, m := range r.before.program.Roots {
		roots = append(roots, m.Path)
	}
	drafts := map[string][]byte{}
	for v, edits := range r.edits {
		drafts[v.path] = diag.Apply([]byte(v.file.Text()), edits)
	}
	after := s.analyse(roots, drafts)
	was, is := bindings(r.before), bindings(after)
	for _, v := range r.before.views {
		edited := after.at(v.path)
		if edited == nil || len(was[v.path]) != len(is[v.path]) {
			return lsp.Refuse("`%s` would change how %s is read", r.name, filepath.Base(v.path))
		}
		for i, b := range was[v.path] {
			if b.declared != is[v.path][i].declared {
				return lsp.Refuse("renaming to `%s` would change what `%s` means at %s", r.name, b.id.Name, v.where(b.id.Span()))
			}
		}
		if d, found := newError(v.Diagnostics, edited.Diagnostics); found {
			return lsp.Refuse("renaming to `%s` would cause an error at %s: %s", r.name, edited.where(d.Span), diag.Escape(d.Message))
		}
	}
	return nil
}

// A binding is a name, and the ordinal of the name that declares it.
type binding struct {
	id       *ast.Ident
	declared ordinal
}

// An ordinal identifies a name in a way that renaming does not change: by its
// number among its file's names. The zero ordinal is nowhere.
type ordinal struct {
	path   string
	number int // from 1
}

// bindings lists, for each file's path, what each of its names refers to.
func bindings(s *snapshot) map[string][]binding {
	all, ordinals := map[string][]binding{}, map[*ast.Ident]ordinal{}
	for _, v := range s.views {
		ast.Inspect(v.Unit, func(n ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok {
				all[v.path] = append(all[v.path], binding{id: id})
				ordinals[id] = ordinal{v.path, len(all[v.path])}
			}
			return true
		})
	}
	for _, v := range s.views {
		for i, b := range all[v.path] {
			if sym := v.NameAt(b.id); sym != nil {
				all[v.path][i].declared = ordinals[meaning(sym).Ident]
			}
		}
	}
	return all
}

// newError returns an error in after whose code is rarer in before.
func newError(before, after diag.List) (diag.Diagnostic, bool) {
	known := map[string]int{}
	for _, d := range before {
		known[d.Code]++
	}
	for _, d := range after {
		known[d.Code]--
		if d.Severity == diag.Error && known[d.Code] < 0 {
			return d, true
		}
	}
	return diag.Diagnostic{}, false
}
