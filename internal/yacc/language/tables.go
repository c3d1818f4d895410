package language

import (
	"fmt"
	"slices"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// A tableBuilder turns an automaton into tables.
type tableBuilder struct {
	lr.Tables
	automaton *automaton.Automaton
	choices   map[string]lr.Move // the Choose for each list of options
	guarded   map[uint16]bool    // the tokens that some guard names
	soft      []uint16           // the soft words
}

// Tables returns the moves of an automaton, with what soft words and "%insert ... before" add to them.
func Tables(a *automaton.Automaton) lr.Tables {
	t := &tableBuilder{automaton: a, choices: map[string]lr.Move{}, guarded: map[uint16]bool{}}
	g := a.Grammar
	for _, rule := range g.Rules {
		t.Rules = append(t.Rules, lr.Rule{Left: int32(rule.Left.Number), Length: int32(len(rule.Right))})
		for _, guard := range rule.Guards {
			for _, kind := range kinds(guard.Not...) {
				t.guarded[kind] = true
			}
		}
	}
	if g.Lexer != nil {
		t.describeTokens(g.Lexer)
	}
	if slices.ContainsFunc(g.Rules, func(r *grammar.Rule) bool { return r.Forks }) {
		t.Ranks = ranks(g)
	}

	if t.Ranks != nil || t.Soft != nil || t.Insert != 0 || g.Lexer != nil && len(g.Lexer.Contextual) > 0 {
		t.findLookaheads()
	}

	var rows [][]automaton.Transition // each To is a move
	for state, s := range a.States {
		row, otherwise := t.row(state)
		rows = append(rows, row)
		t.States = append(t.States, lr.Row{Default: otherwise})
		t.Entries = append(t.Entries, s.SignedSymbol())
	}
	rows = append(rows, t.gotoRows()...)
	t.pack(rows)
	return t.Tables
}

func (t *tableBuilder) describeTokens(lexer *grammar.Lexer) {
	if len(lexer.Soft) > 0 {
		t.Soft = make([]uint16, len(t.automaton.Grammar.Tokens)+1)
	}
	for word, name := range lexer.Soft {
		t.Soft[word.Number] = uint16(name.Number)
		t.soft = append(t.soft, uint16(word.Number))
	}
	if insertion := lexer.InsertBefore; insertion.Token != nil {
		t.Insert, t.UsesGaps = uint16(insertion.Token.Number), true
		for _, s := range insertion.Listed {
			t.InsertBefore = append(t.InsertBefore, uint16(s.Number))
		}
	}
}

// findLookaheads notes the lookaheads of each default reduction that may unwind a right recursion.
func (t *tableBuilder) findLookaheads() {
	g := t.automaton.Grammar
	t.Lookaheads = make([]flat.Set, len(t.automaton.States))
	for state, s := range t.automaton.States {
		if s.Default.Kind != automaton.Reduce || s.Symbol == nil || s.Symbol.IsToken || len(g.Rules[s.Default.Target].Right) < 2 {
			continue
		}
		t.Lookaheads[state] = flat.NewSet(len(g.Tokens)+1, func(kind int) bool {
			return t.allows(state, uint16(kind)) || t.IsSoft(uint16(kind)) && t.allows(state, t.Soft[kind])
		})
	}
}

func ranks(g *grammar.Grammar) []lr.Rank {
	all := make([]lr.Rank, len(g.Rules))
	firstForms := map[source.Span]int32{}
	for i, rule := range g.Rules {
		if firstForms[rule.Alternative] == 0 {
			firstForms[rule.Alternative] = int32(i)
		}
		rank := lr.Rank{Dprec: int32(rule.Dprec), Alternative: firstForms[rule.Alternative]}
		rank.Repeats = rule.Left.Helper == grammar.Repetition && len(rule.Right) > 0 && rule.Right[0] == rule.Left
		areItems := true
		for symbol, path := range rule.Paths {
			rank.Paths = append(append(rank.Paths, path...), lr.PathEnd)
			areItems = areItems && slices.Equal(path, []int32{int32(symbol)})
		}
		if areItems {
			rank.Paths = nil
		}
		all[i] = rank
	}
	return all
}

// row returns a state's cells in the order of their tokens, and its default.
func (t *tableBuilder) row(state int) (row []automaton.Transition, otherwise lr.Move) {
	s := &t.automaton.States[state]
	kinds := slices.Clone(t.soft)
	for _, shift := range s.Shifts {
		kinds = append(kinds, uint16(shift.Symbol))
	}
	for _, e := range s.Exceptions {
		kinds = append(kinds, uint16(e.Token))
	}
	otherwise = t.move(s.Default)
	if t.hidesInsertion(state, otherwise) {
		otherwise, kinds = 0, nil
		for _, token := range t.automaton.Grammar.Tokens {
			kinds = append(kinds, uint16(token.Number))
		}
	}
	slices.Sort(kinds)
	for _, kind := range slices.Compact(kinds) {
		if move := t.cell(state, kind); move != otherwise {
			row = append(row, automaton.Transition{Symbol: int32(kind), To: int32(move)})
		}
	}
	return row, otherwise
}

// cell returns a state's move on a token. It is a Choose wherever the parser may have
// to read ahead: at a soft word whose move differs from its name's, and at a move
// after which it would be too late to insert a token.
func (t *tableBuilder) cell(state int, kind uint16) lr.Move {
	move := t.plain(state, kind)
	if t.IsSoft(kind) && t.plain(state, t.Soft[kind]) != move && t.mayFollow(state, t.Soft[kind]) {
		if !t.allows(state, kind) {
			move = 0
		}
		return t.choose(move)
	}
	switch {
	case !t.hidesInsertion(state, move):
		return move
	case t.allows(state, kind) || t.IsSoft(kind) && t.allows(state, t.Soft[kind]):
		return t.choose(move)
	}
	return 0
}

// hidesInsertion reports whether a move would make it too late to insert a token: it changes
// the stack before its own token is known to fit, and the inserted token's move differs.
func (t *tableBuilder) hidesInsertion(state int, move lr.Move) bool {
	if t.Insert == 0 || move.Op() != lr.Reduce && move.Op() != lr.Refine {
		return false
	}
	return t.mayFollow(state, t.Insert) && move != t.plain(state, t.Insert)
}

// allows reports whether a token is a true lookahead of a state, and not merely covered by its default.
func (t *tableBuilder) allows(state int, kind uint16) bool {
	s := &t.automaton.States[state]
	follows := func(r automaton.Reduction) bool { return r.Lookahead.Has(int(kind)) }
	return t.automaton.Action(state, int(kind)) != s.Default || slices.ContainsFunc(s.Reductions, follows)
}

// mayFollow reports whether a token could still be shifted after a state's move on another.
// That includes a token that a guard refuses here, since the move would discard the guard.
func (t *tableBuilder) mayFollow(state int, kind uint16) bool {
	return t.guarded[kind] || t.allows(state, kind)
}

func (t *tableBuilder) plain(state int, kind uint16) lr.Move {
	return t.move(t.automaton.Action(state, int(kind)))
}

var ops = [...]lr.Op{automaton.Shift: lr.Shift, automaton.Reduce: lr.Reduce, automaton.Accept: lr.Accept, automaton.Refine: lr.Refine}

func (t *tableBuilder) move(action automaton.Action) lr.Move {
	if action.Kind != automaton.Choose {
		return lr.NewMove(ops[action.Kind], action.Target)
	}
	var options []lr.Option
	for _, option := range t.automaton.Choices[action.Target] {
		if option.Action.Kind != automaton.Fail {
			options = append(options, lr.Option{Gaps: option.Gaps, Move: t.move(option.Action)})
			t.UsesGaps = t.UsesGaps || option.Gaps != flat.AnyGap
		}
	}
	return t.chooseAmong(options)
}

// choose returns a Choose that makes a move.
func (t *tableBuilder) choose(move lr.Move) lr.Move {
	switch move.Op() {
	case lr.Choose:
		return move
	case lr.Fail:
		return t.chooseAmong(nil)
	}
	return t.chooseAmong([]lr.Option{{Gaps: flat.AnyGap, Move: move}})
}

func (t *tableBuilder) chooseAmong(options []lr.Option) lr.Move {
	key := fmt.Sprint(options)
	if t.choices[key] == 0 {
		t.choices[key] = lr.NewMove(lr.Choose, int32(len(t.Choices)))
		t.Choices = append(t.Choices, options)
	}
	return t.choices[key]
}

// gotoRows gives each nonterminal its commonest goto as its default, and returns the rows of the others.
func (t *tableBuilder) gotoRows() [][]automaton.Transition {
	commonest, rows := t.automaton.GotoRows()
	t.Gotos = make([]lr.Row, len(rows))
	for nonterminal, row := range rows {
		if to := commonest[nonterminal]; to != 0 {
			t.Gotos[nonterminal].Default = lr.NewMove(lr.Shift, to)
		}
		for i := range row {
			row[i].To = int32(lr.NewMove(lr.Shift, row[i].To))
		}
	}
	return rows
}

// pack lays out the rows of the states, and then those of the nonterminals.
func (t *tableBuilder) pack(rows [][]automaton.Transition) {
	moves, bases := automaton.Pack(rows, lr.NoBase)
	t.Cells = make([]lr.Cell, len(moves))
	for i, row := range rows {
		nonterminal := int32(i - len(t.States))
		if nonterminal < 0 {
			t.States[i].Base = bases[i]
		} else {
			t.Gotos[nonterminal].Base = bases[i]
		}
		for _, c := range row {
			cell := lr.Cell{Symbol: c.Symbol, Move: lr.Move(c.To)}
			if nonterminal >= 0 {
				cell.Symbol = -nonterminal
			}
			t.Cells[bases[i]+c.Symbol] = cell
		}
	}
}
