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

func (l *loaded) answer(t task, asked request) answer {
	var a answer
	if !asked.Known {
		a.Grammar = &l.report
	}
	if l.Language == nil {
		return a
	}
	start, err := l.Start(asked.Start)
	if err != nil {
		start = 0 // an edit took that one away
	}
	switch t {
	case parseTask:
		a.Input, err = l.parse(asked.Input, start)
	case sampleTask:
		a.Sample, err = l.sample(start)
	}
	if err != nil {
		a.Failure = err.Error()
	}
	return a
}

func (l *loaded) sample(start int) (*string, error) {
	text, err := sentence.NewMaker(l.Bench, start, rand.Uint64()).Text(sampleSize)
	if err != nil {
		return nil, err
	}
	return &text, nil
}

func (l *loaded) parse(text string, start int) (*inputReport, error) {
	t, found := l.Parse(source.NewFile("input", []byte(text)), start)
	marks := newRuler(text)
	nodes, tokens := newTable(marks), newTable(marks)
	depth := int32(0)
	for n, entering := range t.Root().Walk() {
		if !entering {
			depth--
			continue
		}
		if len(nodes.Kind) == maxRows {
			return nil, fmt.Errorf("the tree has more than %d nodes and tokens, which is too many to show", maxRows)
		}
		nodes.add(n, n.FieldName(), depth)
		if !n.IsToken() {
			depth++
		}
	}
	for n := range t.Tokens() {
		if n.Kind() != "" {
			tokens.add(n, "", 0)
		}
	}
	painted := lsp.TreeColours(t, source.NewSpan(0, len(text)))
	return &inputReport{marks.notes(found, painted), nodes.rows, tokens.rows}, nil
}

// A table collects rows.
type table struct {
	rows
	marks   ruler
	indexes map[string]int32 // in Names
}

func newTable(marks ruler) *table {
	empty := rows{Names: []string{}} // not null in JSON
	return &table{empty, marks, map[string]int32{}}
}

func (t *table) add(n tree.Node, field string, depth int32) {
	at := t.marks.span(n.Span())
	t.Kind = append(t.Kind, t.index(n.Kind()))
	t.Field = append(t.Field, t.index(field))
	t.Sort = append(t.Sort, t.index(sortOf(n)))
	t.Depth = append(t.Depth, depth)
	t.Start = append(t.Start, at.Start)
	t.End = append(t.End, at.End)
}

func (t *table) index(name string) int32 {
	i, found := t.indexes[name]
	if !found {
		i = int32(len(t.Names))
		t.indexes[name], t.Names = i, append(t.Names, name)
	}
	return i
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
