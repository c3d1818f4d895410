package lexdecl

import (
	"regexp"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// checkSkips warns of a token of white space, such as '\n', that is lost
// after a blank, because a %skip matches both together.
func (l *Reader) checkSkips() {
	type probe struct{ state, text string }
	winners := map[probe]grammar.LexRule{}
	whiteSpace := []string{"\n", "\r\n", "\t", " "}
	for _, rule := range l.g.Lexer.Rules {
		pattern, err := regexp.Compile("^(?:" + rule.Pattern + regexp.QuoteMeta(rule.Literal) + ")$")
		if err != nil { // it has a closer or looks ahead, or else the lexer reports it
			continue
		}
		for _, space := range whiteSpace {
			for _, text := range []string{space, " " + space} {
				if _, isTaken := winners[probe{rule.State, text}]; pattern.MatchString(text) && (!isTaken || rule.Literal != "") {
					winners[probe{rule.State, text}] = rule
				}
			}
		}
	}
	for _, rule := range l.g.Lexer.Rules {
		isLost := func(space string) bool {
			return winners[probe{rule.State, space}] == rule && winners[probe{rule.State, " " + space}].Skip
		}
		if i := slices.IndexFunc(whiteSpace, isLost); i >= 0 && !rule.Skip {
			skip := winners[probe{rule.State, " " + whiteSpace[i]}]
			d := l.log.Warnf(skip.Span, report.SkippedToken, "this %%skip can take the token `%s`", rule.Token)
			d.Labels = []diag.Label{{Span: rule.Span, Message: "after a blank, this is skipped with it"}}
			d.Hint = "the longest match wins, so leave the token's text out of the skip, as in `%skip /[ \\t]+/`"
		}
	}
}
