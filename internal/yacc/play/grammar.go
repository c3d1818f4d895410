package play

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/diagram"
	yacclsp "github.com/letlang-go/letc/internal/yacc/lsp"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

// A loadedGrammar is one that is ready for inputs, and the report on it.
type loadedGrammar struct {
	*workbench.Bench
	report grammarReport
}

// load loads a grammar. Conflicts are reported as the options say, but never keep
// it from parsing: it takes the first reading of each.
func load(text string, options workbench.Options) *loadedGrammar {
	file, offsets := source.NewFile("grammar", []byte(text)), newOffsetMap(text)
	lenient := options
	lenient.Conflicts.Allow = true
	b, found := workbench.Load(file, lenient)
	l := &loadedGrammar{Bench: b}
	if b.Grammar != nil {
		l.describeRules(offsets)
		found = append(found, b.FilterWarnings()...)
	}
	l.report.notes = offsets.notes(found, yacclsp.GrammarColours(file))
	if b.Automaton != nil {
		l.report.Summary = fmt.Sprintf("%d states", len(b.Automaton.States))
		l.report.Problems = append(l.report.Problems, l.conflicts(options.Conflicts, offsets)...)
	}
	slices.SortStableFunc(l.report.Problems, func(a, b problem) int { return cmp.Compare(a.Start, b.Start) })
	return l
}

func (l *loadedGrammar) describeRules(offsets offsetMap) {
	r := &l.report
	r.ByName = !l.HasPatterns()
	for _, start := range l.Grammar.Starts {
		r.Starts = append(r.Starts, start.Symbol.String())
	}
	r.Anchors = map[string]span{}
	for _, token := range l.Grammar.Tokens {
		r.Anchors[diagram.TokenAnchor(token.Name)] = offsets.span(token.Span)
	}
	for _, drawn := range diagram.Rules(l.Syntax, l.Grammar) {
		anchor, first := diagram.RuleAnchor(drawn.Name), drawn.Source[0]
		r.Anchors[anchor] = offsets.span(first.Name.Span)
		r.Rules = append(r.Rules, rule{offsets.span(first.Span), anchor, drawn.Title, drawn.Comment, string(drawn.SVG)})
	}
}
