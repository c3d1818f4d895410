package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/files/save"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
)

// maxRounds is the most times that fixes are sought. One fix can bring another to
// light, and a check reports only so many.
const maxRounds = 1000

// A mending is the fixes made so far in one file.
type mending struct {
	text     []byte
	fixes    int
	fallback *mending // the one before, if that had no syntax errors
	stuck    bool     // the next fixes would spoil it
}

// fix applies the sure fixes to the named files, and not to what they import. It
// works in memory until none is left, and then replaces each file at once.
func (s *session) fix(paths []string, in includes, options check.Options, tell bool) {
	config := load.Config{Include: in.Include, Overlay: map[string][]byte{}, Cache: new(load.Cache)}
	mended := map[string]*mending{} // by the name in paths
	for range maxRounds {
		loaded, _ := config.Load(paths...) // the check that follows reports what cannot be read
		changed := false
		for _, m := range check.Check(loaded, options).Roots {
			name := m.Unit.File.Name()
			if next := mended[name].next(m); next != nil {
				mended[name], config.Overlay[name], changed = next, next.text, true
			}
		}
		if !changed {
			break
		}
	}
	for _, path := range paths {
		m := mended[path]
		if m == nil || m.fixes == 0 {
			continue
		}
		if err := save.File(path, m.text); err != nil {
			s.fail(err)
		} else if tell {
			fmt.Fprintf(os.Stderr, "%s: made %s\n", diag.Escape(path), counted(m.fixes, "fix", "fixes"))
		}
	}
}

// next returns what becomes of a file that has been checked as m, or nil if it stays.
func (now *mending) next(m *check.Module) *mending {
	now = cmp.Or(now, &mending{text: []byte(m.Unit.File.Text())})
	if now.fallback != nil && m.Broken {
		now.fallback.stuck = true
		return now.fallback
	}
	edits, count := sureEdits(m)
	if now.stuck || count == 0 {
		return nil
	}
	next := &mending{text: diag.Apply(now.text, edits), fixes: now.fixes + count}
	if !m.Broken {
		next.fallback, now.fallback = now, nil
	}
	return next
}

// sureEdits returns the edits of a module's sure fixes, but for each fix that
// touches an earlier one: it may be the same, or no longer be right.
func sureEdits(m *check.Module) (edits []diag.Edit, fixes int) {
	for _, d := range m.Diagnostics {
		if d.Fix == nil || !d.Fix.Sure || d.File != m.Unit.File {
			continue
		}
		if !slices.ContainsFunc(d.Fix.Edits, func(e diag.Edit) bool { return touchesAny(e, edits) }) {
			edits = append(edits, d.Fix.Edits...)
			fixes++
		}
	}
	return edits, fixes
}

func touchesAny(e diag.Edit, edits []diag.Edit) bool {
	return slices.ContainsFunc(edits, func(other diag.Edit) bool {
		return e.Span.Start <= other.Span.End && other.Span.Start <= e.Span.End
	})
}

func counted(n int, one, several string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", several)
}
