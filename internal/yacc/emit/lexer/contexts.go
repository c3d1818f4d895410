package lexer

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
)

// writeContexts marks the first match that may end in a state, given its trailing context.
func (w *scanner) writeContexts(s dfa.State) {
	ends := ""
	for _, accept := range w.automaton.States[s].Accepts {
		act := w.actionOf(s, accept)
		if accept.Context == nil {
			w.printf("%s", w.mark(act))
			break
		}
		holds := lex.Matched
		if accept.Context.Negated {
			holds = lex.Unmatched
		}
		w.printf("switch %srt.MatchContext(text[i:], %s) {", w.Prefix, w.table(contextTable(accept.Context.Automaton)))
		w.printf("case %d:\ngoto %s\ncase %d:", lex.Unknown, w.use("fallback"), holds)
		if accept.Bonus() <= 1 {
			w.printf("%s", w.mark(act))
		} else { // it may beat a longer match, which only the plain lexer can judge
			goesOn := make([]byte, len(byteSet{}))
			for _, m := range w.moves(s) {
				m.bytes.fill(goesOn, 1)
			}
			w.printf("if %s[text[i]] != 0 {\ngoto fallback\n}\ngoto %s", w.table(goesOn), w.action(act))
		}
		w.printf("default:")
		ends += "}\n"
	}
	w.Code.WriteString(ends)
}

// contextTable returns the automaton of a trailing context as [lex.MatchContext] takes it.
func contextTable(a *dfa.Automaton) []byte {
	rows := []dfa.State{dfa.SoleStart}
	move := func(to dfa.State) byte {
		switch {
		case to == dfa.Dead:
			return lex.Unmatched
		case a.States[to].Accepts != nil:
			return lex.Matched
		case !slices.Contains(rows, to) && lex.FirstRow+len(rows) > math.MaxUint8:
			return lex.Unknown
		case !slices.Contains(rows, to):
			rows = append(rows, to)
		}
		return byte(lex.FirstRow + slices.Index(rows, to))
	}
	var table []byte
	for i := 0; i < len(rows); i++ {
		for r := range rune(utf8.RuneSelf) {
			table = append(table, move(a.StepRune(rows[i], r)))
		}
		if to, same := a.SoleTarget(rows[i], a.Alphabet.Wide()); same && move(to) < lex.FirstRow {
			table = append(table, move(to))
		} else {
			table = append(table, lex.Unknown)
		}
	}
	return table
}
