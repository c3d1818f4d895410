package yacc

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/grep"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/files/batch"
	"github.com/letlang-go/letc/internal/files/save"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

type grepCmd struct {
	grammarFlags
	Pattern string   `arg:"" help:"Text of the language, in which $$X stands for a node, $$$$X for any token too, and $$$$$$X for any number of nodes."`
	Paths   []string `arg:"" optional:"" name:"path" help:"Files, folders, or - for standard input. The default is this folder."`
	Rewrite *string  `placeholder:"TEMPLATE" help:"Print a diff in which each match becomes this. It may use the pattern's holes."`
	Write   bool     `short:"w" help:"With --rewrite: change the files."`
	Glob    []string `sep:"none" placeholder:"GLOB" help:"In folders, search only the files whose names fit, such as '*.py'."`
	Format  string   `enum:"text,json" default:"text" placeholder:"FORMAT" help:"text, or json for one object on a line for each match."`
	Start   string   `placeholder:"RULE" help:"The entry point for the files, among those of %start. The default is the first."`
}

// A search is one call of the command.
type search struct {
	*grepCmd
	language *front.Language
	start    int
	pattern  *grep.Pattern
	template *grep.Template  // or nil
	isNamed  map[string]bool // the paths on the command line
}

// A fileResult is the outcome of searching one file.
type fileResult struct {
	path     string
	file     *source.File
	matches  []grep.Match
	result   grep.Result
	problems diag.List
	err      error
}

// Run has grep's statuses: 0 for a match, 1 for none, and 2 after any error.
func (c *grepCmd) Run(s *session) error {
	job, err := c.prepare(s)
	if d, isPlaced := errors.AsType[diag.Diagnostic](err); isPlaced {
		s.report(diag.List{d}, c.ErrorFormat)
		err = nil
	}
	if job == nil {
		s.raise(statusCall)
		return err
	}
	out, isFound := bufio.NewWriter(s.stdout), false
	for r := range batch.InOrder(c.expand(s), job.search) {
		isFound = isFound || len(r.matches) > 0
		if r.err == nil && c.Write && len(r.result.Replacements) > 0 && r.result.Text != r.file.Text() {
			r.err = save.File(r.path, []byte(r.result.Text))
		}
		if r.err != nil {
			s.fail(r.err)
			continue
		}
		c.print(out, r)
		if err := out.Flush(); err != nil {
			return err
		}
		if s.report(r.problems, c.ErrorFormat); r.problems.HasErrors() {
			s.raise(statusCall)
		}
	}
	if !isFound {
		s.raise(statusGrammar)
	}
	return nil
}

// prepare returns nil after any error. It reports those of the grammar itself.
func (c *grepCmd) prepare(s *session) (_ *search, err error) {
	switch {
	case c.Write && c.Rewrite == nil:
		return nil, errors.New("--write needs --rewrite")
	case c.Write && slices.Contains(c.Paths, files.Stdin):
		return nil, errors.New("--write needs files or folders, not standard input")
	}
	for _, glob := range c.Glob {
		if _, err := filepath.Match(glob, ""); err != nil || strings.Contains(glob, "/") {
			return nil, fmt.Errorf("--glob %q is no pattern for a file's name, such as '*.py'", glob)
		}
	}
	b, start := s.load(c.grammarFlags, c.Start)
	if b == nil {
		return nil, nil
	}
	s.report(b.FilterWarnings(), c.ErrorFormat)
	job := &search{grepCmd: c, language: b.Language, start: start, isNamed: map[string]bool{}}
	for _, path := range c.Paths {
		job.isNamed[path] = true
	}
	if job.pattern, err = grep.Compile(job.parse, c.Pattern); err == nil && c.Rewrite != nil {
		job.template, err = job.pattern.Template(*c.Rewrite)
	}
	if err != nil {
		return nil, err
	}
	return job, nil
}

// expand returns the files to search, each once. Within folders it passes over what is
// hidden, and symbolic links.
func (c *grepCmd) expand(s *session) (paths []string) {
	seen := map[string]bool{}
	add := func(path, resolved string) {
		if !seen[resolved] {
			seen[resolved], paths = true, append(paths, path)
		}
	}
	roots := c.Paths
	if len(roots) == 0 {
		roots = []string{"."}
	}
	for _, root := range roots {
		resolved, _ := filepath.Abs(root)
		if target, err := filepath.EvalSymlinks(resolved); err == nil {
			resolved = target
		}
		if root == files.Stdin || !files.IsFolder(root) {
			add(root, resolved)
			continue
		}
		fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error { // this reports each error
			fits := func(glob string) bool {
				fits, _ := filepath.Match(glob, entry.Name())
				return fits
			}
			switch isHidden := name != "." && strings.HasPrefix(entry.Name(), "."); {
			case err != nil:
				s.fail(fmt.Errorf("%s: %w", root, err))
			case isHidden && entry.IsDir():
				return fs.SkipDir
			case !isHidden && entry.Type().IsRegular() && (c.Glob == nil || slices.ContainsFunc(c.Glob, fits)):
				add(filepath.Join(root, name), filepath.Join(resolved, name))
			}
			return nil
		})
	}
	return paths
}

// parse is the parser for [grep.Compile], which parses an empty text only to reach the grammar. That needs no repair.
func (s *search) parse(file *source.File) (*tree.Tree, diag.List) {
	return s.language.Parse(file, s.start, &front.Options{Options: parse.Options{FirstError: file.Text() == ""}})
}

// search searches one file. One that was selected, by its path or by a glob, is searched in spite of syntax
// errors, which are reported. Any other may be in another language, so it gets only a warning if it does not parse.
func (s *search) search(path string) (r fileResult) {
	isSelected := s.Glob != nil || s.isNamed[path]
	r.path = path
	if r.file, r.err = source.ReadFile(path); r.err != nil {
		if _, isUnreadable := errors.AsType[*fs.PathError](r.err); !isSelected && !isUnreadable { // it is huge, or not UTF-8
			r.err = nil
		}
		return r
	}
	if !s.pattern.MayMatch(r.file.Text()) || !isSelected && strings.Contains(r.file.Text(), "\x00") {
		return r
	}
	t, errs := s.language.Parse(r.file, s.start, &front.Options{Options: parse.Options{FirstError: !isSelected}})
	if !isSelected && errs.HasErrors() {
		d := diag.Errorf(r.file, errs[0].Span, "unsearched", "this file is not searched, since it does not parse: %s", errs[0].Message)
		d.Severity, d.Hint = diag.Warning, "--glob chooses the files of the language, and has them searched in spite of errors"
		r.problems = grammar.Silence(diag.List{d}, s.Nowarn)
		return r
	}
	r.matches, r.problems = s.pattern.Find(t), errs
	if s.template != nil {
		r.result = s.template.Rewrite(t, r.matches)
		r.problems = append(r.problems, r.result.Refused.Trim()...)
	}
	return r
}

func (c *grepCmd) print(out *bufio.Writer, r fileResult) {
	switch {
	case c.Format == "json":
		printJSON(out, r)
	case c.Rewrite == nil:
		for _, m := range r.matches {
			printLines(out, r.file, m.Span)
		}
	case len(r.result.Replacements) == 0:
	case c.Write:
		fmt.Fprintf(out, "%s: %d rewritten\n", diag.Escape(r.path), len(r.result.Replacements))
	default:
		out.WriteString(batch.Diff(r.file.Name(), r.file.Text(), r.result.Text))
	}
}

// printLines prints a match's place and its line, and any further lines as grep prints context.
func printLines(out *bufio.Writer, file *source.File, span source.Span) {
	const most = 200 // bytes before and after the start of a match, as a minified file has only one line
	start, name := file.Position(span.Start), diag.Escape(file.Name())
	for number := start.Line; number <= file.Position(span.End-1).Line; number++ {
		line := file.Line(number)
		focus := max(line.Start, span.Start)
		part := source.Span{Start: max(line.Start, focus-most), End: min(line.End, focus+most)}
		for part.Start > line.Start && !utf8.RuneStart(file.Text()[part.Start]) {
			part.Start--
		}
		for part.End < line.End && !utf8.RuneStart(file.Text()[part.End]) {
			part.End++
		}
		if number == start.Line {
			fmt.Fprintf(out, "%s:%d:%d:", name, number, start.Column)
		} else {
			fmt.Fprintf(out, "%s-%d-", name, number)
		}
		if part.Start > line.Start {
			out.WriteString("…")
		}
		out.WriteString(batch.Visible(file.Slice(part)))
		if part.End < line.End {
			out.WriteString("…")
		}
		out.WriteByte('\n')
	}
}

// A jsonCapture has a range as diagnostics do.
type jsonCapture struct {
	Text      string `json:"text"`
	Kind      string `json:"kind,omitempty"`
	Start     int    `json:"start"`
	End       int    `json:"end"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

func printJSON(out *bufio.Writer, r fileResult) {
	convert := func(c grep.Capture) jsonCapture {
		start, end := r.file.Position(c.Span.Start), r.file.Position(c.Span.End)
		kind := ""
		if len(c.Nodes) == 1 {
			kind = c.Node().Kind()
		}
		return jsonCapture{c.Text, kind, start.Offset, end.Offset, start.Line, start.Column, end.Line, end.Column}
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, m := range r.matches {
		object := struct {
			File string `json:"file"`
			jsonCapture
			Holes       map[string]jsonCapture `json:"holes"`
			Replacement *string                `json:"replacement,omitempty"`
		}{r.file.Name(), convert(m.Capture), map[string]jsonCapture{}, nil}
		for _, hole := range m.Holes {
			object.Holes[hole.Name] = convert(hole.Capture)
		}
		if text, isRewritten := r.result.Replacements[m.Span]; isRewritten {
			object.Replacement = &text
		}
		encoder.Encode(object) // out keeps the error for its Flush
	}
}
