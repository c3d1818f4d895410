package rank

// The model predicts each token from the few before it. A line end is a token too,
// and tells whether the next line is indented more, less or the same. The model
// learns from the examples and from the file itself. While it judges an edit it
// forgets the tokens around that edit, or the mistake would vouch for itself.

import (
	"cmp"
	"iter"
	"math"

	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/repair/rank/ngram"
)

const (
	memory     = 3    // how many tokens before one it is predicted from
	halfTrust  = 80   // how many tokens the model must have seen to count for about half
	leastTrust = 0.25 // what it counts for with none
	evenShare  = 0.3  // of stray tokens, those that are any token alike, however rarely it is used
	wordSteps  = 12   // the work of counting or predicting a word, in the machine's steps
)

// A word is a token as the model sees it: its kind. A Break before a deeper or a shallower line has one of two more.
type word = int

// contexts returns the chain of contexts for the last of some words.
func contexts(words []word) (chain [memory + 1]ngram.Context) {
	chain[0] = ngram.Root
	for n := 1; n <= memory; n++ {
		earlier := word(lang.Break)
		if n < len(words) {
			earlier = words[len(words)-1-n]
		}
		chain[n] = chain[n-1].With(earlier)
	}
	return chain
}

// Habits holds counts of words in their contexts.
type Habits struct {
	counts ngram.Counts
	uses   []int // by kind
	total  int
}

// count adds words[from:to] to the counts if n is 1, and takes them back if n is -1.
func (h *Habits) count(words []word, from, to int, n int32) {
	for i := from; i < to; i++ {
		chain := contexts(words[:i+1])
		h.counts.Add(chain[:], words[i], n)
		h.uses[words[i]] += int(n)
		h.total += int(n)
	}
}

// breakWord returns the word for a line end, given the indentation on each side of it.
func breakWord(l *lang.Language, before, after int) word {
	return [...]word{len(l.Terminals), word(lang.Break), len(l.Terminals) + 1}[1+cmp.Compare(after, before)]
}

// Learn counts some correct inputs. Their lines are known only if their tokens mark them.
func Learn(l *lang.Language, examples iter.Seq[[]lang.Lexeme]) *Habits {
	h := &Habits{uses: make([]int, len(l.Terminals)+2)}
	if examples == nil {
		return h
	}
	for example := range examples {
		var words []word
		margin := 0
		for _, t := range example {
			if l.IsDerived(t) {
				continue
			}
			if t.LineStart != 0 {
				words = append(words, breakWord(l, margin, int(t.Span.Start-t.LineStart)))
				margin = int(t.Span.Start - t.LineStart)
			}
			words = append(words, word(t.Kind))
		}
		words = append(words, breakWord(l, margin, 0))
		h.count(words, 0, len(words), 1)
	}
	return h
}

// A Model judges edits in one file.
type Model struct {
	in       *lang.Input
	steps    *int
	examples *Habits
	span     int       // how many tokens on each side of an error are learnt from
	priors   []float64 // by kind: its chance when nothing has been learnt

	// The stretch of the file that has been learnt:
	first     int    // its first token
	words     []word // one for each token
	own       Habits
	forgotten [2]int  // the words that are not counted at present
	typed     float64 // the cost of those words

	// These are filled on first use.
	named   [2]int // the tokens that uses counts
	uses    map[string]int
	samples []string // by kind
}

// NewModel returns a model for an input. It adds its work to a count of steps.
func NewModel(in *lang.Input, examples *Habits, steps *int) *Model {
	shares := [...]float64{lang.Closer: 6, lang.Separator: 8, lang.Value: 6, lang.Opener: 6, lang.Sign: 2, lang.Keyword: 1}
	priors, total := make([]float64, len(in.Terminals)+2), 0.0
	for kind := range priors {
		priors[kind] = shares[lang.Value]
		if kind >= int(lang.Invalid) && kind < len(in.Terminals) {
			priors[kind] = shares[lang.Keyword]
			if t := &in.Terminals[kind]; t.Used {
				priors[kind] = shares[t.Class]
			}
		}
		total += priors[kind]
	}
	for kind := range priors {
		priors[kind] /= total
	}
	return &Model{in: in, steps: steps, examples: examples, priors: priors}
}

// stretch returns the tokens to learn from for an edit at a token.
func (m *Model) stretch(at int) (from, to int) {
	return max(at-m.span, 0), min(at+m.span, len(m.in.Tokens))
}

// cover makes sure that the model has learnt the tokens around one.
func (m *Model) cover(at int) {
	if min(at+m.span/4, len(m.in.Tokens)) <= m.first+len(m.words) {
		return
	}
	from, to := m.stretch(at)
	m.first, m.words, m.forgotten = from, m.words[:0], [2]int{}
	margin := m.in.MarginAt(from).Column
	for _, t := range m.in.Tokens[from:to] {
		w := word(t.Kind)
		if t.Kind <= lang.Break { // the End is a line end too
			w = breakWord(m.in.Language, margin, m.in.Margins[t.Margin].Column)
			margin = m.in.Margins[t.Margin].Column
		}
		m.words = append(m.words, w)
	}
	m.own = Habits{uses: make([]int, len(m.priors))}
	m.own.counts.Reserve(min(3*len(m.words), 4096))
	m.own.count(m.words, 0, len(m.words), 1)
	*m.steps += wordSteps * len(m.words)
}

// textCost returns the cost of words[from:], after the others.
func (m *Model) textCost(words []word, from int) float64 {
	*m.steps += wordSteps * (len(words) - from)
	counts, chance := ngram.Model{&m.own.counts, &m.examples.counts}, 1.0
	for i := from; i < len(words); i++ {
		chain := contexts(words[:i+1])
		chance *= counts.Probability(chain[:], words[i], m.priors[words[i]])
	}
	return -math.Log(chance)
}

// forget leaves words[from:to] out of the counts, and only those.
func (m *Model) forget(from, to int) {
	if m.forgotten == [2]int{from, to} {
		return
	}
	*m.steps += 2 * wordSteps * (to - from)
	m.own.count(m.words, m.forgotten[0], m.forgotten[1], 1)
	m.own.count(m.words, from, to, -1)
	m.forgotten = [2]int{from, to}
	m.typed = m.textCost(m.words[:to], from)
}

// Change returns how much less likely the model finds the tokens after an edit. It has
// no say on a long edit, or on one that only changes the indentation.
func (m *Model) Change(e lang.Edit) float64 {
	const maxTokens = 8
	m.cover(e.At)
	from, end := e.At-m.first, e.End-m.first
	reindents := e.End == e.At+1 && len(e.Insert) == 1 && e.Insert[0].Kind == lang.Break
	if from < 0 || end >= len(m.words) || end-from > maxTokens || len(e.Insert) > maxTokens || reindents {
		return 0
	}
	to := min(max(end, from+1)+memory, len(m.words))
	m.forget(from, to)

	var room [2*memory + maxTokens + 1]word
	words := append(room[:0], m.words[max(from-memory, 0):from]...)
	known := len(words)
	for _, t := range e.Insert {
		words = append(words, word(t.Kind))
	}
	words = append(words, m.words[end:to]...)
	cost := m.textCost(words, known) - m.typed - Weights.Typical*float64(len(e.Insert))
	for _, w := range m.words[from:end] {
		cost += m.strayCost(w)
	}
	seen := float64(len(m.words) + m.examples.total)
	trust := leastTrust + (1-leastTrust)*seen*seen/(seen*seen+halfTrust*halfTrust)
	return Weights.Model * trust * cost
}

// strayCost returns the cost of a token that was typed by accident being of one kind.
func (m *Model) strayCost(kind int) float64 {
	uses := float64(m.own.uses[kind]+m.examples.uses[kind]) + m.priors[kind]
	share := uses / float64(m.own.total+m.examples.total+1)
	return -math.Log((1-evenShare)*share + evenShare/float64(len(m.in.Written)+1))
}

// Focus says where the current error is, and how much work it is worth, in steps.
func (m *Model) Focus(at, steps int) {
	m.span = min(steps/(6*wordSteps), lang.Horizon)
	if min(at+m.span/4, len(m.in.Tokens)) > m.named[1] {
		m.named[0], m.named[1] = m.stretch(at)
		m.uses = nil
	}
}

// Uses returns how many tokens around the current error, literals aside, have a text.
func (m *Model) Uses(text string) int {
	if m.uses == nil {
		m.uses, m.samples = make(map[string]int, 64), make([]string, len(m.in.Terminals))
		*m.steps += 2 * (m.named[1] - m.named[0])
		for at := m.named[0]; at < m.named[1]; at++ {
			if kind := m.in.Kind(at); kind > lang.Break && !m.in.Terminals[kind].Literal {
				own := m.in.Text(at)
				m.uses[own]++
				if m.samples[kind] == "" || len(own) < len(m.samples[kind]) {
					m.samples[kind] = own
				}
			}
		}
	}
	return m.uses[text]
}

// Sample returns the shortest text that a kind of token has around the current error, or "".
func (m *Model) Sample(kind lang.Kind) string {
	m.Uses("")
	return m.samples[kind]
}
