package goyacc

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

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

// declaration returns a pattern for the declaration of a table or a constant: up to its value, its name, and that value.
func declaration(g *grammar.Grammar) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^((?:var|const) ` + g.Prefix + `(\w+) = )(\[\.\.\.\]\w+\{[^}]*\}|-?\d+)`)
}

func readParser(g *grammar.Grammar, code string) *Parser {
	p := &Parser{Code: code}
	for _, match := range declaration(g).FindAllStringSubmatch(code, -1) {
		name, value := match[2], match[3]
		if array := arrays(&p.Tables)[name]; array != nil {
			_, elements, _ := strings.Cut(value, "{")
			for text := range strings.FieldsFuncSeq(elements, func(c rune) bool { return c != '-' && !unicode.IsDigit(c) }) {
				n, _ := strconv.Atoi(text)
				*array = append(*array, int32(n))
			}
		} else if name == "Flag" {
			p.Tables.Flag, _ = strconv.Atoi(value)
		}
	}
	return p
}

// withTables returns the parser's code with a's tables in place of goyacc's.
func (p *Parser) withTables(a *automaton.Automaton) string {
	t, pattern := a.Arrays(), declaration(a.Grammar)
	values := map[string]string{"Flag": strconv.Itoa(t.Flag), "Last": strconv.Itoa(len(t.Act))}
	for name, array := range arrays(&t) {
		values[name] = "[...]int{\n"
		for row := range slices.Chunk(*array, 20) {
			values[name] += strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ", ") + ",\n"
		}
		values[name] += "}"
	}
	return pattern.ReplaceAllStringFunc(p.Code, func(old string) string {
		match := pattern.FindStringSubmatch(old)
		return match[1] + cmp.Or(values[match[2]], match[3])
	})
}
