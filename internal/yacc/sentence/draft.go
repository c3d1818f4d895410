package sentence

import (
	"bytes"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// A draft is the start of a text, with the parser and the lexer as they are after
// it. Adding to a draft changes no copy of it, so a copy serves to go back.
type draft struct {
	text  []byte
	count int // of its tokens
	stack *frame

	// What follows a token may change how it is read, so the latest is read again.
	latest  word
	before  dfa.Cursor // at the latest token
	mode    *dfa.Mode  // after it
	context string     // what was put after it, so that it was read as it is meant
	opener  int        // the offset of the latest token that was read in the first mode

	lineEnded bool // the latest token is one of layout
	indent    int
	brackets  string // those that are open
}

type frame struct {
	state int
	below *frame
}

// A word is a token that has been written.
type word struct {
	kind uint16 // 0 before the first
	span source.Span
}

func (m *Maker) newDraft(entry *grammar.Symbol) draft {
	d := draft{stack: &frame{}, before: m.bench.Lexer.Machine().Cursor(nil, 0), lineEnded: true}
	d.mode = d.before.Mode
	if entry != nil {
		d.stack = m.shift(d.stack, entry)
	}
	return d
}

// add adds a token to the draft, and reports whether the parser takes it and it can be written.
func (m *Maker) add(token *grammar.Symbol) bool {
	d := &m.draft
	m.steps--
	d.stack = m.shift(d.stack, token)
	d.count++
	if d.stack == nil {
		return false
	}
	spec := m.bench.Lexer.Spec()
	switch kind := uint16(token.Number); kind {
	case spec.Newline:
		counts := d.brackets == "" || spec.Indent == 0 && strings.HasSuffix(d.brackets, "{")
		possible := counts && !d.lineEnded
		d.lineEnded = true
		return possible
	case spec.Indent:
		d.indent++
		return d.lineEnded
	case spec.Dedent:
		d.indent--
		return d.lineEnded && d.indent >= 0
	default:
		return m.write(kind)
	}
}

// shift returns the stack after a token, or nil.
func (m *Maker) shift(stack *frame, token *grammar.Symbol) *frame {
	a := m.bench.Automaton
	for {
		switch move := a.Action(stack.state, token.Number); move.Kind {
		case automaton.Shift:
			return &frame{int(move.Target), stack}
		case automaton.Reduce:
			rule := a.Grammar.Rules[move.Target]
			for range rule.Right {
				stack = stack.below
			}
			stack = &frame{a.Goto(stack.state, rule.Left.Number), stack}
		default:
			return nil
		}
	}
}

// write finds a text for a token, and blanks to put before it, that the lexer reads as they are meant.
func (m *Maker) write(kind uint16) bool {
	d := &m.draft
	for text := range m.words.texts(kind, d.mode, d.text[d.opener:], d.context) {
		for _, blanks := range m.separators() {
			for _, context := range m.words.contexts(kind) {
				if m.try(kind, blanks, text, context) {
					return true
				}
			}
		}
	}
	return false
}

// separators returns what may stand before the next token, the most readable first.
func (m *Maker) separators() []string {
	d, hasLayout := &m.draft, m.bench.Lexer.Spec().Newline != 0
	tail := d.text[max(0, len(d.text)-72):]
	switch {
	case len(d.text) == 0:
		return []string{strings.Repeat("    ", d.indent)}
	case hasLayout && d.lineEnded:
		spaces, tabs := strings.Repeat("    ", d.indent), strings.Repeat("\t", d.indent)
		return []string{"\n" + spaces, "\n" + tabs, "\r\n" + spaces, "\r\n" + tabs}
	case !hasLayout && (bytes.HasSuffix(tail, []byte(";")) || len(tail) == 72 && !bytes.Contains(tail, []byte("\n"))):
		return append([]string{"\n", " ", ""}, m.words.skips...)
	case hasLayout:
		return append([]string{" ", "", "\t"}, slices.DeleteFunc(slices.Clone(m.words.skips), isBlank)...)
	}
	return append([]string{" ", "", "\n", "\t"}, m.words.skips...)
}

// isBlank reports whether a text is all white space, in which a line end counts for layout.
func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// try adds a token's text after some blanks, if the lexer then reads both it and
// the token before as they are meant. The context stands for what will follow.
func (m *Maker) try(kind uint16, blanks, text, context string) bool {
	d, lexer := &m.draft, m.bench.Lexer
	start := len(d.text) + len(blanks)
	next := word{kind, source.NewSpan(start, start+len(text))}
	cursor := d.before
	cursor.Text = append(append(d.text, blanks...), text+context...)
	// read reads a token, and notes its role and the cursor just before it.
	var before dfa.Cursor
	var role lex.Role
	read := func(want word) bool {
		for {
			before = cursor
			match, found := cursor.Next()
			if !found || match.Rule == nil {
				return false
			}
			role = lexer.Role(match.Rule)
			if !role.Skip {
				return word{role.Kind, match.Span} == want
			}
		}
	}
	if d.latest.kind != 0 && !read(d.latest) || !read(next) {
		return false
	}
	if before.Mode == lexer.Machine().Modes()[0] {
		d.opener = start
	}
	trait := new(lexer.Spec()).Trait(kind)
	if trait&lex.Closes != 0 {
		d.brackets = d.brackets[:max(0, len(d.brackets)-1)]
	}
	if trait&lex.Opens != 0 {
		d.brackets += text[len(text)-1:]
	}
	d.text, d.latest, d.before, d.mode, d.lineEnded = cursor.Text[:next.span.End], next, before, cursor.Mode, false
	d.context = context
	return true
}

// finish returns the whole text, with a last line end if the lexer skips it.
func (m *Maker) finish() []byte {
	d := &m.draft
	cursor := d.before
	cursor.Text = append(d.text, '\n')
	for {
		match, found := cursor.Next()
		if !found {
			return cursor.Text
		}
		if int(match.Span.End) > len(d.text) && (match.Rule == nil || !match.Rule.Skip) {
			return d.text
		}
	}
}
