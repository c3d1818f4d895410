package lalr

import (
	"cmp"
	"iter"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

// An Edit replaces tokens[At:At+Delete] with new tokens. The indexes are those of
// [Recovery.Tokens]. An edit that only changes a line's indentation has neither.
type Edit struct {
	At, Delete int
	Insert     []int // codes

	found *lang.Repair // that it is part of; nil for a caller's own
}

// A Repair gets the parse past an error.
type Repair struct {
	Edits []Edit // in order, and not overlapping

	// Reach is the index of the first token not known to parse after the
	// edits. It is past the last token if the input is then accepted.
	Reach int
}

// A Recovery takes a list of tokens from one syntax error to the next:
//
//	r := g.Recover(file, tokens)
//	for r.Next() {
//		repair := r.Best()
//		errs = append(errs, r.Explain(repair))
//		r.Apply(repair)
//	}
//	tokens = r.Mended()
//
// Its work is linear in the number of tokens. After [diag.MaxErrors] errors, or
// as much work as those may take, the one repair on offer drops the rest of the input.
type Recovery struct {
	g      *Grammar
	engine *repair.Recovery
	tokens []Token
	given  []int32 // for each of the engine's tokens, the index of the same one, or of the next after a line break
}

// maxDepth bounds the memory of repair, where the parser has no limit of its own.
const maxDepth = 100_000

func (g *Grammar) newRecovery(given parse.Options, file *source.File) *Recovery {
	opts := repair.Options{Context: given.Context, FirstOnly: given.FirstError, MaxDepth: cmp.Or(max(given.MaxDepth, 0), g.tables.MaxDepth, maxDepth)}
	r := &Recovery{g: g, engine: g.language.NewRecovery(cmp.Or(file, &source.File{}), opts)}
	if safe := g.opts.Safe; safe != nil {
		r.engine.Safe = func(_ *lang.Input, at int) bool { return r.index(at) < len(r.tokens) && safe(r.tokens[r.index(at):]) }
	}
	return r
}

// load hands the engine some tokens, and calls progress whenever it can go on.
func (r *Recovery) load(tokens iter.Seq[Token], progress func()) {
	noted := func(yield func(Token) bool) {
		for tok := range tokens {
			if tok.Code <= 0 {
				return
			}
			r.tokens = append(r.tokens, tok)
			more := yield(tok)
			for len(r.given) < len(r.engine.Tokens) && r.engine.Kind(len(r.given)) != lang.End {
				r.given = append(r.given, int32(len(r.tokens)-1))
			}
			if !more {
				return
			}
		}
	}
	r.engine.Load(repair.Given(r.g.lexemes(r.engine.File, noted)), progress)
}

// index translates one of the engine's.
func (r *Recovery) index(at int) int {
	if at < len(r.given) {
		return int(r.given[at])
	}
	return len(r.tokens) + min(at-len(r.given), 1)
}

// places is the inverse of index. It returns the first of the engine's indexes for
// a token, which may be that of a line break, and the token's own.
func (r *Recovery) places(index int) (first, own int) {
	first, _ = slices.BinarySearch(r.given, int32(index))
	if r.engine.Kind(first) == lang.Break {
		return first, first + 1
	}
	return first, first
}

// Recover returns a recovery at the start of a file's tokens, which it does not change.
func (g *Grammar) Recover(file *source.File, tokens []Token) *Recovery {
	r := g.newRecovery(parse.Options{}, file)
	r.tokens = make([]Token, 0, len(tokens))
	r.load(slices.Values(tokens), func() {})
	return r
}

// Tokens returns the tokens that the recovery's indexes count, which are those that
// it was given, up to the end. The caller must not change them.
func (r *Recovery) Tokens() []Token { return r.tokens }

// Next moves on to the next error, and reports whether there is one. If the
// last error is still unrepaired, it first applies the best repair.
func (r *Recovery) Next() bool { return r.engine.Next() }

// At returns the index of the token where the error showed. At the end of the
// input, that is the number of tokens.
func (r *Recovery) At() int { return r.index(r.engine.At()) }

// Expected returns the codes of exactly those tokens that could have stood where
// the error showed, with 0 for the end of the input.
func (r *Recovery) Expected() []int { return r.g.codesOf(r.engine.Expected()) }

// Exhausted reports whether the errors so far have used up the work that a file may take.
func (r *Recovery) Exhausted() bool { return r.engine.Exhausted() }

// Repairs yields repairs for the current error, the best first, and always one at
// least. The search is bounded by steps, so its results repeat, and it goes on only
// while the caller asks for more. Stop asking once a repair is applied. With no
// current error, it yields nothing.
func (r *Recovery) Repairs() iter.Seq[Repair] {
	return func(yield func(Repair) bool) {
		for found := range r.engine.Repairs() {
			if !yield(r.export(found)) {
				return
			}
		}
	}
}

// Best returns the first of [Recovery.Repairs], or one with no edits if there is no current error.
func (r *Recovery) Best() Repair { return r.export(r.engine.Best()) }

func (r *Recovery) export(found *lang.Repair) (own Repair) {
	if found == nil {
		return own
	}
	own.Reach = r.index(found.Reach)
	for _, e := range found.Edits {
		edit := Edit{At: r.index(e.At), Delete: r.index(e.End) - r.index(e.At), found: found}
		for _, t := range e.Insert {
			if t.Kind != lang.Break {
				edit.Insert = append(edit.Insert, r.g.codes[t.Kind])
			}
		}
		own.Edits = append(own.Edits, edit)
	}
	return own
}

// resolve is the inverse of export. If the parser cannot follow the edits, the result has none.
func (r *Recovery) resolve(edits []Edit) (*lang.Repair, bool) {
	isSame := func(a, b Edit) bool { return a.At == b.At && a.Delete == b.Delete && slices.Equal(a.Insert, b.Insert) }
	if len(edits) > 0 && edits[0].found != nil && slices.EqualFunc(edits, r.export(edits[0].found).Edits, isSame) {
		return edits[0].found, true
	}
	var own []lang.Edit
	for _, e := range edits {
		if e.At < 0 || e.Delete < 0 || e.Delete > len(r.tokens)-e.At {
			return &lang.Repair{}, false
		}
		lineEnd, at := r.places(e.At)
		edit := lang.Edit{At: at, End: at}
		for _, code := range e.Insert {
			edit.Insert = append(edit.Insert, lang.Insertion(r.g.tables.kind(code)))
		}
		if e.Delete > 0 {
			edit.End, _ = r.places(e.At + e.Delete)
		} else if len(e.Insert) > 0 && lineEnd >= r.engine.Floor() && r.engine.Terminals[edit.Insert[0].Kind].Follows() {
			edit.At, edit.End = lineEnd, lineEnd
		}
		own = append(own, edit)
	}
	found, ok := r.engine.Try(own...)
	return cmp.Or(found, &lang.Repair{}), ok
}

// Try makes a repair of the caller's own edits. It reports false if they are empty
// or out of order, start after the error or too far before it, or do not get past it.
func (r *Recovery) Try(edits ...Edit) (Repair, bool) {
	found, ok := r.resolve(edits)
	return r.export(found), ok
}

// Rewrite is like [Recovery.Try] for changes to the text, which are in order. The
// lexer reads the text as it would be, until it falls into step with the tokens.
// The repair's fix is those changes, with the advice as its message.
//
// Rewrite reports false if the grammar has no lexer, or that finds a bad token.
func (r *Recovery) Rewrite(advice string, changes ...diag.Edit) (Repair, bool) {
	found, ok := r.engine.Rewrite(advice, changes...)
	return r.export(found), ok
}

// Explain returns the diagnostic for the current error, given its repair. The code
// is "syntax", "indentation", "unclosed", "limit", or at an [Invalid] token
// "invalid-character" or "invalid-encoding". Given a repair with no edits, it offers no fix.
func (r *Recovery) Explain(repair Repair) diag.Diagnostic {
	found, _ := r.resolve(repair.Edits)
	return r.engine.Explain(found)
}

// Fix returns a repair of the current error as changes to the text. It returns nil if the
// repair has no edits, only skips text, or inserts a token for which no text is known.
func (r *Recovery) Fix(repair Repair) *diag.Fix { return r.Explain(repair).Fix }

// Apply makes a repair that [Recovery.Repairs] or [Recovery.Try] gave for the
// current error. It ignores one that the parser could not follow there.
func (r *Recovery) Apply(repair Repair) {
	found, _ := r.resolve(repair.Edits)
	r.engine.Apply(found)
}

// Finish gives each error that is left its best repair, and returns those errors
// in order. The places where one habit shows share an error.
func (r *Recovery) Finish() diag.List { return r.engine.Finish() }
