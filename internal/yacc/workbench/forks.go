package workbench

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A ForkReport is the result of a parse, with the ambiguities that it met and what its forks cost.
type ForkReport struct {
	Tree   *tree.Tree
	Errors diag.List
	Ties   diag.List // warnings, for the first few texts that have two readings and no preference
	Forks  []Cost    // the most expensive first
	Tokens int       // in the file
}

// A Cost is the number of tokens that the parser read ahead because of one rule or soft word.
type Cost struct {
	Cause  *grammar.Symbol
	Tokens int
}

// maxTies is the number of ties that are reported for one file.
const maxTies = 10

// ParseWatchingForks is like [Bench.Parse], and also reports on the forks.
func (b *Bench) ParseWatchingForks(file *source.File, start int) ForkReport {
	var ties []lr.Tie
	var forks map[lr.Fork]int
	var s ForkReport
	s.Tree, s.Errors = b.parse(file, start, func() lr.Observer {
		ties, forks = nil, map[lr.Fork]int{}
		return lr.Observer{OnTie: func(tie lr.Tie) { ties = append(ties, tie) }, OnFork: func(f lr.Fork) { forks[f]++ }}
	})
	tokens := flat.ArraysOf(s.Tree).Tokens
	s.Tokens, s.Forks = len(tokens)-1, b.costs(forks)

	slices.SortStableFunc(ties, func(a, b lr.Tie) int { return cmp.Compare(a.Start, b.Start) })
	for _, tie := range ties[:min(len(ties), maxTies)] {
		s.Ties = append(s.Ties, b.explainTie(tie, file, tokens))
	}
	if len(ties) > maxTies {
		s.Ties[maxTies-1].Hint += fmt.Sprintf("\n%d more ties are not shown", len(ties)-maxTies)
	}
	s.Ties = b.Grammar.Silence(s.Ties)
	return s
}

func (b *Bench) costs(forks map[lr.Fork]int) []Cost {
	byCause := map[*grammar.Symbol]Cost{}
	for f, tokens := range forks {
		cause := b.Grammar.Rules[f.Rule].Left
		if f.Word != 0 {
			cause = b.Grammar.Tokens[f.Word-1]
		}
		byCause[cause] = Cost{cause, byCause[cause].Tokens + tokens}
	}
	return slices.SortedFunc(maps.Values(byCause), func(a, b Cost) int {
		return cmp.Or(cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.Cause.String(), b.Cause.String()))
	})
}

func (b *Bench) explainTie(tie lr.Tie, file *source.File, tokens []flat.Token) diag.Diagnostic {
	spanOf := func(from, to int32) source.Span {
		if from == to {
			return source.Span{Start: tokens[from].Start, End: tokens[from].Start}
		}
		return source.Span{Start: tokens[from].Start, End: tokens[to-1].End}
	}
	cite := func(span source.Span) string { return quote.Text(strings.ReplaceAll(file.Slice(span), "\t", " ")) }
	whole := spanOf(tie.Start, tie.Start)
	describe := func(r lr.Reading) string {
		rule, from := b.Grammar.Rules[r.Rule], tie.Start
		var words []string
		for i, s := range rule.Right {
			text := strings.Trim(cite(spanOf(from, r.Ends[i])), "`")
			if !s.IsToken {
				text = fmt.Sprintf("[%s: %s]", s, text)
			}
			words, from = append(words, text), r.Ends[i]
		}
		whole = spanOf(tie.Start, from)
		if rule.Node != "" && rule.Node != rule.Left.String() {
			words = append(words, "->", rule.Node)
		}
		line := b.Grammar.File.Position(rule.Alternative.Start).Line
		return fmt.Sprintf("%s  (line %d of the grammar)", cmp.Or(strings.Join(words, " "), "%empty"), line)
	}
	winner, loser := b.Grammar.Rules[tie.Winner.Rule], b.Grammar.Rules[tie.Loser.Rule]
	advice := "the earlier alternative wins; to say so, or to choose the other, give it `%dprec 1`"
	if winner.Alternative == loser.Alternative {
		advice = "the longer first item wins; to choose, add a precedence or a guard"
	}
	hint := fmt.Sprintf("taken: %s\nother: %s\n%s", describe(tie.Winner), describe(tie.Loser), advice)
	d := diag.Errorf(file, whole, "ambiguous", "%s can be read as `%s` in two ways", cite(whole), winner.Left)
	d.Severity, d.Hint = diag.Warning, hint
	return d
}
