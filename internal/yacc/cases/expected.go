package cases

import (
	"regexp"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

// A result is the lines that state what a case should give, without the notes among them.
type result struct {
	start      int32         // of the line after the "---"
	runs       []source.Span // each is consecutive lines with no note between them
	isTree     bool
	depth      int  // of the tree's open parentheses
	afterBreak bool // the line before was blank, or a note
	afterNote  bool // there has been a note since the last run
}

var (
	errorLine = regexp.MustCompile(`^\d+:\d+:\s+\w+\[`)
	treeLine  = regexp.MustCompile(`^([^\s()"]+:\s*)?[()"]`)
)

// take reads the next line. It is a note if it starts with "#", follows a whole
// tree, or starts a paragraph that is no part of a tree and no error.
func (r *result) take(span source.Span, line string) {
	line = strings.TrimSpace(line)
	var belongs bool
	switch {
	case line == "" || line[0] == '#':
	case errorLine.MatchString(line):
		belongs = true
	case r.isTree:
		belongs = r.depth > 0 && (!r.afterBreak || treeLine.MatchString(line))
	default:
		belongs = !r.afterBreak || r.runs == nil && isTree(line)
	}
	r.afterBreak = !belongs
	if !belongs {
		r.afterNote = r.afterNote || line != ""
		return
	}
	if r.runs == nil {
		r.isTree = isTree(line)
	}
	if r.runs == nil || r.afterNote {
		r.runs, r.afterNote = append(r.runs, span), false
	}
	r.runs[len(r.runs)-1].End = span.End
	for _, it := range item.FindAllString(line, -1) {
		switch it {
		case "(":
			r.depth++
		case ")":
			r.depth--
		}
	}
}

// Want returns the expected result.
func (c Case) Want(file *source.File) string {
	var runs []string
	for _, run := range c.result.runs {
		runs = append(runs, file.Slice(run))
	}
	return strings.Join(runs, "\n")
}

// Rewrite returns the edits that give a case another result, with the file's own line ends. Notes stay.
func (c Case) Rewrite(file *source.File, text string) []diag.Edit {
	nextLine := func(at int32) int32 { return file.Line(file.Position(at).Line + 1).Start }
	runs := c.result.runs
	if runs == nil {
		runs, text = []source.Span{{Start: c.result.start, End: c.result.start}}, text+"\n"
		if before := file.Text()[:c.result.start]; !strings.HasSuffix(before, "\n") && !strings.HasSuffix(before, "\r") {
			text = "\n" + text
		}
	}
	lineEnd := file.Text()[c.Header.End:nextLine(c.Header.Start)]
	edits := []diag.Edit{{Span: runs[0], Text: strings.ReplaceAll(text, "\n", lineEnd)}}
	for _, run := range runs[1:] {
		edits = append(edits, diag.Edit{Span: source.Span{Start: run.Start, End: nextLine(run.End)}})
	}
	return edits
}
