// Package sentence makes random texts that a grammar's parser takes.
//
// It derives a text from the rules, top down, with a budget of tokens. The rules
// alone are not enough: precedence forbids some derivations, and the lexer some
// runs of tokens. So each token is given to the parser (prefix.go) and written
// out at once (write.go), and where that fails, the nearest rule is chosen again.
package sentence

import (
	"errors"
	"math/rand/v2"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/shortest"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// MaxSize is the most tokens that a text may be asked to have.
const MaxSize = 1_000_000

const (
	tries        = 4     // for one symbol, before the rule above it is chosen again
	attempts     = 200   // for one text
	stepsPerText = 5_000 // beyond those for its tokens
	stepsPerWord = 200
	movesPerStep = 64 // of the parser, which forks can make many
)

// A Maker makes the texts of one entry point. The same seed gives the same texts.
type Maker struct {
	bench   *workbench.Bench
	stepper *lr.Stepper
	after   grammar.Insertion // the grammar's "%insert ... after"
	start   int
	rand    *rand.Rand
	texts   *shortest.Texts
	bounded map[*grammar.Symbol]bool // see grows
	words   *speller
	covered workbench.Coverage // rules to choose less often; nil unless covering

	prefix prefix
	steps  int // left for this attempt
}

// NewMaker returns a maker for a grammar that has loaded without error.
func NewMaker(b *workbench.Bench, start int, seed uint64) *Maker {
	r := rand.New(rand.NewPCG(seed, 0))
	m := &Maker{bench: b, start: start, rand: r, bounded: map[*grammar.Symbol]bool{}, words: newSpeller(b.Lexer, r)}
	m.texts = shortest.Weighted(b.Grammar, func(token *grammar.Symbol) int {
		if token.Number == grammar.ErrorToken { // no text has it
			return shortest.Max
		}
		return 1
	})
	m.findBounded()
	m.stepper = lr.NewStepper(&b.Language.Parser.Tables, 0)
	if b.Grammar.Lexer != nil {
		m.after = b.Grammar.Lexer.InsertAfter
	}
	return m
}

// Text returns a text of about so many tokens, as far as the grammar allows.
func (m *Maker) Text(size int) (string, error) {
	for attempt := range attempts {
		if t := m.attempt(size>>(attempt/8), nil); t != nil {
			return t.File().Text(), nil
		}
	}
	return "", errors.New("found no input that the parser takes; precedence or the lexer may rule them all out")
}

// Cover returns a few texts that reduce every rule between them, as far as any
// can be found, and the rules that they do reduce.
func (m *Maker) Cover(size int) ([]string, workbench.Coverage) {
	m.covered = workbench.Coverage{}
	var found []*tree.Tree
	for _, rule := range m.bench.Grammar.Rules[1:] {
		if m.covered[rule] {
			continue
		}
		target := m.newTarget(rule)
		for attempt := 0; target != nil && attempt < attempts/8 && !m.covered[rule]; attempt++ {
			if t := m.attempt(size>>(attempt/4), target); t != nil && m.bench.Cover(m.covered, t, m.start) {
				found = append(found, t)
			}
		}
	}
	// A later text has some of an earlier one's rules too, and may have them all.
	var texts []string
	kept := workbench.Coverage{}
	for i := len(found) - 1; i >= 0; i-- {
		if m.bench.Cover(kept, found[i], m.start) {
			texts = append(texts, found[i].File().Text())
		}
	}
	m.covered = nil
	return texts, kept
}

// attempt derives one text, and returns its tree if the real parser takes it.
func (m *Maker) attempt(size int, target *target) *tree.Tree {
	entry := m.bench.Grammar.Starts[m.start]
	m.prefix, m.steps = m.newPrefix(entry.Token), stepsPerText+stepsPerWord*(size+m.texts.Length(entry.Symbol))
	if m.texts.Length(entry.Symbol) > MaxSize || !m.derive(entry.Symbol, size, target) {
		return nil
	}
	t, errs := m.bench.Language.Parse(source.NewFile("sample", m.finish()), m.start, &front.Options{Options: parse.Options{FirstError: true}})
	if errs.HasErrors() {
		return nil
	}
	return t
}
