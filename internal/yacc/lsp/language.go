package lsp

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Grammar is the one whose language is served.
type Grammar struct {
	Path    string           // absolute
	Bench   *workbench.Bench // of that file, with a Language
	Options workbench.Options
	Start   string // one of its entry points, or empty for the first
}

type languageServer struct {
	*lsp.Server
	Grammar            // its Bench is the latest that could parse from Start
	report  lsp.Report // on the grammar, as it was last read
}

// ServeLanguage serves an editor for the files of a grammar's language. It follows
// changes to the grammar, and while that has errors it keeps the one before.
func ServeLanguage(in io.Reader, out io.Writer, g Grammar) error {
	s := &languageServer{Grammar: g}
	s.report.Text = lsp.Text{Path: g.Path, File: g.Bench.Syntax.Source}
	s.Server = lsp.New(program, s.parse)
	s.Watch, s.CheckAll = []string{"**/*" + filepath.Ext(g.Path)}, s.checkAll
	return s.Serve(in, out)
}

func (s *languageServer) parse(file *source.File) (*tree.Tree, diag.List) {
	if s.isGrammar(file.Name()) {
		return nil, nil
	}
	start, _ := s.Bench.Start(s.Start)
	return s.Bench.Parse(file, start)
}

func (s *languageServer) checkAll(paths []string) []lsp.Report {
	s.reload()
	return append(s.Reports(slices.DeleteFunc(slices.Clone(paths), s.isGrammar)), s.report)
}

func (s *languageServer) isGrammar(path string) bool {
	this, err := os.Stat(path)
	grammar, grammarErr := os.Stat(s.Path)
	return path == s.Path || err == nil && grammarErr == nil && os.SameFile(this, grammar)
}

// reload loads the grammar again if its buffer, or else its file, has changed.
func (s *languageServer) reload() {
	path := s.Path
	if open := s.Open(); slices.ContainsFunc(open, s.isGrammar) {
		path = open[slices.IndexFunc(open, s.isGrammar)]
	}
	text, err := s.Read(path)
	if err != nil { // as for a moment, when an editor saves it
		return
	}
	s.report.Path = path
	if text.File.Text() == s.report.File.Text() {
		return
	}
	bench, found := workbench.Load(text.File, s.Options)
	s.report = lsp.Report{Text: text, Diagnostics: found}
	if bench.Language == nil {
		return
	}
	if _, err := bench.Start(s.Start); err != nil {
		s.report.Diagnostics = append(found, diag.Errorf(text.File, source.Span{}, "start", "%v", err))
		return
	}
	s.Bench = bench
	s.SetParser(s.parse)
}
