package randyacc

import (
	"math/rand/v2"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// AddForks makes some of a grammar's nonterminals fork.
func AddForks(r *rand.Rand, g *grammar.Grammar) {
	for _, s := range g.Nonterminals[1:] {
		forks := r.IntN(2) == 0
		for _, rule := range s.Rules {
			rule.Forks = forks
		}
	}
}

// AddGuards gives some of a grammar's rules guards, on tokens and on gaps.
func AddGuards(r *rand.Rand, g *grammar.Grammar) {
	gaps := []flat.Gap{flat.Touching, flat.LineEnd, flat.Touching | flat.Spaced, flat.Spaced | flat.LineEnd}
	tokens := g.Tokens[grammar.UnknownToken:]
	for _, rule := range g.Rules[1:] {
		for before := range len(rule.Right) + 1 {
			switch r.IntN(12) {
			case 0:
				rule.Guards = append(rule.Guards, grammar.Guard{Before: before, Gaps: gaps[r.IntN(len(gaps))]})
			case 1:
				not := []*grammar.Symbol{tokens[r.IntN(len(tokens))]}
				rule.Guards = append(rule.Guards, grammar.Guard{Before: before, Gaps: flat.AnyGap, Not: not})
			}
		}
	}
}
