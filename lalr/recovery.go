package lalr

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/source"
)

// An Edit replaces tokens[At:At+Delete] with new tokens. The indexes are those of [Recovery.Tokens].
type Edit struct {
	At, Delete int
	Insert     []int // codes

	detail *detail // nil if the codes say it all
}

func (e Edit) end() int { return e.At + e.Delete }

// A detail holds what is known of an edit that was found in the text, and not by trying tokens.
type detail struct {
	texts   []string         // of each inserted token
	spans   []source.Span    // of each inserted token, or nil for the usual ones
	changes []diag.Edit      // or nil to write the texts in place of the deleted tokens
	advice  string           // or "" for the usual words
	problem *diag.Diagnostic // the code, message and span of the mistake, or nil for the usual ones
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
// as much work as those may take, it is exhausted.
type Recovery struct {
	m      machine
	file   *source.File
	tokens []Token
	syms   []symbol // one for each token, and then the end
	given  []int32  // under a layout, each token's index among the given ones

	finishes   func(Repair) bool      // whether the real parser is content before the end; nil if it cannot be asked
	complaints map[source.Span]string // the lexer's own messages for bad tokens

	base    int      // the token after the latest repair
	history []config // history[i] is the config before token base+i; the last is the current one
	floor   int      // the first token that a repair may still change
	mended  []Token  // what tokens[:floor] have become
	applied []Edit

	errors   int
	expected []int // at the current error, or nil until asked for
	pending  bool  // Next found an error, and no repair has been applied
	stuck    bool  // no more can be repaired: no ending was found, or the parser reads no further

	// These are nil until needed.
	model   *model
	samples map[int]string // texts borrowed from the file, by code
	roots   []int32        // see [Recovery.rootBefore]
	probe   *dfa.Probe
	result  *rendering // once no error is left
}

// Recover returns a recovery at the start of a file's tokens, which it does not change.
func (g *Grammar) Recover(file *source.File, tokens []Token) *Recovery {
	if end := slices.IndexFunc(tokens, func(tok Token) bool { return tok.Code <= 0 }); end >= 0 {
		tokens = tokens[:end]
	}
	if file == nil {
		file = &source.File{}
	}
	r := &Recovery{m: newMachine(g, 2*len(tokens)), file: file, tokens: tokens}
	if g.layout.on() {
		r.tokens = make([]Token, 0, len(tokens)+len(tokens)/4)
		for index, tok := range r.m.withBreaks(file, slices.Values(tokens)) {
			r.tokens = append(r.tokens, tok)
			r.given = append(r.given, int32(index))
		}
	}
	r.syms = make([]symbol, len(r.tokens), len(r.tokens)+1)
	for i, tok := range r.tokens {
		r.syms[i] = r.m.symbolFor(tok.Code)
		if g.soft {
			r.syms[i] = r.m.soften(r.syms[i], r.text(i))
		}
	}
	r.syms = append(r.syms, endSymbol)
	if g.layout.indents() {
		r.m.margins.unit = r.m.margins.usualUnit(r.syms)
	}
	r.history = append(make([]config, 0, len(r.syms)), r.m.initial())
	return r
}

// Tokens returns the tokens that the recovery's indexes count, which the caller
// must not change. Without a layout they are those that it was given. With one,
// the layout tokens are left out, and the first token of each line follows one
// with a code above [unicode.MaxRune], which stands for its indentation.
func (r *Recovery) Tokens() []Token { return r.tokens }

// Expected returns the codes of exactly those tokens that the parser would take
// after the given ones, with 0 for the end of the input. It returns none if the
// tokens hold an error themselves. Here layout tokens count as they are given.
func (g *Grammar) Expected(tokens []Token) []int {
	m := newMachine(g, 2*len(tokens))
	top := m.initial().top
	for _, tok := range tokens {
		if tok.Code <= 0 {
			break
		}
		top = m.feed(top, m.soften(g.symbol(tok.Code), ""))
		if top < 0 {
			return nil
		}
	}
	return m.expected(top)
}

// Next moves on to the next error, and reports whether there is one. If the
// last error is still unrepaired, it first applies the best repair.
func (r *Recovery) Next() bool {
	if r.pending {
		r.Apply(r.Best())
	}
	if r.stuck || r.advance() {
		return false
	}
	if r.cutsDeclaration() {
		r.history = r.history[:len(r.history)-1]
	}
	r.errors++
	r.halt()
	return true
}

// cutsDeclaration reports whether the token before the error starts a declaration,
// but passed for part of the one before. That is then out of place as a whole.
func (r *Recovery) cutsDeclaration() bool {
	at := r.At() - 1
	return at >= max(r.floor, 1) && r.isSafe(at) && r.startsLine(at) && !r.m.takes(r.configAt(at), endSymbol)
}

// halt makes the current place an error that awaits its repair.
func (r *Recovery) halt() {
	floor := max(r.floor, r.At()-horizon)
	if r.mended == nil {
		r.mended = make([]Token, 0, len(r.tokens)+16)
	}
	r.mended = append(r.mended, r.tokens[r.floor:floor]...)
	r.floor, r.pending, r.expected = floor, true, nil
}

// advance reads on to an error or the end, and reports whether it was the end.
func (r *Recovery) advance() bool {
	for {
		c := r.m.step(r.current(), r.syms[r.At()])
		if !c.live() {
			return c.top == accepted
		}
		r.history = append(r.history, c)
	}
}

// At returns the index of the token where the error showed. At the end of the
// input, that is the number of tokens.
func (r *Recovery) At() int { return r.base + len(r.history) - 1 }

func (r *Recovery) current() config        { return r.history[len(r.history)-1] }
func (r *Recovery) configAt(at int) config { return r.history[at-r.base] }

// Expected returns the codes of exactly those tokens that could have stood where
// the error showed, with 0 for the end of the input.
func (r *Recovery) Expected() []int {
	if r.expected == nil {
		r.expected = r.m.expected(r.failing())
	}
	return slices.Clone(r.expected)
}

// failing returns the parser's stack at the error, after as many of the layout tokens there as it takes.
func (r *Recovery) failing() stack {
	c, sym := r.current(), r.syms[r.At()]
	if !r.m.layout.on() || sym.isBreak() {
		return c.top
	}
	_, l := r.m.lay(c, sym)
	for _, part := range []lead{l, {newline: l.newline}} {
		if top := r.m.feedLead(c.top, part); top >= 0 {
			return top
		}
	}
	return c.top
}

// Best returns the first of [Recovery.Repairs], or one with no edits if there is no current error.
func (r *Recovery) Best() Repair {
	for best := range r.Repairs() {
		return best
	}
	return Repair{}
}

// Try makes a repair of the caller's own edits. It reports false if they are empty
// or out of order, start after the error or too far before it, or do not get past it.
func (r *Recovery) Try(edits ...Edit) (Repair, bool) {
	if !r.pending || !r.fits(edits) {
		return Repair{}, false
	}
	defer r.m.release(len(r.m.frames))
	c, at := r.replay(edits)
	if !c.live() {
		return Repair{}, false
	}
	reach := at + r.m.read(c, r.syms[at:min(max(at, r.At())+horizon, len(r.syms))])
	return Repair{edits, reach}, reach > r.At()
}

// fits reports whether there are edits, each of which changes something, and
// which lie in order among the tokens that may still change.
func (r *Recovery) fits(edits []Edit) bool {
	changesNothing := func(e Edit) bool { return e.Delete == 0 && len(e.Insert) == 0 }
	return r.inOrder(edits) && !slices.ContainsFunc(edits, changesNothing)
}

func (r *Recovery) inOrder(edits []Edit) bool {
	at := r.floor
	for _, e := range edits {
		if e.At < at || e.Delete < 0 || e.Delete > len(r.tokens)-e.At {
			return false
		}
		at = e.end()
	}
	return len(edits) > 0
}

// replay returns the config after some edits, which is not live if the parser
// cannot follow them, and the index of the next token.
func (r *Recovery) replay(edits []Edit) (c config, at int) {
	if !r.inOrder(edits) || edits[0].At > r.At() {
		return config{top: rejected}, 0
	}
	at = edits[0].At
	c = r.configAt(at)
	for _, e := range edits {
		for ; at < e.At && c.live(); at++ {
			c = r.m.step(c, r.syms[at])
		}
		for i := 0; i < len(e.Insert) && c.live(); i++ {
			c = r.m.step(c, r.insertedSymbol(e, i))
		}
		at = e.end()
	}
	return c, at
}

// insertedSymbol returns the symbol of the i'th token that an edit puts in.
func (r *Recovery) insertedSymbol(e Edit, i int) symbol {
	sym := r.m.symbolFor(e.Insert[i])
	if e.detail != nil && i < len(e.detail.texts) {
		return r.m.soften(sym, e.detail.texts[i])
	}
	return sym
}

// Apply makes a repair that [Recovery.Repairs] or [Recovery.Try] gave for the
// current error. It ignores one that the parser could not follow there.
func (r *Recovery) Apply(repair Repair) {
	c, at := r.replay(repair.Edits)
	if !r.pending || !c.live() {
		return
	}
	r.mended = r.edited(repair.Edits)
	r.applied = append(r.applied, repair.Edits...)
	r.base, r.floor, r.history = at, at, append(r.history[:0], c)
	r.pending, r.expected = false, nil
	r.stuck = at == len(r.tokens) && repair.Reach > at && !r.m.takes(c, endSymbol)
}

// Finish gives each error that is left its best repair, and returns those errors in order.
func (r *Recovery) Finish() diag.List {
	var errs diag.List
	for r.pending || r.Next() {
		repair := r.Best()
		errs = append(errs, r.Explain(repair))
		r.Apply(repair)
	}
	errs.Sort()
	return errs.Trim()
}

// Exhausted reports whether the errors so far have used up the work that a file
// may take. The one repair on offer then drops the rest of the input.
func (r *Recovery) Exhausted() bool {
	return r.errors > diag.MaxErrors || r.m.steps > 2*diag.MaxErrors*stageSteps+100*len(r.tokens)
}

func (r *Recovery) isSafe(at int) bool {
	return r.m.safe != nil && at < len(r.tokens) && r.m.safe(r.tokens[at:])
}

// isBad reports whether a token is one that no rule takes.
func (r *Recovery) isBad(at int) bool {
	return at < len(r.tokens) && !r.syms[at].isBreak() && !r.m.info(r.syms[at]).used && r.m.info(r.syms[at]).also == 0
}

// endOfRun returns the index after a token, and after the bad ones that follow a bad one on its line.
func (r *Recovery) endOfRun(at int) int {
	end := at + 1
	for r.isBad(at) && r.isBad(end) && !r.startsLine(end) {
		end++
	}
	return end
}

func (r *Recovery) text(at int) string { return r.file.Slice(r.tokens[at].Span) }

// gapBefore returns the span between a token, which is not the first, and the one before it.
func (r *Recovery) gapBefore(at int) source.Span {
	return source.Span{Start: r.tokens[at-1].Span.End, End: r.tokens[at].Span.Start}
}

func (r *Recovery) startsLine(at int) bool {
	return r.syms[at-1].isBreak() || lineStartIn(r.file, r.gapBefore(at)) != 0
}
