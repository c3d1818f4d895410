package idiom

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// A Result is a file, mended.
type Result struct {
	Tokens   []scan.Token // which the parser accepts; an invented name or literal is empty
	Comments []source.Span
	Dropped  []source.Span // stretches of text that no token stands for, in order
	Errors   diag.List     // in order

	repaired []source.Span
}

// Follows reports whether an error in the mended tokens may follow from a repair.
func (r *Result) Follows(d diag.Diagnostic) bool {
	return slices.ContainsFunc(r.repaired, func(s source.Span) bool { return s.Start <= d.Span.End && d.Span.Start <= s.End })
}

// A recovery takes one file from error to error.
type recovery struct {
	*repair.Recovery
	language *Language
	budget   int // how many more tokens the real parser may read, to check repairs
}

func (l *Language) recover(file *source.File) *recovery {
	r := l.newRecovery(file)
	r.Load(l.lex, func() {})
	return r
}

// newRecovery returns a recovery with no tokens yet.
func (l *Language) newRecovery(file *source.File) *recovery {
	return &recovery{l.engine.NewRecovery(file, repair.Options{MaxDepth: l.MaxDepth}), l, 1<<18 + len(file.Text())}
}

// repairAll repairs the errors among the tokens that are ready.
func (r *recovery) repairAll() {
	for r.Next() {
		best, invalid := r.best()
		if r.reopen(best) {
			continue
		}
		d := r.explain(best)
		if made := (Result{repaired: r.spans(best.Edits)}); slices.ContainsFunc(invalid, made.Follows) {
			withdrawFix(&d)
		}
		r.preferNumbers(best)
		r.Report(best, d)
	}
}

// Mend repairs a file's syntax errors.
func (l *Language) Mend(file *source.File) *Result {
	r := l.newRecovery(file)
	r.Load(l.lex, r.repairAll)
	r.repairAll()
	result := &Result{Errors: r.Finish(), Tokens: r.preview(nil, 0, len(r.Tokens)), repaired: r.spans(r.Applied())}
	for i, e := range r.Applied() {
		if len(e.Insert) == 0 {
			result.Dropped = append(result.Dropped, result.repaired[i])
		}
	}
	fixed := text.Apply(file, text.Whole(file), result.Errors.Edits()) // in which another language's comments are Letlang's
	for token := range lexer.Definition().Tokens([]byte(fixed.Text)) {
		if lexer.Kind(token.Kind) == lexer.Comment {
			result.Comments = append(result.Comments, fixed.Original(token.Span))
		}
	}
	return result
}

func (r *recovery) spans(edits []lang.Edit) []source.Span {
	spans := make([]source.Span, len(edits))
	for i, e := range edits {
		spans[i] = r.Span(e.At, e.End)
	}
	return spans
}

// preview returns some of the mended tokens, with more edits made, as the real parser reads them.
func (r *recovery) preview(more []lang.Edit, from, to int) []scan.Token {
	tokens := make([]scan.Token, 0, to-from)
	var end int32
	for t := range r.Preview(more, from, to) {
		t.Span = source.Span{Start: max(t.Span.Start, end), End: max(t.Span.End, end)} // several may replace one text
		end = t.Span.End
		kind := r.language.kinds[t.Kind]
		if t.Invented && kind == lexer.Wildcard && t.Text != r.File.Slice(t.Span) {
			kind = lexer.Name
		}
		if t.Invented && lexer.Name <= kind && kind <= lexer.Atom && t.Text != r.File.Slice(t.Span) {
			t.Span.End = t.Span.Start // its value is not in the text that it replaces
		}
		tokens = append(tokens, scan.Token{Kind: scan.Kind(kind), Span: t.Span})
	}
	return tokens
}

// best returns the first repair that leaves no invalid pattern, which the tables
// cannot tell from an expression. Failing that, it returns the one with the fewest, and those.
func (r *recovery) best() (best *lang.Repair, invalid diag.List) {
	const maxRivals = 64
	rivals := 0
	for rival := range r.Repairs() {
		if best == nil || rival.Reach >= best.Reach && !rival.Skips {
			if errs := r.check(rival); best == nil || len(errs) < len(invalid) {
				best, invalid = rival, errs
			}
		}
		rivals++
		if len(invalid) == 0 || rivals == maxRivals || r.budget <= 0 {
			break
		}
	}
	return best, invalid
}

// check returns the invalid patterns in the statement that a repair changes.
func (r *recovery) check(repair *lang.Repair) diag.List {
	if len(repair.Edits) == 0 || r.budget <= 0 || r.Exhausted() {
		return nil
	}
	from, to := r.language.statementStart(r.Input, repair.Edits[0].At, 0), repair.End()
	for to < min(repair.Reach, len(r.Tokens)) && (to <= r.At() || !r.language.follows(r.Input, to)) {
		to++
	}
	r.budget -= to - from
	return r.language.Check(r.File, r.preview(repair.Edits, from, to))
}

// reopen deals with a mistake among a call's type arguments, which makes their `<`
// read as a comparison, so that the error shows too soon. Unless one small edit mends
// all, it reads the `<` the other way if the parse then gets further, and reports that it did.
func (r *recovery) reopen(best *lang.Repair) bool {
	const maxDistance = 64
	at, numbers := r.At(), r.language.Numbers
	first := max(at-maxDistance, 0)
	isSemicolon := func(t lang.Token) bool { return t.Kind == numbers[lexer.Semicolon] }
	endsStatement := best.Reach >= len(r.Tokens) || slices.ContainsFunc(r.Tokens[at:max(at, best.Reach)], isSemicolon)
	if e := best.Edits; len(e) == 1 && e[0].End-e[0].At <= 1 && len(e[0].Insert) <= 1 && endsStatement {
		first = at // but a `<` that cannot compare is no mistake itself
	}
	for i := at; i >= first && !r.Exhausted() && (i == at || r.Text(i) != ";"); i-- {
		if r.Kind(i) != numbers[Compare] || !r.Touches(i) {
			continue
		}
		opened, ok := r.Try(lang.Edit{At: i, End: i + 1, Insert: []lang.NewToken{lang.Insertion(numbers[OpenArgs])}})
		// Type arguments that read to their end would have been taken for such.
		if ok && opened.Reach > i+1 && opened.Reach < min(at+maxDistance, len(r.Tokens)) {
			r.Apply(opened)
			return true
		}
	}
	return false
}

// preferNumbers puts numbers for the names that a repair makes up, if that parses
// as well. The tree then holds a Bad for each missing operand, and no nameless name.
func (r *recovery) preferNumbers(repair *lang.Repair) {
	edits := slices.Clone(repair.Edits)
	for i := range edits {
		edits[i].Insert = slices.Clone(edits[i].Insert)
		for j, t := range edits[i].Insert {
			if kind := r.language.kinds[t.Kind]; repair.Problem == nil && (kind == lexer.Name || kind == lexer.Wildcard) {
				edits[i].Insert[j].Kind = r.language.Numbers[lexer.Int]
			}
		}
	}
	if numbered, ok := r.Try(edits...); ok && numbered.Reach >= repair.Reach {
		repair.Edits = edits
	}
}
