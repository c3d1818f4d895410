package front

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// An `error` rule is its author's own way to get past a mistake, so it comes
// before the repair. The messages are still the repair's.
//
// Where such a rule applies, the repair's edits are left out, and the text is
// read as yacc would: symbols are popped until `error` can be shifted, and tokens
// dropped until one can follow it. An `error` token takes the place of both.

// errorKind is that of the token `error`.
const errorKind = 2

// A piece is a token of the text, or of its repair.
type piece struct {
	flat.Token
	gap               flat.Gap
	invented, dropped bool
	text              string // if invented
}

// useErrorRules parses the text again with the grammar's `error` rules, if they can get to its end.
func (s *session) useErrorRules(m *mending) {
	tables := &s.language.Parser.Tables
	if m.stuck || !slices.ContainsFunc(tables.Cells, func(c lr.Cell) bool { return c.Symbol == errorKind }) {
		return
	}
	pieces := s.pieces(m)
	// If the last mistake finds no `error` rule to end, the repair stands from the one before.
	repairFrom := len(pieces)
	for range 2 {
		r := recovery{Stepper: lr.NewStepper(tables, len(pieces))}
		if r.read(pieces, s.language.Starts[s.start].Token, repairFrom) {
			s.parsePieces(r.kept, m)
			return
		}
		repairFrom = r.resumed
	}
}

// pieces returns the mended tokens together with the dropped ones.
func (s *session) pieces(m *mending) []piece {
	var pieces []piece
	var offset int32
	add := func(p piece) {
		p.gap = flat.Spaced
		if p.Kind == flat.End || offset == 0 {
			p.gap = flat.LineEnd
		} else if !p.invented {
			p.gap = flat.GapOf(s.Text[offset:max(offset, p.Start)])
		}
		if !p.invented && p.Start < p.End {
			offset = p.End
		}
		pieces = append(pieces, p)
	}
	invented, dropped := m.invented, m.dropped
	for i, token := range s.Tokens {
		p := piece{Token: token}
		if len(invented) > 0 && int(invented[0].index) == i {
			p.invented, p.text, invented = true, invented[0].text, invented[1:]
		}
		for ; len(dropped) > 0 && dropped[0].End <= token.End; dropped = dropped[1:] { // an invented token may share its span
			add(piece{Token: dropped[0], dropped: true})
		}
		add(p)
	}
	return pieces
}

func (s *session) parsePieces(pieces []piece, m *mending) {
	tokens, gaps := make([]flat.Token, len(pieces)), make([]flat.Gap, len(pieces))
	m.invented = nil
	for i, p := range pieces {
		tokens[i], gaps[i] = p.Token, p.gap
		if p.invented {
			m.invented = append(m.invented, invention{int32(i), p.text})
		}
	}
	m.stuck = s.parseList(tokens, gaps) != lr.Done
}

// A recovery reads pieces, and keeps those that the parser is to see.
type recovery struct {
	*lr.Stepper
	stack      lr.Stack
	kept       []piece
	first      int  // the number of tokens that the stepper has read before them
	isDropping bool // nothing has been shifted since `error`
	resumed    int  // the index of the piece after the last that has followed `error`
}

// read reports whether the last piece is accepted, within a budget that is linear in their number.
// The repair stands from an index on, and wherever no `error` rule is open.
func (r *recovery) read(pieces []piece, start uint16, repairFrom int) bool {
	r.stack = r.Start(start)
	r.first = r.TokensRead(r.stack)
	tail := len(pieces) - 1 // no piece from here on is in the text
	for tail > 0 && (pieces[tail-1].invented || pieces[tail-1].Start == pieces[tail-1].End) {
		tail--
	}
	budget := 100_000 + 50*len(pieces)
	for i, p := range pieces {
		var ok bool
		switch {
		case !p.invented && !p.dropped:
			ok = r.take(p)
		case i >= repairFrom || !r.isDropping && r.resumption() == lr.Rejected:
			ok = p.dropped || r.take(p)
		case p.dropped:
			ok = r.take(p)
		case i >= tail: // the text has no token left to end an `error` rule, so the repair's may
			ok = (r.isDropping || r.shiftError(p)) && r.take(p)
		default:
			ok = true
		}
		if !ok || r.Steps > budget {
			return false
		}
		if n := len(r.kept); n > 1 && r.kept[n-2].Kind == errorKind && r.kept[n-1] == p {
			r.resumed = i + 1
		}
	}
	return true
}

// take shifts a piece, or else lets `error` take it.
func (r *recovery) take(p piece) bool {
	if r.shift(p) {
		return true
	}
	if !r.isDropping {
		return r.shiftError(p) && r.take(p)
	}
	if taker := &r.kept[len(r.kept)-1]; !p.invented && p.Start < p.End {
		taker.End = p.End
	}
	return p.Kind != flat.End
}

func (r *recovery) shift(p piece) bool {
	next := r.Step(r.stack, lr.NewSymbol(p.Kind, p.gap))
	if next == lr.Rejected {
		return false
	}
	if r.Inserted {
		r.kept = append(r.kept, piece{Token: flat.Token{Start: p.Start, End: p.Start, Kind: r.Insert}, gap: p.gap})
	}
	r.stack, r.kept, r.isDropping = next, append(r.kept, p), p.Kind == errorKind
	return true
}

// shiftError pops the stack until it takes `error`, which then stands before a piece.
func (r *recovery) shiftError(before piece) bool {
	r.stack = r.resumption()
	if r.stack == lr.Rejected {
		return false
	}
	stay := r.TokensRead(r.stack) - r.first
	taker := piece{Token: flat.Token{Start: before.Start, End: before.Start, Kind: errorKind}, gap: flat.Spaced}
	if popped := r.kept[stay:]; len(popped) > 0 {
		taker.Start, taker.End = popped[0].Start, max(popped[0].Start, popped[len(popped)-1].End)
	}
	r.kept = r.kept[:stay]
	return r.shift(taker)
}

// resumption returns the most of the stack that takes `error`, or lr.Rejected.
func (r *recovery) resumption() lr.Stack {
	for stack := r.stack; ; stack = r.Below(stack) {
		if r.Takes(stack, errorKind) {
			return stack
		}
		if r.Depth(stack) == 0 {
			return lr.Rejected
		}
	}
}
