package play

import (
	"fmt"
	"math/rand/v2"

	"github.com/letlang-go/letc/internal/yacc/sentence"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

const (
	maxRows    = 500_000 // of a tree; browsers cannot scroll over many more
	sampleSize = 40      // tokens
)

func (l *loadedGrammar) answer(asked request) (a answer) {
	if !asked.Known {
		a.Grammar = &l.report
	}
	if l.Language == nil {
		if asked.Sample {
			a.Failure = "Mend the grammar first."
		}
		return a
	}
	start, err := l.Start(asked.Start)
	if err != nil {
		start = 0 // an edit took that one away
	}
	if asked.Sample {
		a.Sample, err = sentence.NewMaker(l.Bench, start, rand.Uint64()).Text(sampleSize)
	} else {
		a.Input, err = l.parse(asked.Input, start)
	}
	if err != nil {
		a.Failure = err.Error()
	}
	return a
}

func (l *loadedGrammar) parse(text string, start int) (*inputReport, error) {
	parsed := l.ParseWatchingForks(source.NewFile("input", []byte(text)), start)
	t, offsets := parsed.Tree, newOffsetMap(text)
	nodes, tokens := newRows(), newRows()
	depth := int32(0)
	for n, entering := range t.Root().Walk() {
		if !entering {
			depth--
			continue
		}
		if len(nodes.Shape) == maxRows {
			return nil, fmt.Errorf("the tree has more than %d nodes and tokens, which is too many to show", maxRows)
		}
		nodes.add(shape{n.Kind(), n.FieldName(), sortOf(n)}, depth, offsets.span(n.Span()))
		if !n.IsToken() {
			depth++
		}
	}
	for n := range t.Tokens() {
		if n.Kind() != "" {
			tokens.add(shape{n.Kind(), "", sortOf(n)}, 0, offsets.span(n.Span()))
		}
	}
	found := append(parsed.Ties, parsed.Errors...)
	found.Sort()
	all := lsp.TreeColours(t, source.NewSpan(0, len(text)))
	report := &inputReport{notes: offsets.notes(found, all), Tree: nodes, Tokens: tokens}
	for _, cost := range parsed.Forks {
		report.Forks = append(report.Forks, fork{cost.Cause.String(), float64(cost.Tokens) / float64(max(parsed.Tokens, 1))})
	}
	return report, nil
}

func newRows() rows {
	return rows{[]shape{}, []int32{}, []int32{}, []int32{}, []int32{}, map[shape]int32{}} // not null in JSON
}

func (r *rows) add(s shape, depth int32, at span) {
	index, found := r.indexes[s]
	if !found {
		index = int32(len(r.Shapes))
		r.indexes[s], r.Shapes = index, append(r.Shapes, s)
	}
	r.Shape, r.Depth = append(r.Shape, index), append(r.Depth, depth)
	r.Start, r.End = append(r.Start, at.Start), append(r.End, at.End)
}

// sortOf says how the page draws a row.
func sortOf(n tree.Node) string {
	switch {
	case !n.IsToken():
		return "node"
	case n.IsInvented():
		return "missing"
	case n.IsDropped():
		return "dropped"
	case n.IsSkipped():
		return "skipped"
	case n.IsLayout():
		return "layout"
	}
	return "token"
}
