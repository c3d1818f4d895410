package lalr

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/internal/lr"
)

// Tables holds the tables of a parser that goyacc generated. Each field up to
// Toknames is the declaration of the same name, less its "yy".
type Tables struct {
	Exca, Act, Pact, Pgo, R1, R2, Chk, Def []int32
	Tok1, Tok2, Tok3                       []int32
	Flag                                   int
	Toknames                               []string

	// Names holds the display names that the grammar file gives its tokens,
	// in the form of [Options.Names]. It may be nil.
	Names map[int]string

	// Nonterminals holds words for the nonterminals, indexed by the values of R1:
	// a display name such as "an expression", a rule's own name, or "" for a rule
	// that no message should name. It may be nil.
	Nonterminals []string
}

// Ints converts one of goyacc's tables, whose element type depends on the grammar.
func Ints[T int8 | uint8 | int16 | uint16 | int32 | uint32 | int](table []T) []int32 {
	ints := make([]int32, len(table))
	for i, n := range table {
		ints[i] = int32(n)
	}
	return ints
}

// A symbol is a token as the tables number it.
type symbol int32

const (
	endSymbol     symbol = 1 // $end
	unknownSymbol symbol = 3 // $unk, which follows error
	firstSymbol   symbol = 4 // the first of the grammar's own
)

// firstCode is the code of the first entry of Tok2, in every version of goyacc.
const firstCode = 57344

// An automaton reads packed tables as goyacc's driver does.
type automaton struct {
	Tables
	moves *lr.Tables
}

var errTables = errors.New("lalr: the tables are incomplete, or come from different parsers")

func newAutomaton(t Tables) (automaton, error) {
	moves, err := lr.Goyacc{Exca: t.Exca, Act: t.Act, Pact: t.Pact, Pgo: t.Pgo, R1: t.R1, R2: t.R2, Chk: t.Chk, Def: t.Def, Flag: t.Flag}.Tables()
	if err != nil || len(t.Tok1) == 0 || len(t.Tok2) == 0 {
		return automaton{}, errTables
	}
	return automaton{t, moves}, nil
}

// shift returns the state that follows on a symbol, or 0 if none does.
func (a *automaton) shift(state int32, sym symbol) int32 {
	if move := a.moves.Move(state, uint16(sym)); move.Op() == lr.Shift {
		return move.Target()
	}
	return 0
}

// reduction returns the rule that applies where a symbol cannot be shifted.
// Zero is an error, and a negative number accepts.
func (a *automaton) reduction(state int32, sym symbol) int32 {
	move := a.moves.Move(state, uint16(sym))
	switch move.Op() {
	case lr.Shift:
		move = a.moves.States[state].Default
	case lr.Accept:
		return -1
	}
	return move.Target()
}

// after returns the state that follows on a nonterminal.
func (a *automaton) after(state, nonterminal int32) int32 { return a.moves.Goto(state, nonterminal) }

// symbol translates what a lexer returns.
func (t *Tables) symbol(code int) symbol {
	var sym int32
	switch {
	case code <= 0:
		return endSymbol
	case code < len(t.Tok1):
		sym = t.Tok1[code]
	case code >= firstCode && code < firstCode+len(t.Tok2):
		sym = t.Tok2[code-firstCode]
	default:
		for pair := t.Tok3; len(pair) >= 2 && sym == 0; pair = pair[2:] {
			if int(pair[0]) == code {
				sym = pair[1]
			}
		}
	}
	return max(symbol(sym), unknownSymbol)
}

// codes returns the code of each symbol.
func (t *Tables) codes() []int {
	codes := make([]int, firstSymbol)
	set := func(code int, sym int32) {
		if symbol(sym) >= firstSymbol {
			codes = append(codes, make([]int, max(0, int(sym)+1-len(codes)))...)
			codes[sym] = code
		}
	}
	for code, sym := range t.Tok1 {
		set(code, sym)
	}
	for i, sym := range t.Tok2 {
		set(firstCode+i, sym)
	}
	for pair := t.Tok3; len(pair) >= 2; pair = pair[2:] {
		set(int(pair[0]), pair[1])
	}
	codes[unknownSymbol] = Invalid
	return codes
}

// names returns the name in the grammar file of each symbol, given their codes.
// Before Go 1.5, Toknames had only the grammar's own tokens, and characters were
// left out of it or not. So its names are dealt out to the other symbols in order.
func (t *Tables) names(codes []int) []string {
	names := make([]string, len(codes))
	if len(t.Toknames) > 0 && t.Toknames[0] == "$end" {
		copy(names[endSymbol:], t.Toknames)
		return names
	}
	words := slices.DeleteFunc(slices.Clone(t.Toknames), isCharacter)
	for sym := int(firstSymbol); sym < len(codes); sym++ {
		if codes[sym] < 256 {
			names[sym] = strconv.QuoteRune(rune(codes[sym]))
		} else if len(words) > 0 {
			names[sym], words = words[0], words[1:]
		}
	}
	return names
}

// isCharacter reports whether a token's name is that of a literal, such as '+'.
func isCharacter(name string) bool { return name == "" || strings.ContainsAny(name[:1], `'" `) }
