package sentence

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// A prefix is the start of a text, with the parser and the lexer as they are after
// it. Adding to a prefix changes no copy of it, so a copy serves to go back.
type prefix struct {
	text  []byte
	count int // of its tokens
	stack lr.Stack

	// What the guards and the inserted tokens so far ask of the next token.
	gaps      flat.Gap
	excluded  []*grammar.Symbol
	inserting bool // the parser must put in the token of "%insert ... before" first
	endsLine  bool // a line end would make the lexer put in the token of "%insert ... after"

	// What follows a token may change how it is read, so the latest is read again.
	latest  lexeme
	before  dfa.Cursor // at the latest token
	mode    *dfa.Mode  // after it
	context string     // the text that was assumed to follow it, to satisfy a lookahead in its pattern
	opener  int        // the offset of the latest token that was read in the first mode

	lineEnded bool // the latest token is one of layout
	indent    int
	brackets  string // those that are open
}

// A lexeme is a token that has text.
type lexeme struct {
	kind  uint16 // 0 before the first
	span  source.Span
	gap   flat.Gap
	stack lr.Stack // before it
}

func (m *Maker) newPrefix(entry *grammar.Symbol) prefix {
	m.stepper.Release(0)
	d := prefix{gaps: flat.AnyGap, before: m.bench.Lexer.Machine().Cursor(nil, 0), lineEnded: true}
	d.mode = d.before.Mode
	if entry != nil {
		d.stack = m.stepper.Start(uint16(entry.Number))
	}
	return d
}

// applyGuards records what the guards before a symbol of a rule require of the next token.
func (d *prefix) applyGuards(rule *grammar.Rule, index int) {
	for _, guard := range rule.Guards {
		if guard.Before == index {
			d.gaps, d.excluded = d.gaps&guard.Gaps, slices.Concat(d.excluded, guard.Not)
		}
	}
}

// add adds a token to the prefix, and reports whether the parser takes it and it can be written.
func (m *Maker) add(token *grammar.Symbol) bool {
	d, kind := &m.prefix, uint16(token.Number)
	m.steps--
	d.count++
	if slices.Contains(d.excluded, token) {
		return false
	}
	d.excluded = nil
	spec := m.bench.Lexer.Spec()
	switch {
	case kind == spec.Newline:
		counts := d.brackets == "" || spec.Indent == 0 && strings.HasSuffix(d.brackets, "{")
		possible := counts && !d.lineEnded
		d.lineEnded = true
		return possible && m.addEmpty(kind, flat.AnyGap)
	case kind == spec.Indent:
		d.indent++
		return d.lineEnded && m.addEmpty(kind, flat.AnyGap)
	case kind == spec.Dedent:
		d.indent--
		return d.lineEnded && d.indent >= 0 && m.addEmpty(kind, flat.AnyGap)
	case d.endsLine && token == m.after.Token && m.omits(kind):
		return m.addEmpty(kind, flat.LineEnd)
	case kind == m.stepper.Insert && !d.inserting && m.omits(kind):
		d.inserting = true
		return true
	}
	return m.write(kind)
}

// omits reports whether to leave a token to %insert. It must where the token has no text.
func (m *Maker) omits(kind uint16) bool { return !m.words.token(kind).exists || m.rand.IntN(2) == 0 }

// addEmpty adds a token that the lexer makes at a line end, and sets the gaps of the next one.
func (m *Maker) addEmpty(kind uint16, gaps flat.Gap) bool {
	d := &m.prefix
	d.stack = m.step(kind, grammar.PlainestGap(d.gaps))
	d.gaps, d.inserting, d.endsLine = gaps, false, false
	return d.stack != lr.Rejected
}

// step returns the stack after a token. It also rejects the token if "%insert ... before"
// fires where the derivation has no such token, or fails to fire where it has.
func (m *Maker) step(kind uint16, gap flat.Gap) lr.Stack {
	before := m.stepper.Steps
	next := m.stepper.Step(m.prefix.stack, lr.NewSymbol(kind, gap))
	m.steps -= (m.stepper.Steps - before) / movesPerStep
	if m.stepper.Inserted != m.prefix.inserting {
		return lr.Rejected
	}
	return next
}
