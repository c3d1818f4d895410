package lang

import (
	"slices"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// A Config is all that the recognizer knows after some tokens.
type Config struct {
	Top      lr.Stack
	line     int32 // until a line's first token is read, its margin plus one; else 0
	nest     *nest
	endsLine bool // the last token was one that [Layout.Inserted] may follow
}

// Start is the config before any token, the start token too.
var Start = Config{line: 1}

// Live reports whether more tokens may follow.
func (c Config) Live() bool { return c.Top >= 0 }

// LinesCount reports whether a line end may matter here, which it does not within some brackets.
func (c Config) LinesCount() bool { return c.nest == nil || c.nest.margin != hidesLines }

// A nest is an open block or bracket. Only %layout keeps any.
type nest struct {
	outer  *nest
	hash   uint32
	margin int32 // of a block, or one of the constants below
}

const (
	hidesLines int32 = -1 - iota // a bracket in which line ends do not count
	showsLines                   // one in which they do
)

func (n *nest) push(margin int32) *nest {
	return &nest{n, (n.sum() + uint32(margin) + 3) * 0x9E3779B1, margin}
}

func (n *nest) sum() uint32 {
	if n == nil {
		return 0
	}
	return n.hash
}

// A Machine is a recognizer for an input. It runs the tables, and no actions. Its
// steps are repair's only clock, so other work is added to them.
type Machine struct {
	*Input
	Parser *lr.Stepper
	lead   []Kind
}

// NewMachine returns a machine, and the config at the start of its input.
func NewMachine(in *Input) (*Machine, Config) {
	m := &Machine{Input: in, Parser: lr.NewStepper(in.Tables, 512)}
	m.Parser.Prunes = true
	c := Start
	c.Top = max(m.Parser.Start(in.Start), 0)
	return m, c
}

// Hash is the same for configs that take the same texts in the same way.
func (m *Machine) Hash(c Config) uint64 {
	hash := m.Parser.Hash(c.Top) + uint64(c.nest.sum())*0x9E3779B97F4A7C15 + uint64(c.line)<<40
	if c.endsLine {
		return ^hash
	}
	return hash
}

// Step reads a token, after the layout tokens that go before it.
func (m *Machine) Step(c Config, t Token) Config {
	if m.Layout.Newline == 0 && m.Layout.Inserted == 0 {
		if t.Kind == Break {
			c.line = 1
			return c
		}
		return Config{Top: m.Parser.Step(c.Top, c.Symbol(t))}
	}
	next, lead := m.Lead(c, t)
	next.Top = m.Feed(c.Top, lead)
	if next.Live() && t.Kind != Break {
		next.Top = m.Parser.Step(next.Top, c.Symbol(t))
	}
	return next
}

// Symbol returns a token as the parser reads it after c.
func (c Config) Symbol(t Token) lr.Symbol {
	if c.line != 0 {
		t.Gap = flat.LineEnd
	}
	if t.Soft {
		return lr.NewSymbol(t.Kind, t.Gap) | lr.Either
	}
	return lr.NewSymbol(t.Kind, t.Gap)
}

// Feed hands some layout tokens to the parser.
func (m *Machine) Feed(top lr.Stack, lead []Kind) lr.Stack {
	for i := 0; i < len(lead) && top >= 0; i++ {
		top = m.Parser.Step(top, lr.NewSymbol(lead[i], flat.Touching))
	}
	return top
}

// Lead returns the config after a token, with the parser's stack as it was, and the layout
// tokens that go before that token. An indentation that no grammar would take is an
// Invalid among them. The list is valid until the next call.
func (m *Machine) Lead(c Config, t Token) (Config, []Kind) {
	m.Parser.Steps++
	m.lead = m.lead[:0]
	switch t.Kind {
	case Break:
		if c.LinesCount() {
			m.endLine(c)
			c.line, c.endsLine = t.Margin+1, false
		}
	case End:
		if !m.Layout.Unended {
			m.endLine(c)
		}
		for ; c.nest != nil; c.nest = c.nest.outer {
			m.Parser.Steps++
			if c.nest.margin > 0 {
				m.lead = append(m.lead, m.Layout.Dedent)
			}
		}
	default:
		if c.line != 0 && m.Layout.Indent != 0 {
			c.nest = m.indent(c.nest, c.line-1)
		}
		c.line, c.endsLine = 0, m.Terminals[t.Kind].EndsLine
		c.nest = m.bracket(c.nest, m.Terminals[t.Kind].trait)
	}
	return c, m.lead
}

func (m *Machine) endLine(c Config) {
	if c.endsLine {
		m.lead = append(m.lead, m.Layout.Inserted)
	}
	if c.line == 0 && m.Layout.Newline != 0 {
		m.lead = append(m.lead, m.Layout.Newline)
	}
}

// indent opens or closes blocks for a line that begins outside brackets.
func (m *Machine) indent(open *nest, margin int32) *nest {
	line := m.Margins[margin]
	nesting := line.Against(m.block(open))
	if nesting == lex.Deeper {
		m.lead = append(m.lead, m.Layout.Indent)
		return open.push(margin)
	}
	for nesting == lex.Shallower {
		open = open.outer
		m.lead = append(m.lead, m.Layout.Dedent)
		nesting = line.Against(m.block(open))
	}
	if nesting != lex.Same {
		m.lead = append(m.lead, Invalid)
	}
	return open
}

func (m *Machine) block(open *nest) lex.Indentation {
	if open == nil {
		return lex.Indentation{}
	}
	return m.Margins[open.margin].Indentation
}

func (m *Machine) bracket(open *nest, trait lex.Trait) *nest {
	if trait&lex.Closes != 0 && open != nil && open.margin < 0 {
		open = open.outer
	}
	if trait&lex.Opens == 0 {
		return open
	}
	if spec := (lex.Spec{Indent: m.Layout.Indent}); spec.HidesLines(trait) {
		return open.push(hidesLines)
	}
	return open.push(showsLines)
}

// OpenMargins returns those of at most so many of a config's open blocks, the innermost first.
func (m *Machine) OpenMargins(c Config, most int) []Margin {
	var margins []Margin
	for open := c.nest; open != nil && len(margins) < most; open = open.outer {
		m.Parser.Steps++
		if open.margin > 0 {
			margins = append(margins, m.Margins[open.margin])
		}
	}
	return append(margins, Margin{})
}

// Read returns how many of some tokens a config takes.
func (m *Machine) Read(c Config, tokens ...Token) int {
	defer m.Parser.Release(m.Parser.Mark())
	for i, t := range tokens {
		c = m.Step(c, t)
		if c.Top == lr.Rejected {
			return i
		}
	}
	return len(tokens)
}

// Takes reports whether a config takes a token, with some gap before it.
func (m *Machine) Takes(c Config, kind Kind) bool { return m.Read(c, Insertion(kind).Token) == 1 }

// Expected returns the tokens that the parser would take next, with layout tokens as any others.
func (m *Machine) Expected(top lr.Stack) []Kind {
	kinds := append(slices.Clone(m.Used), End)
	return slices.DeleteFunc(kinds, func(kind Kind) bool { return !m.Parser.Takes(top, lr.NewSymbol(kind, flat.AnyGap)) })
}

// A Context answers a lexer's questions for the config that it holds. After an error it says no.
type Context struct {
	Machine *Machine
	Config  Config
	kept    int // frames, when Follow last dropped the dead ones
	read    int // tokens, by Follow
}

// Takes implements [flat.Context].
func (x *Context) Takes(kind Kind, gap flat.Gap) bool {
	return x.TakesAfterInsertion(kind, gap) && !x.Machine.Parser.Inserted
}

// TakesAfterInsertion implements [flat.Context].
func (x *Context) TakesAfterInsertion(kind Kind, gap flat.Gap) bool {
	defer x.Machine.Parser.Release(x.Machine.Parser.Mark())
	return x.step(kind, gap).Top != lr.Rejected
}

// After implements [flat.Predictor].
func (x *Context) After(kind Kind, gap flat.Gap) flat.Predictor {
	if next := x.step(kind, gap); next.Live() {
		return &Context{Machine: x.Machine, Config: next}
	}
	return x
}

func (x *Context) step(kind Kind, gap flat.Gap) Config {
	m, c := x.Machine, x.Config
	if c.Live() && gap == flat.LineEnd { // the lexer has yet to tell the margin
		c = m.Step(c, m.BreakFor(m.OpenMargins(c, 1)[0].Text, Point(0)))
	}
	if !c.Live() {
		return Config{Top: lr.Rejected}
	}
	return m.Step(c, Token{Kind: kind, Gap: gap})
}

// Follow reads a token, on a machine that serves nothing else. After an error it gives up open constructs until the
// token fits, or else passes over the token, so that its answers stay of some use. It stops for
// good if the tokens take far more work than real ones do.
func (x *Context) Follow(t Token) {
	const maxPopped, stepsPerToken, spareSteps = 16, 32, 1 << 18
	x.read++
	if x.Machine.Parser.Steps > spareSteps+stepsPerToken*x.read || !x.Config.Live() {
		x.Config.Top = lr.Rejected
		return
	}
	for c, popped := x.Config, 0; popped <= maxPopped; popped++ {
		if next := x.Machine.Step(c, t); next.Live() {
			x.Config = next
			break
		}
		c.Top = x.Machine.Parser.Below(c.Top)
	}
	if p := x.Machine.Parser; p.Mark() > Horizon+3*x.kept {
		tops := []lr.Stack{x.Config.Top}
		p.Keep(tops)
		x.Config.Top, x.kept = tops[0], p.Mark()
	}
}
