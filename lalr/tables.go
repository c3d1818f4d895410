package lalr

import (
	"errors"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/repair/lang"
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

	// MaxDepth is the most symbols that the parser's stack may hold, or 0 if the parser has no
	// limit. Repair reports deeper input with the code "limit", and checks no further.
	MaxDepth int
}

// Ints converts one of goyacc's tables, whose element type depends on the grammar.
func Ints[T int8 | uint8 | int16 | uint16 | int32 | uint32 | int](table []T) []int32 {
	ints := make([]int32, len(table))
	for i, n := range table {
		ints[i] = int32(n)
	}
	return ints
}

// firstCode is the code of the first entry of Tok2.
const firstCode = 57344

var errTables = errors.New("lalr: the tables are incomplete, or come from different parsers")

// moves returns the automaton.
func (t *Tables) moves() (*lr.Tables, error) {
	moves, err := lr.Goyacc{Exca: t.Exca, Act: t.Act, Pact: t.Pact, Pgo: t.Pgo, R1: t.R1, R2: t.R2, Chk: t.Chk, Def: t.Def, Flag: t.Flag}.Tables()
	if err != nil || len(t.Tok1) == 0 || len(t.Tok2) == 0 || len(t.Toknames) == 0 || t.Toknames[0] != "$end" {
		return nil, errTables
	}
	return moves, nil
}

// kind translates what a lexer returns.
func (t *Tables) kind(code int) lang.Kind {
	var kind int32
	switch {
	case code <= 0:
		return lang.End
	case code < len(t.Tok1):
		kind = t.Tok1[code]
	case code >= firstCode && code < firstCode+len(t.Tok2):
		kind = t.Tok2[code-firstCode]
	default:
		for pair := t.Tok3; len(pair) >= 2 && kind == 0; pair = pair[2:] {
			if int(pair[0]) == code {
				kind = pair[1]
			}
		}
	}
	return max(lang.Kind(kind), lang.Invalid)
}

// kinds is like kind for a list. Nil stays nil.
func (t *Tables) kinds(codes []int) (kinds []lang.Kind) {
	for _, code := range codes {
		kinds = append(kinds, t.kind(code))
	}
	return kinds
}

// codes returns the code of each kind.
func (t *Tables) codes() []int {
	codes := make([]int, lang.First)
	set := func(code int, kind int32) {
		if kind >= int32(lang.First) {
			codes = append(codes, make([]int, max(0, int(kind)+1-len(codes)))...)
			codes[kind] = code
		}
	}
	for code, kind := range t.Tok1 {
		set(code, kind)
	}
	for i, kind := range t.Tok2 {
		set(firstCode+i, kind)
	}
	for pair := t.Tok3; len(pair) >= 2; pair = pair[2:] {
		set(int(pair[0]), pair[1])
	}
	codes[lang.Invalid] = Invalid
	return codes
}
