package automaton

import (
	"cmp"
	"math"

	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/lalr"
)

// Numbers with a fixed meaning in goyacc's tables.
const (
	hasExceptions = -2     // in Def
	rowStart      = -1     // in Exca, before a state
	rowEnd        = -2     // in Exca, before that state's default
	firstCode     = 0xE000 // that of the first entry of Tok2
	characters    = 256    // the codes that Tok1 may hold
)

// Tables packs the automaton in goyacc's format. The moves are the same as in
// goyacc's own tables, though their places in Act are not.
func (a *Automaton) Tables() lalr.Tables {
	g := a.Grammar
	t := lalr.Tables{Flag: min(math.MinInt16, -len(g.Tokens)-1)}
	for _, rule := range g.Rules {
		t.R1 = append(t.R1, int32(rule.Left.Number))
		t.R2 = append(t.R2, int32(len(rule.Right)))
	}
	t.R2[0] = 0 // the first rule is never reduced
	a.packStates(&t)
	a.packTransitions(&t)
	packCodes(g, &t)
	nameSymbols(g, &t)
	return t
}

// packStates fills Chk, Def and Exca.
func (a *Automaton) packStates(t *lalr.Tables) {
	t.Chk, t.Def = make([]int32, len(a.States)), make([]int32, len(a.States))
	for state, s := range a.States {
		switch {
		case s.Symbol == nil:
			t.Chk[state] = int32(t.Flag)
		case s.Symbol.IsToken:
			t.Chk[state] = int32(s.Symbol.Number)
		default:
			t.Chk[state] = -int32(s.Symbol.Number)
		}
		if len(s.Exceptions) == 0 {
			t.Def[state] = s.Default.packed()
			continue
		}
		t.Def[state] = hasExceptions
		t.Exca = append(t.Exca, rowStart, int32(state))
		for _, e := range s.Exceptions {
			t.Exca = append(t.Exca, e.Token, e.Action.packed())
		}
		t.Exca = append(t.Exca, rowEnd, s.Default.packed())
	}
}

// packed returns a move other than a shift as Def and Exca have it.
func (a Action) packed() int32 {
	if a.Kind == Accept {
		return -1
	}
	return a.Target
}

// packTransitions fills Act, Pact and Pgo.
func (a *Automaton) packTransitions(t *lalr.Tables) {
	var rows [][]Transition
	for _, s := range a.States {
		rows = append(rows, s.Shifts)
	}
	rows = append(rows, a.gotoRows()...)
	act, bases := Pack(rows, int32(t.Flag))
	t.Act, t.Pact, t.Pgo = act, bases[:len(a.States):len(a.States)], bases[len(a.States):]
}

// gotoRows returns a row for each nonterminal: its commonest goto in column 0,
// and any other in the column after the number of the state that it leaves.
func (a *Automaton) gotoRows() [][]Transition {
	rows := make([][]Transition, len(a.Grammar.Nonterminals))
	for i := range rows {
		rows[i] = []Transition{{}}
	}
	votes := make([]int, len(a.States))
	for _, s := range a.States {
		for _, t := range s.Gotos {
			votes[t.To]++
			if commonest := &rows[t.Symbol][0]; votes[t.To] > votes[commonest.To] {
				commonest.To = t.To
			}
		}
	}
	for state, s := range a.States {
		for _, t := range s.Gotos {
			if row := rows[t.Symbol]; t.To != row[0].To {
				rows[t.Symbol] = append(row, Transition{int32(state + 1), t.To})
			}
		}
	}
	return rows
}

// packCodes fills Tok1, Tok2 and Tok3. Unlike goyacc's, Tok2 has room for every
// named token, so that none needs a search through Tok3.
func packCodes(g *grammar.Grammar, t *lalr.Tables) {
	set := func(table []int32, index int, token *grammar.Symbol, gap int32) []int32 {
		for len(table) <= index {
			table = append(table, gap)
		}
		table[index] = int32(token.Number)
		return table
	}
	t.Tok1 = []int32{grammar.EndToken}
	t.Tok2 = []int32{grammar.ErrorToken, grammar.UnknownToken}
	for _, token := range g.Tokens[grammar.UnknownToken:] {
		switch code := token.Code; {
		case code >= 0 && code < characters:
			t.Tok1 = set(t.Tok1, code, token, grammar.UnknownToken)
		case code >= firstCode && code < firstCode+max(characters, len(g.Tokens)):
			t.Tok2 = set(t.Tok2, code-firstCode, token, 0)
		default:
			t.Tok3 = append(t.Tok3, int32(code), int32(token.Number))
		}
	}
	t.Tok3 = append(t.Tok3, 0)
}

func nameSymbols(g *grammar.Grammar, t *lalr.Tables) {
	t.Names = map[int]string{}
	for _, token := range g.Tokens {
		t.Toknames = append(t.Toknames, token.Name)
		if token.Display != "" {
			t.Names[token.Code] = token.Display
		}
	}
	t.Nonterminals = make([]string, len(g.Nonterminals))
	for _, s := range g.Nonterminals[1:] {
		if s.Helper == grammar.NoHelper {
			t.Nonterminals[s.Number] = cmp.Or(s.Display, s.String())
		}
	}
}
