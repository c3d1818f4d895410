// Package grep finds and rewrites code by example, for any generated tree parser.
//
// A pattern is text of the language, with holes. $X stands for one node or named token,
// $$X for any token too, and $$$X for any number of siblings. A name that is used twice
// stands for equal text, unless it starts with an underscore; $$$ needs no name.
//
//	pattern, err := grep.Compile(python.Parse, "$X == None")
//	template, err := pattern.Template("$X is None")
//	result := template.Rewrite(t, pattern.Find(t))
//
// A pattern is never parsed into a tree. A node matches if its tokens are the pattern's,
// and each hole covers a whole subtree. The parser has grouped those tokens already, so
// this matches structure, with no start symbol and no token for a hole.
package grep

import (
	"errors"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Pattern is a compiled example. It is safe for concurrent use.
type Pattern struct {
	language *language
	readings [][]piece // more than one where tokens depend on their context
}

// A Match is a place where a pattern fits.
type Match struct {
	Capture
	Holes []Hole // those with names, in the order of the pattern

	rest string // the keyword of a clause, such as "else", that its node has and the pattern lacks
}

// A Hole is what a hole of the pattern stands for.
type Hole struct {
	Name string // without the dollar signs
	Capture
}

// Hole returns the hole with a name, or the zero Hole.
func (m Match) Hole(name string) Hole {
	if i := slices.IndexFunc(m.Holes, func(h Hole) bool { return h.Name == name }); i >= 0 {
		return m.Holes[i]
	}
	return Hole{}
}

// A Capture is the code that a pattern or one of its holes stands for.
type Capture struct {
	Span  source.Span
	Nodes []tree.Node // without separators; of nodes with the same text, the innermost
	Text  string
}

// Node returns the first of c's nodes, or the zero Node.
func (c Capture) Node() tree.Node {
	if len(c.Nodes) == 0 {
		return tree.Node{}
	}
	return c.Nodes[0]
}

// Compile reads a pattern in the language of a parser. If the pattern can be no part
// of a text of that language, the error is a [diag.Diagnostic] that says where it fails.
func Compile(parser parse.Func, pattern string) (*Pattern, error) {
	empty, _ := parser(source.NewFile("", nil))
	if !front.Of(empty).CanLex() {
		return nil, errors.New("a pattern needs a grammar with its own lexer")
	}
	p := &Pattern{language: newLanguage(front.Of(empty))}
	file := source.NewFile("<pattern>", []byte(pattern))
	var furthest *diag.Diagnostic
	for pieces := range p.language.readings(file) {
		d := p.language.check(file, pieces)
		if d == nil {
			p.readings = append(p.readings, pieces)
		} else if furthest == nil || d.Span.Start > furthest.Span.Start {
			furthest = d
		}
	}
	if p.readings == nil {
		return nil, *furthest
	}
	return p, nil
}

// MayMatch reports whether a text has the words and symbols that a match needs.
// If not, it need not be parsed.
func (p *Pattern) MayMatch(text string) bool {
	isMissing := func(x piece) bool { return x.isRequired() && !strings.Contains(text, x.text) }
	return slices.ContainsFunc(p.readings, func(pieces []piece) bool { return !slices.ContainsFunc(pieces, isMissing) })
}

// Find returns the matches in a tree of the pattern's language, in order, and outer ones
// before those within them. It leaves out any that hold a repair.
func (p *Pattern) Find(t *tree.Tree) (matches []Match) {
	if !p.MayMatch(t.File().Text()) {
		return nil
	}
	o := newOutline(t, p.language)
	defer o.release()
	for _, pieces := range p.readings {
		matches = newMatcher(o, pieces).findAll(matches)
	}
	// Of matches with one span, the last is the innermost.
	slices.Reverse(matches)
	slices.SortStableFunc(matches, inOrder)
	matches = slices.CompactFunc(matches, func(a, b Match) bool { return a.Span == b.Span })
	// A node that matches both with and without its decorators counts once.
	ends := map[tree.Node]int32{}
	return slices.DeleteFunc(matches, func(m Match) bool {
		isRepeat := ends[m.Node()] == m.Span.End
		ends[m.Node()] = m.Span.End
		return isRepeat
	})
}

// isRun reports whether a hole's name is that of a $$$.
func (p *Pattern) isRun(name string) bool {
	return slices.ContainsFunc(p.readings[0], func(x piece) bool { return x.name == name && x.hole == siblings })
}

func inOrder(a, b Match) int {
	if a.Span.Start != b.Span.Start {
		return int(a.Span.Start - b.Span.Start)
	}
	return int(b.Span.End - a.Span.End)
}
