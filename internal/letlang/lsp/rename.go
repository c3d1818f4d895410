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

// rename changes a name wherever it is spelled. It then checks the edited
// program, and refuses if any name has changed its meaning: that covers every
// kind of clash and capture without a second copy of the scope rules.
func (s *server) rename(at lsp.Cursor, name string) ([]lsp.Change, error) {
	c := s.acrossWorkspace(s.asked.cursorAt(at.Offset))
	if _, err := c.renamable(); err != nil {
		return nil, err
	}
	_, sym := c.name()
	if err := validName(name); err != nil {
		return nil, err
	}
	r := renaming{sym: sym, name: name, before: c.snapshot, edits: map[*view][]diag.Edit{}}
	var changes []lsp.Change
	for _, v := range c.snapshot.views {
		for _, id := range v.mentions(sym, renameGroup) {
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
func (c cursor) renamable() (none source.Span, _ error) {
	id, sym := c.name()
	switch {
	case c.origin() != nil || sym != nil && sym.Kind == check.Namespace && sym.Decl.(*ast.ImportDecl).Alias == nil:
		return none, lsp.Refuse("a module is named by its file; rename that, or import it with `as`")
	case id == nil:
		return none, lsp.Refuse("there is no name here")
	case sym == nil && fieldValue(id, c.node(1)) != nil:
		return none, lsp.Refuse("`%s` is a field, which any named tuple may have", id.Name)
	case sym == nil:
		return none, lsp.Refuse("`%s` has no declaration to rename", id.Name)
	case sym.Kind == check.Builtin:
		return none, lsp.Refuse("`%s` is built in", id.Name)
	case sym.Module.Std != "":
		return none, lsp.Refuse("`%s` belongs to the standard library", id.Name)
	}
	return id.Span(), nil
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
	for _, id := range v.names() {
		parsed[id.Span()] = parsed[id.Span()] || id.Name == r.sym.Name()
	}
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
		return r.edits[r.before.of[v.ModuleOf(imp.Origin)]] != nil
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
	was := map[*ast.Ident]*ast.Ident{} // for each name before or after the edits, the one before
	for _, v := range r.before.views {
		edited, old := after.at[v.path], v.names()
		if edited == nil || len(edited.names()) != len(old) {
			return lsp.Refuse("`%s` would change how %s is read", r.name, filepath.Base(v.path))
		}
		for i, id := range edited.names() {
			was[id], was[old[i]] = old[i], old[i]
		}
	}
	for _, v := range r.before.views {
		edited := after.at[v.path]
		for _, id := range edited.names() {
			if old := was[id]; was[edited.declarer(id)] != was[v.declarer(old)] {
				return lsp.Refuse("renaming to `%s` would change what `%s` means at %s", r.name, old.Name, v.where(old.Span()))
			}
		}
		if err := lsp.RefuseNewErrors(r.name, v.Diagnostics, lsp.Report{Text: edited.text(), Diagnostics: edited.Diagnostics}); err != nil {
			return err
		}
	}
	return nil
}

// declarer returns the name that declares what another means, or nil.
func (v *view) declarer(id *ast.Ident) *ast.Ident {
	if sym := v.NameAt(id); sym != nil {
		return meaning(sym).Ident
	}
	return nil
}
