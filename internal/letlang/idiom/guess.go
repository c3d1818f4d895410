package idiom

import (
	"slices"
	"strings"
	"sync"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/repair/mistake"
	"github.com/letlang-go/letc/internal/repair/rank"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// A site is the tokens around an error.
type site struct {
	*list
	at    int                   // the index of the token that the parser refused
	takes func(lexer.Kind) bool // whether it would have taken another there
	input *lang.Input           // the tokens of the whole file
}

// follows reports whether an unindented statement starts at a token, after another has ended.
func (l *Language) follows(in *lang.Input, i int) bool {
	return in.Kind(i-1) == lang.Break && in.Tokens[i-1].Margin == 0 && in.Text(i-2) == ";" && l.isSafe(in, i)
}

// statementStart returns the first token of the statement that holds a token, or a floor if that is later.
func (l *Language) statementStart(in *lang.Input, i, floor int) int {
	for i > max(floor, 0) && !l.follows(in, i) {
		i--
	}
	return i
}

// siteAt returns the site of an error at one of a file's tokens. It holds the error's
// statement, or if that is long, the tokens nearby and the rest of the brackets among them.
func (l *Language) siteAt(in *lang.Input, at int) *site {
	const near = 256
	s := &site{input: in}
	var tokens []lexer.Token
	depth := 0
	for i := l.statementStart(in, max(at-2, 0), at-2*near); i < min(at+lang.Horizon, len(in.Tokens)); i++ {
		if i > at+2 && l.follows(in, i) || i > at+near && depth <= 0 {
			break
		}
		kind := l.written(in.Kind(i))
		if opens(kind) {
			depth++
		} else if closes(kind) {
			depth = max(depth-1, 0)
		}
		if in.IsText(i) {
			tokens = append(tokens, lexer.Token{Kind: kind, Span: in.Tokens[i].Span})
		}
		if i < at {
			s.at = len(tokens)
		}
	}
	s.list = newList(in.File, tokens)
	return s
}

// A row is a habit with its words put in, and its patterns compiled.
type row struct {
	habit
	pattern *mistake.Pattern // nil if the habit has a find
	cost    float64
}

var rows = sync.OnceValue(func() []row {
	return slices.Concat(compile(certain, -24), compile(doubtful, -9), compile(unlikely, 3))
})

// compile returns the rows for some habits. Their cost is on the scale of rank.Weights.
func compile(habits []habit, cost float64) (all []row) {
	for i, h := range habits {
		for word := range strings.SplitSeq(h.words, " ") {
			fill := strings.NewReplacer("WORD", word).Replace
			r := row{habit: h, cost: cost + float64(i)/32} // so that an earlier row wins a tie
			r.hint = fill(h.hint)
			if h.find == nil {
				var err error
				if r.pattern, err = mistake.Compile(fill(h.wrong), fill(h.right), lexPattern); err != nil {
					panic("idiom: " + h.wrong + ": " + err.Error()) // the table is constant
				}
			}
			all = append(all, r)
		}
	}
	return all
}

func lex(text string) []lexer.Token { return slices.Collect(lexer.Tokens([]byte(text))) }

// lexPattern takes bad tokens too, since a habit may hold them.
func lexPattern(text string) (tokens []mistake.Token) {
	for _, token := range lex(text) {
		tokens = append(tokens, mistake.Token{Kind: int(token.Kind), Span: token.Span})
	}
	return tokens
}

// guesses returns what the table and the lexer make of an error.
func (l *Language) guesses(p *guess.Place) (all []guess.Guess) {
	s := l.siteAt(p.Input, p.At)
	p.Work += 2 * len(s.tokens)
	all = s.lexicalGuesses()
	if all != nil && s.kind(s.at) == lexer.Invalid && division(s) == nil {
		return all
	}
	taken := map[lexer.Kind]bool{}
	s.takes = func(kind lexer.Kind) bool {
		if _, known := taken[kind]; !known {
			taken[kind] = p.Takes(p.At, l.Numbers[kind])
		}
		return taken[kind]
	}
	patterns := mistake.NewSite(s.file, len(s.tokens), func(i int) source.Span { return s.tokens[i].Span }, s.at)
	patterns.Fits = s.fits
	for _, r := range rows() {
		if r.when != nil && !r.when(s) {
			continue
		}
		if r.pattern != nil {
			for edits := range r.pattern.Fixes(patterns) {
				all = append(all, s.guess(r, edits))
			}
		} else if edits := r.find(s); edits != nil {
			all = append(all, s.guess(r, edits))
		}
	}
	p.Work += 1000 + patterns.Steps() + 2*s.reads
	return all
}

// wholeSymbol deletes or replaces a `>>` or `>=` at the error. The parser has that
// as two tokens, so the repair would take it for two mistakes.
func (l *Language) wholeSymbol(p *guess.Place) (all []guess.Guess) {
	for at := max(p.At-2, p.Floor); at <= p.At; at++ {
		if !l.isHalf(p.Kind(at)) {
			continue
		}
		span := p.Tokens[at].Span.Sub(0, 2)
		removed := span
		if p.Slice(span.Start-1, span.End+1) == " "+p.File.Slice(span)+" " {
			removed.End++
		}
		all = append(all, guess.Guess{Edits: []diag.Edit{{Span: removed}}, Cost: rank.Weights.StraySign})
		for _, kind := range p.Written {
			if p.Takes(at, kind) {
				cost := rank.Weights.StraySign + rank.Weights.Mistaken + rank.Weights.Place*float64(len(all))
				all = append(all, guess.Guess{Edits: []diag.Edit{{Span: span, Text: p.Terminals[kind].Text}}, Cost: cost})
			}
		}
	}
	return all
}

func (l *Language) isHalf(number lang.Kind) bool {
	return l.kinds[number] == HalfShift || l.kinds[number] == HalfGreaterEqual
}

func (s *site) guess(r row, edits []diag.Edit) guess.Guess {
	typed := strings.NewReplacer("$typed", quote.Text(s.file.Slice(edits[0].Span)))
	problem := &diag.Diagnostic{Code: "syntax", Message: typed.Replace(r.message), Hint: typed.Replace(r.hint)}
	if strings.Contains(r.message, "$typed") {
		problem.Span = edits[0].Span
	}
	g := guess.Guess{Edits: edits, Cost: r.cost, Known: true, NoFix: r.unfixed, Advice: r.advice, Problem: problem}
	if !r.unfixed && problem.Hint != "" {
		g.Habit = problem.Message + problem.Hint
	}
	return g
}
