package grep

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/tree"
)

// A matcher fits the pieces of a pattern to an outline, by backtracking.
type matcher struct {
	*outline
	pieces     []piece
	firstUse   []int   // for each piece, the index of the first that has its name
	canMemoize []bool  // for each piece, whether the rest of the match is independent of the holes before it
	replay     *replay // nil until a guard needs it
	isList     bool    // the pattern may stand for several siblings

	first, limit int32         // the entry where this attempt starts, and the place that it cannot pass
	end          int32         // the place where this attempt last got to the end of the pattern; or 0
	bound        []run         // for each piece that is a hole, what it stands for
	failed       map[step]bool // the steps from which the rest of the pattern is known not to fit
}

// A step is a state of the search: a $$$ piece, and the sibling that it is about to take in.
// It includes the attempt's limit and indentation level, since the outcome depends on those too.
type step struct {
	piece               int
	entry, limit, level int32
}

func newMatcher(o *outline, pieces []piece) *matcher {
	m := &matcher{outline: o, pieces: pieces, bound: make([]run, len(pieces)), canMemoize: slices.Repeat([]bool{true}, len(pieces))}
	for p, x := range pieces {
		first := p
		if x.name != "" {
			first = slices.IndexFunc(pieces, func(other piece) bool { return other.name == x.name })
		}
		if first < p {
			clear(m.canMemoize[first : p+1])
		}
		m.firstUse = append(m.firstUse, first)
		m.isList = m.isList || p > 0 && x.brackets == 0 && (x.startsLine() || isSeparator(pieces[p-1].text))
	}
	return m
}

// findAll appends the matches. Only entries that hold the pattern's longest word are tried.
func (m *matcher) findAll(matches []Match) []Match {
	var word string
	for _, x := range m.pieces {
		if x.isRequired() && len(x.text) > len(word) {
			word = x.text
		}
	}
	content, found := m.tree.File().Text(), int32(-1)
	for i := int32(0); int(i) < len(m.entries); i++ {
		e := &m.entries[i]
		if found < e.span.Start {
			ahead := strings.Index(content[e.span.Start:], word)
			if ahead < 0 {
				break
			}
			found = e.span.Start + int32(ahead)
		}
		if !m.isList || m.end > 0 { // whether a match may end somewhere depends on where it starts
			m.failed = nil
		}
		m.first, m.limit, m.end = i, e.next, 0
		if m.isList && e.parent >= 0 {
			m.limit = m.entries[e.parent].next
		}
		if found >= m.entries[m.limit-1].span.End || i > 0 && m.isWrapper(i-1) || !m.fits(0, i) {
			continue
		}
		match := Match{m.capture(run{i, m.end}), nil, m.clauseAt(m.end)}
		for p, x := range m.pieces {
			if x.name != "" && m.firstUse[p] == p {
				match.Holes = append(match.Holes, Hole{x.name, m.capture(m.bound[p])})
			}
		}
		if !slices.ContainsFunc(match.Nodes, tree.Node.HasRepair) {
			matches = append(matches, match)
		}
	}
	return matches
}

// fits reports whether the pieces from p on fit the text from the place i on.
func (m *matcher) fits(p int, i int32) bool {
	if p == len(m.pieces) {
		return m.ends(i)
	}
	x := &m.pieces[p]
	switch {
	case x.hole == siblings:
		return m.fitsEmpty(p, i) || m.fitsRun(p, i)
	case x.text == "," && m.holeAt(p+1) == siblings && m.bind(p+1, run{i, i}) && m.fits(p+2, i):
		return true
	case x.text == ";" && p > 0 && m.isLineEndAt(i) && m.fits(p+1, i):
		return true
	case i == m.limit || !m.layoutFits(p, i):
		return false
	}
	// Try the entry itself, then its first child, and so on down. Each node that is entered has other
	// children, which need a later piece or are a final `;`. So the pieces left bound the descent.
	for depth := len(m.pieces) - p + 1; depth >= 0; i++ {
		if x.hole != noHole && (x.hole == anyToken || m.isNamed(i)) {
			if next := m.entries[i].next; m.bind(p, run{i, next}) && m.fits(p+1, next) && m.gapFits(p, i) {
				return true
			}
			for m.isWrapper(i) {
				i++
			}
		}
		if token := m.token(i); token != "" {
			isSame := x.hole == noHole && (token == x.text || x.anyCase && strings.EqualFold(token, x.text))
			return isSame && m.fits(p+1, i+1) && m.gapFits(p, i) || p > 0 && m.isOptional(x, i) && m.fits(p, i+1)
		}
		if !m.isWrapper(i) {
			depth--
		}
	}
	return false
}

func (m *matcher) holeAt(p int) hole {
	if p < len(m.pieces) {
		return m.pieces[p].hole
	}
	return noHole
}

// ends reports whether a match may end at a place. It may leave out its node's final `;`, or its last clauses.
func (m *matcher) ends(i int32) bool {
	m.end = i
	switch next := m.entries[m.first].next; {
	case i < next-1:
		return m.clauseAt(i) != ""
	case i == next-1:
		return i > m.first && m.token(i) == ";"
	default:
		return i == next || m.isList && m.isRun(run{m.first, i}, true)
	}
}

// clauseAt returns a keyword such as "else", if one stands at a place, follows a block, and
// starts a further clause of the node that is being matched. Otherwise it returns "".
func (m *matcher) clauseAt(i int32) string {
	node, keyword := m.first, i
	for m.isWrapper(node) {
		node++
	}
	if i <= node+1 || i >= m.entries[node].next || m.entries[i].parent != node || m.isNamed(node+1) {
		return ""
	}
	for !m.isToken(keyword) {
		keyword++
	}
	e := &m.entries[i]
	isAfterBlock := e.level == m.entries[node].level && (e.breaks || m.token(i-1) == "}" || m.token(i-1) == ";")
	isNextItem := keyword > i && e.node.FieldName() == e.node.PrevSibling().FieldName()
	if !isAfterBlock || isNextItem || m.isNamed(keyword) || !text.IsWord(m.token(keyword)) {
		return ""
	}
	return m.token(keyword)
}

// bind gives a hole its run. It reports false if an earlier hole of that name has other tokens.
func (m *matcher) bind(p int, r run) bool {
	m.bound[p] = r
	return m.firstUse[p] == p || m.isEqual(m.bound[m.firstUse[p]], r)
}

// fitsEmpty has $$$ stand for nothing. A comma beside it then goes too.
func (m *matcher) fitsEmpty(p int, i int32) bool {
	if p+1 == len(m.pieces) && i < m.limit && m.token(i) != ";" || !m.bind(p, run{i, i}) {
		return false
	}
	return m.fits(p+1, i) || p+1 < len(m.pieces) && m.pieces[p+1].text == "," && m.fits(p+2, i)
}

// fitsRun has $$$ stand for the fewest siblings that fit, or at the end of the pattern for
// the most. A run keeps its brackets balanced, and stays within its indented block.
func (m *matcher) fitsRun(p int, from int32) bool {
	if from == m.limit || !m.layoutFits(p, from) {
		return false
	}
	for depth := len(m.pieces) - p + 1; depth >= 0; from++ {
		first, brackets := &m.entries[from], 0
		isSibling := func(i int32) bool {
			if i == m.limit || m.entries[i].parent != first.parent || m.entries[i].level < first.level {
				return false
			}
			isClause := i > from && m.entries[i].breaks && !m.isNamed(i) // such as "else", after a block
			return brackets > 0 || bracket(m.token(i)) >= 0 && !isClause
		}
		for i := from; isSibling(i) && (brackets > 0 || m.isNew(step{p, i, m.limit, m.entries[m.first].level})); i = m.entries[i].next {
			brackets += bracket(m.token(i))
			next := m.entries[i].next
			isEarly := p+1 == len(m.pieces) && isSibling(next) && (m.token(next) != ";" || next+1 < m.limit)
			if brackets == 0 && !isEarly && m.bind(p, run{from, next}) && m.fits(p+1, next) {
				return m.gapFits(p, from)
			}
		}
		if m.isToken(from) {
			return false
		}
		if !m.isWrapper(from) {
			depth--
		}
	}
	return false
}

// isNew reports whether a step has not been tried yet, and records it. A step that is
// reached again has failed before, and skipping it keeps the time for several $$$ linear.
func (m *matcher) isNew(s step) bool {
	if !m.canMemoize[s.piece] {
		return true
	}
	if m.failed == nil {
		m.failed = map[step]bool{}
	}
	isNew := !m.failed[s]
	m.failed[s] = true
	return isNew
}

// isLineEndAt reports whether a layout token at a place can stand for a pattern's `;`.
func (m *matcher) isLineEndAt(i int32) bool {
	if first := &m.entries[m.first]; i == first.next && first.isEnded {
		return true
	}
	return i < m.limit && m.entries[i].breaks
}

// layoutFits reports whether the line ends and the indentation that the grammar sees
// before an entry agree with those before a piece.
func (m *matcher) layoutFits(p int, i int32) bool {
	if i == m.first {
		return true
	}
	x, before, e := &m.pieces[p], &m.pieces[p-1], &m.entries[i]
	if x.startsLine() {
		level := m.entries[m.first].level + x.level
		isOneLineBlock := e.level < level && !e.breaks
		return !m.hasBlocks() || x.brackets != 0 || e.level == level || isOneLineBlock
	}
	mayBreak := before.text == ";" || bracket(before.text) > 0 || bracket(x.text) < 0 || before.hole == siblings
	return !e.breaks || e.indents || mayBreak
}

// isOptional reports whether a token means nothing before a piece: a comma after a
// list's last item, or a `;` where a line end would do.
func (m *matcher) isOptional(x *piece, i int32) bool {
	isLast := i+1 < m.limit && bracket(m.token(i+1)) < 0
	switch parent := m.entries[i].parent; m.token(i) {
	case ";":
		return len(m.Names.Layout) > 0 && (isLast || x.startsLine()) && !isSeparator(m.token(i-1))
	case ",":
		makesTuple := m.token(parent+1) == "(" && m.entries[parent+2].next == i // as in (a,)
		isAfterItem := !isSeparator(m.token(i-1)) && bracket(m.token(i-1)) <= 0
		return isLast && isAfterItem && m.entries[i+1].parent == parent && !makesTuple
	}
	return false
}
