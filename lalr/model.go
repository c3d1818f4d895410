package lalr

// The model tells how likely a list of tokens is. It predicts each token from the
// few before it, and then whether a line ends there, and how the next is indented.
// It learns from the examples and from the file itself. While it prices an edit it
// forgets the tokens around that edit, or the mistake would vouch for itself.
//
// It ignores the blanks within a line, since a slip may leave any of them behind.

import (
	"cmp"
	"math"
	"slices"

	"github.com/letlang-go/letc/lalr/internal/ngram"
	"github.com/letlang-go/letc/source"
)

const (
	memory    = 3           // how many tokens before one it is predicted from
	learnSpan = 2 * horizon // how many tokens on each side of an error are learnt from
	halfTrust = 80          // how many tokens the model must have seen to count as much as rules of thumb
	evenShare = 0.3         // of stray tokens, those that are any token alike, however rarely it is used
)

// A model is the habits of the examples and of a stretch of one file.
type model struct {
	r        *Recovery
	first    int    // the token at which the stretch starts
	words    []word // one for each of its symbols
	examples *habits
	own      habits
	counts   ngram.Model
	priors   []float64 // by symbol

	forgotten [2]int    // the words that are not counted at present
	typed     float64   // the price of those words
	surprises []float32 // by word: its price when it is forgotten, or 0 until that is needed
	names     map[string]int
}

// learnAround makes sure that the model covers the tokens that a search may edit.
func (r *Recovery) learnAround(at int) {
	if m := r.model; m != nil && min(at+horizon/2, len(r.syms)) <= m.first+len(m.words) {
		return
	}
	m := &model{r: r, first: max(at-learnSpan, 0), examples: r.m.habits(), priors: r.m.priors()}
	m.words = r.words(m.first, min(at+learnSpan, len(r.syms)))
	m.surprises = make([]float32, len(m.words))
	m.own.uses = make([]int, len(r.m.terminals))
	m.own.Reserve(min(4*len(m.words), 4096))
	m.own.count(m.words, 0, len(m.words), 1)
	m.counts = ngram.Model{&m.own.Counts, &m.examples.Counts}
	r.model = m
}

// words returns those of syms[from:to].
func (r *Recovery) words(from, to int) []word {
	words := make([]word, 0, to-from)
	var lines indenter
	for at := from; at < to; at++ {
		sym := r.syms[at]
		line := r.gapAt(at, &lines)
		w := word{sym: sym &^ either, gap: line}
		if sym.isBreak() {
			w = r.m.breakWord(line)
		} else if r.m.layout.on() {
			w.gap = unknownGap
		}
		w.line = line
		if at < len(r.tokens) && !sym.isBreak() && !r.m.info(sym).literal {
			w.text = hashText(r.text(at))
		}
		words = append(words, w)
	}
	return words
}

// gapAt returns the gap before a token, or that of a break, given the lines so far.
func (r *Recovery) gapAt(at int, lines *indenter) gap {
	switch {
	case at == len(r.tokens): // the end tells something only after an indented line
		if last := lines.next(0); last < 0 {
			return last
		}
		return unknownGap
	case r.syms[at].isBreak():
		return lines.next(r.m.margins.of(r.syms[at]).width)
	case at == 0 || r.m.layout.on():
		return unknownGap
	}
	start := lineStartIn(r.file, r.gapBefore(at))
	if start == 0 {
		return noGap
	}
	return lines.next(newMargin(leadingBlanks(r.file, source.Span{Start: start, End: r.tokens[at].Span.Start})).width)
}

// hashText is FNV-1a of the start of a text, and never 0.
func hashText(text string) uint32 {
	hash := uint32(2166136261)
	for i := range min(len(text), 32) {
		hash = (hash ^ uint32(text[i])) * 16777619
	}
	return hash | 1
}

// priors returns, by symbol, the chance of a token when nothing has been learnt.
func (g *Grammar) priors() []float64 {
	weights := [...]float64{closerClass: 6, separatorClass: 8, valueClass: 6, signClass: 2, keywordClass: 1}
	priors, total := make([]float64, len(g.terminals)), 0.0
	for sym := range priors {
		t := &g.terminals[sym]
		switch {
		case symbol(sym) == endSymbol || t.closer != 0:
			priors[sym] = weights[closerClass]
		case t.used:
			priors[sym] = weights[t.class()]
		default:
			priors[sym] = weights[keywordClass]
		}
		total += priors[sym]
	}
	for sym := range priors {
		priors[sym] /= total
	}
	return priors
}

// trust returns how much the model has to go by, from 0 to 1.
func (m *model) trust() float64 {
	words := float64(len(m.words) + m.examples.total)
	return words * words / (words*words + halfTrust*halfTrust)
}

// wordPrice returns the price of the last of some words, after the others.
func (m *model) wordPrice(words []word) float64 {
	m.r.m.steps += 8
	var v view
	v.look(words)
	w := words[len(words)-1]
	p := m.counts.Probability(v.tokens[:], int(w.sym), m.priors[w.sym])
	if v.text[0] != 0 {
		p = m.counts[:1].Probability(v.text[:], int(w.sym), p)
	}
	price := -math.Log(p)
	if w.gap != unknownGap && len(words) > 1 {
		prior := w.gap.prior(m.r.m.info(words[len(words)-2].sym), m.r.m.info(w.sym))
		after := m.counts.Probability(v.after[:], w.gap.outcome(), prior)
		before := m.counts.Probability(v.before[:], w.gap.outcome(), prior)
		price -= math.Log(after*before) / 2
	}
	return price
}

// textPrice returns the price of words[from:], after the others.
func (m *model) textPrice(words []word, from int) float64 {
	price := 0.0
	for i := from; i < len(words); i++ {
		price += m.wordPrice(words[:i+1])
	}
	return price
}

// forget leaves words[from:to] out of the counts, and only those.
func (m *model) forget(from, to int) {
	if m.forgotten == [2]int{from, to} {
		return
	}
	m.own.count(m.words, m.forgotten[0], m.forgotten[1], 1)
	m.own.count(m.words, from, to, -1)
	m.forgotten = [2]int{from, to}
	m.typed = m.textPrice(m.words[:to], from)
}

// price returns how much dearer the tokens are after some edits than as they were typed.
func (m *model) price(edits []Edit) float64 {
	price, _ := m.arrange(edits)
	return price
}

// arrange is like price. If the first edit is an insertion between two lines, it
// also returns the likeliest arrangement, which is the one that is priced.
func (m *model) arrange(edits []Edit) (float64, arrangement) {
	last := edits[len(edits)-1]
	from, to := edits[0].At-m.first, max(last.end(), last.At+1)-m.first
	if from < 0 || last.end()-m.first >= len(m.words) {
		return 0, m.r.usualArrangement(edits[0])
	}
	to = min(to+memory, len(m.words))
	m.forget(from, to)
	context := max(from-memory, 0)
	least, best := math.Inf(1), arrangement{}
	var room [32]word
	for _, a := range m.arrangements(edits[0]) {
		words := m.edit(append(room[:0], m.words[context:from]...), edits, a, to)
		if price := m.textPrice(words, from-context) + a.price; price < least {
			least, best = price, a
		}
	}
	return least - m.typed, best
}

// edit appends the words from the first edit up to words[to], as they are after the edits.
func (m *model) edit(out []word, edits []Edit, a arrangement, to int) []word {
	for i, e := range edits {
		if i > 0 {
			a = m.r.usualArrangement(e)
		}
		at, end, next := e.At-m.first, e.end()-m.first, to
		if i+1 < len(edits) {
			next = edits[i+1].At - m.first
		}
		first, following := a.gaps(m.words[at].gap, m.words[end].gap, e)
		for _, code := range e.Insert {
			out = append(out, m.insertedWord(e.At, code, first))
			if first != unknownGap {
				first = noGap
			}
		}
		if end < next {
			out = append(out, m.words[end:next]...)
			out[len(out)-(next-end)].gap = following
		}
	}
	return out
}

func (m *model) insertedWord(at, code int, before gap) word {
	sym := m.r.m.symbolFor(code)
	if !sym.isBreak() {
		return word{sym: sym, gap: before}
	}
	margins := &m.r.m.margins
	return m.r.m.breakWord(gap(cmp.Compare(margins.of(sym).width, margins.of(m.r.breakOf(at-1)).width)))
}

// strayPrice returns the price of a token being the one that was typed by accident.
func (m *model) strayPrice(at int) float64 {
	sym := m.r.syms[at] &^ either
	uses := float64(m.own.uses[sym]+m.examples.uses[sym]) + m.priors[sym]
	share := uses / float64(m.own.total+m.examples.total+1)
	return -math.Log((1-evenShare)*share + evenShare/float64(len(m.r.m.written)+1))
}

// leastLikely returns the indexes of the dearest of tokens[from:to] that pass a least price, the dearest first.
func (m *model) leastLikely(from, to, count int, least float64) []int {
	var places []int
	for at := max(from, m.first); at < to; at++ {
		i := at - m.first
		if m.surprises[i] == 0 {
			m.forget(i, i+1)
			m.surprises[i] = float32(m.typed)
		}
		rank := len(places)
		for rank > 0 && m.surprises[places[rank-1]-m.first] <= m.surprises[i] {
			rank--
		}
		if rank < count && float64(m.surprises[i]) > least {
			places = slices.Insert(places, rank, at)
			places = places[:min(len(places), count)]
		}
	}
	return places
}

// uses returns how many tokens of the stretch, literals aside, have a text.
func (m *model) uses(text string) int {
	if m.names == nil {
		m.names = map[string]int{}
		for i, w := range m.words {
			if w.text != 0 {
				m.names[m.r.text(m.first+i)]++
			}
		}
	}
	return m.names[text]
}
