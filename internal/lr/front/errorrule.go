package front

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// A grammar's `error` rules take precedence over automatic repair, though the
// messages still come from repair.
//
// Where such a rule applies, the repair's edits are left out, and the text is
// read as yacc would: symbols are popped until `error` can be shifted, and tokens
// dropped until one can follow it. One `error` token covers all that was popped and dropped.

// errorKind is that of the token `error`.
const errorKind = 2

// A markedToken is a token of the text or of its repair, with what the repair did to it.
type markedToken struct {
	flat.Token
	gap               flat.Gap
	invented, dropped bool
	text              string // if invented
}

// useErrorRules parses the text again with the grammar's `error` rules, if they can get to its end.
func (s *session) useErrorRules(m *repaired) {
	tables := &s.language.Parser.Tables
	if m.stuck || !slices.ContainsFunc(tables.Cells, func(c lr.Cell) bool { return c.Symbol == errorKind }) {
		return
	}
	input := s.withDropped(m)
	// If the `error` rules fail at the last mistake, try again with the repair's edits from
	// where they last succeeded.
	repairFrom := len(input)
	for range 2 {
		r := recovery{Stepper: lr.NewStepper(tables, len(input))}
		if r.read(input, s.language.Starts[s.start].Token, repairFrom) {
			s.parseKept(r.kept, m)
			return
		}
		repairFrom = r.resumed
	}
}

// withDropped returns the repaired tokens together with those that the repair dropped.
func (s *session) withDropped(m *repaired) []markedToken {
	var input []markedToken
	var offset int32
	add := func(t markedToken) {
		t.gap = flat.Spaced
		if t.Kind == flat.End || offset == 0 {
			t.gap = flat.LineEnd
		} else if !t.invented {
			t.gap = flat.GapOf(s.Text[offset:max(offset, t.Start)])
		}
		if !t.invented && t.Start < t.End {
			offset = t.End
		}
		input = append(input, t)
	}
	invented, dropped := m.invented, m.dropped
	for i, token := range s.Tokens {
		t := markedToken{Token: token}
		if len(invented) > 0 && int(invented[0].index) == i {
			t.invented, t.text, invented = true, invented[0].text, invented[1:]
		}
		for ; len(dropped) > 0 && dropped[0].End <= token.End; dropped = dropped[1:] { // an invented token may share its span
			add(markedToken{Token: dropped[0], dropped: true})
		}
		add(t)
	}
	return input
}

func (s *session) parseKept(input []markedToken, m *repaired) {
	tokens, gaps := make([]flat.Token, len(input)), make([]flat.Gap, len(input))
	m.invented = nil
	for i, t := range input {
		tokens[i], gaps[i] = t.Token, t.gap
		if t.invented {
			m.invented = append(m.invented, inventedToken{int32(i), t.text})
		}
	}
	m.stuck = s.parseList(tokens, gaps) != lr.Done
}

// A recovery runs yacc's error recovery, and keeps the tokens that the parser is to see.
type recovery struct {
	*lr.Stepper
	stack      lr.Stack
	kept       []markedToken
	first      int  // the number of tokens that the stepper has read before them
	isDropping bool // nothing has been shifted since `error`
	resumed    int  // the index after the last token that ended a recovery
}

// read reports whether the input is accepted, within a budget that is linear in its length.
// The repair's edits apply from an index on, and wherever no `error` rule is open.
func (r *recovery) read(input []markedToken, start uint16, repairFrom int) bool {
	r.stack = r.Start(start)
	r.first = r.TokensRead(r.stack)
	tail := len(input) - 1 // no token from here on has text
	for tail > 0 && (input[tail-1].invented || input[tail-1].Start == input[tail-1].End) {
		tail--
	}
	budget := 100_000 + 50*len(input)
	for i, t := range input {
		var ok bool
		switch {
		case !t.invented && !t.dropped:
			ok = r.take(t)
		case i >= repairFrom || !r.isDropping && r.stackForError() == lr.Rejected:
			ok = t.dropped || r.take(t)
		case t.dropped:
			ok = r.take(t)
		case i >= tail: // the text has no token left to end an `error` rule, so the repair's may
			ok = (r.isDropping || r.shiftError(t)) && r.take(t)
		default:
			ok = true
		}
		if !ok || r.Steps > budget {
			return false
		}
		if n := len(r.kept); n > 1 && r.kept[n-2].Kind == errorKind && r.kept[n-1] == t {
			r.resumed = i + 1
		}
	}
	return true
}

// take shifts a token, or else makes it part of an `error` token.
func (r *recovery) take(t markedToken) bool {
	if r.shift(t) {
		return true
	}
	if !r.isDropping {
		return r.shiftError(t) && r.take(t)
	}
	if errorToken := &r.kept[len(r.kept)-1]; !t.invented && t.Start < t.End {
		errorToken.End = t.End
	}
	return t.Kind != flat.End
}

func (r *recovery) shift(t markedToken) bool {
	next := r.Step(r.stack, lr.NewSymbol(t.Kind, t.gap))
	if next == lr.Rejected {
		return false
	}
	if r.Inserted {
		r.kept = append(r.kept, markedToken{Token: flat.Token{Start: t.Start, End: t.Start, Kind: r.Insert}, gap: t.gap})
	}
	r.stack, r.kept, r.isDropping = next, append(r.kept, t), t.Kind == errorKind
	return true
}

// shiftError pops the stack until it takes `error`, which then stands before a token.
func (r *recovery) shiftError(before markedToken) bool {
	r.stack = r.stackForError()
	if r.stack == lr.Rejected {
		return false
	}
	stay := r.TokensRead(r.stack) - r.first
	errorToken := markedToken{Token: flat.Token{Start: before.Start, End: before.Start, Kind: errorKind}, gap: flat.Spaced}
	if popped := r.kept[stay:]; len(popped) > 0 {
		errorToken.Start, errorToken.End = popped[0].Start, max(popped[0].Start, popped[len(popped)-1].End)
	}
	r.kept = r.kept[:stay]
	return r.shift(errorToken)
}

// stackForError pops the stack until it takes `error`. It returns lr.Rejected if it never does.
func (r *recovery) stackForError() lr.Stack {
	for stack := r.stack; ; stack = r.Below(stack) {
		if r.Takes(stack, errorKind) {
			return stack
		}
		if r.Depth(stack) == 0 {
			return lr.Rejected
		}
	}
}
