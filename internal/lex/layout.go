package lex

import (
	"strings"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// tabStop is the distance between the columns that a tab moves on to, as in Python.
const tabStop = 8

// An Indentation measures the blanks that a line starts with.
type Indentation struct {
	Column int
	Blanks int // the column if a tab were one space
}

// Measure returns the indentation of a line.
func Measure(line string) Indentation {
	const spaces = "                                                                "
	if strings.HasPrefix(spaces, line) {
		return Indentation{len(line), len(line)}
	}
	var in Indentation
	for _, b := range []byte(line) {
		switch b {
		case ' ':
			in = Indentation{in.Column + 1, in.Blanks + 1}
		case '\t':
			in = Indentation{in.Column + tabStop - in.Column%tabStop, in.Blanks + 1}
		case '\f':
			in = Indentation{}
		default:
			return in
		}
	}
	return in
}

// A Nesting compares a line's indentation with a block's.
type Nesting uint8

// The nestings. A line closes each block that it is Shallower than, and must then be the Same as the next.
const (
	Same Nesting = iota
	Deeper
	Shallower
	Unclear // it depends on the width of a tab
)

// Against compares the indentation of a line with that of a block.
func (line Indentation) Against(block Indentation) Nesting {
	switch {
	case line == block:
		return Same
	case line.Column < block.Column:
		return Shallower
	case line.Column > block.Column && line.Blanks > block.Blanks:
		return Deeper
	}
	return Unclear
}

// IsLayout reports whether a kind is one of the tokens of layout.
func (s *Spec) IsLayout(kind uint16) bool {
	return kind == s.Newline || kind == s.Indent || kind == s.Dedent
}

// HidesLines reports whether line ends make no tokens directly inside an opening bracket.
func (s *Spec) HidesLines(bracket Trait) bool { return s.Indent != 0 || bracket&OpensBrace == 0 }

// Bracket notes a token that closes a bracket, opens one, or does both.
func (r *Reader) Bracket(trait Trait) {
	if trait&Closes != 0 && len(r.brackets) > 0 {
		r.brackets = r.brackets[:len(r.brackets)-1]
	}
	if trait&Opens != 0 && !r.Bare {
		r.brackets = append(r.brackets, trait)
	}
}

// LinesCount reports whether a line end counts inside the open brackets.
func (r *Reader) LinesCount() bool {
	return len(r.brackets) == 0 || !r.Spec.HidesLines(r.brackets[len(r.brackets)-1])
}

// StartLine appends the layout tokens that go before the token at an offset, which
// is the first of r.Line. It returns nil if the indentation is wrong.
func (r *Reader) StartLine(tokens []flat.Token, offset int) []flat.Token {
	start := r.Line
	r.Line = -1
	if r.Bare {
		return append(tokens, flat.Token{Start: int32(start), End: int32(offset), Kind: LineMark})
	}
	tokens = r.endLine(tokens)
	if r.Spec.Indent == 0 {
		return tokens
	}
	return r.indent(tokens, Measure(r.Text[start:offset]), offset)
}

func (r *Reader) endLine(tokens []flat.Token) []flat.Token {
	if last := r.Last(tokens); last.Kind != 0 {
		return appendEmpty(tokens, r.Spec.Newline, int(last.End))
	}
	return tokens
}

// indent opens or closes blocks for a line. It returns nil unless one then has its indentation.
func (r *Reader) indent(tokens []flat.Token, line Indentation, offset int) []flat.Token {
	nesting := line.Against(r.blocks[len(r.blocks)-1])
	if nesting == Deeper {
		r.blocks = append(r.blocks, line)
		return appendEmpty(tokens, r.Spec.Indent, offset)
	}
	for nesting == Shallower {
		r.blocks = r.blocks[:len(r.blocks)-1]
		tokens = appendEmpty(tokens, r.Spec.Dedent, offset)
		nesting = line.Against(r.blocks[len(r.blocks)-1])
	}
	if nesting != Same {
		return nil
	}
	return tokens
}

// InComment reports whether a rule's matches in a mode lie within a comment that
// has a lexer state of its own. No line end counts there, even in a match that is blank.
func InComment(mode *dfa.Mode, r *dfa.Rule) bool {
	return mode.OnlySkips() && !r.Pop && r.Push == nil && !mode.IsRoot
}

// NoteLineEnd starts a line after the last line end in a skipped match, if that is
// all white space and line ends count there.
func (r *Reader) NoteLineEnd(start, end int) {
	match := r.Text[start:end]
	if r.LinesCount() && strings.TrimSpace(match) == "" && HasLineEnd(match) {
		r.Line = start + strings.LastIndexAny(match, "\r\n") + 1
	}
}
