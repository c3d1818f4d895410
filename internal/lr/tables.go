// Package lr runs LR tables.
//
// A [Parser] reads tokens on one stack, and builds a flat tree or a list of
// reductions (parser.go, loop.go, builder.go). A [Stepper] runs the same tables as
// a GLR parser, on a graph-structured stack (stepper.go, fork.go). Each way to parse
// the tokens so far is called a reading. Where a cell holds several moves, the parser
// has a stepper read ahead until one reading is left, and then replays that
// reading's moves (decide.go, forest.go, prefer.go).
package lr

import "github.com/letlang-go/letc/internal/lr/flat"

// Tables are a grammar's automaton. A token is known by its kind, which is the
// grammar's number for it. The parser starts in state 0.
//
// The table is compressed by row displacement: the rows of all states and
// nonterminals overlap in Cells.
type Tables struct {
	States  []Row // by state; the columns are kinds
	Gotos   []Row // by nonterminal; the columns are states, and the moves are shifts
	Cells   []Cell
	Choices [][]Option // by the target of a Choose
	Rules   []Rule
	Entries []int32 // by state: its accessing symbol, as a kind or a negated nonterminal

	Soft  []uint16 // by kind: the kind of name that a soft word may be read as, or 0; nil if there are none
	Ranks []Rank   // by rule; nil if no rule forks

	// Lookaheads has, by state, the lookahead set of its default reduction, or an
	// empty set if that is not checked. It is nil if a parse never needs a stepper.
	Lookaheads []flat.Set

	// Insert is the token of "%insert ... before", or 0. It may be put in after a
	// line end, at the end, and before the tokens of InsertBefore.
	Insert       uint16
	InsertBefore []uint16

	UsesGaps bool // some move depends on the gap before a token
}

// These are aliases so that generated code may leave out the fields' names.
type (
	// A Row has its cell for a column at the index Base+column. If the cell there
	// belongs to another row, the move is Default.
	Row = struct {
		Base    int32
		Default Move
	}

	// A Cell is a move on a symbol: a kind, or a negated nonterminal.
	Cell = struct {
		Symbol int32
		Move   Move
	}

	// An Option is a move that applies if the gap before the token is one of Gaps.
	Option = struct {
		Gaps flat.Gap
		Move Move
	}

	// A Rule is a production: its left side, and the length of its right side.
	Rule = struct{ Left, Length int32 }
)

// A Move is an [Op] and its target.
type Move int32

// An Op is what a move does.
type Op uint8

// The zero Move is a syntax error.
const (
	Fail   Op = iota
	Shift     // to the target state
	Reduce    // by the target rule
	Accept

	// Refine replaces the top state by the target, which lacks the items whose
	// guards the next token fails. It reads no token.
	Refine

	// Choose makes each of the target's options that applies. It also marks the
	// cells where it matters how a soft word is read, or whether a token is inserted.
	Choose
)

const opBits = 3

// NewMove returns the move of an op to a target.
func NewMove(op Op, target int32) Move { return Move(target<<opBits | int32(op)) }

// Op returns what m does.
func (m Move) Op() Op { return Op(m & (1<<opBits - 1)) }

// Target returns the state, the rule or the choice that m names.
func (m Move) Target() int32 { return int32(m >> opBits) }

// Move returns the move of a state on a token.
func (t *Tables) Move(state int32, kind uint16) Move {
	row := t.States[state]
	if i := uint(row.Base + int32(kind)); i < uint(len(t.Cells)) && t.Cells[i].Symbol == int32(kind) {
		return t.Cells[i].Move
	}
	return row.Default
}

// Moves appends to a list all that a state may do on a token, with any gap
// before it. None of those moves fails or chooses.
func (t *Tables) Moves(list []Move, state int32, kind uint16) []Move {
	return t.movesUnder(list, state, kind, flat.AnyGap)
}

func (t *Tables) movesUnder(list []Move, state int32, kind uint16, gap flat.Gap) []Move {
	move := t.Move(state, kind)
	switch move.Op() {
	case Fail:
		return list
	case Choose:
		for _, option := range t.Choices[move.Target()] {
			if option.Gaps&gap != 0 {
				list = append(list, option.Move)
			}
		}
		return list
	}
	return append(list, move)
}

// soleOption returns the option of a Choose that applies under a gap, or Fail
// if none does. It reports false if several do.
func (t *Tables) soleOption(choose Move, gap flat.Gap) (move Move, ok bool) {
	for _, option := range t.Choices[choose.Target()] {
		if option.Gaps&gap == 0 {
			continue
		}
		if move != 0 {
			return 0, false
		}
		move = option.Move
	}
	return move, true
}

// Goto returns the state that follows on a nonterminal. The result means
// nothing if the state has no item with the dot before it.
func (t *Tables) Goto(state, nonterminal int32) int32 {
	row := t.Gotos[nonterminal]
	if i := uint(row.Base + state); i < uint(len(t.Cells)) && t.Cells[i].Symbol == -nonterminal {
		return t.Cells[i].Move.Target()
	}
	return row.Default.Target()
}

// IsSoft reports whether a token is a soft word: a keyword that may also be a name.
func (t *Tables) IsSoft(kind uint16) bool { return t.Soft != nil && t.Soft[kind] != 0 }
