package lsp

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// check reports on some files and their imports. A module of the library is among
// them if it is open, or a label leads there.
func (s *server) check(paths []string) (reports []lsp.Report) {
	snap := s.snapshotOf(paths)
	labelled := map[*source.File]bool{}
	for _, d := range snap.program.Diagnostics {
		for _, label := range d.Labels {
			labelled[label.File] = true
		}
	}
	for _, v := range snap.views {
		if v.Std == "" || slices.Contains(paths, v.path) || labelled[v.file] && v.materialize() == nil {
			reports = append(reports, lsp.Report{Text: v.text(), Diagnostics: v.problems()})
		}
	}
	for _, project := range snap.projects {
		reports = append(reports, lsp.Report{Text: lsp.Text{Path: project.File.Name(), File: project.File}, Diagnostics: project.Diagnostics})
	}
	return reports
}

// problems returns the diagnostics of v's file.
func (v *view) problems() diag.List {
	if v.Err != nil {
		return diag.List{diag.Errorf(v.file, source.Span{}, "unreadable", "%v", v.Err)}
	}
	return slices.DeleteFunc(slices.Clone(v.Diagnostics), func(d diag.Diagnostic) bool { return d.File != v.file })
}
