package report

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/letlang-go/letc/source"
)

// An allowance is a comment `# letc:allow CODE`, and the statement that it is for.
type allowance struct {
	code string
	stmt int // its index
}

// AllowedBy returns the codes that a comment names, if it is an allowance. A comma
// may lead to the code of another warning. What else follows is for people.
func AllowedBy(comment string) (codes []string, ok bool) {
	if !strings.Contains(comment, "letc:") { // which is much quicker to find out
		return nil, false
	}
	match := allowComment.FindStringSubmatch(comment)
	if match == nil {
		return nil, false
	}
	for code := range strings.SplitSeq(match[1], ",") {
		code = strings.TrimSpace(code)
		if !slices.Contains(WarningCodes(), code) {
			break
		}
		codes = append(codes, code)
	}
	return codes, true
}

var allowComment = regexp.MustCompile(`^[#\s]*letc:\s*allow(\s*[\w-]*(?:\s*,\s*[\w-]+)*)`)

// readAllowances notes the file's allowances, and warns of those that can do nothing.
func (r *Reporter) readAllowances() {
	unit := r.file.Unit
	for _, comment := range unit.Comments {
		codes, ok := AllowedBy(unit.File.Slice(comment))
		if !ok {
			continue
		}
		at, stmt := Between(comment.Start, comment.End), r.statementFor(comment)
		switch {
		case len(codes) == 0:
			d := r.Warnf(at, CodeUnused, "this comment silences nothing, as it names no warning")
			d.Hint = "write `# letc:allow CODE`; the codes are " + strings.Join(WarningCodes(), ", ")
		case stmt == len(unit.Stmts):
			r.Warnf(at, CodeUnused, "this comment silences nothing, as no declaration follows it")
		default:
			for _, code := range codes {
				r.allowed[allowance{code, stmt}] = true
			}
		}
	}
}

// statementFor returns the index of the statement that a comment is in, or whose
// last line it ends, or else of the next one.
func (r *Reporter) statementFor(comment source.Span) int {
	file, next := r.file.Unit.File, r.statementAt(comment.Start)
	if next > 0 {
		end := r.file.Unit.Stmts[next-1].Span().End
		gap := file.Slice(source.Span{Start: end, End: comment.Start})
		if strings.TrimLeft(gap, " \t\f") == "" {
			return next - 1
		}
	}
	return next
}

// statementAt returns the index of the first statement that ends after an offset.
func (r *Reporter) statementAt(offset int32) int {
	stmts := r.file.Unit.Stmts
	return sort.Search(len(stmts), func(i int) bool { return stmts[i].Span().End > offset })
}

// silenced reports whether a comment allows a warning at that place.
func (r *Reporter) silenced(code string, at source.Span) bool {
	return len(r.allowed) > 0 && r.allowed[allowance{code, r.statementAt(at.Start)}]
}
