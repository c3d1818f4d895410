// Package cases reads, runs and rewrites the files of letyacc test.
//
// A case is a line "=== name", an input, a line "---", and the expected result.
// A word after the "---" names the start symbol. An input's line that would pass
// for a mark is written with a backslash before it. Text before the first case
// is a note, and so is whatever follows a "---" and is no part of the result.
package cases

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// A Case is one input, and what it should give.
type Case struct {
	Name   string
	Header source.Span // its first line
	Input  string      // its lines end in LF
	Start  string      // the start symbol, or empty

	result result
}

var (
	header  = regexp.MustCompile(`^===(?:[ \t]+(.*?))?[ \t]*$`)
	divider = regexp.MustCompile(`^---(?:[ \t]+(\S+))?[ \t]*$`)
	escaped = regexp.MustCompile(`^\\+(===|---)`)
)

// Read returns the cases of a file, and an error for each "---" that is missing or out of place.
func Read(file *source.File) (all []Case, errs diag.List) {
	var input strings.Builder
	open := false         // the latest case has had no divider yet
	var stray source.Span // its second divider, if any
	closeCase := func() {
		var d diag.Diagnostic
		switch {
		case open:
			d = diag.Errorf(file, all[len(all)-1].Header, "case", "this case has no line `---`")
			d.Hint = "put one after the input; --update then fills in the result"
		case stray.Len() > 0: // to rewrite its result would lose some input
			d = diag.Errorf(file, stray, "case", "this case has a second line `---`")
			d.Hint = "start each case with a line `=== name`, and write `\\---` in an input"
		default:
			return
		}
		all, errs, stray = all[:len(all)-1], append(errs, d), source.Span{}
	}
	for number := 1; int(file.Line(number).Start) < len(file.Text()); number++ {
		span := file.Line(number)
		line := file.Slice(span)
		if m := header.FindStringSubmatch(line); m != nil {
			closeCase()
			input.Reset()
			all, open = append(all, Case{Name: m[1], Header: span}), true
			continue
		}
		if len(all) == 0 {
			if divider.MatchString(line) {
				d := diag.Errorf(file, span, "case", "this line `---` is in no case")
				d.Hint = "start each case with a line `=== name`"
				errs = append(errs, d)
			}
			continue
		}
		c := &all[len(all)-1]
		switch m := divider.FindStringSubmatch(line); {
		case open && m != nil:
			next := file.Line(number + 1).Start
			c.Input, c.Start, c.result.start, open = input.String(), m[1], next, false
		case open && escaped.MatchString(line):
			input.WriteString(line[1:] + "\n")
		case open:
			input.WriteString(line + "\n")
		case m != nil:
			stray = cmp.Or(stray, span)
		default:
			c.result.take(span, line)
		}
	}
	closeCase()
	if len(all) == 0 && len(errs) == 0 {
		d := diag.Errorf(file, source.Span{}, "case", "the file has no cases")
		d.Hint = "a case is a line `=== name`, an input, a line `---`, and a tree or errors"
		errs = append(errs, d)
	}
	return all, errs
}

// Lines returns a text as a case holds it: each line ends in LF, and so does the last.
func Lines(text string) string {
	text = grammar.LineEnds.Replace(text)
	if text == "" {
		return ""
	}
	return strings.TrimSuffix(text, "\n") + "\n"
}

// Format returns a case as a file has it.
func Format(name, input, start, result string) string {
	var out strings.Builder
	out.WriteString("=== " + name + "\n")
	for line := range strings.Lines(input) {
		line = strings.TrimSuffix(line, "\n")
		if header.MatchString(line) || divider.MatchString(line) || escaped.MatchString(line) {
			out.WriteByte('\\')
		}
		out.WriteString(line + "\n")
	}
	return out.String() + strings.TrimSpace("--- "+start) + "\n" + result + "\n\n"
}
