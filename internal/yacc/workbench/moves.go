package workbench

import (
	"iter"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Move is a step of the parser.
type Move struct {
	automaton.Action
	State int             // that it leaves
	Token *grammar.Symbol // the next one
	Span  source.Span     // of that token
	Rule  *grammar.Rule   // of a reduction
}

// Moves yields the steps by which the parser made a tree, on the tokens as they were mended.
func (b *Bench) Moves(t *tree.Tree, start int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		a, stack := b.Automaton, []int{0}
		if entry := b.Grammar.Starts[start].Token; entry != nil {
			stack = append(stack, int(a.Action(0, entry.Number).Target))
		}
		for tokens := (*flat.Tree)(t).Arrays().Tokens; ; {
			m := Move{State: stack[len(stack)-1], Token: b.Grammar.Tokens[tokens[0].Kind-1], Span: tokens[0].Span()}
			m.Action = a.Action(m.State, m.Token.Number)
			switch m.Kind {
			case automaton.Shift:
				stack, tokens = append(stack, int(m.Target)), tokens[1:]
			case automaton.Reduce:
				m.Rule = b.Grammar.Rules[m.Target]
				stack = stack[:len(stack)-len(m.Rule.Right)]
				stack = append(stack, a.Goto(stack[len(stack)-1], m.Rule.Left.Number))
				if m.Rule.Left.Helper == grammar.Entry {
					continue
				}
			default:
				yield(m)
				return
			}
			if !yield(m) {
				return
			}
		}
	}
}
