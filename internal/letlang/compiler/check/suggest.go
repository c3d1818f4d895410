package check

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A suggester reports names that are unknown, with what may have been meant. It
// counts that as used, so that one mistake gets one message.
type suggester struct {
	*Module
	*reporter
	*usage
	comparisons int // of names, in search of a near one
}

const maxComparisons = 1_000_000 // in one module, so that many errors among many names stay quick

func (s *suggester) unknownName(id *ast.Ident, w want) {
	if s.namespaces[id.Name] != nil && w != wantExport {
		s.use(s.namespaces[id.Name])
		d := s.errorf(id, codeWrongKind, "`%s` is a module, not %s", id.Name, wantNames[w])
		d.Hint = fmt.Sprintf("its names are written as `%s::name`", id.Name)
		return
	}
	d := s.errorf(id, codeUnknownName, "unknown name `%s`", id.Name)
	switch {
	case !s.kept(d):
	case w.takes(Variable) && s.pointAtEndedScope(d, id):
	case w != wantExport && s.suggestQualifier(d, id, w):
	case w == wantValue && translate(d, id, valueHabits, nil):
	case w == wantClass && translate(d, id, classHabits, nil):
	default:
		s.suggestName(d, id, w)
	}
}

// suggestName advises a name in scope that is near, or one from the standard library.
func (s *suggester) suggestName(d *diag.Diagnostic, id *ast.Ident, w want) {
	near, typos := s.nearest(id.Name, func(yield func(string) bool) {
		for text, n := range s.names {
			s.comparisons++
			if w.accepts(n.meaning(w)) && !yield(text) || s.comparisons > maxComparisons {
				return
			}
		}
	})
	modules := stdModulesWith(id.Name, w)
	switch {
	case len(modules) > 0 && typos != 1:
		s.suggestImport(d, fmt.Sprintf("from %s import { %s };", modules[0], id.Name))
		if len(modules) > 1 {
			d.Hint = fmt.Sprintf("there is also one in `%s`", strings.Join(modules[1:], "` and in `"))
		}
	case near != "":
		suggestSpelling(d, id, near)
		if meant := s.names[near].meaning(w); w == wantExport {
			meant.Public = true // so that it is not also called unused
		} else {
			s.use(meant)
		}
	}
}

// suggestQualifier advises `a::name` if the imported module a has that name.
func (s *suggester) suggestQualifier(d *diag.Diagnostic, id *ast.Ident, w want) bool {
	var found *Symbol
	for _, namespace := range s.namespaces {
		if namespace.imported != nil && (found == nil || namespace.node < found.node) {
			if sym := namespace.imported.global(id.Name); w.accepts(sym) && sym.Public {
				found = namespace
			}
		}
	}
	if found != nil {
		s.use(found)
		suggestSpelling(d, id, found.Name()+"::"+id.Name)
	}
	return found != nil
}

// pointAtEndedScope explains a variable that this declaration has bound before, if it has.
func (s *suggester) pointAtEndedScope(d *diag.Diagnostic, id *ast.Ident) bool {
	const recent = 1000
	end := s.program.symbolCount
	for i := end; i > s.firstSymbol && end-i < recent; i-- {
		sym := s.program.symbol(i - 1)
		if sym.Kind == Variable && sym.Name() == id.Name && s.owner.scope.Contains(sym.scope) {
			sym.Used = true
			label(d, sym.Ident, "bound here, in a scope that has ended")
			return true
		}
	}
	return false
}

func (s *suggester) unknownMember(from *Module, origin ast.Origin, id *ast.Ident) {
	d := s.errorf(id, codeUnknownName, "module `%s` has no name `%s`", s.text(origin), id.Name)
	if !s.kept(d) {
		return
	}
	if from.Std != "" {
		has := func(word string) bool { return from.global(word) != nil && from.global(word).Public }
		if translate(d, id, libraryHabits, has) {
			return
		}
		// A name that the library has elsewhere is hardly a slip of the finger.
		if modules := stdModulesWith(id.Name, wantFunc); len(modules) > 0 {
			d.Hint = fmt.Sprintf("there is one in `%s`", strings.Join(modules, "` and in `"))
			return
		}
	}
	near, _ := s.nearest(id.Name, func(yield func(string) bool) {
		for _, sym := range from.Globals {
			s.comparisons++
			if sym.Public && !yield(sym.Name()) || s.comparisons > maxComparisons {
				return
			}
		}
	})
	if near != "" {
		suggestSpelling(d, id, near)
	}
}

func (s *suggester) unknownNamespace(path *ast.Path) {
	qualifier := string(appendQualifier(nil, path))
	at := between(path.Start, path.Parts[len(path.Parts)-2].End)
	d := s.errorf(at, codeUnknownName, "no module is imported as `%s`", qualifier)
	if !s.kept(d) {
		return
	}
	near, _ := s.nearest(qualifier, func(yield func(string) bool) {
		for text := range s.namespaces {
			if !yield(text) {
				return
			}
		}
	})
	isStd := slices.Contains(std.Modules(), qualifier)
	switch other := s.otherSpelling(qualifier); {
	case other != nil:
		s.use(other)
		suggestSpelling(d, at, other.Name())
	case slices.Contains(std.Modules(), "std::"+qualifier):
		s.suggestImport(d, fmt.Sprintf("import std::%s as %s;", qualifier, qualifier))
	case near != "" && !isStd:
		s.use(s.namespaces[near])
		suggestSpelling(d, at, near)
	case isStd || !strings.HasPrefix(qualifier, "std::"):
		s.suggestImport(d, fmt.Sprintf("import %s;", qualifier))
		d.Fix.Sure = isStd
	default:
		d.Hint = "the standard library has " + strings.Join(std.Modules(), ", ")
	}
}

// otherSpelling returns the first import of a module whose path is, or ends in, qualifier.
func (s *suggester) otherSpelling(qualifier string) (found *Symbol) {
	for _, namespace := range s.namespaces {
		origin, ok := namespace.Decl.(*ast.ImportDecl).Origin.(ast.Ref)
		if ok && strings.HasSuffix("::"+origin.String(), "::"+qualifier) && (found == nil || namespace.node < found.node) {
			found = namespace
		}
	}
	return found
}

// nearest is [text.Nearest], within the module's budget of comparisons.
func (s *suggester) nearest(typed string, candidates iter.Seq[string]) (best string, typos int) {
	best, typos = text.Nearest(typed, candidates)
	if s.comparisons > maxComparisons {
		return "", 0 // the search was cut short, at no fixed point
	}
	return best, typos
}

func suggestSpelling(d *diag.Diagnostic, at ast.Node, meant string) {
	d.Message += "; " + text.DidYouMean(meant)
	d.Fix = diag.Replacement(fmt.Sprintf("write `%s`", meant), at.Span(), meant)
}

// suggestImport offers to add a statement: before the first import, or else
// after the header, or else at the top.
func (s *suggester) suggestImport(d *diag.Diagnostic, stmt string) {
	file := s.Unit.File
	lineEnd := "\n"
	if first := file.Line(1); first.End < s.Unit.End {
		lineEnd = file.Text()[first.End:file.Line(2).Start]
	}
	message := fmt.Sprintf("add `%s`", stmt)
	d.Message += fmt.Sprintf("; is `%s` missing?", stmt)
	switch {
	case len(s.Imports) > 0:
		d.Fix = s.insertionBeside(s.Imports[0].Stmt.Span(), message, stmt, lineEnd)
	case s.Unit.Module != nil:
		d.Fix = insertion(message, s.endWithComment(s.Unit.Module.Span()), lineEnd+stmt)
	case strings.HasPrefix(file.Text(), "#!"): // the system reads that only on the first line
		d.Fix = insertion(message, file.Line(2).Start, stmt+lineEnd)
	default:
		d.Fix = insertion(message, file.Line(1).Start, stmt+lineEnd)
	}
}

// insertionBeside puts a line before a statement, or after it if it would
// otherwise come between the statement and a comment above.
func (s *suggester) insertionBeside(stmt source.Span, message, line, lineEnd string) *diag.Fix {
	file := s.Unit.File
	first := file.Position(stmt.Start).Line
	commented := first > 1 && strings.HasPrefix(strings.TrimSpace(file.Slice(file.Line(first-1))), "#")
	if !commented {
		return insertion(message, stmt.Start, line+lineEnd)
	}
	return insertion(message, s.endWithComment(stmt), lineEnd+line)
}

// endWithComment returns the end of a statement, or of the comment that follows it on its line.
func (s *suggester) endWithComment(stmt source.Span) int32 {
	file := s.Unit.File
	rest := source.Span{Start: stmt.End, End: file.Line(file.Position(stmt.End).Line).End}
	if strings.HasPrefix(strings.TrimSpace(file.Slice(rest)), "#") {
		return rest.End
	}
	return stmt.End
}

// stdModulesWith returns the standard modules with such a public name.
func stdModulesWith(name string, w want) (modules []string) {
	for _, e := range stdNames()[name] {
		if w != wantExport && w.takes(e.kind) {
			modules = append(modules, e.module)
		}
	}
	return modules
}

type stdName struct {
	module string
	kind   Kind
}

var stdNames = sync.OnceValue(func() map[string][]stdName {
	names := map[string][]stdName{}
	for _, module := range std.Modules() {
		src, _ := std.Source(module)
		unit, _ := gen.Parse(module, src)
		for _, stmt := range unit.Stmts {
			switch stmt := stmt.(type) {
			case *ast.LetDecl:
				if stmt.Pub {
					names[stmt.Name.Name] = append(names[stmt.Name.Name], stdName{module, kindOf(stmt.Def)})
				}
			case *ast.ExportDecl:
				for _, id := range stmt.Names {
					names[id.Name] = append(names[id.Name], stdName{module, Const})
				}
			}
		}
	}
	return names
})

func (s *suggester) suggestField(d *diag.Diagnostic, record *types.Type, id *ast.Ident) {
	near, _ := s.nearest(id.Name, func(yield func(string) bool) {
		for name := range s.program.Types.FieldNames(record) {
			s.comparisons++
			if s.comparisons > maxComparisons || !yield(name) {
				return
			}
		}
	})
	if near != "" {
		suggestSpelling(d, id, near)
	}
}
