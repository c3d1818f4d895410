package workbench

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// checkLayout refuses a %layout that could never see a line end.
func (b *Bench) checkLayout() diag.List {
	i := slices.IndexFunc(b.Syntax.Decls, func(d *syntax.Decl) bool { return d.Keyword.Text == "%layout" })
	if i < 0 || b.skips("\n") || b.skips("\r\n") {
		return nil
	}
	d := diag.Errorf(b.Syntax.Source, b.Syntax.Decls[i].Span, "layout", "`%%layout` finds line ends in skipped text, and no `%%skip` takes one")
	d.Hint = "add `%skip /\\s+/`, and give no token a line end"
	return diag.List{d}
}

// skips reports whether the lexer's first match in a text is skipped.
func (b *Bench) skips(text string) bool {
	cursor := b.Lexer.Machine().Cursor([]byte(text), 0)
	match, found := cursor.Next()
	return found && match.Rule != nil && match.Rule.Skip
}
