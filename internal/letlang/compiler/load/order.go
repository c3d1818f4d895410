package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
)

// order lists each module after its imports. On the way it reports the imports
// that lead nowhere, and cuts and reports those that close a cycle.
func order(roots []*Module) (sorted []*Module) {
	var chain []*Module
	onChain := map[*Module]bool{} // has a key for each that was visited
	var search func(*Module)
	search = func(m *Module) {
		if _, visited := onChain[m]; visited {
			return
		}
		onChain[m], chain = true, append(chain, m)
		for _, imp := range m.Imports {
			switch {
			case imp.Module == nil:
				m.report(unknownModule(m, imp))
			case onChain[imp.Module]:
				m.report(importCycle(m, imp, chain[slices.Index(chain, imp.Module):]))
				imp.Module = nil
			default:
				search(imp.Module)
			}
		}
		onChain[m], chain = false, chain[:len(chain)-1]
		sorted = append(sorted, m)
	}
	for _, m := range roots {
		search(m)
	}
	return sorted
}

func (m *Module) report(d diag.Diagnostic) {
	if !m.Broken {
		m.Diagnostics = append(m.Diagnostics, d)
	}
}

func unknownModule(m *Module, imp *Import) diag.Diagnostic {
	file, span := m.Unit.File, imp.Origin.Span()
	d := diag.Errorf(file, span, "unknown-module", "cannot find module `%s`", file.Slice(span))
	if ref, ok := imp.Origin.(ast.Ref); ok && isStd(ref.String()) {
		d.Hint = "the standard library has " + strings.Join(std.Modules(), ", ")
		return d
	}
	if imp.rivals != nil {
		d.Message = ambiguity(file.Slice(span), imp.rivals)
		return d
	}
	d.Message += "; tried " + strings.Join(imp.tried, ", ")
	if ref, ok := imp.Origin.(ast.Ref); ok {
		if name := "std::" + ref.String(); slices.Contains(std.Modules(), name) {
			d.Hint = fmt.Sprintf("the standard library has `%s`", name)
			d.Fix = diag.Replacement(fmt.Sprintf("write `%s`", name), span, name)
		} else if imp.project != nil {
			d.Hint = fmt.Sprintf("no file of the project or of its dependencies starts with `module %s;`", ref)
		} else {
			d.Hint = "`-I FOLDER` adds a folder to the search"
		}
	}
	return d
}

func importCycle(m *Module, imp *Import, cycle []*Module) diag.Diagnostic {
	var names []string
	for _, member := range cycle {
		names = append(names, member.Unit.File.Name())
	}
	d := diag.Errorf(m.Unit.File, imp.Origin.Span(), "import-cycle", "import cycle: %s -> %s", strings.Join(names, " -> "), names[0])
	d.Hint = "move what these modules share into one that imports none of them"
	if len(cycle) == 1 {
		d.Hint = "a module can use its own names without importing itself"
	}
	return d
}
