package lex

// This file holds what only generated lexers call. For a match that they cannot decide,
// they fall back on the plain lexer. To try a contextual token, they call themselves
// on a second Reader.

import (
	"fmt"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
)

var compiled sync.Map // a *Lexer for each *Spec

// Compiled returns the plain lexer of a Spec that was generated. It is made on first use, and kept for good.
func (s *Spec) Compiled() *Lexer {
	if l, ok := compiled.Load(s); ok {
		return l.(*Lexer)
	}
	l, err := Compile(*s)
	if err != nil {
		panic(fmt.Errorf("the generated lexer is damaged; run letyacc again: %w", err))
	}
	first, _ := compiled.LoadOrStore(s, l)
	return first.(*Lexer)
}

// FallBack ends a call of generated code, which has read from start to end and cannot
// tell what matches at start. The plain lexer reads the next token in its place.
func (r *Reader) FallBack(out *flat.Stream, tokens []flat.Token, start, end int) bool {
	r.Wasted += end - start
	if r.Entry != 0 || r.IsWasteful() {
		return false
	}
	l := r.Spec.Compiled()
	if r.cursor.Mode == nil {
		r.cursor = l.machine.Cursor(bytesOf(r.Text), start)
	}
	if !r.InFallback() {
		r.cursor.Resume(start, l.machine.Modes()[r.Mode])
	}
	return l.read(r, out, tokens, len(tokens)+1, true)
}

// InFallback reports whether the plain lexer has entered a state with a closer, and must read on until it leaves.
func (r *Reader) InFallback() bool { return r.cursor.IsNested() }

// syncMode moves a push or a pop from the plain lexer's stack of modes to that of
// generated code, unless the new mode needs the plain lexer.
func (r *Reader) syncMode(rule *dfa.Rule, modes []*dfa.Mode) {
	switch top := len(r.Outer) - 1; {
	case rule.Push != nil && rule.Push.Closers == nil:
		r.Outer, r.Mode = append(r.Outer, r.Mode), slices.Index(modes, rule.Push)
	case rule.Pop && top >= 0:
		r.Outer, r.Mode = r.Outer[:top], r.Outer[top]
	default:
		return
	}
	r.cursor.Resume(r.cursor.Offset, modes[r.Mode])
}

// ChooseRules decides on contextual tokens at an offset. Generated code numbers its entry
// points from 1: the ordinary rules of a state have the given one, and its candidates those
// after it. ChooseRules runs scan from some of them, and returns the one that wins; or else
// [MustWait], or [Undecided] to fall back. The tokens are nil after an error.
func (r *Reader) ChooseRules(tokens []flat.Token, offset int, candidates []Candidate, scan ReadFunc, entry int) ([]flat.Token, int) {
	try := func(choice int) (flat.Token, bool) {
		if r.trial == nil {
			r.trial = new(trialReader)
		}
		t, out := &r.trial.Reader, &r.trial.out
		t.Spec, t.Text, t.Batch, t.Bare, t.Line = r.Spec, r.Text, 1, true, -1
		t.Entry, t.Offset, t.Wasted = entry+choice, offset, r.Wasted
		t.previous, t.Outer, out.Tokens, out.Skipped = flat.Token{}, t.Outer[:0], out.Tokens[:0], out.Skipped[:0]
		ok := scan(t, out)
		r.Wasted, t.Text = t.Wasted, ""
		return flat.Token{Start: int32(offset), End: int32(t.Offset), Kind: t.previous.Kind}, ok
	}
	tokens, winner := r.chooseRules(tokens, offset, candidates, try, false)
	if winner < 0 {
		return tokens, winner
	}
	return tokens, entry + winner
}

type trialReader struct {
	Reader
	out flat.Stream
}

// NoMatch ends a call that has read from start to end, and found no match. That is an error, except in a trial.
func (r *Reader) NoMatch(start, end int) bool {
	r.Wasted += end - start
	return r.Entry != 0 && !r.IsWasteful()
}

// IsWasteful reports whether generated code has backtracked so much that it must give up, to stay linear.
func (r *Reader) IsWasteful() bool { return r.Wasted > 4*len(r.Text) }

// StartsLine reports whether ^ holds at an offset.
func (r *Reader) StartsLine(offset int) bool { return dfa.StartsLine(r.Text, offset) }

// The results of [MatchContext]. Any higher entry in its table is FirstRow plus the number of a row.
const (
	Unmatched = iota
	Matched
	Unknown
	FirstRow
)

// MatchContext tells whether a trailing context matches at the start of a text. Its table has a
// row for each state, with an entry for each ASCII character and one for all the others.
func MatchContext(text, table string) byte {
	const farthest = 128 // so that the time stays linear
	row := 0
	for i, b := range []byte(text) {
		move := table[row+int(min(b, utf8.RuneSelf))]
		switch {
		case move < FirstRow:
			return move
		case i == farthest:
			return Unknown
		}
		row = int(move-FirstRow) * (utf8.RuneSelf + 1)
	}
	return Unmatched
}

// ClassBits is the number of bits for the class in an entry of the table that [WideClass] takes.
const ClassBits = 11

// WideClass returns the class and the size of a text's first character, which is past ASCII. Each
// entry of the table is the first code point of an interval, and below that its class.
func WideClass(text string, intervals []uint32) (class uint32, size uint) {
	r, n := utf8.DecodeRuneInString(text)
	after, _ := slices.BinarySearch(intervals, uint32(r+1)<<ClassBits)
	return intervals[after-1] % (1 << ClassBits), uint(n)
}
