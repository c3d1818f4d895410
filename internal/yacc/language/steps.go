package language

import (
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/shortest"
)

// maxSteps bounds the moves that a file can cause without any text. Forty rules
// such as "a: b b" could otherwise have the parser reduce empty rules, or a
// repair invent tokens, until memory runs out.
const maxSteps = 100_000

// checkSteps refuses a grammar in which the shortest text of some rule is past the limit. It blames the rule that is nearest to it.
func checkSteps(g *grammar.Grammar) diag.List {
	texts := shortest.Of(g)
	var blamed *grammar.Symbol
	for _, s := range g.Nonterminals[1:] {
		if steps := texts.Steps[s.Number]; steps > maxSteps && (blamed == nil || steps < texts.Steps[blamed.Number]) {
			blamed = s
		}
	}
	if blamed == nil {
		return nil
	}
	text := "even its simplest text"
	if texts.Length(blamed) == 0 {
		text = "the empty text"
	}
	return diag.List{diag.Errorf(g.File, blamed.Span, "limit", "`%s` takes more than %d steps to match %s", blamed, maxSteps, text)}
}
