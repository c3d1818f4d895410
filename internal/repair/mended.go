package repair

import (
	"iter"
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair/lang"
)

// A Mended is a token as the parser takes it once the repairs are made.
type Mended struct {
	lang.NewToken      // with the gap before it; its Text is set only if it is invented
	Index         int  // in the recovery's Tokens, or -1 for an invented or a layout token
	Invented      bool // a repair put it in
}

// Applied returns the edits so far, in order. The caller must not change them.
func (r *Recovery) Applied() []lang.Edit { return r.applied }

// Mended yields all the tokens with the repairs so far, those of the layout too, and last the End.
// Once no error is left the parser accepts them, unless conflicts in its grammar bar the
// shortest way to end an input that was cut short.
func (r *Recovery) Mended() iter.Seq[Mended] { return r.Preview(nil, 0, len(r.Tokens)) }

// Preview is like [Recovery.Mended] for Tokens[from:to], with some more edits.
// Under a layout, from must be 0.
func (r *Recovery) Preview(more []lang.Edit, from, to int) iter.Seq[Mended] {
	return func(yield func(Mended) bool) {
		defer func(steps int) { r.Parser.Steps = steps }(r.Parser.Steps) // this is no part of the search
		c, at := lang.Start, from
		var last int32 // the end of the latest token
		put := func(t Mended) bool {
			next, lead := r.Lead(c, t.Token)
			t.Gap = c.Symbol(t.Token).Gap()
			if t.Gap == flat.AnyGap {
				t.Gap = flat.Spaced
			}
			for _, kind := range lead {
				made := lang.Token{Kind: kind, Span: lang.Point(t.Span.Start), Gap: flat.Touching}
				if kind == r.Layout.Newline || kind == r.Layout.Inserted {
					made.Span = lang.Point(last)
				}
				if !yield(Mended{NewToken: lang.NewToken{Token: made}, Index: -1}) {
					return false
				}
			}
			c = next
			if t.Kind == lang.Break {
				return true
			}
			last = t.Span.End
			return yield(t)
		}
		for _, e := range slices.Concat(r.applied, more, []lang.Edit{{At: min(to, len(r.Tokens))}}) {
			if e.At < from {
				at = max(at, e.End)
				continue
			}
			for ; at < e.At; at++ {
				if !put(Mended{NewToken: lang.NewToken{Token: r.Tokens[at]}, Index: at}) {
					return
				}
			}
			for _, t := range e.Insert {
				if !put(Mended{NewToken: t, Index: -1, Invented: true}) {
					return
				}
			}
			at = e.End
		}
	}
}
