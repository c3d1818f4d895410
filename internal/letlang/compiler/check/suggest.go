package check

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/advice"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
	"github.com/letlang-go/letc/internal/text"
)

// A suggester reports names that are unknown, with what may have been meant. It
// counts that as used, so that one mistake gets one message.
type suggester struct {
	*Module
	*report.Reporter
	*usage
	types       *types.Table
	comparisons int // of names, in search of a near one
}

const maxComparisons = 1_000_000 // in one module, so that many errors among many names stay quick

func (s *suggester) unknownName(id *ast.Ident, r role) {
	if s.namespaces[id.Name] != nil && r != asExport {
		s.use(s.namespaces[id.Name])
		d := s.Errorf(id, report.CodeWrongKind, "`%s` is a module, not %s", id.Name, roleNames[r])
		d.Hint = fmt.Sprintf("its names are written as `%s::name`", id.Name)
		return
	}
	d := s.Errorf(id, report.CodeUnknownName, "unknown name `%s`", id.Name)
	switch {
	case !s.Kept(d):
	case r.takes(Variable) && s.pointAtEndedScope(d, id):
	case r != asExport && s.suggestQualifier(d, id, r):
	case r == asValue && advice.Translate(d, id, advice.ValueHabits, nil):
	case r == asClass && advice.Translate(d, id, advice.ClassHabits, nil):
	default:
		s.suggestName(d, id, r)
	}
}

// suggestName advises a name in scope that is near, or one from the standard library.
func (s *suggester) suggestName(d *diag.Diagnostic, id *ast.Ident, r role) {
	near, typos := s.nearest(id.Name, maps.Keys(s.names), func(name string) bool { return r.accepts(s.names[name].meaning(r)) })
	modules := stdModulesWith(id.Name, r)
	switch {
	case len(modules) > 0 && typos != 1:
		advice.AddImport(d, s.Module.Module, fmt.Sprintf("from %s import { %s };", modules[0], id.Name))
		if len(modules) > 1 {
			d.Hint = fmt.Sprintf("there is also one in `%s`", strings.Join(modules[1:], "` and in `"))
		}
	case near != "":
		advice.Spelling(d, id, near)
		if meant := s.names[near].meaning(r); r == asExport {
			meant.Public = true // so that it is not also called unused
		} else {
			s.use(meant)
		}
	}
}

// suggestQualifier advises `a::name` if the imported module a has that name.
func (s *suggester) suggestQualifier(d *diag.Diagnostic, id *ast.Ident, r role) bool {
	var found *Symbol
	for _, namespace := range s.namespaces {
		if namespace.imported != nil && (found == nil || namespace.node < found.node) {
			if sym := namespace.imported.global(id.Name); r.accepts(sym) && sym.Public {
				found = namespace
			}
		}
	}
	if found != nil {
		s.use(found)
		advice.Spelling(d, id, found.Name()+"::"+id.Name)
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
			report.Label(d, sym.Ident, "bound here, in a scope that has ended")
			return true
		}
	}
	return false
}

func (s *suggester) unknownMember(from *Module, origin ast.Origin, id *ast.Ident) {
	d := s.Errorf(id, report.CodeUnknownName, "module `%s` has no name `%s`", s.text(origin), id.Name)
	if !s.Kept(d) {
		return
	}
	isPublic := func(name string) bool { return from.global(name) != nil && from.global(name).Public }
	switch modules := stdModulesWith(id.Name, asFunc); {
	case from.Std != "" && advice.Translate(d, id, advice.LibraryHabits, isPublic):
	case from.Std != "" && len(modules) > 0: // a name that the library has elsewhere is hardly a slip of the finger
		d.Hint = fmt.Sprintf("there is one in `%s`", strings.Join(modules, "` and in `"))
	default:
		s.suggestNear(d, id, maps.Keys(from.names), isPublic)
	}
}

func (s *suggester) unknownNamespace(path *ast.Path) {
	qualifier := qualifierOf(path)
	at := report.Between(path.Start, path.Parts[len(path.Parts)-2].End)
	d := s.Errorf(at, report.CodeUnknownName, "no module is imported as `%s`", qualifier)
	if !s.Kept(d) {
		return
	}
	near, _ := s.nearest(qualifier, maps.Keys(s.namespaces), nil)
	isStd := slices.Contains(std.Modules(), qualifier)
	switch other := s.otherSpelling(qualifier); {
	case other != nil:
		s.use(other)
		advice.Spelling(d, at, other.Name())
	case slices.Contains(std.Modules(), "std::"+qualifier):
		advice.AddImport(d, s.Module.Module, fmt.Sprintf("import std::%s as %s;", qualifier, qualifier))
	case near != "" && !isStd:
		s.use(s.namespaces[near])
		advice.Spelling(d, at, near)
	case isStd || !strings.HasPrefix(qualifier, "std::"):
		advice.AddImport(d, s.Module.Module, fmt.Sprintf("import %s;", qualifier))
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

// nearest is [text.Nearest] for the candidates that fit, within the module's budget of comparisons.
func (s *suggester) nearest(typed string, candidates iter.Seq[string], fits func(string) bool) (best string, typos int) {
	best, typos = text.Nearest(typed, func(yield func(string) bool) {
		for name := range candidates {
			s.comparisons++
			if s.comparisons > maxComparisons || (fits == nil || fits(name)) && !yield(name) {
				return
			}
		}
	})
	if s.comparisons > maxComparisons {
		return "", 0 // the search was cut short, at no fixed point
	}
	return best, typos
}

// suggestNear advises the nearest of the candidates that fit, if one is near.
func (s *suggester) suggestNear(d *diag.Diagnostic, id *ast.Ident, candidates iter.Seq[string], fits func(string) bool) {
	if near, _ := s.nearest(id.Name, candidates, fits); near != "" {
		advice.Spelling(d, id, near)
	}
}

// stdModulesWith returns the standard modules with such a public name.
func stdModulesWith(name string, r role) (modules []string) {
	for _, decl := range advice.Library(name) {
		if r != asExport && r.takes(kindOf(decl.Def)) {
			modules = append(modules, decl.Module)
		}
	}
	return modules
}

// checkField warns of a field that values of type t are not known to have, if
// they have one that is spelled almost alike.
func (s *suggester) checkField(t *types.Type, id *ast.Ident) {
	if t == types.Term {
		return
	}
	listed := false
	near, _ := s.nearest(id.Name, s.types.FieldNames(t), func(name string) bool {
		listed = listed || name == id.Name
		return text.Typos(id.Name, name, 1) <= 1 && isTypo(id.Name, name)
	})
	if near != "" && !listed {
		advice.Spelling(s.Warnf(id, report.CodeMisspelledField, "`%s` is not known to have a field `%s`", t, id.Name), id, near)
	}
}

// isTypo reports whether two names that are one edit apart are likely to be the same. Names such as x and
// y, min and mix, or line1 and line2, are more likely meant to differ.
func isTypo(a, b string) bool {
	longest := max(len(a), len(b))
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 1 && len(b) == 1 && (longest < 4 || strings.Trim(a+b, "xyz") == "") {
		return false
	}
	return longest >= 3 && !strings.ContainsFunc(a+b, unicode.IsDigit)
}

// checkFields looks at the fields that p asks of a value of type t. That is
// the type before the match, as the one after has them all.
func (s *suggester) checkFields(p ast.Pattern, t *types.Type) {
	if t == types.Term {
		return
	}
	switch p := p.(type) {
	case *ast.ParenPattern:
		s.checkFields(p.X, t)
	case *ast.NamedTuplePattern:
		for _, field := range p.Fields {
			value := s.types.FieldOf(t, field.Name.Name)
			if value == types.Term {
				s.checkField(t, field.Name)
			}
			s.checkFields(field.Pattern, value)
		}
	case *ast.TuplePattern:
		for i, item := range p.Items {
			s.checkFields(item, s.types.ItemOf(t, i))
		}
	case *ast.ListPattern:
		for _, item := range p.Items {
			s.checkFields(item, s.types.HeadOf(t))
			t = s.types.TailOf(t)
		}
	}
}
