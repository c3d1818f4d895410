package lexer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
)

// maxComparisons is the most bytes that a state tests one by one. For more, it looks the byte up in a table.
const maxComparisons = 6

// A move is what some bytes do in a state.
type move struct {
	to      dfa.State // Dead for a character past ASCII that must be decoded
	lineEnd bool      // it passes a line end that may count
	bytes   byteSet
}

// start returns the label at which each match in a mode begins.
func (w *scanner) start(m *dfa.Mode) string {
	return w.label(fmt.Sprintf("mode%d", m.Start), func() {
		w.writeLoneSpace(m)
		w.printf("if i >= n {\ngoto %s\n}", w.use("end"))
		w.printf("start = i")
		if m.Submodes != nil {
			w.writeChoiceOfRules(m)
		}
		w.printf("goto %s", w.entry(m))
	})
}

// writeChoiceOfRules writes the choice between the ordinary rules of a mode and its submodes.
func (w *scanner) writeChoiceOfRules(m *dfa.Mode) {
	candidates, first := lex.Candidates(w.automaton, m), make([]byte, len(byteSet{}))
	for b := range first {
		if slices.ContainsFunc(candidates, func(c lex.Candidate) bool { return c.First.Has(uint(b)) }) {
			first[b] = 1
		}
	}
	w.printf("if %s[text[i]] != 0 {", w.table(first))
	w.printf("tokens, entry = r.ChooseRules(tokens, int(i), %sScanCandidates%d, %[1]sScan, %[3]d)\ngoto enter\n}", w.Prefix, len(w.Candidates), len(w.Entries))
	w.use("fallback")
	w.Candidates = append(w.Candidates, candidates)
	for _, rules := range append([]*dfa.Mode{m}, m.Submodes...) {
		w.Entries = append(w.Entries, w.entry(rules))
	}
}

// entry returns the label of the first move among the rules of a mode, or of a submode.
func (w *scanner) entry(rules *dfa.Mode) string {
	return w.label(fmt.Sprintf("state%d", rules.Start), func() {
		moves := w.moves(rules.Start)
		if line := w.automaton.States[rules.Start].LineStart; line != rules.Start {
			w.writeLineStart(line, moves)
		}
		w.writeSwitch(rules.Start, w.writeOneByteTokens(moves))
		w.printf("goto %s", w.use("backtrack"))
	})
}

// writeLineStart writes the first moves that differ at the start of a line from the usual ones.
func (w *scanner) writeLineStart(line dfa.State, usual []*move) {
	moves, differs := w.moves(line), make([]byte, len(byteSet{}))
	for _, m := range moves {
		for b, in := range m.bytes {
			isUsual := func(u *move) bool { return u.bytes[b] && u.to == m.to && m.to != dfa.Dead }
			m.bytes[b] = in && !slices.ContainsFunc(usual, isUsual)
		}
		m.bytes.fill(differs, 1)
	}
	w.printf("if %s[text[i]] != 0 && r.StartsLine(int(i)) {", w.table(differs))
	w.writeSwitch(line, slices.DeleteFunc(moves, func(m *move) bool { return m.bytes == byteSet{} }))
	w.printf("goto %s\n}", w.use("backtrack"))
}

// writeOneByteTokens writes one test for all the tokens of one byte that need no more
// than a kind, and returns the other moves.
func (w *scanner) writeOneByteTokens(moves []*move) []*move {
	kinds, others := make([]byte, len(byteSet{})), []*move(nil)
	for _, m := range moves {
		kind, ok := w.oneByteKind(m.to)
		if !ok {
			others = append(others, m)
			continue
		}
		m.bytes.fill(kinds, kind)
	}
	if len(others) < len(moves) {
		w.printf("if single := %s[text[i]]; single != 0 {\ni, kind = i+1, uint16(single)\ngoto %s\n}", w.table(kinds), w.use("emit"))
	}
	return others
}

// oneByteKind returns the kind that a state emits, if it does nothing else, and that fits a byte.
func (w *scanner) oneByteKind(s dfa.State) (byte, bool) {
	if plainRule(w.Lexer, s) == nil || len(w.moves(s)) > 0 {
		return 0, false
	}
	act := w.actionOf(s, w.automaton.States[s].Accepts[0])
	return byte(act.kind), act == action{kind: uint16(byte(act.kind))} && w.brackets(act.kind) == 0
}

// writeLoneSpace passes over a single space between tokens, if that is a whole match that does nothing.
func (w *scanner) writeLoneSpace(m *dfa.Mode) {
	a := w.automaton
	startsSubmode := func(part *dfa.Mode) bool { return a.StepRune(a.States[part.Start].LineStart, ' ') != dfa.Dead }
	if slices.ContainsFunc(m.Submodes, startsSubmode) {
		return
	}
	ends := bytes.Repeat([]byte{1}, len(byteSet{})) // the bytes before which the match ends
	for _, start := range []dfa.State{m.Start, a.States[m.Start].LineStart} {
		after := a.StepRune(start, ' ')
		if r := plainRule(w.Lexer, after); r == nil || !r.Skip || r.Pop || r.Push != nil || r.Kind != 0 {
			return
		}
		for _, next := range w.moves(after) {
			next.bytes.fill(ends, 0)
		}
	}
	w.printf("if i < n && text[i] == ' ' && i+1 < n && %s[text[i+1]] != 0 {\ni++\n}", w.table(ends))
}

func (w *scanner) state(s dfa.State) string {
	return w.label(fmt.Sprintf("state%d", s), func() { w.writeState(s) })
}

func (w *scanner) writeState(s dfa.State) {
	info := w.automaton.States[s]
	moves := w.writeRun(s, w.moves(s))
	isPlain := info.Accepts != nil && !info.HasContext()
	switch {
	case info.HasContext():
		w.writeContexts(s)
	case isPlain && w.mayFailAfter(s):
		w.printf("%s", w.mark(w.actionOf(s, info.Accepts[0])))
	}
	if len(moves) > 0 {
		w.printf("if i < n {")
		w.writeSwitch(s, moves)
		w.printf("}")
	}
	if isPlain {
		w.printf("goto %s", w.action(w.actionOf(s, info.Accepts[0])))
	} else {
		w.printf("goto %s", w.use("backtrack"))
	}
}

// mayFailAfter reports whether s leads straight to a state that may accept nothing.
func (w *scanner) mayFailAfter(s dfa.State) bool {
	for c := range dfa.Class(w.automaton.Alphabet.Size) {
		if to := w.automaton.Step(s, c); to != dfa.Dead && plainRule(w.Lexer, to) == nil {
			return true
		}
	}
	return false
}

// moves groups the bytes that go on from a state.
func (w *scanner) moves(s dfa.State) []*move {
	var moves []*move
	add := func(b int, to dfa.State, lineEnd bool) {
		i := slices.IndexFunc(moves, func(m *move) bool { return m.to == to && m.lineEnd == lineEnd })
		if i < 0 {
			i, moves = len(moves), append(moves, &move{to: to, lineEnd: lineEnd})
		}
		moves[i].bytes[b] = true
	}
	a := w.automaton
	for b, c := range a.Alphabet.ASCII {
		if to := a.Step(s, c); to != dfa.Dead {
			add(b, to, w.blanks != nil && w.blanks[to] == alwaysBlank && (b == '\n' || b == '\r'))
		}
	}
	to, same := a.SoleTarget(s, w.Wide.members)
	if same && to == dfa.Dead {
		return moves
	}
	// In a body that takes any number of any wide characters, it does not matter how the bytes decode.
	if again, loops := a.SoleTarget(to, w.Wide.members); !same || !loops || again != to || a.States[to].HasContext() {
		to = dfa.Dead
	}
	for b := utf8.RuneSelf; b < len(byteSet{}); b++ {
		add(b, to, false)
	}
	return moves
}

// writeRun writes a loop over the bytes that leave a state as it is, and returns
// the moves that may still follow.
func (w *scanner) writeRun(s dfa.State, moves []*move) []*move {
	at := slices.IndexFunc(moves, func(m *move) bool { return m.to == s && !m.lineEnd })
	if at < 0 {
		return moves
	}
	loop, run := moves[at], moves[at].bytes
	if info := w.automaton.States[s]; info.HasContext() {
		for b := range utf8.RuneSelf {
			run[b] = run[b] && needsNoMark(info, rune(b))
		}
	}
	moves = slices.Delete(moves, at, at+1)
	if stops, ok := run.stopsInWord(); ok {
		// Testing one byte first is quicker where runs are empty, as between escapes.
		w.printf("if i < n && %s {", w.inRun(run))
		w.writeWordLoop(stops)
		w.printf("}")
		return append(moves, loop)
	}
	if run[' '] || run['e'] && run['s'] { // blanks or a name, whose length is hard to predict
		w.writeTableLoop(run)
	}
	if run != (byteSet{}) {
		w.printf("for i < n && %s {\ni++\n}", w.inRun(run))
	}
	if run != loop.bytes {
		return append(moves, loop)
	}
	return moves
}

// inRun returns a test of whether the next byte is in a set.
func (w *scanner) inRun(run byteSet) string {
	members := make([]byte, len(run))
	run.fill(members, 1)
	return w.table(members) + "[text[i]] != 0"
}

// needsNoMark reports whether a loop may pass a character without noting a match before
// it: either nothing is accepted there, or the match after the character always beats it.
func needsNoMark(info dfa.StateInfo, r rune) bool {
	accept, settled := info.Before(r)
	always := info.Accepts[len(info.Accepts)-1].Context == nil
	return settled && accept == nil || always && !info.MayOutrank(r)
}

// wordOfS reads the eight bytes of s as one number. It is no call, since Go would not inline that in so large a function.
const wordOfS = `uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
	uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56`

// writeWordLoop writes a loop that reads eight bytes at a time, up to the first
// whose top bit is set in an expression.
func (w *scanner) writeWordLoop(stops string) {
	w.printf(`for i+8 <= n {
		s := text[i : i+8]
		w := %s
		if w = %s; w != 0 {
			i += %srt.LowestBit(w) / 8
			break
		}
		i += 8
	}`, wordOfS, stops, w.Prefix)
}

// writeTableLoop is like writeWordLoop for any set. It looks up all eight bytes, since
// that is quicker than the mispredicted branch at the end of the run.
func (w *scanner) writeTableLoop(run byteSet) {
	stops := bytes.Repeat([]byte{1}, len(run))
	run.fill(stops, 0)
	w.printf(`for i+8 <= n {
		const t = %s
		s := text[i : i+8]
		w := uint64(t[s[0]]) + uint64(t[s[1]])*2 + (uint64(t[s[2]])+uint64(t[s[3]])*2)*4 +
			(uint64(t[s[4]])+uint64(t[s[5]])*2+(uint64(t[s[6]])+uint64(t[s[7]])*2)*4)*16
		if w != 0 {
			i += %srt.LowestBit(w)
			break
		}
		i += 8
	}`, w.table(stops), w.Prefix)
}

// writeSwitch writes the choice among some moves, for an offset within the text.
func (w *scanner) writeSwitch(s dfa.State, moves []*move) {
	cases, count := make([]byte, len(byteSet{})), 0
	for i, m := range moves {
		m.bytes.fill(cases, byte(i+1))
		count += len(m.bytes.literals())
	}
	if count <= maxComparisons {
		w.printf("switch text[i] {")
	} else {
		w.printf("switch %s[text[i]] {", w.table(cases))
	}
	for i, m := range moves {
		if count <= maxComparisons {
			w.printf("case %s:", strings.Join(m.bytes.literals(), ", "))
		} else {
			w.printf("case %d:", i+1)
		}
		w.writeMove(s, m)
	}
	w.printf("}")
}

func (w *scanner) writeMove(from dfa.State, m *move) {
	if m.to == dfa.Dead {
		w.writeWideMoves(from)
		return
	}
	w.printf("i++")
	if m.lineEnd {
		w.printf("lineEnd = i")
	}
	w.printf("goto %s", w.state(m.to))
}

func (w *scanner) writeWideMoves(from dfa.State) {
	w.use("wide")
	var targets []dfa.State
	classes := map[dfa.State][]string{}
	for class, member := range w.Wide.members {
		if to := w.automaton.Step(from, member); to != dfa.Dead {
			if classes[to] == nil {
				targets = append(targets, to)
			}
			classes[to] = append(classes[to], fmt.Sprint(class))
		}
	}
	w.printf("switch class, size := %srt.WideClass(text[i:], %[1]sScanIntervals[:]); class {", w.Prefix)
	for _, to := range targets {
		w.printf("case %s:\ni += size\ngoto %s", strings.Join(classes[to], ", "), w.state(to))
	}
	w.printf("}")
}
