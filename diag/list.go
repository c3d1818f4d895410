package diag

import (
	"cmp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/source"
)

// MaxErrors is the number of errors that [List.Trim] keeps for each file.
const MaxErrors = 100

// A List holds diagnostics, and is an error. Return it as one through [List.Err],
// since an empty List in an error is not nil.
type List []Diagnostic

// Error returns one line for each diagnostic, and one where the list stops short.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
		if d.More {
			lines[i] += "\n" + moreNote(d)
		}
	}
	return strings.Join(lines, "\n")
}

// Err returns l as an error, or nil if it holds no more than warnings.
func (l List) Err() error {
	if !l.HasErrors() {
		return nil
	}
	return l
}

// Unwrap returns the errors in l, without its warnings, so that errors.As finds
// the first as a [Diagnostic].
func (l List) Unwrap() []error {
	var errs []error
	for _, d := range l {
		if d.Severity == Error {
			errs = append(errs, d)
		}
	}
	return errs
}

// Unfinished reports whether l has errors, and more input could mend them all.
func (l List) Unfinished() bool {
	isFinal := func(d Diagnostic) bool { return d.Severity == Error && !d.Unfinished }
	return l.HasErrors() && !slices.ContainsFunc(l, isFinal)
}

// HasErrors reports whether l holds more than warnings.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Sort orders each file's diagnostics by position. Files stay in the order in
// which they first appear.
func (l List) Sort() {
	rank := map[*source.File]int{}
	for _, d := range l {
		if _, seen := rank[d.File]; !seen {
			rank[d.File] = len(rank)
		}
	}
	slices.SortStableFunc(l, func(a, b Diagnostic) int {
		if a.File != b.File {
			return cmp.Compare(rank[a.File], rank[b.File])
		}
		return cmp.Compare(a.Span.Start, b.Span.Start)
	})
}

// Trim returns l without the errors after the first [MaxErrors] of each file.
// Where it leaves some out, it sets More on the last one kept.
func (l List) Trim() List {
	type tally struct{ errors, last int }
	tallies := map[*source.File]tally{}
	var kept List
	for _, d := range l {
		if d.Severity == Error {
			t := tallies[d.File]
			if t.errors == MaxErrors {
				kept[t.last].More = true
				continue
			}
			tallies[d.File] = tally{t.errors + 1, len(kept)}
		}
		kept = append(kept, d)
	}
	return kept
}
