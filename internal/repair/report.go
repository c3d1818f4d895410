package repair

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair/explain"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// reports holds the errors so far.
type reports struct {
	errors  diag.List
	repeats []int          // by error: how many more places its fix mends
	byHabit map[string]int // the index of the error that stands for a guess's habit
	latest  habit          // of the last repair
	shown   *explain.Error // see [Recovery.current]
}

// current returns the error at the next token. It is the same value until the parse moves on.
func (r *Recovery) current() *explain.Error {
	if config := r.site.config(r.At()); r.shown == nil || r.shown.At != r.At() || r.shown.Config != config {
		r.shown = &explain.Error{Machine: r.Machine, Words: &r.Words, At: r.At(), Config: config}
	}
	return r.shown
}

// Expected returns exactly those tokens that could have stood where the error showed.
func (r *Recovery) Expected() []lang.Kind { return r.current().Expected() }

// Explain returns the diagnostic for the current error, given its repair, which may have no edits.
func (r *Recovery) Explain(repair *lang.Repair) diag.Diagnostic {
	at := r.At()
	if r.tooDeep {
		return diag.Diagnostic{File: r.File, Span: r.Tokens[at].Span, Code: "limit", Message: "this is nested too deeply", More: true, Unchecked: true}
	}
	d := r.current().Diagnostic(repair)
	if len(r.language.messages) > 0 && d.Code == "syntax" && !repair.Known && r.Kind(at) != lang.Invalid {
		if m, found := r.language.message(r.failingState(), r.Kind(at)); found {
			d.Message, d.Hint = m.Text, m.Hint
		}
	}
	d.Unfinished = len(r.applied) == 0 && r.isUnfinished()
	d.Unchecked = repair.Skips && r.isAbandoned && at < repair.End()
	d.More = d.Unchecked
	return d
}

// failingState returns the state in which the real parser meets the current
// error, after its default reductions, or -1 if the error is not the parser's.
func (r *Recovery) failingState() int32 {
	r.Parser.Failure, r.Parser.Prunes = -1, false
	r.Read(r.site.config(r.At()), r.Tokens[r.At()])
	r.Parser.Prunes = true
	return r.Parser.Failure
}

// isUnfinished reports whether more text at the end of the file could mend the current error.
func (r *Recovery) isUnfinished() bool {
	at := r.At()
	if end := r.Tokens[at]; end.Kind == lang.End {
		return end.Gap != flat.LineEnd || isContinued(r.Slice(r.Span(at, at).Start, source.MaxSize)) || r.Read(r.site.config(at), r.BreakFor("", end.Span)) == 1
	}
	isLast := r.Kind(at) == lang.Invalid && r.Kind(at+1) == lang.End
	return r.leavesOpen(r.Tokens[at].Span.Start, isLast) || r.Touches(at) && r.leavesOpen(r.Tokens[at-1].Span.Start, false)
}

// isContinued reports whether the text after a file's last token is a backslash that hides its line end.
func isContinued(rest string) bool { return strings.TrimSpace(rest) == `\` }

// leavesOpen reports whether something that may run over lines starts at an offset, and is
// never closed. If the lexer has said that it is not, a closer that follows is an inner one's.
func (r *Recovery) leavesOpen(offset int32, isUnclosed bool) bool {
	rest := strings.TrimLeftFunc(r.Slice(offset, source.MaxSize), unicode.IsLetter)
	if strings.HasSuffix(strings.TrimRight(rest, "\r\n"), `\`) && strings.Contains(lang.Quotes, rest[:1]) && r.KindOf(rest+rest[:1]) != 0 {
		return true // a backslash continues the string
	}
	return slices.ContainsFunc(slices.Concat(r.Fences(), r.Heredocs()), func(d lang.Delimiters) bool {
		inside, opens := strings.CutPrefix(rest, d.Opener)
		return opens && (isUnclosed || !strings.Contains(inside, d.Closer))
	})
}

// Report adds the diagnostic of the current error to those of [Recovery.Finish], and applies
// its repair. The places where one habit shows share a diagnostic, whose fix mends them all.
func (r *Recovery) Report(repair *lang.Repair, d diag.Diagnostic) {
	if i, found := r.sameHabit(repair); found && d.Fix != nil {
		const maxLabels = 2
		first := &r.errors[i]
		first.Fix.Edits = append(first.Fix.Edits, d.Fix.Edits...)
		r.repeats[i]++
		if r.repeats[i] <= maxLabels && r.File.Position(d.Span.Start).Line != r.File.Position(first.Span.Start).Line {
			first.Labels = append(first.Labels, diag.Label{Span: d.Span, Message: "and here"})
		}
		if repair.Habit == "" {
			r.count--
		}
	} else {
		if d.Fix != nil {
			d.Fix.Edits, d.Labels = slices.Clip(d.Fix.Edits), slices.Clip(d.Labels)
		}
		if repair.Habit != "" && d.Fix != nil {
			r.byHabit[repair.Habit] = len(r.errors)
		}
		r.errors, r.repeats = append(r.errors, d), append(r.repeats, 0)
	}
	r.latest = r.habitOf(repair)
	r.Apply(repair)
}

// sameHabit returns the index of an earlier error that a repair only repeats: one with the
// same guess, or the last if the same edit of a token comes straight after it on its line.
func (r *Recovery) sameHabit(repair *lang.Repair) (int, bool) {
	if repair.Habit != "" {
		i, found := r.byHabit[repair.Habit]
		return i, found
	}
	last, h, at := len(r.errors)-1, r.habitOf(repair), repair.Edits[0].At
	isNext := last >= 0 && at <= r.site.base+1 && r.IsText(at) && r.IsText(at-1)
	return last, isNext && h == r.latest && h != habit{} && r.errors[last].Fix != nil
}

func (r *Recovery) repairAll() {
	for r.pending || r.Next() {
		repair := r.Best()
		r.Report(repair, r.Explain(repair))
	}
}

// Finish gives each error that is left its best repair. It returns, in order, those and the ones that were reported.
func (r *Recovery) Finish() diag.List {
	r.repairAll()
	errs, isUnchecked := r.errors, false
	for i := range errs {
		if r.repeats[i] > 0 {
			errs[i].Fix.Message += fmt.Sprintf(", in %d places", r.repeats[i]+1)
		}
		isUnchecked = isUnchecked || errs[i].Unchecked
		errs[i].More, errs[i].Unchecked = false, false
	}
	r.errors, r.repeats = nil, nil
	clear(r.byHabit)
	errs.Sort()
	errs = errs.Trim()
	if isUnchecked {
		errs[len(errs)-1].More, errs[len(errs)-1].Unchecked = true, true
	}
	return errs
}

// Unexpected words an error with no search, given the states of a parser that did not take
// a token, from the second up, or none if they are not known. It lists only what the last of those states expects, after any default reductions.
func (l *Language) Unexpected(file *source.File, states []int32, found lang.Lexeme) diag.Diagnostic {
	r := l.NewRecovery(file, Options{FirstOnly: true})
	var top lr.Stack
	for _, state := range states {
		top = r.Parser.Push(top, state)
	}
	r.site.configs[0] = lang.Config{Top: top}
	r.Tokens = []lang.Token{{Kind: found.Kind, Span: found.Span, Gap: flat.Spaced}}
	d := r.current().Unexpected(len(states) > 0)
	if m, known := l.message(r.Parser.State(top), found.Kind); known && len(states) > 0 {
		d.Message, d.Hint = m.Text, m.Hint
	}
	rest := r.Slice(found.Span.Start, source.MaxSize)
	isAtEnd := found.Span.Len() == 0 && l.IsSkipped(rest)
	endsLine := (found.Kind == l.Layout.Newline || found.Kind == l.Layout.Inserted) && text.HasLineEnd(rest) && !isContinued(rest) && !l.hidesLines(states)
	d.Unfinished = isAtEnd && !endsLine || r.leavesOpen(found.Span.Start, false) || r.leavesOpen(found.Span.Start-1, false)
	d.More, d.Unchecked = !isAtEnd, !isAtEnd
	return d
}

// hidesLines reports whether a parser's states are within a bracket where %layout makes no tokens.
func (l *Language) hidesLines(states []int32) bool {
	closers := 0
	for _, state := range slices.Backward(states) {
		switch t := &l.Terminals[max(l.Tables.Entries[state], 0)]; {
		case t.Closes:
			closers++
		case t.Closer != 0 && closers == 0:
			return l.Layout.Indent != 0 || l.Layout.Newline != 0 && !strings.HasSuffix(t.Text, "{")
		case t.Closer != 0:
			closers--
		}
	}
	return false
}
