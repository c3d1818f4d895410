package advice

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// AddImport offers to add a statement: beside the first import, or else after the header, or else at the top.
func AddImport(d *diag.Diagnostic, m *load.Module, stmt string) {
	file := m.Unit.File
	message, newline := fmt.Sprintf("add `%s`", stmt), text.Newline(file)
	before := func(offset int32) *diag.Fix { return report.Insertion(message, offset, stmt+newline) }
	after := func(other ast.Node) *diag.Fix {
		rest := source.Span{Start: other.Span().End, End: text.LineAt(file, other.Span().End).End}
		if isComment(file.Slice(rest)) {
			return report.Insertion(message, rest.End, newline+stmt)
		}
		return report.Insertion(message, rest.Start, newline+stmt)
	}
	d.Message += fmt.Sprintf("; is `%s` missing?", stmt)
	switch {
	case len(m.Imports) > 0:
		first := m.Imports[0].Stmt
		d.Fix = before(first.Span().Start)
		if line := file.Position(first.Span().Start).Line; line > 1 && isComment(file.Slice(file.Line(line-1))) {
			d.Fix = after(first) // so as not to part it from the comment above
		}
	case m.Unit.Module != nil:
		d.Fix = after(m.Unit.Module)
	case strings.HasPrefix(file.Text(), "#!"): // the system reads that only on the first line
		d.Fix = before(file.Line(2).Start)
	default:
		d.Fix = before(file.Line(1).Start)
	}
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// RemoveImport deletes a statement with the blanks that set it apart, and its
// lines if it has them to itself.
func RemoveImport(unit *ast.Unit, stmt ast.Stmt) *diag.Fix {
	const blanks = " \t\f"
	file, span := unit.File, stmt.Span()
	first, last := file.Position(span.Start).Line, file.Position(span.End).Line
	before, after := file.Text()[:span.Start], file.Text()[span.End:]
	span.End += int32(len(after) - len(strings.TrimLeft(after, blanks)))
	if span.End == file.Line(last).End {
		span.Start = int32(len(strings.TrimRight(before, blanks)))
		if span.Start == file.Line(first).Start {
			span.End = file.Line(last + 1).Start
		}
	}
	return removal(unit, "remove the import", span)
}

// removal returns a fix that deletes a span. It is sure unless a comment goes too.
func removal(unit *ast.Unit, message string, span source.Span) *diag.Fix {
	comments := unit.Comments
	next := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= span.Start })
	fix := diag.Replacement(message, span, "")
	fix.Sure = next == len(comments) || comments[next].Start >= span.End
	return fix
}

// RemoveName deletes one name of a `from` statement.
func RemoveName(unit *ast.Unit, decl *ast.FromDecl, id *ast.Ident) *diag.Fix {
	names := decl.Names
	if len(names) == 1 {
		return RemoveImport(unit, decl)
	}
	i, _ := slices.BinarySearchFunc(names, id.End, func(n *ast.ImportName, end int32) int { return int(n.End - end) })
	span := source.Span{Start: names[i].Start}
	if i+1 < len(names) {
		span.End = names[i+1].Start
	} else {
		span = source.Span{Start: names[i-1].End, End: names[i].End}
	}
	return removal(unit, fmt.Sprintf("remove `%s`", id.Name), span)
}
