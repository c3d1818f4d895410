package lalr

import (
	"iter"
	"slices"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/lang"
)

// An Origin tells where a mended token comes from.
type Origin struct {
	Index int    // among the tokens given to [Grammar.Recover]; -1 for an invented or layout token
	Text  string // of an invented token, what the fix writes; "" if none is known
}

// Mended repairs any errors that are left, and returns the tokens with every
// repair made. The parser accepts them, unless conflicts in its grammar bar the
// shortest way to end an input that was cut short.
func (r *Recovery) Mended() (tokens []Token) {
	for r.Next() {
	}
	for tok := range r.mended(r.engine.Mended()) {
		tokens = append(tokens, tok)
	}
	return tokens
}

// Origins returns the origin of each token of [Recovery.Mended]. The indexes
// rise, and a token whose index is not among them was dropped or replaced.
func (r *Recovery) Origins() (origins []Origin) {
	for r.Next() {
	}
	for _, origin := range r.mended(r.engine.Mended()) {
		origins = append(origins, origin)
	}
	return origins
}

// Preview returns the mended tokens from the start of the input up to a repair's
// reach, as they would be with that repair made. A caller can run the real
// parser on them, to confirm the repair. A repair with no edits may stand for the tokens as they are.
func (r *Recovery) Preview(repair Repair) (tokens []Token) {
	found, _ := r.resolve(repair.Edits)
	end, _ := r.places(repair.Reach)
	if repair.Reach > len(r.tokens) {
		end++
	}
	for tok := range r.mended(r.engine.Preview(found.Edits, 0, end)) {
		tokens = append(tokens, tok)
	}
	return tokens
}

// mended yields the engine's tokens as the parser takes them, without the end.
func (r *Recovery) mended(tokens iter.Seq[repair.Mended]) iter.Seq2[Token, Origin] {
	if len(r.g.opts.Soft) > 0 {
		tokens = slices.Values(r.g.decide(slices.Collect(tokens)))
	}
	return func(yield func(Token, Origin) bool) {
		for t := range tokens {
			tok, origin := Token{Span: t.Span, Invented: t.Invented}, Origin{Index: -1, Text: t.Text}
			if t.Kind == lang.End {
				return
			}
			if t.Index >= 0 && r.index(t.Index) < len(r.tokens) {
				origin.Index = r.index(t.Index)
				tok = r.tokens[origin.Index]
			}
			if origin.Index < 0 || t.Soft {
				tok.Code = r.g.codes[t.Kind]
			}
			if !yield(tok, origin) {
				return
			}
		}
	}
}

// decide gives each soft word the kind with which the parse gets further, or else leaves it a keyword.
func (g *Grammar) decide(tokens []repair.Mended) []repair.Mended {
	p := lr.NewStepper(g.language.Tables, len(tokens))
	top := p.Start(g.language.Start)
	for i := 0; i < len(tokens) && top >= 0; i++ {
		t := &tokens[i]
		if t.Soft {
			mark := p.Mark()
			word, name := p.Step(top, lr.Symbol(t.Kind)), p.Step(top, lr.Symbol(p.Soft[t.Kind]))
			for _, next := range tokens[i+1 : min(i+lang.Horizon, len(tokens))] {
				if word < 0 || name < 0 || p.Hash(word) == p.Hash(name) {
					break
				}
				sym := lang.Config{}.Symbol(next.Token)
				word, name = p.Step(word, sym), p.Step(name, sym)
			}
			if word == lr.Rejected && name != lr.Rejected {
				t.Kind = p.Soft[t.Kind]
			}
			p.Release(mark)
		}
		top = p.Step(top, lr.Symbol(t.Kind))
	}
	return tokens
}
