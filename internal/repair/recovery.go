package repair

import (
	"context"
	"iter"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair/explain"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/repair/rank"
	"github.com/letlang-go/letc/source"
)

// Options bound one recovery. The zero value checks the whole file.
type Options struct {
	Context   context.Context // once it is done, the rest is not checked; may be nil
	FirstOnly bool            // report the first error, with no fix, and check no further
	MaxDepth  int             // of the parser's stack; 0 for no limit
}

// A Recovery takes a file from one syntax error to the next:
//
//	for r.Next() {
//		repair := r.Best()
//		r.Report(repair, r.Explain(repair))
//	}
//
// Its indexes are those of Tokens.
type Recovery struct {
	*lang.Machine
	Words    explain.Words // the language's, unless the owner replaces them
	language *Language
	opts     Options
	model    *rank.Model // nil until the first search

	site    site        // how the parse got to where it is
	applied []lang.Edit // all so far
	seen    map[habit]bool
	ready   int // the parse may read up to this token, as enough have been lexed after it

	reports
	count     int // of the errors so far, without those that repeat a habit
	reading   int // the steps that went into reading the tokens
	compactAt int // the number of frames at which to drop those that are dead

	pending     bool // Next found an error, and no repair has been applied
	done        bool // there is nothing more to read
	tooDeep     bool
	isAbandoned bool // the rest of the input has been dropped, or will be
}

// A site holds the latest stretch of a parse, from the end of a repair on.
type site struct {
	base    int           // the first token that a repair may change
	configs []lang.Config // before that token and each later one, up to the current

	changes []diag.Edit // the latest that repairs have made to the text
	misread source.Span // where the latest of those have the text read otherwise, so that its tokens are no guide
	taken   int32       // the end of the latest token that a repair put in, which may be text that was skipped before
	resume  int32       // a lexer may start again at any token from this offset on
}

// at returns the index of the next token, which at an error is the one that the parser does not take.
func (s *site) at() int { return s.base + len(s.configs) - 1 }

func (s *site) config(at int) lang.Config { return s.configs[at-s.base] }

// changed returns the offset up to which earlier repairs have settled the text, or 0.
func (s *site) changed() int32 {
	if len(s.changes) == 0 {
		return s.taken
	}
	return max(s.changes[len(s.changes)-1].Span.End, s.taken)
}

// Given returns a lexer that yields the same tokens whatever it is asked.
func Given(tokens iter.Seq[lang.Lexeme]) lang.Lexer {
	return func(*source.File, flat.Context) iter.Seq[lang.Lexeme] { return tokens }
}

// Recover returns a recovery at the start of a file, whose tokens a lexer yields.
func (l *Language) Recover(file *source.File, lexer lang.Lexer, opts Options) *Recovery {
	r := l.NewRecovery(file, opts)
	r.Load(lexer, func() {})
	return r
}

// Mend is like [Language.Recover] and then [Recovery.Finish]. It lexes no further than it checks.
func (l *Language) Mend(file *source.File, lexer lang.Lexer, opts Options) (*Recovery, diag.List) {
	r := l.NewRecovery(file, opts)
	r.Load(lexer, r.repairAll)
	return r, r.Finish()
}

// NewRecovery returns a recovery with no tokens yet.
func (l *Language) NewRecovery(file *source.File, opts Options) *Recovery {
	machine, start := lang.NewMachine(lang.NewInput(l.Language, file))
	r := &Recovery{Machine: machine, Words: l.Words, language: l, opts: opts, site: site{configs: []lang.Config{start}}, seen: map[habit]bool{}}
	r.byHabit = map[string]int{}
	return r
}

// Load appends the lexer's tokens and the End. It calls progress whenever more are ready,
// and [Recovery.Next] then finds the errors among those. It stops once nothing more is checked.
func (r *Recovery) Load(lexer lang.Lexer, progress func()) {
	const batch = 2 * lang.Horizon
	r.Tokens = make([]lang.Token, 0, min(len(r.File.Text())/3+4, 2*batch))
	var asked flat.Context
	var shadow lang.Context // reads the tokens as they come, with no repair, for the lexer to ask
	if r.Contextual {
		shadow.Machine, shadow.Config = lang.NewMachine(r.Input)
		asked = &shadow
	}
	for t := range r.WithBreaks(r.File, lexer(r.File, asked), true) {
		if count := len(r.Tokens); count == cap(r.Tokens) { // Append would copy a large array many times.
			whole := float64(len(r.File.Text())) / float64(t.Span.End+1) // the file, as a multiple of what has been read
			r.Tokens = slices.Grow(r.Tokens, int(float64(count)*min(max(whole-0.9, 0.1), 3)))
		}
		r.Tokens = append(r.Tokens, t)
		if r.Contextual {
			shadow.Follow(t)
		}
		if len(r.Tokens)%batch != 0 {
			continue
		}
		r.ready = min(len(r.Tokens)-batch, r.TokenAt(t.Span.End-lang.LongRead))
		progress()
		if r.done {
			return
		}
	}
	r.endInput(int32(len(r.File.Text())))
}

// endInput appends the End, unless it is there. The text from an offset on becomes one bad token.
func (r *Recovery) endInput(unread int32) {
	size := int32(len(r.File.Text()))
	if r.isLoaded() {
		return
	}
	if unread < size {
		r.Tokens = append(r.Tokens, lang.Token{Kind: lang.Invalid, Span: source.Span{Start: unread, End: size}})
	}
	end := lang.Token{Kind: lang.End, Span: lang.Point(size), Gap: flat.Touching}
	if last := len(r.Tokens) - 1; last < 0 || lang.LineStartIn(r.File, source.Span{Start: r.Tokens[last].Span.End, End: size}) != 0 {
		end.Gap = flat.LineEnd
	} else if r.Tokens[last].Span.End < size {
		end.Gap = flat.Spaced
	}
	r.Tokens = append(r.Tokens, end)
	r.ready = len(r.Tokens)
}

func (r *Recovery) isLoaded() bool { return len(r.Tokens) > 0 && r.Kind(len(r.Tokens)-1) == lang.End }

// At returns the index of the token where the current error showed.
func (r *Recovery) At() int { return r.site.at() }

// Floor returns the index of the first token that a repair may change.
func (r *Recovery) Floor() int { return r.site.base }

// Accepts reports whether the parse has come to the End, and takes it.
func (r *Recovery) Accepts() bool {
	return r.Kind(r.At()) == lang.End && r.Read(r.site.config(r.At()), r.Tokens[r.At()]) == 1
}

// Next moves on to the next error, and reports whether there is one. If the last
// error is still unrepaired, it first applies the best repair.
func (r *Recovery) Next() bool {
	if r.pending {
		r.Apply(r.Best())
	}
	for r.advance(r.ready) {
		if !r.relex() {
			r.halt()
			return true
		}
	}
	return false
}

// halt makes the current token an error that awaits its repair.
func (r *Recovery) halt() {
	// A token that starts a declaration may have passed for part of the one before, which is then out of place as a whole.
	last := r.At() - 1
	if last > r.site.base && r.IsSafe(last) && r.Kind(last-1) == lang.Break && !r.Takes(r.site.config(last), lang.End) {
		r.site.configs = r.site.configs[:len(r.site.configs)-1]
	}
	r.pending = true
	r.count++
}

// advance reads on up to a token, and reports whether it stopped at an error before that.
func (r *Recovery) advance(end int) bool {
	defer func(before int) { r.reading += r.Parser.Steps - before }(r.Parser.Steps)
	s := &r.site
	for at := s.at(); at < end && !r.done; at++ {
		if at%lang.Horizon == 0 && r.isCancelled() {
			return true
		}
		if len(s.configs) >= 2*lang.Horizon {
			s.base, s.configs = s.base+lang.Horizon, slices.Delete(s.configs, 0, lang.Horizon)
		}
		if r.Parser.Mark() > r.compactAt+4*lang.Horizon {
			r.compact()
		}
		c := r.Step(s.config(at), r.Tokens[at])
		r.done = c.Top == lr.Accepted
		r.tooDeep = c.Live() && r.opts.MaxDepth > 0 && r.Parser.Depth(c.Top) > r.opts.MaxDepth
		if !c.Live() || r.tooDeep {
			return !r.done
		}
		s.configs = append(s.configs, c)
	}
	return false
}

// compact drops the frames that the site does not need.
func (r *Recovery) compact() {
	tops := make([]lr.Stack, len(r.site.configs))
	for i, c := range r.site.configs {
		tops[i] = c.Top
	}
	r.Parser.Keep(tops)
	for i, top := range tops {
		r.site.configs[i].Top = top
	}
	r.compactAt, r.shown = 3*r.Parser.Mark(), nil
}

// relex has a lexer that asks the parser read the last few tokens again, since it first read
// them with no knowledge of the repairs. It reports whether the parse then gets past the error.
func (r *Recovery) relex() bool {
	const back = 8
	if !r.Contextual || len(r.applied) == 0 || r.Exhausted() {
		return false
	}
	at := r.At()
	edits, ok := r.reread(&r.site, r.Tokens[max(at-back, r.site.base)].Span.Start, r.Tokens[at].Span.End, nil)
	if !ok {
		return false
	}
	repair, ok := r.Try(edits...)
	if ok {
		repair.Changes = nil
		r.site, r.applied = r.after(&r.site, repair), append(r.applied, edits...)
	}
	return ok
}

// Best returns the first of [Recovery.Repairs], or one with no edits if there is no current error.
func (r *Recovery) Best() *lang.Repair {
	for best := range r.Repairs() {
		return best
	}
	return &lang.Repair{}
}

// Try makes a repair of the caller's own edits. It reports false if they are empty
// or out of order, start after the error or too far before it, or do not get past it.
func (r *Recovery) Try(edits ...lang.Edit) (*lang.Repair, bool) {
	defer r.Parser.Release(r.Parser.Mark())
	c := r.replay(&r.site, edits)
	if !c.Live() {
		return nil, false
	}
	repair := &lang.Repair{Edits: edits}
	end := repair.End()
	repair.Reach = end + r.Read(c, r.Tokens[end:min(max(end, r.At())+lang.Horizon, len(r.Tokens))]...)
	r.spell(repair)
	repair.Changes, _ = explain.Write(r.Input, r.site.changed(), nil, repair.Edits, explain.Natural)
	return repair, repair.Reach > r.At()
}

// Rewrite is like [Recovery.Try] for changes to the text, which are in order. It
// reports false if there is no lexer, or that finds a token which the parser does not take.
func (r *Recovery) Rewrite(advice string, changes ...diag.Edit) (*lang.Repair, bool) {
	edits, ok := r.rereadChanges(&r.site, changes)
	if !ok {
		return nil, false
	}
	repair, ok := r.Try(edits...)
	if ok {
		repair.Changes, repair.Advice = changes, advice
	}
	return repair, ok
}

// replay returns the config after some edits at a site. It is not live if they are
// out of order, if one changes nothing, or if the parser cannot follow them.
func (r *Recovery) replay(s *site, edits []lang.Edit) lang.Config {
	if len(edits) == 0 || edits[0].At < s.base || edits[0].At > s.at() {
		return lang.Config{Top: lr.Rejected}
	}
	at := edits[0].At
	c := s.config(at)
	for _, e := range edits {
		if e.At < at || e.End < e.At || e.End >= len(r.Tokens) || e.End == e.At && len(e.Insert) == 0 {
			return lang.Config{Top: lr.Rejected}
		}
		for ; at < e.At && c.Live(); at++ {
			c = r.Step(c, r.Tokens[at])
		}
		for i := 0; i < len(e.Insert) && c.Live(); i++ {
			c = r.Step(c, e.Insert[i].Token)
		}
		at = e.End
	}
	return c
}

// after returns the site that starts where a repair ends. It has no configs if the parser cannot follow that repair.
func (r *Recovery) after(s *site, repair *lang.Repair) site {
	const maxChanges = 16
	c := r.replay(s, repair.Edits)
	if !c.Live() {
		return site{}
	}
	next := site{base: repair.End(), configs: []lang.Config{c}, changes: slices.Concat(s.changes, repair.Changes), resume: s.resume, taken: s.taken}
	for _, e := range repair.Edits {
		for _, t := range e.Insert {
			if t.Kind != lang.Break && t.Span.Len() > 0 {
				next.taken = max(next.taken, t.Span.End)
			}
		}
	}
	if extra := len(next.changes) - maxChanges; extra > 0 {
		next.resume, next.changes = max(next.resume, next.changes[extra-1].Span.End), next.changes[extra:]
	}
	next.misread = r.Span(repair.Edits[0].At, next.base)
	if len(repair.Changes) > 0 {
		next.misread.Start = min(next.misread.Start, repair.Changes[0].Span.Start)
	}
	if repair.Changes == nil || next.misread.Len() > lang.ShortRead {
		next.resume = max(next.resume, next.misread.End)
	}
	return next
}

// Apply makes a repair that [Recovery.Repairs] or [Recovery.Try] gave for the
// current error. It ignores one that the parser could not follow there.
func (r *Recovery) Apply(repair *lang.Repair) {
	if !r.pending {
		return
	}
	next := r.after(&r.site, repair)
	if next.configs == nil && repair.Skips && r.isAbandoned { // Not even an ending was found.
		r.Stop()
	}
	if next.configs == nil {
		return
	}
	h := r.habitOf(repair)
	if repair.Habit != "" && r.seen[h] {
		r.count--
	}
	r.site, r.applied, r.pending, r.seen[h] = next, append(r.applied, repair.Edits...), false, true
	r.done = r.Kind(next.base) == lang.End && repair.Reach > next.base
}

// Stop says that the parser reads no further, so that nothing more is checked.
func (r *Recovery) Stop() { r.done, r.pending = true, false }

// A habit is what repairs of the same slip have in common.
type habit struct {
	name           string    // of a guess, or the bad text that is dropped
	dropped, added lang.Kind // by the edit of one token
}

// habitOf returns the zero habit for a repair that is unlike any other.
func (r *Recovery) habitOf(repair *lang.Repair) (h habit) {
	e := repair.Edits[0]
	if repair.Advice != "" || len(repair.Edits) > 1 || e.End > e.At+1 || len(e.Insert) > 1 || e.End > e.At && r.IsValue(e.At) {
		return habit{name: repair.Habit}
	}
	if e.End > e.At {
		h.dropped = r.Kind(e.At)
	}
	if h.dropped == lang.Invalid {
		h.name = r.Text(e.At)
	}
	if len(e.Insert) > 0 {
		h.added = e.Insert[0].Kind
	}
	if added := &r.Terminals[h.added]; h.added > lang.Break && (!added.Literal || added.IsConstant) {
		return habit{}
	}
	return h
}
