package workbench

import (
	"iter"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Move is a step of the parser.
type Move struct {
	Op    lr.Op           // never Choose
	State int             // that it leaves
	Token *grammar.Symbol // the next one
	Span  source.Span     // of that token
	Rule  *grammar.Rule   // of a reduction
}

// Moves yields the steps by which the parser made a tree, after any repair of its
// tokens. Where the parser forked, they are the steps of the reading that won.
func (b *Bench) Moves(t *tree.Tree, start int) iter.Seq[Move] {
	type step struct {
		state, token int32
		move         lr.Move
	}
	return func(yield func(Move) bool) {
		var steps []step
		b.parse(t.File(), start, func() lr.Observer {
			steps = nil
			return lr.Observer{OnMove: func(state int32, move lr.Move, token int32) { steps = append(steps, step{state, token, move}) }}
		})
		tokens := flat.ArraysOf(t).Tokens
		for _, s := range steps {
			token := tokens[s.token]
			m := Move{Op: s.move.Op(), State: int(s.state), Token: b.Grammar.Tokens[token.Kind-1], Span: token.Span()}
			if m.Op == lr.Reduce {
				m.Rule = b.Grammar.Rules[s.move.Target()]
			}
			isWritten := m.Rule == nil || m.Rule.Left.Helper != grammar.Entry
			if isWritten && !yield(m) {
				return
			}
		}
	}
}
