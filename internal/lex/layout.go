package lex

import (
	"strings"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// tabStop is the distance between the columns that a tab moves on to, as in Python.
const tabStop = 8

// A layout adds the tokens for line ends and indentation to a stream.
type layout struct {
	*Spec
	text    string
	out     *flat.Stream
	started bool          // a token has come
	open    []byte        // the brackets, the innermost last
	indents []indentation // of the open blocks, from the whole text
}

func newLayout(spec *Spec, text string, out *flat.Stream) *layout {
	return &layout{Spec: spec, text: text, out: out, indents: []indentation{{}}}
}

// before adds what goes before a token, and reports whether its indentation is sound.
func (l *layout) before(tok rawToken) bool {
	startsLine := !l.started || tok.lineStart > 0 && l.linesCount()
	if tok.Closes && len(l.open) > 0 {
		l.open = l.open[:len(l.open)-1]
	}
	if tok.Opens != 0 {
		l.open = append(l.open, tok.Opens)
	}
	if !startsLine {
		return true
	}
	l.endLine()
	l.started = true
	if l.Indent == 0 {
		return true
	}
	line := l.text[tok.lineStart:tok.span.Start]
	if tok.lineStart == 0 {
		line = strings.TrimPrefix(line, dfa.ByteOrderMark)
	}
	return l.indent(measure(line), tok.span.Start)
}

// linesCount reports whether a line end makes a token inside the present brackets.
func (l *layout) linesCount() bool {
	return len(l.open) == 0 || l.Indent == 0 && l.open[len(l.open)-1] == '{'
}

func (l *layout) endLine() {
	if l.started {
		l.add(l.Newline, l.out.Tokens[len(l.out.Tokens)-1].End)
	}
}

// indent opens or closes blocks for a line, and reports whether one then has its
// indentation, whatever a tab is worth.
func (l *layout) indent(line indentation, offset int32) bool {
	if outer := l.block(); line.column > outer.column {
		l.indents = append(l.indents, line)
		l.add(l.Indent, offset)
		return line.blanks > outer.blanks
	}
	for line.column < l.block().column {
		l.indents = l.indents[:len(l.indents)-1]
		l.add(l.Dedent, offset)
	}
	return line == l.block()
}

func (l *layout) block() indentation { return l.indents[len(l.indents)-1] }

// finish adds what goes at the end of the text.
func (l *layout) finish() {
	end := int32(len(l.text))
	l.endLine()
	l.indent(indentation{}, end)
	l.add(flat.End, end)
}

func (l *layout) add(kind uint16, offset int32) {
	l.out.Tokens = append(l.out.Tokens, flat.Token{Start: offset, End: offset, Kind: kind})
}

// An indentation measures the blanks that a line starts with.
type indentation struct {
	column int
	blanks int // the column if a tab were worth one space
}

func measure(line string) indentation {
	var in indentation
	for _, b := range []byte(line) {
		switch b {
		case ' ':
			in = indentation{in.column + 1, in.blanks + 1}
		case '\t':
			in = indentation{in.column + tabStop - in.column%tabStop, in.blanks + 1}
		case '\f':
			in = indentation{}
		default:
			return in
		}
	}
	return in
}

// InComment reports whether a rule's matches in a mode lie within a comment that
// a state reads piece by piece. No line end counts there, even in a piece that is blank.
func InComment(mode *dfa.Mode, r *dfa.Rule) bool {
	return mode.OnlySkips() && !r.Pop && r.Push == nil && mode.Name != dfa.RootMode
}

// afterLineEnd returns the offset just after the last line end in a skipped
// match, or 0 if it has none that counts.
func afterLineEnd(match string) int {
	if strings.TrimSpace(match) != "" {
		return 0
	}
	return strings.LastIndexAny(match, "\r\n") + 1
}

// brackets tells whether a literal starts with a closing bracket, and which
// opening bracket it ends in.
func brackets(literal string) (closes bool, opens byte) {
	if last := literal[len(literal)-1]; strings.IndexByte("([{", last) >= 0 {
		opens = last
	}
	return strings.IndexByte(")]}", literal[0]) >= 0, opens
}
