package repair

import (
	"slices"

	"github.com/letlang-go/letc/internal/repair/lang"
)

// Completions returns the tokens that could be written in place of the one where the error
// showed. Unlike [Recovery.Expected], it heeds the blanks and line ends before that token,
// so guards apply, and a token may follow one that %insert would put in.
func (r *Recovery) Completions() []lang.Kind {
	before, here := r.site.config(r.At()), r.Tokens[r.At()]
	return slices.DeleteFunc(slices.Clone(r.Used), func(kind lang.Kind) bool {
		return r.Read(before, lang.Token{Span: here.Span, Kind: kind, Gap: here.Gap}) == 0
	})
}
