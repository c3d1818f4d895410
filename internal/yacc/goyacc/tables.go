package goyacc

import (
	"fmt"
	"go/ast"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/language"
)

// arrays returns the places of the tables, by their names in goyacc's code.
func arrays(t *lr.Goyacc) map[string]*[]int32 {
	return map[string]*[]int32{"Act": &t.Act, "Pact": &t.Pact, "Pgo": &t.Pgo, "Chk": &t.Chk, "Def": &t.Def, "Exca": &t.Exca, "R1": &t.R1, "R2": &t.R2}
}

// compare checks goyacc's tables against a. goyacc can lose a lookahead where a state
// leads to itself and has an empty rule, so in a grammar with empty rules the first move
// that differs gives a warning. Any other difference is an error.
func (p *Parser) compare(a *automaton.Automaton) (diag.List, error) {
	g, ours := a.Grammar, language.Tables(a)
	disagree := func(what string) error {
		return fmt.Errorf("goyacc and letyacc disagree about %s of %s, so no parser was written; please report this", what, g.File.Name())
	}
	theirs, err := p.Tables.Tables()
	if err != nil || !sameStates(a, &ours, theirs) {
		return nil, disagree("the states")
	}
	for state := range int32(len(a.States)) {
		for _, token := range g.Tokens {
			switch right := ours.Move(state, uint16(token.Number)); {
			case right == theirs.Move(state, uint16(token.Number)):
			case slices.ContainsFunc(g.Rules, func(rule *grammar.Rule) bool { return len(rule.Right) == 0 }):
				return diag.List{lostLookahead(g, state, right)}, nil
			default:
				return nil, disagree(fmt.Sprintf("the move on %s in state %d", token, state))
			}
		}
	}
	return nil, nil
}

func sameStates(a *automaton.Automaton, ours, theirs *lr.Tables) bool {
	if len(ours.States) != len(theirs.States) || !slices.Equal(ours.Rules[1:], theirs.Rules[1:]) {
		return false
	}
	for state, s := range a.States {
		for _, edge := range s.Gotos {
			if theirs.Goto(int32(state), edge.Symbol) != edge.To {
				return false
			}
		}
	}
	return true
}

func lostLookahead(g *grammar.Grammar, state int32, right lr.Move) diag.Diagnostic {
	span := g.Start().Span
	if right.Op() == lr.Reduce {
		span = g.Rules[right.Target()].Span
	}
	d := diag.Errorf(g.File, span, "lost-lookahead", "goyacc loses a lookahead here, in state %d", state)
	d.Severity, d.Hint = diag.Warning, "-plain keeps goyacc's moves, so the parser may reject or misread input there"
	return d
}

// withTables returns the parser's code with a's tables in place of goyacc's.
func (p *Parser) withTables(a *automaton.Automaton) string {
	t := a.Arrays()
	values := map[string]string{"Flag": strconv.Itoa(t.Flag), "Last": strconv.Itoa(len(t.Act))}
	for name, array := range arrays(&t) {
		values[name] = Array(p, *array)
	}
	code := p.Code
	lastFirst := func(x, y string) int { return int(p.values[y].Pos() - p.values[x].Pos()) }
	for _, name := range slices.SortedFunc(maps.Keys(values), lastFirst) {
		code = code[:p.Offset(p.values[name].Pos())] + values[name] + code[p.Offset(p.values[name].End()):]
	}
	return code
}

// Array returns some numbers as a Go array, of a small type whose name the
// grammar has not taken. It skips each long run of zeros by a key.
func Array[N int | int32](p *Parser, list []N) string {
	const perLine, longRun = 32, 3
	least, most, element := slices.Min(list), slices.Max(list), "int32"
	if least >= 0 && most <= math.MaxUint16 {
		element = "uint16"
	}
	if p.Declared[element] {
		element = "int"
	}
	out := fmt.Appendf(nil, "[%d]%s{", len(list), element)
	for i, written := 0, 0; i < len(list); i, written = i+1, written+1 {
		zeros := slices.IndexFunc(list[i:], func(n N) bool { return n != 0 })
		if zeros < 0 {
			break
		}
		if written%perLine == 0 {
			out = append(out, '\n')
		}
		if zeros >= longRun {
			i += zeros
			out = fmt.Appendf(out, "%d: ", i)
		}
		out = fmt.Appendf(out, "%d, ", list[i])
	}
	return string(out) + "\n}"
}

// readTable reads a constant or a variable, if it is one of the tables. Its name is given without the prefix.
func (p *Parser) readTable(name string, value ast.Expr) {
	p.values[name] = value
	if literal, ok := value.(*ast.CompositeLit); ok && arrays(&p.Tables)[name] != nil {
		array := arrays(&p.Tables)[name]
		for _, e := range literal.Elts {
			*array = append(*array, int32(p.integer(e)))
		}
	} else if name == "Flag" {
		p.Tables.Flag = p.integer(value)
	}
}
